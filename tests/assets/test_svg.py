"""SVG drawings print as resvg draws them, feature by feature, on cards and in the rules."""

import io
from pathlib import Path

import pypdfium2
import pytest
import resvg_py
from looks import unlike
from PIL import Image
from svg_samples import BOX, PIXELS, VECTOR, drawing

import cardgen
from cardgen.assets import svg_printing
from cardgen.assets.drawings import data_address
from cardgen.assets.fonts import packaged_file
from cardgen.faces.face import FaceOptions
from cardgen.faces.pictures import face_picture
from cardgen.faces.render import render_faces
from cardgen.model.loader import load_deck

FONTS = packaged_file("Fira Sans", False).parent
ART = '<img src="{{ card.image }}" style="display:block;width:100%;height:100%">'
DECK = "size: 1x1in\nback: none\ntemplate: art.html\n"


def expected(svg, **more):
    data = resvg_py.svg_to_bytes(
        svg, width=375, height=375, background="white", font_dirs=[str(FONTS)], skip_system_fonts=True, **more
    )
    return Image.open(io.BytesIO(data)).convert("RGB")


def rendered(deck_file):
    deck = load_deck(deck_file).deck
    return render_faces(deck, deck.cards, FaceOptions(jobs=1))


@pytest.fixture(scope="module")
def faces(tmp_path_factory):
    folder = tmp_path_factory.mktemp("svg")
    for name, body in (VECTOR | PIXELS).items():
        (folder / f"{name}.svg").write_text(drawing(body))
    (folder / "art.html").write_text(ART)
    cards = "".join(f'- {{id: "{name}", image: "{name}.svg"}}\n' for name in VECTOR | PIXELS)
    (folder / "deck.yaml").write_text(f"{DECK}cards:\n{cards}")
    found = rendered(folder / "deck.yaml")
    assert found.problems == ()
    return found


@pytest.fixture
def art(write):
    def draw(svg, more=""):
        write(ART, "art.html")
        write(svg, "a.svg")
        return rendered(write(f"{DECK}{more}cards: [{{id: a, image: a.svg}}]"))

    return draw


@pytest.mark.parametrize("name", VECTOR | PIXELS)
def test_a_feature_prints_as_resvg_draws_it(faces, name):
    right = expected(drawing((VECTOR | PIXELS)[name]))
    assert unlike(right, Image.new("RGB", right.size, "white")) > 0.01, "the sample draws nothing"
    assert unlike(face_picture(faces.fronts[name], 375), right) < (0.001 if name in VECTOR else 0.003)
    (asset,) = (data() for file, data in faces.assets.items() if file in faces.fronts[name].html)
    assert (asset.count(b"<") == 3 and b"<image" in asset and name != "picture") == (name in PIXELS)


def test_a_drawing_in_pixels_keeps_its_size_and_has_print_resolution(art):
    faces = art(drawing(PIXELS["blur"], 'width="40mm" height="20mm" viewBox="0 0 100 100"'))
    (asset,) = (data() for name, data in faces.assets.items() if name.endswith(".svg"))
    assert b'width="40mm" height="20mm"' in asset
    with pypdfium2.PdfDocument(faces.fronts["a"].pdf) as document:
        (image,) = document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        assert image.get_px_size() == (750, 375)


@pytest.mark.parametrize("own", [False, True])
def test_text_has_the_decks_fonts(art, write, own):
    font = packaged_file("Bungee", False)
    write(font.read_bytes(), "mine.ttf")
    svg = drawing('<text x="5" y="60" font-size="30" font-family="{}">Abc</text>')
    faces = art(svg.format("mine" if own else "Bungee"), "fonts: {mine: mine.ttf}\n" * own)
    right = expected(svg.format("Bungee"), font_files=[str(font)])
    assert unlike(face_picture(faces.fronts["a"], 375), right) < 0.0005
    assert unlike(right, expected(svg.format("Fira Sans"))) > 0.01


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<flowRoot><flowPara>Lost</flowPara></flowRoot>", "has flowed text, which cannot be printed"),
        ('<meshgradient id="m"/>', "has a mesh gradient"),
        ("<foreignObject><p>Lost</p></foreignObject>", "has text in HTML"),
        (BOX.format('fill="var(--ink)"'), "has CSS variables"),
    ],
)
def test_what_nothing_can_draw_is_a_warning_that_names_the_file(art, body, words):
    (problem,) = art(drawing(body + '<circle r="9"/>')).problems
    assert (problem.level, problem.rule, Path(problem.file).name) == ("warning", "picture", "a.svg")
    assert f"'a.svg' {words}" in problem.message


def test_a_drawing_that_takes_too_long_is_a_warning(art, monkeypatch):
    monkeypatch.setattr(svg_printing, "SECONDS", 0.001)
    (problem,) = art(drawing(PIXELS["blur"] + '<circle r="7"/>')).problems
    assert problem.level == "warning" and "takes longer than the limit" in problem.message


def test_no_file_outside_the_deck_is_drawn(art, tmp_path):
    Image.new("RGB", (9, 9), "red").save(outside := tmp_path / "outside.png")
    image = '<image width="100" height="100" href="{}"/>'
    (problem,) = art(drawing(image.format(outside) + PIXELS["blur"])).problems
    assert problem.rule == "outside-root"
    nested = data_address("image/svg+xml", drawing(image.format(outside)).encode())
    faces = art(drawing(image.format(nested) + '<circle r="9"/>'))
    assert face_picture(faces.fronts["a"], 100).getpixel((50, 50)) == (255, 255, 255)


def test_the_rules_draw_a_picture_right_and_warn_too(write, tmp_path):
    write(drawing(PIXELS["blend"] + "<hatch/>", 'width="200" height="200" viewBox="0 0 100 100"'), "map.svg")
    deck = write('cards: [{name: A}]\nrules: [{title: Map, text: "![A map](map.svg)"}]')
    built = cardgen.build(deck, tmp_path / "out", only="rulebook", jobs=1)
    assert [Path(p.file).name for p in built.problems if p.rule == "picture"] == ["map.svg"]
    with pypdfium2.PdfDocument(built.folder / "rulebook.pdf") as document:
        colors = {
            color for page in document for _, color in page.render().to_pil().convert("RGB").getcolors(10**6)
        }
    assert {(0, 255, 0), (0, 255, 255), (255, 255, 0)} <= colors
