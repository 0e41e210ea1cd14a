import io
import struct
import zlib

import pytest
from drawn import color_at, draw, found, near, picture, words
from PIL import Image, ImageChops, ImageDraw, ImageStat

from cardgen.assets.art import Art, inspect
from cardgen.assets.references import asset_problems
from cardgen.problems import DeckError
from cardgen.support.cache import Cache

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 14">{}</svg>'
RED = (255, 0, 0)


@pytest.fixture
def as_face(write, deck_of):
    def make(name, data):
        write(data, name)
        return draw(deck_of(f"cards: [{{name: A, face: '{name}'}}]"))

    return make


@pytest.mark.parametrize(
    ("name", "data", "color"),
    [
        ("a.png", picture(), RED),
        ("a b#1%20é.jpg", picture(kind="JPEG"), RED),
        ("a.webp", picture(kind="WEBP"), RED),
        ("jpeg-called.png", picture(kind="JPEG"), RED),
        ("cmyk.jpg", picture((0, 255, 255, 0), kind="JPEG", mode="CMYK"), RED),
        ("clear.png", picture((255, 0, 0, 0), mode="RGBA"), (255, 255, 255)),
        ("palette.png", picture(Image.new("RGB", (900, 1200), "red").convert("P")), RED),
        ("deep.png", picture(32896, mode="I;16"), (128, 128, 128)),
        ("a.svg", SVG.format('<rect width="10" height="14" fill="red"/>').encode(), RED),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_pictures_keep_their_colours(as_face, name, data, color):
    faces = as_face(name, data)
    assert found(faces) == []
    assert near(color_at(faces.fronts["a"], 30, 40), color)
    assert near(color_at(faces.fronts["a"], -2, 40), color), "a finished picture has a bleed too"


def test_a_photograph_is_turned_upright_and_scaled_to_print_size(as_face):
    sideways = Image.new("RGB", (4200, 3000), "blue")
    sideways.paste("red", (0, 0, 2100, 3000))
    exif = Image.Exif()
    exif[0x0112] = 6
    faces = as_face("photo.jpg", picture(sideways, kind="JPEG", exif=exif))
    assert near(color_at(faces.fronts["a"], 50, 10), RED)
    assert near(color_at(faces.fronts["a"], 10, 80), (0, 0, 255))
    (stored,) = (asset() for name, asset in faces.assets.items() if name.endswith(".jpg"))
    assert Image.open(io.BytesIO(stored)).size == (825, 1155)


@pytest.mark.parametrize(
    ("size", "mode", "saving", "wanted", "made"),
    [
        ((1600, 1200), "RGB", {}, (600, 450), (600, 450)),
        ((1613, 1209), "RGB", {"progressive": True}, (600, 450), (605, 454)),
        ((1601, 1203), "L", {}, (500, 376), (500, 376)),
        ((1599, 1201), "CMYK", {}, (450, 338), (450, 338)),
        ((1600, 1200), "RGB", {"subsampling": 0}, (620, 465), (620, 465)),
    ],
)
def test_a_photograph_that_is_decoded_smaller_keeps_its_detail(tmp_path, size, mode, saving, wanted, made):
    photo = Image.new("RGB", size, "tan")
    for step in range(0, 1600, 40):
        ImageDraw.Draw(photo).line((step, 0, size[0] - step, size[1]), "saddlebrown", 7)
    photo.convert(mode).save(path := tmp_path / "photo.jpg", quality=92, **saving)
    cache = Cache(enabled=False)
    small = Image.open(io.BytesIO(Art(inspect(path, cache), *wanted, cache)()))
    assert small.size == made
    best = photo.convert("L").resize(made, Image.Resampling.LANCZOS)
    assert ImageStat.Stat(ImageChops.difference(small.convert("L"), best)).mean[0] < 6


def test_small_art_is_a_warning_with_its_dpi(as_face):
    (problem,) = as_face("small.png", picture(size=(250, 350))).problems
    assert (problem.rule, problem.level) == ("low-resolution", "warning")
    assert "'small.png' prints at 100 dpi" in problem.message


@pytest.mark.parametrize(
    ("name", "data"),
    [("a.png", b"no picture"), ("a.jpg", picture(kind="JPEG")[:4000]), ("a.svg", b"<svg><g></svg>")],
    ids=["wrong", "cut short", "svg"],
)
def test_damaged_art_names_its_card(as_face, name, data):
    (problem,) = as_face(name, data).problems
    assert (problem.rule, problem.level, problem.card) == ("missing-file", "error", "a")
    assert name in problem.message


def test_missing_art_is_the_same_problem_in_check_and_build(write, deck_of):
    write(picture(), "art/dragon.png")
    deck = deck_of("cards: [{name: A, image: art/dargon.png}]")
    faces = draw(deck, draft=True)
    assert list(faces.problems) == asset_problems(deck)
    assert faces.problems[0].hint == "did you mean art/dragon.png? Else `--draft` prints placeholders"
    assert "missing art" in words(faces.fronts["a"])


@pytest.mark.parametrize("column", ["Image", "Icon"])
def test_a_list_without_its_folder_of_pictures_is_one_problem(write, deck_of, column):
    write(f"Name,{column}\n" + "".join(f"Card {n},art/{n}.png\n" for n in range(6)), "cards.csv")
    deck = deck_of("cards: [{from: cards.csv}]")
    (problem,) = asset_problems(deck)
    assert "5 other pictures are missing too" in problem.message
    assert "--draft" in problem.hint


def test_classic_moves_the_art_to_the_corner_for_a_very_long_text(write, deck_of):
    write(picture(), "a.png")
    faces = draw(
        deck_of(f"cards: [{{name: A, type: t, image: a.png, text: {'Many more words here. ' * 50}}}]")
    )
    assert [problem.level for problem in faces.problems] == ["note"]
    assert near(color_at(faces.fronts["a"], 8, 8), RED)


def test_a_template_may_name_art_and_each_missing_file_is_told(write, deck_of):
    write(picture(), "art/a.png")
    write('<div class="cg-bleed" style="background: url(art/{{ id }}.png) 0 0 / cover"></div>', "card.html")
    faces = draw(deck_of("template: card.html\ncards: [{id: a}, {id: b}, {id: c}]"))
    assert near(color_at(faces.fronts["a"], 30, 40), RED)
    assert [(problem.rule, problem.card) for problem in faces.problems] == [
        ("missing-file", "b"),
        ("missing-file", "c"),
    ]


def png_header(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
        + chunk(b"IDAT", b"")
    )


@pytest.mark.parametrize("side", [12_500, 60_000])
def test_a_huge_picture_is_refused_unread(as_face, side):
    with pytest.raises(DeckError, match="150 megapixels"):
        as_face("huge.png", png_header(side, side))


def test_a_drawing_that_multiplies_itself_is_refused(as_face):
    uses = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 10 + "</g>" for n in range(9))
    with pytest.raises(DeckError, match="limit"):
        as_face("many.svg", SVG.format(f'<rect id="g0"/>{uses}').encode())


def test_a_drawing_may_hold_a_picture_from_the_deck(write, as_face):
    write(picture(), "art/red.png")
    faces = as_face("art/a.svg", SVG.format('<image href="red.png" width="10" height="14"/>').encode())
    assert near(color_at(faces.fronts["a"], 30, 40), RED)


def test_a_damaged_icon_is_an_error_and_a_placeholder(write, deck_of):
    write(b"no picture", "coin.png")
    faces = draw(deck_of("icons:\n  coin: coin.png\ncards: [{name: A, icon: coin}]"))
    assert [(problem.rule, problem.line) for problem in faces.problems] == [("missing-file", 2)]
    assert "missing art" in words(faces.fronts["a"])
