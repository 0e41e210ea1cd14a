import datetime

import pytest
from list_files import (
    as_ods,
    as_xlsx,
    cards_of,
    error_of,
    names_of,
    ods_row,
    ods_with,
    said,
    xlsx_with,
)

HEAD = ["Name", "Qty"]
HEAD_XML = '<row><c t="inlineStr"><is><t>Name</t></is></c><c t="inlineStr"><is><t>Qty</t></is></c></row>'


@pytest.mark.parametrize(
    ("make", "name"), [(as_xlsx, "cards.xlsx"), (as_ods, "cards.ods"), (as_xlsx, "cards.csv")]
)
def test_the_line_is_the_row(write, make, name):
    rows = [["Bestiary"], [], ["", *HEAD], ["", "Two\nlines ", 3.0], ["", "Imp", 2]]
    assert cards_of(write(make(rows), name)) == [
        {"name": "Two\nlines", "count": 3},
        {"name": "Imp", "count": 2},
    ]
    assert error_of(write(make([*rows, ["", "Bat", 1.5]]), name)).position[1:] == (6, 3)


def test_a_sheet_is_chosen_by_its_name_or_number(write):
    write(as_xlsx(Base=[HEAD, ["Ogre", 2]], Extra=[["Title"], ["Imp"], ["Bat"]], Empty=[]), "cards.xlsx")
    for sheet in ("extra", "2"):
        assert names_of(write(f"cards: [{{from: {{file: cards.xlsx, sheet: {sheet}}}}}]")) == ["Imp", "Bat"]
    assert "did you mean Extra?" in error_of(write("cards: [{from: {file: cards.xlsx, sheet: Xtra}}]")).hint


def test_a_page_of_notes_or_a_hidden_sheet_is_passed_over(write):
    notes = as_xlsx(Notes=[["Read me"], [], ["Edit the next sheet."]], Cards=[HEAD, ["Ogre", 2]])
    hidden = as_xlsx(
        Old=[HEAD, ["Imp", 1]], New=[HEAD, ["Ogre", 2]], edit=lambda s: setattr(s, "sheet_state", "hidden")
    )
    assert names_of(write(notes, "a.xlsx")) == names_of(write(hidden, "b.xlsx")) == ["Ogre"]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (0.5, "0%", "50%"),
        (1.1, "0.00", "1.10"),
        (7, "000", "007"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (-2, "0;[Red]0", "-2"),
        (1500, '#,##0" gold"', "1,500 gold"),
        (3, "[$€-407]0", "€3"),
        (4, ";;;", "4"),
        (1234567890123, "General", "1234567890123"),
        (True, "General", "TRUE"),
        (datetime.date(2024, 1, 5), "mm-dd-yy", "2024-01-05"),
        (datetime.time(12, 30), "h:mm", "12:30"),
    ],
)
def test_a_cell_gives_what_it_shows(write, value, code, text):
    book = as_xlsx(
        [["Name", "Bonus"], ["Ogre", value]], lambda sheet: setattr(sheet["B2"], "number_format", code)
    )
    assert cards_of(write(book, "cards.xlsx"))[0]["bonus"] == text


def test_a_range_that_became_a_date_is_a_warning(write):
    rows = [["Name", "Players"], ["Ogre", datetime.date(2024, 2, 4)]]
    book = as_xlsx(rows, lambda sheet: setattr(sheet["B2"], "number_format", "d-mmm"))
    assert "2-4" in said(write(book, "cards.xlsx"), "warning")


def test_a_formula_gives_its_stored_value(write):
    row = '<row><c t="str"><f>"Og"&amp;"re"</f><v>Ogre</v></c><c><f>1+2</f><v>3</v></c></row>'
    assert cards_of(write(xlsx_with(HEAD_XML + row), "cards.xlsx")) == [{"name": "Ogre", "count": 3}]


@pytest.mark.parametrize(("cell", "words"), [("=1+2", "no stored value"), ("#REF!", "error of a formula")])
def test_a_formula_without_a_value_is_not_a_blank(write, cell, words):
    error = error_of(write(as_xlsx([HEAD, ["Ogre", cell]]), "cards.xlsx"))
    assert error.position[1:] == (2, 2) and words in error.message


def test_styled_runs_are_joined_without_their_phonetic_readings(write):
    text = "<r><t>火_x000D_\n</t></r><r><rPr><b/></rPr><t>玉</t></r><rPh><t>ヒ</t></rPh>"
    book = xlsx_with(f'{HEAD_XML}<row><c t="inlineStr"><is>{text}</is></c><c><v>1</v></c></row>')
    assert names_of(write(book, "cards.xlsx")) == ["火\n玉"]


def test_a_cell_merged_downward_belongs_to_each_row(write):
    book = as_xlsx(
        [["Type", "Name"], ["beast", "Ogre"], [None, "Imp"], [None, "Bat"]], lambda s: s.merge_cells("A2:A3")
    )
    assert [card.get("type") for card in cards_of(write(book, "cards.xlsx"))] == ["beast", "beast", None]


def test_ods_repeats_spaces_and_comments(write):
    rows = f"""{ods_row(["Name", "Qty", "Cost"])}
    <table:table-row table:number-rows-repeated="2">
      <table:table-cell><office:annotation><text:p>Too strong?</text:p></office:annotation>
        <text:p>Big<text:s/><text:span>Ogre</text:span></text:p></table:table-cell>
      <table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="3"/>
      <table:table-cell table:number-columns-repeated="16381"/>
    </table:table-row>
    <table:table-row table:number-rows-repeated="1048573">
      <table:table-cell table:number-columns-repeated="16384"/>
    </table:table-row>"""
    assert cards_of(write(ods_with(rows), "cards.ods")) == [{"name": "Big Ogre", "count": 3, "cost": "3"}] * 2
