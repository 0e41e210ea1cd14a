"""Writes rows as each kind of card list, and reads a list or a deck back as plain data."""

import csv
import io
import textwrap
import zipfile
from xml.sax.saxutils import escape

import openpyxl

from cardgen.model.loader import load_deck


def as_csv(rows, delimiter=",", newline="\n", quoting=csv.QUOTE_MINIMAL):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, lineterminator=newline, quoting=quoting).writerows(rows)
    return stream.getvalue()


def as_xlsx(rows=None, edit=None, **sheets):
    """`edit` is given the first sheet before it is saved."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, content in (sheets or {"Cards": rows}).items():
        sheet = book.create_sheet(name)
        for row in content:
            sheet.append(row)
    if edit:
        edit(book.worksheets[0])
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def parts_of(workbook):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xlsx_with(rows_xml):
    parts = parts_of(as_xlsx([["x"]]))
    return zipped(
        parts | {"xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows_xml}</sheetData></worksheet>"}
    )


def ods_row(cells, attributes=""):
    paragraphs = ("".join(f"<text:p>{escape(line)}</text:p>" for line in str(c).split("\n")) for c in cells)
    content = "".join(f"<table:table-cell>{text}</table:table-cell>" for text in paragraphs)
    return f"<table:table-row {attributes}>{content}</table:table-row>"


def ods_with(rows_xml):
    prefixes = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="Cards">{rows_xml}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    content = f"<office:document-content {prefixes}>{body}</office:document-content>"
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})


def as_ods(rows):
    return ods_with("".join(map(ods_row, rows)))


def sheet_of(text):
    """Rows for a workbook, from lines of cells between commas. Whole numbers become numbers."""
    rows = csv.reader(textwrap.dedent(text).strip("\n").split("\n"))
    return [[int(cell) if cell.isdigit() else cell or None for cell in row] for row in rows]


def counts_of(path, warnings=0):
    return {card.get("name"): card["count"] for card in cards_of(path, warnings)}


def problems_of(path, level="error"):
    return [problem for problem in load_deck(path).problems if problem.level == level]


def said(path, level):
    return "\n".join(map(str, problems_of(path, level)))


def error_of(path):
    """The one error."""
    errors = problems_of(path)
    assert len(errors) == 1, errors
    return errors[0]


def cards_of(path, warnings=0):
    """Each card's fields but its id. There must be no error, and just so many warnings."""
    loaded = load_deck(path)
    assert [p.level for p in loaded.problems if p.level != "note"] == ["warning"] * warnings, loaded.problems
    return [{k: v for k, v in card.as_typed().items() if k != "id"} for card in loaded.deck.cards]


def names_of(path, warnings=0):
    return [card.get("name") for card in cards_of(path, warnings)]


def follow(problem, write):
    """The deck.yaml that a problem's hint shows."""
    return write(problem.hint.partition("that says `")[2].partition("`")[0])
