import itertools
import math

import pypdfium2
import pytest
from build_tools import edit, pdf_text
from drawn import picture
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageDraw

import cardgen
from cardgen.model.measures import MM, Size
from cardgen.sheets.geometry import Rect
from cardgen.sheets.pieces.board_pages import board_room
from cardgen.sheets.pieces.plan import plan_pieces
from cardgen.sheets.pieces.spreading import OVERLAP, spread
from cardgen.sheets.settings import print_settings

GAME = """
players: 2-4
cards: [{name: Raid, count: 2}]
pieces:
  - {name: Coin, count: 12, size: 20x20mm, shape: round}
  - {name: Hero, stand: true}
  - {name: Wound, count: 2, size: 30x30mm, back: {name: Scar}}
composition: {total: 2}
setup: [{deal: 3, pieces: {name: Coin}}]
checks: [{that: "pieces(name='Coin') == 12 and copies() == 2"}]
"""


def planned(deck_of, pieces, **flags):
    deck = deck_of(f"pieces: {pieces}")
    return plan_pieces([(piece, piece.count) for piece in deck.pieces], print_settings(None, **flags))


def test_pieces_are_counted_apart_from_cards(write):
    path = write(GAME)
    assert cardgen.check(path).ok and cardgen.load(path).copies == 2
    edit(path, "deal: 3", "deal: 4")
    assert "needs 16 pieces" in str(cardgen.check(path).faults[0])


@pytest.mark.parametrize(
    ("layout", "coins", "scars"), [("fronts", 12, 0), ("duplex", 24, 2), ("fold", 24, 2)]
)
def test_a_token_is_the_same_on_both_sides_and_a_standee_has_two(write, tmp_path, layout, coins, scars):
    built = cardgen.build(write(GAME), output=tmp_path, layout=layout, jobs=1)
    text = pdf_text(built.folder / "pieces.pdf")
    assert [text.count(word) for word in ("Coin", "Hero", "Wound", "Scar", "Raid")] == [coins, 2, 2, scars, 0]
    assert "Coin" not in pdf_text(built.folder / "cards.pdf") and built.copies == 2


def test_only_changed_pieces_are_printed_again(write, tmp_path):
    path = write(GAME)
    cardgen.build(path, output=tmp_path, jobs=1)
    edit(path, "name: Hero", "name: Hero, color: red")
    built = cardgen.build(path, output=tmp_path, since=str(tmp_path), jobs=1)
    assert [change.name for change in built.reprint.put_in] == ["Hero"]
    assert "Coin" not in pdf_text(built.folder / "pieces-changed.pdf")


def test_hexagons_lie_edge_to_edge_and_discs_in_staggered_rows(deck_of):
    (page,) = planned(deck_of, "[{size: 40x46.2mm, shape: hex, count: 26}]").pages
    centres = [each.slot.trim.centre for each in page.placements]
    nearest = [min(math.dist(one, other) for other in centres if other != one) for one in centres]
    assert all(abs(distance - 40 * MM) < 20 for distance in nearest)
    assert planned(deck_of, "[{size: 20x20mm, shape: round, count: 119}]").sheets == 1, "square rows hold 108"


@pytest.mark.parametrize("layout", ["fronts", "duplex", "fold"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_copy_lies_within_the_margins_and_clear_of_the_others(deck_of, layout, paper):
    sizes = ["15x15mm", "20x35mm", "60x40mm", "110x120mm", "170x124mm"]
    pieces = ", ".join(f"{{size: {size}, count: {31 // (n + 1)}}}" for n, size in enumerate(sizes))
    plan = planned(deck_of, f"[{pieces}]", layout=layout, paper=paper)
    area = Rect(0, 0, plan.size.width, plan.size.height).grown(-6_349)
    assert sum(each.slot.side == "front" for page in plan.pages for each in page.placements) == 69
    for page in plan.pages:
        trims = [each.slot.trim for each in page.placements]
        assert all(map(area.holds, trims))
        assert not any(one.overlaps(other) for one, other in itertools.combinations(trims, 2))


def test_a_back_lies_behind_its_front(deck_of):
    front, back = planned(deck_of, "[{count: 5}, {size: 30x50mm, count: 2}]", layout="duplex").pages
    for one, other in zip(front.placements, back.placements, strict=True):
        assert one.slot.trim.behind(Size(210 * MM, 297 * MM), "vertical") == other.slot.trim


@given(st.integers(150, 1200), st.integers(150, 1200))
def test_a_boards_sections_cover_it_on_no_more_sheets_than_a_plain_grid(width, height):
    size, room = Size(width * MM, height * MM), Size(197_300, 274_300)
    sections = spread(size, room)
    assert sum(each.seen.width * each.seen.height for each in sections) == size.width * size.height
    for each in sections:
        space = room.turned() if each.sideways else room
        assert each.printed.width <= space.width + 1 and each.printed.height <= space.height + 1

    def along(length, most):
        return math.ceil((length - OVERLAP) / (most - OVERLAP))

    assert len(sections) <= min(
        along(size.width, r.width) * along(size.height, r.height) for r in (room, room.turned())
    )


def test_a_boards_sheets_go_back_together_within_a_fifth_of_a_millimetre(write, tmp_path):
    scale, whole = 5, Image.new("RGB", (2000, 2000), "white")  # so a pixel is 0.2 mm
    for step in range(0, 2000, 100):
        ImageDraw.Draw(whole).rectangle((step, 0, step + 30, 2000), "red")
        ImageDraw.Draw(whole).rectangle((0, step, 2000 - step, step + 30), "blue")
    write(picture(whole), "board.png")
    path = write("lint: {low-resolution: off}\npieces: [{name: Board, size: 400x400mm, face: board.png}]")
    built = cardgen.build(path, output=tmp_path, jobs=1)
    settings = print_settings(None)
    room = board_room(settings.paper, settings)
    sections = spread(Size(400 * MM, 400 * MM), Size(room.width, room.height))
    pages = pypdfium2.PdfDocument((built.folder / "pieces.pdf").read_bytes())
    assert len(pages) == len(sections) == 5
    joined = Image.new("RGB", whole.size, "black")
    for page, section in zip(pages, sections, strict=True):
        sheet = page.render(scale=2 * scale * 25.4 / 72).to_pil().convert("RGB")
        width, height = section.printed[2:][:: -1 if section.sideways else 1]
        x, y = room.centre[0] - width / 2, room.centre[1] - height / 2
        box = [edge * sheet.width / settings.paper.width for edge in (x, y, x + width, y + height)]
        cut = sheet.resize([round(side * scale / MM) for side in (width, height)], box=box)
        cut = cut.rotate(90, expand=True) if section.sideways else cut
        joined.paste(cut, [round(edge * scale / MM) for edge in section.printed[:2]])
    # An edge that is one pixel out leaves a line one pixel wide, which halving the picture softens.
    wrong = ImageChops.difference(joined, whole).reduce(2)
    assert max(high for _, high in wrong.getextrema()) <= 200
    assert (
        max(
            high
            for _, high in ImageChops.difference(ImageChops.offset(joined, 2), whole).reduce(2).getextrema()
        )
        > 200
    )


def test_a_standee_that_does_not_fit_is_an_error(write, tmp_path):
    with pytest.raises(cardgen.DeckError, match="unfolded, does not fit A4"):
        cardgen.build(write("pieces: [{name: Giant, stand: true, size: 60x200mm}]"), output=tmp_path, jobs=1)


def test_a_score_pad_has_a_column_a_player_and_its_table(write, tmp_path):
    tables = "tables: {sets: {columns: [goods, points], rows: [[1, 17], [2, 39]]}}"
    path = write(f'title: Harbour\n{GAME}{tables}\nscore_pad: {{rows: [Round 1, "<b>Bonus"]}}')
    built = cardgen.build(path, output=tmp_path, only="scorepad", jobs=1)
    text = pdf_text(built.folder / "scorepad.pdf")
    assert text.count("Round 1") == text.count("<b>Bonus") == text.count("Total") == text.count("39") > 2
    from cardgen.faces.score_pad import score_pad

    assert score_pad(built.deck).fields["pad"]["columns"] == 4
    edit(path, "score_pad: {", "score_pad: {table: set, ")
    assert "did you mean sets?" in str(cardgen.check(path).faults[0])
