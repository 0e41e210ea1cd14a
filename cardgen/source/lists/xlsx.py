"""Turns an XLSX workbook into sheets of the text that its cells show."""

from __future__ import annotations

import posixpath
import re
from bisect import bisect_left, bisect_right
from functools import cached_property

from cardgen import limits
from cardgen.problems import Position
from cardgen.source import bounds
from cardgen.source.decoding import composed
from cardgen.source.lists import number_formats
from cardgen.source.lists.archive import Archive, Attributes
from cardgen.source.lists.cell_faults import accidental_date, no_stored_value
from cardgen.source.lists.reading import Formatted, Row, Sheet

_ESCAPE = re.compile(r"_x([0-9A-Ca-cEeFf][0-9A-Fa-f]{3})_")


class Xlsx:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.from_1904 = self.uncalculated = False
        self.hidden: set[str] = set()
        self._parts: dict[str, str] = {}
        self._read: dict[str, Sheet] = {}
        book = next(
            (t for kind, t in self._relations("").values() if kind == "officeDocument"), "xl/workbook.xml"
        )
        self._related = self._relations(book)
        archive.parse(book, self._declare)
        self.names = list(self._parts)

    def _relations(self, part: str) -> dict[str, tuple[str, str]]:
        """Each id, with its kind and the part that it names."""
        folder, name = posixpath.split(part)
        found = {}

        def start(tag: str, attributes: Attributes) -> None:
            if tag == "Relationship":
                target = posixpath.normpath(posixpath.join(folder, attributes["Target"])).lstrip("/")
                found[attributes["Id"]] = attributes["Type"].rpartition("/")[2], target

        if (relations := posixpath.join(folder, "_rels", f"{name}.rels")) in self.archive:
            self.archive.parse(relations, start)
        return found

    def _declare(self, tag: str, attributes: Attributes) -> None:
        if tag == "workbookPr":
            self.from_1904 |= attributes.get("date1904") in ("1", "true")
        elif tag == "calcPr":
            self.uncalculated = attributes.get("fullCalcOnLoad") in ("1", "true")
        elif tag == "sheet":
            kind, part = self._related[next((v for k, v in attributes.items() if k.endswith(":id")), "")]
            if kind == "worksheet":
                self._parts[attributes["name"]] = part
                if attributes.get("state", "visible") != "visible":
                    self.hidden.add(attributes["name"])

    def _part(self, wanted: str) -> str | None:
        return next(
            (part for kind, part in self._related.values() if kind == wanted and part in self.archive), None
        )

    @cached_property
    def strings(self) -> list[str]:
        strings, text = [], _Text()

        def end(tag: str) -> None:
            text.end(tag)
            if tag == "si":
                strings.append(text.take())

        if part := self._part("sharedStrings"):
            self.archive.parse(part, text.start, end, text.add)
        return strings

    @cached_property
    def formats(self) -> dict[str, str]:
        """The number format of each cell style."""
        codes, styles = dict(number_formats.BUILT_IN), list[int]()
        section = ""

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal section
            if tag in ("numFmts", "cellXfs", "cellStyleXfs", "dxfs"):
                section = tag
            elif (section, tag) == ("numFmts", "numFmt"):
                codes[int(attributes["numFmtId"])] = attributes.get("formatCode", "")[:256]
            elif (section, tag) == ("cellXfs", "xf"):
                styles.append(int(attributes.get("numFmtId", 0)))

        if part := self._part("styles"):
            self.archive.parse(part, start)
        return {str(style): codes[number] for style, number in enumerate(styles) if number in codes}

    def sheet(self, name: str) -> Sheet:
        if name not in self._read:
            self._read[name] = self._sheet(name)
        return self._read[name]

    def _sheet(self, name: str) -> Sheet:
        reader = _SheetReader(self, name)
        self.archive.parse(self._parts[name], reader.start, reader.end, reader.text.add)
        # A script that cannot calculate stores 0 for every formula, and asks for a calculation on opening.
        if self.uncalculated and not reader.calculated:
            reader.sheet.faults += map(no_stored_value, reader.zeros)
        return reader.sheet


class _Text:
    """Gathers the runs of one string, without the readings (`rPh`) that Japanese Excel stores beside it."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.open = self.phonetic = False

    def start(self, tag: str, _: Attributes) -> None:
        self.phonetic |= tag == "rPh"
        self.open = tag in ("t", "v") and not self.phonetic

    def end(self, tag: str) -> None:
        self.open = False
        self.phonetic &= tag != "rPh"

    def add(self, piece: str) -> None:
        if self.open:
            self.pieces.append(piece)

    def take(self) -> str:
        text, self.pieces = "".join(self.pieces), []
        if "_x" in text:
            text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
        return composed(text.strip())


class _SheetReader:
    def __init__(self, book: Xlsx, name: str) -> None:
        self.book, self.strings, self.formats = book, book.strings, book.formats
        self.sheet = Sheet(name, [])
        self.text = _Text()
        self.cells: dict[int, str] = {}
        self.cell: Attributes = {}
        self.line = self.column = self.size = 0
        self.formula = self.calculated = False
        self.zeros: list[Position] = []  # of the formulas that store 0

    @property
    def position(self) -> Position:
        return Position(self.book.archive.position.file, self.line, self.column)

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self.cell, self.formula = attributes, False
            self.column = _column(attributes["r"]) if "r" in attributes else self.column + 1
        elif tag == "row":
            self.line, self.column, self.cells = int(attributes.get("r", self.line + 1)), 0, {}
            if attributes.get("hidden") in ("1", "true"):
                self.sheet.hidden.add(self.line)
        elif tag == "f":
            self.formula = True
        elif tag == "mergeCell":
            self.fill_merged(attributes["ref"])
        else:
            self.text.start(tag, attributes)

    def end(self, tag: str) -> None:
        if tag == "c":
            if (self.text.pieces or self.formula) and (shown := self.shown(self.text.take())):
                if self.column > limits.COLUMNS:
                    raise bounds.too_wide(self.position)
                self.cells[self.column] = shown
        elif tag == "row":
            if self.cells:
                self.sheet.rows.append(Row(self.line, self.cells))
                if len(self.sheet.rows) > limits.LIST_ITEMS:
                    raise bounds.too_long(self.position)
        else:
            self.text.end(tag)

    def shown(self, stored: str) -> str:
        kind = self.cell.get("t", "n")
        if not stored:
            if kind == "n" and self.formula:
                self.sheet.faults.append(no_stored_value(self.position))
                return "="
            return ""
        if self.formula and (kind, stored) == ("n", "0"):
            self.zeros.append(self.position)
        elif self.formula:
            self.calculated = True
        if kind == "s":
            return self.strings[int(stored)]
        if kind == "b":
            return "TRUE" if stored in ("1", "true") else "FALSE"
        if kind != "n":
            return stored.removesuffix("T00:00:00") if kind == "d" else stored
        code = self.formats.get(self.cell.get("s", "0"), "")
        text = number_formats.shown(float(stored), code, self.book.from_1904)
        if code and number_formats.lacks_year_or_day(code):
            self.sheet.faults.append(accidental_date(text, self.position))
        if not code or "%" in code or number_formats.is_moment(code):
            return text
        return Formatted.of(text, number_formats.general(float(stored)))

    def fill_merged(self, span: str) -> None:
        """Copies each merged cell into the rows that it covers.

        A cell that is merged downward belongs to each of its rows.
        """
        first, _, last = span.partition(":")
        top, bottom = (int(re.sub(r"\D", "", corner)) for corner in (first, last or first))
        rows, column = self.sheet.rows, _column(first)
        rows = rows[
            bisect_left(rows, top, key=lambda r: r.line) : bisect_right(rows, bottom, key=lambda r: r.line)
        ]
        self.size += len(rows)
        if self.size > limits.NODES:
            raise bounds.too_many_values(self.position)
        if rows and rows[0].line == top and column in rows[0].cells:
            for row in rows[1:]:
                row.cells.setdefault(column, rows[0].cells[column])


def _column(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789")[:5]:
        number = number * 26 + (ord(letter) & 31)
    return number
