import io
import re

import browser
import pikepdf
import pytest
from PIL import ImageChops
from sheet_tools import every_copy, extent, faces_of, found, page_sizes, pictures, printed, texts

from cardgen.assets.system_fonts import font_with
from cardgen.problems import DeckError
from cardgen.sheets.printing import print_sheets
from cardgen.sheets.settings import print_settings

# A flat grey out to the bleed's edge, so that every pixel tells whose it is.
FLAT = """<div style="position: absolute; inset: calc(-1 * var(--bleed));
  background: rgb({{ card.grey + SHIFT }}, {{ card.grey + SHIFT }}, {{ card.grey + SHIFT }})"></div>"""
NAMED = """<div style="position: absolute; top: 50%; width: 100%; line-height: 0; text-align: center;
  font-size: 9pt">{{ card.name }}</div>"""


@pytest.fixture
def flat(write, deck_of):
    write(FLAT.replace("SHIFT", "0"), "front.html")
    write(FLAT.replace("SHIFT", "5"), "back.html")

    def deck(count=4, more="", fields=""):
        cards = ", ".join(f"{{grey: {20 + 20 * number}, {fields}}}" for number in range(count))
        return deck_of(f"template: front.html\nback: {{template: back.html}}\ncards: [{cards}]\n{more}")

    return deck


@pytest.fixture
def named(write, deck_of):
    write(NAMED, "named.html")
    return lambda more="": deck_of(
        f"template: named.html\ncards: [{{name: HEADS, count: 7}}, {{name: TAILS, count: 3}}]\n{more}"
    )


def pdf_of(deck, **flags):
    return printed(deck, **flags).files["cards.pdf"]


def millimetres(picture, grey, per_mm=20):
    return [edge / per_mm for edge in extent(picture, grey)]


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_every_copy_has_its_text_at_its_place(named, paper, size):
    pdf = pdf_of(named(), paper=paper)
    assert page_sizes(pdf) == [size] * 2
    seen = found(pdf, 0, "HEADS|TAILS") + found(pdf, 1, "HEADS|TAILS")
    assert [name for name, _, _ in seen] == ["HEADS"] * 7 + ["TAILS"] * 3
    for index, (_, x, y) in enumerate(seen):
        row, column = divmod(index % 9, 3)
        assert (x, y) == pytest.approx(
            (size[0] / 2 + (column - 1) * 63.5, size[1] / 2 + (row - 1) * 88.9), abs=0.5
        )


def test_touching_cards_are_true_to_size_and_cover_nothing(flat):
    (page,) = pictures(pdf_of(flat(4), paper="140x195", marks="none"), 20, grey=True)
    for index in range(4):
        x, y = 6.5 + index % 2 * 63.5, 8.6 + index // 2 * 88.9
        assert millimetres(page, 20 + 20 * index) == pytest.approx([x, y, x + 63.5, y + 88.9], abs=0.06)
    assert page.crop((132, 174, 2668, 3726)).histogram()[255] == 0  # no seam


@pytest.mark.parametrize(("flags", "inner"), [({"gap": 0}, 0), ({"gap": 2}, 1), ({}, 3), ({"gap": 10}, 3)])
def test_bleed_takes_at_most_half_the_gap(flat, flags, inner):
    gap = flags.get("gap", 6)
    (page,) = pictures(pdf_of(flat(4, "size: 20x30mm"), paper="70x90", bleed=3, **flags), 20, grey=True)
    x, y = (70 - 40 - gap) / 2, (90 - 60 - gap) / 2
    assert millimetres(page, 20) == pytest.approx([x - 3, y - 3, x + 20 + inner, y + 30 + inner], abs=0.06)


def test_backs_bleed_outward_unasked_and_leave_empty_slots_blank(flat):
    front, back = pictures(pdf_of(flat(1, "size: 20x30mm"), paper="60x80", layout="duplex"), 20, grey=True)
    assert millimetres(front, 20) == pytest.approx([10, 10, 30, 40], abs=0.06)
    assert millimetres(back, 25) == pytest.approx([30, 10 - 3.175, 50 + 3.175, 40], abs=0.06)
    for empty in ((201, 201, 599, 1399), (201, 801, 999, 1399)):
        assert back.crop(empty).getextrema() == (255, 255)
    assert front.crop((601, 201, 999, 1399)).getextrema() == (255, 255)


@pytest.mark.parametrize(
    ("marks", "corner", "edge", "tick"),
    [(None, 0, 0, 1), ("none", 0, 0, 0), ("crosses", 1, 0, 1), ("lines", 1, 1, 1)],
)
def test_only_crosses_and_lines_leave_a_mark_on_the_cards(flat, marks, corner, edge, tick):
    (page,) = pictures(pdf_of(flat(4, "size: 20x30mm"), paper="60x80", marks=marks), 20, grey=True)
    on_cards = {grey for _, grey in page.crop((201, 201, 999, 1399)).getcolors()}
    assert on_cards - {20, 40, 60, 80} == ({128} if corner else set())
    assert [page.getpixel(at) == 128 for at in ((600, 780), (600, 500))] == [corner, edge]
    assert (page.getpixel((600, 156)) == 0) == tick


@pytest.mark.parametrize(("shape", "area"), [("round", 3.1416 * 15**2), ("hex", 2.598 * 15**2)])
@pytest.mark.parametrize("landscape", ["no", "yes"])
def test_shaped_cards_are_whole_within_a_cut_line(flat, shape, area, landscape):
    deck = flat(1, f"size: 30x30mm\nshape: {shape}", f"landscape: {landscape}")
    (page,) = pictures(pdf_of(deck, paper="50x50"), 20, grey=True)
    assert page.histogram()[20] / 400 == pytest.approx(area, rel=0.01)
    assert millimetres(page, 128) == pytest.approx(millimetres(page, 20), abs=0.35)


def test_the_ruler_is_100_mm_long(flat):
    (page,) = pictures(pdf_of(flat(1), marks="none"), 10, grey=True)
    strip = page.crop((0, 0, 2100, 140))
    columns = [x for x in range(2100) if strip.crop((x, 0, x + 1, 140)).histogram()[0] >= 22]
    assert (max(x for x in columns if x < 1105) - columns[0]) / 10 == pytest.approx(100, abs=0.25)


def test_the_footer_has_the_title_version_and_sheet_number(named):
    pages = texts(pdf_of(named("title: Coin Toss\nversion: 1.10"), layout="duplex"))
    assert all("Coin Toss · Version 1.10" in page and "100 mm" in page for page in pages)
    numbers = [re.search(r"Sheet.*", page)[0].strip() for page in pages]
    assert numbers == ["Sheet 1 / 2", "Sheet 1 / 2 (back)", "Sheet 2 / 2", "Sheet 2 / 2 (back)"]


def test_a_long_title_gives_way_to_the_sheet_number(named):
    pdf = pdf_of(named(f"title: {'Very ' * 80}Long\nversion: 2"))
    ((_, version, _),), ((_, sheet, _),) = found(pdf, 0, "… · Version 2"), found(pdf, 0, "Sheet")
    assert 150 < version < sheet - 10


@pytest.mark.parametrize("title", ["Голодные гости", "腹ぺこ宇宙人", "חייזרים", "भूखे"])
def test_titles_in_any_script_are_drawn_in_an_embedded_font(named, title):
    if not all(map(font_with, title)):
        pytest.skip(f"no installed font has all of {title}")
    sheets = printed(named(f"title: {title}"))
    assert not sheets.problems
    assert set(title) <= set(texts(sheets.files["cards.pdf"])[1])
    with pikepdf.open(io.BytesIO(sheets.files["cards.pdf"])) as pdf:
        assert str(pdf.docinfo.Title) == title
        fonts = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary) and "/BaseFont" in each]
        assert all("/FontDescriptor" in font or "/DescendantFonts" in font for font in fonts)


def test_a_hebrew_title_ends_on_the_left(named):
    if not font_with("ח"):
        pytest.skip("no Hebrew font is installed")
    pdf = pdf_of(named("title: חייזרים!"))
    ((_, first, _),), ((_, last, _),) = found(pdf, 0, "ח"), found(pdf, 0, "!")
    assert 9 < last < first < 25


def test_a_character_that_no_font_has_is_left_out_with_a_warning(named):
    sheets = printed(named('title: "Coin\\U0010FFF0Toss"\nback: none'))
    assert [(problem.rule, problem.level) for problem in sheets.problems] == [("missing-glyph", "warning")]
    assert "CoinToss" in texts(sheets.files["cards.pdf"])[0]


@pytest.mark.parametrize(
    ("flags", "duplex", "advice"),
    [
        ({}, "/Simplex", "2 sheets of A4, portrait"),
        ({"layout": "fold"}, "/Simplex", "Fold on the dashed line"),
        ({"layout": "backs"}, "/Simplex", "turned over on its long edge"),
        ({"layout": "duplex"}, "/DuplexFlipLongEdge", "flipping on the long edge"),
        ({"layout": "duplex", "flip": "short"}, "/DuplexFlipShortEdge", "cardgen calibrate --flip short"),
        ({"paper": "2.5x3.5in", "margin": 0}, "/Simplex", "no room for the ruler"),
    ],
)
def test_the_viewer_and_the_user_are_told_how_to_print(named, flags, duplex, advice):
    sheets = printed(named(), **flags)
    assert advice in " ".join(sheets.advice)
    with pikepdf.open(io.BytesIO(sheets.files["cards.pdf"])) as pdf:
        assert (pdf.Root.ViewerPreferences.PrintScaling, pdf.Root.ViewerPreferences.Duplex) == (
            "/None",
            duplex,
        )
        assert (len(pdf.pages), pdf.check_pdf_syntax()) == (sheets.pages, [])


def test_printing_backs_that_do_not_exist_is_reported(named):
    deck = named("back: none")
    assert [problem.level for problem in printed(deck, layout="duplex").problems] == ["warning"]
    with pytest.raises(DeckError, match="none of these cards has a back"):
        printed(deck, layout="backs")


def test_an_offset_that_leaves_the_paper_is_reported(named):
    (problem,) = printed(named(), layout="duplex", offset="12,0").problems
    assert "past the edge" in problem.message


def test_the_files_are_the_same_bytes_each_time(named):
    assert printed(named(), layout="duplex").files == printed(named(), layout="duplex").files


def test_a_further_sheet_costs_well_under_a_kilobyte(named):
    deck = named()
    settings = print_settings(deck)
    faces = faces_of(deck, settings)
    few, many = (
        print_sheets(deck, [(card, count * times) for card, count in every_copy(deck)], faces, settings)
        for times in (1, 127)
    )
    assert many.sheets == 142
    assert len(many.files["cards.pdf"]) - len(few.files["cards.pdf"]) < 140 * 500


def solid(picture, grey):
    """Without the stray pixels on a clipped edge, which is always smoothed."""
    mask = picture.point([255 * (level == grey) for level in range(256)])
    for step in ((2, 0), (0, 2)):
        mask = ImageChops.darker(mask, ImageChops.offset(mask, *step))
    return mask.getbbox()


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as running:
        yield running


@pytest.mark.parametrize(
    ("more", "flags"),
    [
        ("", {}),
        ("lang: ar", {"paper": "letter", "layout": "duplex", "flip": "short", "marks": "crosses"}),
        ("shape: hex", {"layout": "fold", "bleed": 2}),
    ],
)
def test_the_web_page_prints_like_the_pdf(flat, chromium, tmp_path, more, flags):
    sheets = printed(flat(10, more), **flags)
    for name, data in sheets.files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    with browser.visit(chromium, (tmp_path / "cards.html").as_uri()) as visit:
        from_browser = visit.page.pdf(prefer_css_page_size=True)
    assert (visit.errors, visit.outside) == ([], [])
    assert len(page_sizes(from_browser)) == sheets.pages
    assert page_sizes(from_browser)[0] == pytest.approx(page_sizes(sheets.files["cards.pdf"])[0], abs=0.4)
    assert "Sheet 1 / " in texts(from_browser)[0]
    ours, theirs = (pictures(pdf, 10, grey=True)[:2] for pdf in (sheets.files["cards.pdf"], from_browser))
    for page, other in zip(ours, theirs, strict=True):
        greys = [grey for count, grey in page.getcolors() if count > 100_000 and grey not in (0, 128, 255)]
        assert greys
        for grey in greys[::3]:
            assert solid(other, grey) == pytest.approx(solid(page, grey), abs=2), grey
        unlike = ImageChops.difference(page, other.crop((0, 0, *page.size))).histogram()
        assert sum(unlike[3:]) < 0.015 * sum(unlike)
