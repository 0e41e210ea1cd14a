"""Cells as the designer sees them: formats, emphasis, struck-out text, markup and the errors of formulas."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from list_files import (
    as_xlsx,
    cards_of,
    error_of,
    names_of,
    ods_row,
    ods_with,
    parts_of,
    said,
    xlsx_with,
    zipped,
)
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

import cardgen
from cardgen.model.loader import load_deck
from cardgen.source.lists.emphasis import Run, starred
from cardgen.source.lists.number_formats import BUILT_IN, shown
from cardgen.text.inline import inline_html

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
DAY = 86_400


@pytest.mark.parametrize(
    ("number", "code", "text"),
    [
        (3, ".00", "3.00"),
        (0.5, ".00", ".50"),
        (-4.5, ACCOUNTING, "$(4.50)"),
        (4.5, ACCOUNTING, "$4.50"),
        (0, ACCOUNTING, "0"),
        (1500, '[>=1000]0.0,"k";0', "1.5k"),
        (1, '[=1]0" coin";0" coins"', "1 coin"),
        (12, '[>9]"many";0', "many"),
        (5400 / DAY, "[m]", "90"),
        (90 / DAY, "[s]", "90"),
        (1.5, "[h]", "36"),
        (5400 / DAY, "[h]", "1"),
        (1.5, "[h]:mm", "36:00"),
        (90.5 / DAY, BUILT_IN[47], "01:30.5"),
        (1500, BUILT_IN[44], "1,500.00"),
        (-3, BUILT_IN[37], "-3"),
        (26, '0"d"0', "2d6"),
    ],
)
def test_a_number_reads_as_its_format_shows_it(number, code, text):
    assert shown(number, code) == text


@given(st.floats(), st.text('0#?.,;%/E+-"\\[]<>=hmsd$_* 1@', max_size=12))
def test_no_format_stops_the_reading(number, code):
    assert shown(number, code)


def cell(text):
    return f'<c t="inlineStr"><is><t>{text}</t></is></c>'


def test_an_inline_string_is_not_read_twice(write):
    row = '<row><c t="inlineStr"><v>Orc</v><is><t>Orc</t></is></c></row>'
    assert names_of(write(xlsx_with(f"<row>{cell('Name')}</row>{row}"), "cards.xlsx")) == ["Orc"]


def test_text_under_a_merged_cell_is_not_read(write):
    rows = "".join(
        f"<row>{cell(a)}{cell(b)}</row>" for a, b in [("Type", "Name"), ("elf", "A"), ("old", "B")]
    )
    xlsx = xlsx_with(f'{rows}</sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells><sheetData>')
    first = ods_row(["elf", "A"]).replace(
        "<table:table-cell", '<table:table-cell table:number-rows-spanned="2"', 1
    )
    second = ods_row(["old", "B"]).replace("table-cell", "covered-table-cell", 2)
    for path in (write(xlsx, "a.xlsx"), write(ods_with(ods_row(["Type", "Name"]) + first + second), "a.ods")):
        assert [card["type"] for card in cards_of(path)] == ["elf", "elf"]


def rich(*runs):
    return CellRichText(
        [r if isinstance(r, str) else TextBlock(InlineFont(**{r[0]: True}), r[1]) for r in runs]
    )


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (["Deal ", ("strike", "3"), "2, then ", ("b", "rest"), "."], "Deal 2, then **rest**."),
        (["Deal ", ("strike", "three"), " two."], "Deal two."),
        (["Draw ", ("strike", "twice"), "."], "Draw."),
        ([("b", "Flying. "), ("i", "It soars.\nHigh.")], "**Flying.** *It soars.*\n*High.*"),
        ([("b", "All "), ("b", "bold")], "All bold"),
    ],
)
def test_runs_keep_their_emphasis_and_struck_ones_are_left_out(write, runs, text):
    book = as_xlsx([["Name", "Text"], [rich("Big ", ("b", "Bolt")), rich(*runs)]])
    assert cards_of(write(book, "cards.xlsx")) == [{"name": "Big Bolt", "count": 1, "text": text}]


def test_the_runs_of_an_ods_cell(write):
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties {look}/></style:style>'
        for name, look in [("B", 'fo:font-weight="bold"'), ("S", 'style:text-line-through-type="single"')]
    )
    text = (
        'Deal <text:span text:style-name="S">3</text:span>2, <text:span text:style-name="B">rest</text:span>'
    )
    cut = ods_row(["Old", "Gone"]).replace("<table:table-cell", '<table:table-cell table:style-name="S"')
    rows = styles + ods_row(["Name", "Text"]) + ods_row(["Bolt", "@"]).replace("@", text) + cut
    assert cards_of(write(ods_with(rows), "a.ods")) == [
        {"name": "Bolt", "count": 1, "text": "Deal 2, **rest**"}
    ]


def struck(write, *cells):
    def strike(sheet):
        for each in cells:
            sheet[each].font = Font(strike=True)

    return write(
        as_xlsx([["Name", "Qty", "Text"], ["Old", 2, "Gone."], ["New", 3, "Here."]], strike), "a.xlsx"
    )


def test_cells_that_are_struck_out_whole(write):
    for cells in (["A2", "B2", "C2"], ["A2"]):
        path = struck(write, *cells)
        assert names_of(path) == ["New"] and "struck out, with 'Old'" in said(path, "note")
    assert cards_of(struck(write, "C2"))[0] == {"name": "Old", "count": 2}
    assert "count is struck out" in error_of(struck(write, "B2")).message


class NoIcons:
    def tokens(self, text):
        return ()


@given(st.lists(st.builds(Run, st.text("ab1 .\n", min_size=1, max_size=3), *[st.booleans()] * 3), max_size=5))
def test_emphasis_never_prints_a_stray_mark(runs):
    printed = html.unescape(re.sub("<[^>]*>", "", inline_html(starred(runs), NoIcons())))
    assert "".join(printed.split()) == "".join("".join(run.text for run in runs).split())


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Look.\\nDraw.<br>Go.<BR />Stop.", "Look.<br>Draw.<br>Go.<br>Stop."),
        ("<b>Block</b> <i>once</i> <u>now</u>", "<b>Block</b> <i>once</i> <u>now</u>"),
        ("<strong>Hit: </strong><em>hard</em>", "<b>Hit:</b> <i>hard</i>"),
        ("[b]Sing[/b] [i]a <b>loud</b> song[/i]", "<b>Sing</b> <i>a</i> <b><i>loud</i></b> <i>song</i>"),
        ("A <Slash> unit <b>alone [i]", "A &lt;Slash&gt; unit &lt;b&gt;alone [i]"),
        ("<b><script>x</script></b>", "<b>&lt;script&gt;x&lt;/script&gt;</b>"),
        ("art\\night.pdf", "art\\night.pdf"),
    ],
)
def test_markup_of_other_tools(write, typed, printed):
    path = write(f"Name,Text\nA,{typed}\n", "cards.csv")
    assert inline_html(cards_of(path)[0]["text"], NoIcons()) == printed
    assert cards_of(write("cards: [{from: {file: cards.csv, markup: true}}]")) == cards_of(path)


def test_under_from_markup_is_offered_and_new_writes_it_down(write, cardgen_cli, tmp_path):
    path = write("Name,Text,Image\nA,<b>Go</b>,art\\night.png\n", "cards.csv")
    deck = write("cards: [{from: cards.csv}]")
    assert cards_of(deck)[0]["text"] == "<b>Go</b>" and "`markup: true`" in said(deck, "note")
    assert "markup" not in said(write("cards: [{from: {file: cards.csv, markup: false}}]"), "note").replace(
        str(tmp_path), ""
    )
    cardgen_cli("new", tmp_path / "new", "--from", path)
    assert cards_of(tmp_path / "new" / "deck.yaml") == [
        {"name": "A", "count": 1, "text": "**Go**", "image": "art/night.png"}
    ]


RATIOS = "Name,Qty,Cost,Power per cost\nImp,1,1,1\nWisp,1,0,#DIV/0!\nDust,1,0,#DIV/0!\nOgre,1,4,1.25\n"


def faults(path, **options):
    return [(problem.level, problem.line) for problem in cardgen.check(path, **options).faults]


def test_an_error_in_a_helper_column_is_one_warning_and_a_blank(write):
    path = write(RATIOS, "cards.csv")
    assert faults(path) == [("warning", 3)] and "row 4 too" in cardgen.check(path).faults[0].message
    assert [card.fields.get("power_per_cost") for card in cardgen.load(path).cards][1:3] == [None, None]


@pytest.mark.parametrize(
    "use",
    [
        "fields: {power_per_cost: {show: stats}}",
        "fields: {power_per_cost: {range: 0-9}}",
        "checks: [{that: \"copies('power_per_cost is not none') > 0\"}]",
        "template: own.html",
        'back: {text: "{{ power_per_cost }}"}',
    ],
)
def test_an_error_stops_a_deck_that_prints_or_checks_its_column(write, use):
    write(RATIOS, "cards.csv")
    write("<p>{{ card.power_per_cost }}</p>", "own.html")
    assert faults(write(f"cards: [{{from: cards.csv}}]\n{use}")) == [("error", 3)]


def test_an_error_in_printed_text_stops_all_but_a_draft(write, cardgen_cli, tmp_path):
    path = write("Name,Qty,Text,Speed\nImp,1,#REF!,2\nOld,0,Gone.,#N/A\n", "cards.csv")
    assert faults(path) == [("error", 2), ("warning", 3)]
    assert cardgen_cli("list", path).exit_code == 1
    assert cardgen_cli("build", path, "--draft", "--jobs", 1, "-o", tmp_path / "out").exit_code == 0


def test_a_column_of_formulas_is_marked_and_a_sum_is_no_card(write):
    def formula(text, value):
        return f"<c><f>{text}</f><v>{value}</v></c>"

    rows = [cell("Name") + cell("Qty") + cell("Worth")]
    rows += [f"{cell(name)}<c><v>2</v></c>{formula('B2*3', 6)}" for name in ("Imp", "Bat")]
    rows += [cell("Pack") + formula("SUM(B2:B3)", 4)]
    deck = load_deck(write(xlsx_with("".join(f"<row>{row}</row>" for row in rows)), "cards.xlsx")).deck
    assert [name for name, column in deck.columns.items() if column.formula] == ["worth"]
    assert deck.copies == 4


@pytest.mark.parametrize(
    "content",
    [
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "EncryptedPackage".encode("utf-16-le"),
        zipped({"content.xml": b"\x9c\x01", "META-INF/manifest.xml": "<manifest:encryption-data/>"}),
        zipped({"mimetype": "x", "encrypted-package": b"\x9c\x01"}),
    ],
    ids=["xlsx", "ods", "whole ods"],
)
def test_a_workbook_with_a_password_is_called_that(write, content):
    assert error_of(write(content, "cards.xlsx")).message == "this workbook is protected by a password"


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx", "a.ods", "shared.xlsx"])
def test_a_sheet_of_5000_columns_meets_the_limit_on_columns(write, name):
    rows = [["Name", *(f"c{n}" for n in range(4999))], ["Ogre", *["1"] * 4999]]
    if name.endswith("sv"):
        content = "\n".join(map(("," if name == "a.csv" else "\t").join, rows + rows[1:] * 50))
    elif name == "a.ods":
        content = ods_with("".join(map(ods_row, rows)))
    else:
        parts = parts_of(as_xlsx(rows))
        parts["xl/worksheets/sheet1.xml"] += b" " * 51_000_000 * (name == "shared.xlsx")
        content = zipped(parts)
    assert (
        "1,000 columns"
        in error_of(write(content if isinstance(content, bytes) else content.encode(), name)).message
    )
