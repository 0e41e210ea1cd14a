"""A working sheet holds more than cards: spare rows, notes, hidden rows and dressed numbers."""

import pytest
from list_files import as_csv, as_xlsx, cards_of, error_of, follow, names_of, parts_of, said, zipped

from cardgen.model.loader import load_deck
from cardgen.source.lists.number_formats import shown

HEADER = ["Name", "Qty", "Text"]
CARDS = [["Ambush", 4, "Steal."], ["Caravan", 2, "Draw."], ["Dune", 1, "Wait."]]
NAMES = ["Ambush", "Caravan", "Dune"]


def test_formulas_dragged_past_the_last_card_are_no_cards(write):
    rows = [
        [*HEADER, "Cost", "Done"],
        *([*card, 3, "TRUE"] for card in CARDS),
        *[["", "", "", 0, "FALSE"]] * 5,
    ]
    path = write(as_csv(rows), "cards.csv")
    assert names_of(path) == NAMES
    assert "5 rows at the end" in said(path, "note")


@pytest.mark.parametrize(
    ("row", "words"),
    [(["", 1, "", 4], "has numbers but no name"), (["# Old", 1, "Gone.", 4], "starts like a comment")],
)
def test_a_row_that_may_be_no_card_is_read_and_questioned(write, row, words):
    path = write(as_csv([[*HEADER, "ID"], *([*card, n] for n, card in enumerate(CARDS)), row]), "cards.csv")
    assert len(cards_of(path, warnings=1)) == 4
    (warning,) = (problem for problem in load_deck(path).problems if problem.level == "warning")
    assert words in warning.message
    assert names_of(follow(warning, write)) == NAMES


def test_a_table_on_its_side_is_refused(write):
    path = write(as_csv(zip(HEADER, *CARDS, strict=True)), "cards.csv")
    assert "run down the first column" in error_of(path).message


def test_a_hidden_row_is_read_and_named(write):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = True

    path = write(as_xlsx([HEADER, *CARDS], hide), "cards.xlsx")
    assert names_of(path) == NAMES
    assert "hidden rows are read as cards too: 3" in said(path, "note")


@pytest.mark.parametrize("aside", ["Readme", "Change log"])
def test_a_sheet_of_notes_is_passed_over(write, aside):
    notes = [["Name", "Description"], ["v1", "First draft"], ["v2", "Cheaper attacks"]]
    assert names_of(write(as_xlsx(**{aside: notes, "Base": [HEADER, *CARDS]}), "cards.xlsx")) == NAMES


def test_a_count_is_the_stored_number_and_not_the_shown_one(write):
    def workbook(count, code):
        def dress(sheet):
            sheet["B2"].number_format = code

        return write(as_xlsx([HEADER, ["Ambush", count, "Steal."]], dress), "cards.xlsx")

    assert cards_of(workbook(4, '0"x"'))[0]["count"] == 4
    assert "1.5" in error_of(workbook(1.5, "0")).message


def test_formulas_that_a_script_stored_as_zero_are_refused(write):
    parts = parts_of(as_xlsx([HEADER, ["Ambush", "=2+2", "Steal."]]))
    sheet = parts["xl/worksheets/sheet1.xml"].replace(b"<v></v>", b"<v/>").replace(b"<v />", b"<v/>")
    assert b"<v/>" in sheet
    parts["xl/worksheets/sheet1.xml"] = sheet.replace(b"<v/>", b"<v>0</v>")
    assert "no stored value" in error_of(write(zipped(parts), "cards.xlsx")).message


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (1.5, "# ?/?", "1 1/2"),
        (0.25, "# ?/?", "1/4"),
        (3, "# ?/?", "3"),
        (1 / 3, "General", "0.3333333333"),
        (12_000, '0,"k"', "12k"),
        (0.75, "h:mm AM/PM", "6:00 PM"),
        (45_296, "yyyy", "2024"),
    ],
)
def test_a_number_reads_as_its_format_shows_it(number, code, text):
    assert shown(number, code) == text


def test_qualified_headers_and_marks_for_nothing(write):
    path = write("Name EN,In deck,Main text,Color\nAmbush,4,Steal.,-\nDune,1,Wait.,red\n", "cards.csv")
    assert cards_of(path) == [
        {"name": "Ambush", "count": 4, "text": "Steal."},
        {"name": "Dune", "count": 1, "text": "Wait.", "color": "red"},
    ]


def test_numbered_columns_are_a_header(write):
    path = write("Answer,Clue 1,Clue 2\nMoon,night,round\nSand,beach,grain\n", "cards.csv")
    assert [card["clue_2"] for card in cards_of(path)] == ["round", "grain"]


def test_czech_is_not_read_as_western_in_silence(write):
    path = write("Name,Text\nMeč,Útočí na hráče\nLučištník,Kouzelná kočka\n".encode("cp1250"), "cards.csv")
    assert "cp1250" in error_of(path).hint
