"""Turns the XML of one XLSX worksheet into its rows."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cardgen import limits
from cardgen.problems import Position
from cardgen.source import bounds
from cardgen.source.lists import number_formats
from cardgen.source.lists.archive import Attributes
from cardgen.source.lists.cells import NO_STORED_VALUE, Formatted, FormulaError, Struck, cell_of
from cardgen.source.lists.sheet import Merge, Row, Sheet, column_number
from cardgen.source.lists.xlsx_pictures import XlsxPictures, relation_id
from cardgen.source.lists.xlsx_styles import PLAIN, Piece, Styles, Text, tidy

_PICTURE_FORMULA = re.compile(r'(IMAGE|DISPIMG)\("([^"]+)"\s*[,;)]')


class SheetReader:
    def __init__(
        self, sheet: Sheet, strings: Sequence[str | list[Piece]], styles: Styles, pictures: XlsxPictures
    ) -> None:
        self.sheet, self.strings, self.styles, self.pictures = sheet, strings, styles, pictures
        self.drawing = ""  # the id of the part that holds what lies over the cells
        self._text = Text()
        self._cells: dict[int, str] = {}
        self._cell: Attributes = {}
        self._line = self._column = 0
        self._tag = self._value = ""
        self._formula: str | None = None
        self._calculated = False
        self._zeros: list[tuple[dict[int, str], int]] = []  # the formulas that store 0
        self._numbers: list[tuple[dict[int, str], int, int, float, str]] = []  # that wait for their format
        self._merges: list[Merge] = []
        self._heights = {0: 15.0}  # by row, and the usual one
        self._styled: dict[tuple[str, str], str] = {}

    def height(self, line: int) -> float:
        """Of a row, in points."""
        return self._heights.get(line, self._heights[0])

    def start(self, tag: str, attributes: Attributes) -> None:
        self._tag = tag
        if tag == "c":
            self._cell, self._formula, self._value = attributes, None, ""
            self._column = column_number(attributes["r"]) if "r" in attributes else self._column + 1
        elif tag == "v":
            pass
        elif tag == "row":
            self._line, self._column, self._cells = int(attributes.get("r", self._line + 1)), 0, {}
            if attributes.get("hidden") in ("1", "true"):
                self.sheet.hidden.add(self._line)
            if "ht" in attributes:
                self._heights[self._line] = float(attributes["ht"])
        elif tag == "f":
            self._formula = ""
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            top, bottom = (int(re.sub(r"\D", "", corner)) for corner in (first, last or first))
            self._merges.append(Merge(top, column_number(first), bottom, column_number(last or first)))
        elif tag == "drawing":
            self.drawing = relation_id(attributes)
        elif tag == "sheetFormatPr":
            self._heights[0] = float(attributes.get("defaultRowHeight", 15))
        else:
            self._text.start(tag, attributes)

    def add(self, piece: str) -> None:
        if self._tag == "v":
            self._value += piece
        elif self._tag == "f":
            self._formula = f"{self._formula}{piece}"[:2000]
        else:
            self._text.add(piece)

    def end(self, tag: str) -> None:
        self._tag = ""
        if tag == "c":
            if (self._value or self._text.pieces or self._formula is not None) and (shown := self._shown()):
                if self._column > limits.COLUMNS:
                    raise bounds.too_wide(Position(self.sheet.file, self._line, self._column))
                self._cells[self._column] = shown
        elif tag == "row":
            if self._cells:
                self.sheet.rows.append(Row(self._line, self._cells))
                if len(self.sheet.rows) > limits.LIST_ITEMS:
                    raise bounds.too_long(Position(self.sheet.file, self._line, self._column))
        elif tag != "v":
            self._text.end(tag)

    def _shown(self) -> str:
        kind, style = self._cell.get("t", "n"), self._cell.get("s", "0")
        inline = self._text.take() if self._text.pieces else ""
        if ("vm" in self._cell or self._formula) and (picture := self._picture()):
            return picture
        if self._formula is not None:
            self.sheet.note_formula(self._line, self._column, self._formula)
        font = self.styles.fonts.get(style, PLAIN)
        stored = self._value.strip()
        text = inline or (self.strings[int(stored)] if kind == "s" and stored else self._stored(kind, style))
        if isinstance(text, str):
            return Struck(text) if font.struck else text
        if inline or (stored, style) not in self._styled:
            self._styled[stored, style] = cell_of([(own or font)._replace(text=piece) for piece, own in text])
        return self._styled[stored, style]

    def _picture(self) -> str | None:
        if "vm" in self._cell and (name := self.pictures.in_cell(int(self._cell["vm"]))):
            return name
        found = _PICTURE_FORMULA.search(self._formula or "")
        return found and (found[2] if found[1] == "IMAGE" else self.pictures.by_name.get(found[2]))

    def _stored(self, kind: str, style: str) -> str:
        stored, formula = self._value.strip(), self._formula is not None
        if not stored:
            return NO_STORED_VALUE if kind == "n" and formula else ""
        if formula and (kind, stored) == ("n", "0"):
            self._zeros.append((self._cells, self._column))
        elif formula:
            self._calculated = True
        if kind == "b":
            return "TRUE" if stored in ("1", "true") else "FALSE"
        if kind == "e":
            return FormulaError(stored)
        if kind != "n":
            return tidy(stored.removesuffix("T00:00:00") if kind == "d" else stored)
        if code := self.styles.formats.get(style):
            self._numbers.append((self._cells, self._line, self._column, float(stored), code))
            return stored
        return number_formats.shown(float(stored), "")

    def finish(self, from_1904: bool, uncalculated: bool) -> None:
        """Formats the numbers, which is too slow to do before the sheet is known to be within the limits."""
        for cells, line, column, number, code in self._numbers:
            text = number_formats.shown(number, code, from_1904)
            if number_formats.lacks_year_or_day(code):
                self.sheet.dates.append((line, column, text))
            if "%" not in code and not number_formats.is_moment(code):
                text = Formatted.of(text, number_formats.general(number))
            cells[column] = Struck(text) if isinstance(cells[column], Struck) else text
        # A script that cannot calculate stores 0 for every formula, and asks for a calculation on opening.
        if uncalculated and not self._calculated:
            for cells, column in self._zeros:
                cells[column] = NO_STORED_VALUE
        self.sheet.merge(self._merges)
