"""A print-and-play PDF that another program made is cut back into its cards."""

import io
import re
import zlib

import browser
import pikepdf
import pytest
from build_tools import pdf_text
from looks import color_at, faces_of, near
from PIL import Image
from pnp_pdfs import BACK, Pnp, color, scanned
from reportlab.lib.pagesizes import landscape, letter
from reportlab.lib.units import mm

import cardgen
from cardgen.model.loader import load_deck
from cardgen.source.pdf import cards, reading, survey

FULL, REST = [1, 2, 3, 4, 5, 6, 7, 7, 7], [8, 9, 10, 1]
COUNTED = "1x2 2 3 4 5 6 7x3 8 9 10"
WIDE = {"paper": landscape(letter), "shape": (3, 2), "bleed": 3.175}


@pytest.fixture
def pdf(write, monkeypatch):
    """Reads in this process, which saves starting one for each test."""
    monkeypatch.setattr(cards, "within_limits", lambda name, *arguments: getattr(survey, name)(*arguments))
    return lambda made: write(made if isinstance(made, bytes) else made.data(), "game.pdf")


def design(face):
    found = color_at(face, face.size.width / 2000, face.size.height / 2000, 20)
    return min(range(1, 21), key=lambda n: sum(abs(a - b) for a, b in zip(color(n), found, strict=True)))


def read(path, **options):
    """Each card as its design, count and back."""
    deck = cardgen.load(path, **options)
    faces = faces_of(deck, dpi=50)
    backs = {card: f"/{design(faces.backs[card.id])}" for card in deck.cards if card.back}
    return " ".join(
        f"{design(faces.fronts[c.id])}{f'x{c.count}' * (c.count > 1)}{backs.get(c, '')}" for c in deck.cards
    )


def sizes(path, **options):
    return {str(card.size) for card in cardgen.load(path, **options).cards}


def warnings(path):
    return [problem for problem in load_deck(path).problems if problem.level != "note"]


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({"marks": True}, "63.5 x 88.9"),
        ({}, "63.5 x 88.9"),
        ({"style": "pictures", "gap": 3}, "63.5 x 88.9"),
        ({"style": "outlined", "card": (45, 60), "gap": 2}, "45 x 60"),
        ({"style": "white", "card": (55, 80), "marks": True}, "55 x 80"),
    ],
)
def test_the_grid_is_found_and_rules_and_empty_cells_are_passed_over(pdf, options, size):
    path = pdf(Pnp(**options).rules().page(FULL).page(REST))
    assert (read(path), sizes(path), warnings(path)) == (COUNTED, {f"{size} mm"}, [])
    assert "passed over page 1" in load_deck(path).problems[0].message


@pytest.mark.parametrize("options", [{"gap": 6.35, "marks": True}, {"gap": 8, "style": "pictures"}])
def test_bleed_in_the_pdf_stays_outside_the_cut(pdf, options):
    path = pdf(Pnp(**WIDE, **options).page([1, 2, 3, 4]))
    assert (read(path), sizes(path)) == ("1 2 3 4", {"63.5 x 88.9 mm"})
    assert "3.2 mm of bleed" in load_deck(path).problems[-1].message


def test_made_bleed_has_nothing_of_the_neighbours(pdf):
    faces = faces_of(pdf(Pnp(marks=True).page([1, 2, 3, 4, 5, 6, 7, 8, 9])))
    middle = faces.fronts["page-1-card-5"]
    around = ((-2, 40), (0, 40), (63.45, 40), (65, 40), (30, -1), (30, 90), (-1, -1))
    assert all(near(color_at(middle, *at, 300), color(5)) for at in around)


@pytest.mark.parametrize(
    ("made", "wanted"),
    [
        (lambda: Pnp(marks=True).page([1, 2, 2]).page([BACK] * 9, marks=False), "1/20 2x2/20"),
        (lambda: Pnp(gap=2).page([1, 2, 3, 4]).page([13, 12, 11, None, None, 14]), "1/11 2/12 3/13 4/14"),
        (lambda: Pnp(**WIDE, gap=6.35, marks=True).page([1, 2]).page([BACK] * 6, marks=False), "1/20 2/20"),
        (lambda: Pnp(marks=True).page([1] * 9).page([2]).page([BACK] * 9), "1x9/20 2/20"),
        (
            lambda: Pnp(card=(88.9, 63.5), shape=(2, 4), gap=4).page([1, BACK, 2, BACK, 3, BACK]),
            "1/20 2/20 3/20",
        ),
        (
            lambda: (
                Pnp((69.85 * mm, 95.25 * mm), shape=(1, 1), bleed=3.175)
                .page([1])
                .page([BACK])
                .page([2])
                .page([BACK])
            ),
            "1/20 2/20",
        ),
        (lambda: Pnp((90 * mm, 115 * mm), shape=(1, 1), bleed=3, marks=True).page([1]).page([2]), "1 2"),
    ],
    ids=[
        "duplex",
        "mirrored",
        "backs without marks",
        "last page",
        "fold",
        "one a page",
        "one a page with marks",
    ],
)
def test_backs_are_paired(pdf, made, wanted):
    path = pdf(made())
    assert (read(path), sizes(path)) == (wanted, {"63.5 x 88.9 mm"})


def test_pages_and_backs_override(pdf):
    path = pdf(Pnp(shape=(2, 1), marks=True).page([1, 2]).page([3, 4]).page([5, 6]).page([7, 8]))
    assert read(path, pages="2-3") == "3 4 5 6"
    assert read(path, backs="even") == "1/4 2/3 5/8 6/7"
    assert read(path, backs=1, pages="3+") == "5/2 6/1 7/2 8/1"
    with pytest.raises(cardgen.DeckError, match="no page 9, since this PDF has 4 pages"):
        cardgen.load(path, pages="2-9")
    with pytest.raises(cardgen.UsageError, match="--grid: 'nine' is not a grid"):
        cardgen.load(path, grid="nine")


def test_an_unsure_grid_is_a_warning_with_the_line_that_settles_it(pdf, write):
    path = pdf(Pnp(style="white").rules().page(FULL).page(REST))
    (doubt,) = warnings(path)
    assert "the grid of pages 2-3 is a guess" in doubt.message
    deck = write(f"cards: [{{{re.search('`(.*)`', doubt.hint)[1].replace('…', 'game.pdf')}}}]")
    assert (read(deck), sizes(deck), warnings(deck)) == (COUNTED, {"63.5 x 88.9 mm"}, [])
    assert read(path, grid="3x3") == COUNTED


def test_margins_and_gaps_place_a_grid_that_nothing_shows(pdf, write):
    pdf(Pnp(style="white", card=(50, 70), gap=5).page([1, 2, 3, 4]))
    deck = write("cards: [{from: {file: game.pdf, grid: 3x3, margins: [38.5, 25mm], gaps: 5}}]")
    assert (read(deck), sizes(deck)) == ("1 2 3 4", {"50 x 70 mm"})


def test_cards_that_differ_in_one_small_mark_are_not_copies(pdf):
    made = Pnp(marks=True, shape=(2, 1))
    made.canvas.saveState()
    made.canvas.circle(70 * mm, 130 * mm, 0.4 * mm, stroke=0, fill=1)
    made.canvas.restoreState()
    made.style = "white"
    assert read(pdf(made.page([1, 1]))) == "1 1"


def test_a_scan_is_set_straight_and_cut(pdf):
    path = pdf(scanned(Pnp(marks=True).rules().page([1, 2, 3, 4, 5]).data(), tilt=0.6, dpi=100))
    assert (read(path), sizes(path)) == ("1 2 3 4 5", {"63.5 x 88.9 mm"})
    face = faces_of(path).fronts["page-2-card-2"]
    middle = color_at(face, 30, 40)
    assert all(near(color_at(face, x, y), middle, 25) for x in (0.8, 62.7) for y in (1, 88))


def test_a_page_that_lies_sideways_gives_upright_cards(pdf):
    with pikepdf.open(io.BytesIO(Pnp(marks=True).page([1]).data())) as turned:
        turned.pages[0].Rotate, turned.pages[0].CropBox = 90, [5, 7, 590, 840]
        turned.save(file := io.BytesIO())
    (face,) = faces_of(pdf(file.getvalue())).fronts.values()
    assert any(near(color_at(face, x / 10, 11, 300), (255, 255, 255)) for x in range(60, 90)), (
        "its name is top left"
    )


def test_a_browsers_cards_are_found_by_their_borders(pdf):
    style = "float:left;box-sizing:border-box;width:63mm;height:88mm;padding:4mm;border:1px solid"
    divs = (f'<div style="{style};background:rgb{color(n)}">Card {n}</div>' for n in [1, 2, 2, 2, 3])
    with browser.chromium() as chromium:
        (page := chromium.new_page()).set_content('<body style="margin:8mm">' + "".join(divs))
        path = pdf(page.pdf(format="A4", print_background=True))
    assert (read(path), sizes(path)) == ("1 2x3 3", {"63 x 88 mm"})


def test_cards_stay_vector_each_page_is_stored_once_and_nothing_active_comes_along(write, tmp_path):
    with pikepdf.open(io.BytesIO(Pnp(marks=True).page(range(1, 10)).page(range(10, 19)).data())) as source:
        script = source.make_indirect(pikepdf.Dictionary(S=pikepdf.Name.JavaScript, JS="SECRET()"))
        source.attachments["a.txt"] = attached = pikepdf.AttachedFileSpec(source, b"SECRET")
        link = pikepdf.Dictionary(Subtype=pikepdf.Name.Link, Rect=[0, 0, 600, 800], A=script)
        source.Root.OpenAction, first = script, source.pages[0].obj
        first.Annots, first.AA = [link], pikepdf.Dictionary(O=script)
        font = first.Resources.Font.F1
        font.AF, font.Encoding = [attached.obj], pikepdf.Dictionary(Differences=[script, font, first])
        source.save(file := io.BytesIO())
    built = cardgen.build(
        write(file.getvalue(), "game.pdf"), tmp_path / "out", paper="letter", bleed=2, jobs=1
    )
    assert "Card 18" in pdf_text(built.folder / "cards.pdf")
    with pikepdf.open(built.folder / "cards.pdf") as printed:
        printed.save(
            plain := io.BytesIO(),
            compress_streams=False,
            stream_decode_level=pikepdf.StreamDecodeLevel.generalized,
            object_stream_mode=pikepdf.ObjectStreamMode.disable,
        )
    assert [plain.getvalue().count(words) for words in (b"(Card 5)", b"(Card 14)")] == [1, 1]
    assert not re.search(rb"SECRET|JavaScript|/Annot|EmbeddedFile", plain.getvalue())
    proof = Image.open(built.folder / "cuts.png")
    assert (230, 0, 126) in {found for _, found in proof.getcolors(10**6)}


def test_a_hidden_layer_stays_hidden(pdf):
    with pikepdf.open(io.BytesIO(Pnp(marks=True).page([1, 2]).data())) as source:
        layer = source.make_indirect(pikepdf.Dictionary(Type=pikepdf.Name.OCG, Name="Other language"))
        source.Root.OCProperties = pikepdf.Dictionary(OCGs=[layer], D=pikepdf.Dictionary(OFF=[layer]))
        source.pages[0].Resources.Properties = pikepdf.Dictionary(L=layer)
        source.pages[0].contents_add(b"/OC /L BDC 0 g 20 200 100 60 re f EMC")
        source.save(file := io.BytesIO())
    assert read(pdf(file.getvalue())) == "1 2"


def rewritten(change=None, **options):
    with pikepdf.open(io.BytesIO(Pnp(marks=True).page([1]).data())) as source:
        if change:
            change(source)
        source.save(file := io.BytesIO(), compress_streams=False, **options)
    return file.getvalue()


def _drawn(data):
    return lambda pdf: pdf.pages[0].Contents.write(data, filter=pikepdf.Name.FlateDecode)


NO_PRINTING = pikepdf.Permissions(print_lowres=False, print_highres=False)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (lambda: b"<html>Sign in</html>", "is not a PDF"),
        (lambda: Pnp().page(FULL).page(FULL).data()[:1800], "is damaged or cut short"),
        (lambda: rewritten(_drawn(zlib.compress(b"0 0 9 9 re f " * 999)[:2] + b"\xff" * 40)), "damaged"),
        (lambda: rewritten(encryption=pikepdf.Encryption(user="a", owner="b")), "locked with a password"),
        (lambda: rewritten(encryption=pikepdf.Encryption(owner="b", allow=NO_PRINTING)), "against printing"),
        (lambda: Pnp((5000, 5000)).page([1]).data(), "a page's sides are from 5 to 1300 mm"),
        (lambda: rewritten(lambda pdf: [pdf.add_blank_page() for _ in range(1000)]), "limit of 1,000 pages"),
        (lambda: Pnp().rules().data(), "no cards were found.*--grid 3x3"),
    ],
)
def test_a_pdf_that_cannot_be_cut_gets_a_clear_error(pdf, data, words):
    with pytest.raises(cardgen.DeckError, match=words):
        cardgen.load(pdf(data()))


@pytest.mark.parametrize(
    ("limit", "value", "words"), [("SECONDS", 0.01, "takes longer"), ("MOST_BYTES", 9, "MB for a PDF")]
)
def test_time_and_size_are_bounded(write, monkeypatch, limit, value, words):
    monkeypatch.setattr(reading, limit, value)
    with pytest.raises(cardgen.DeckError, match=words):
        cardgen.load(write(Pnp().page([1]).data(), "game.pdf"))


def test_new_keeps_the_pdf_and_its_options(pdf, cardgen_cli, tmp_path):
    path = pdf(Pnp(marks=True).page([1]).page([2, 2]))
    assert cardgen_cli("new", tmp_path / "made", "--from", path, "--pages", 2).exit_code == 0
    assert read(tmp_path / "made") == "2x2"
    assert cardgen_cli("check", tmp_path / "made", "--strict").exit_code == 0
