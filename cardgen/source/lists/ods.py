"""Turns an ODS workbook into sheets of the text that its cells show."""

from __future__ import annotations

import re

from cardgen import limits
from cardgen.problems import Position
from cardgen.source import bounds
from cardgen.source.decoding import composed
from cardgen.source.lists.archive import Archive, Attributes
from cardgen.source.lists.cells import NO_STORED_VALUE, Formatted, FormulaError, Struck, cell_of
from cardgen.source.lists.emphasis import Run
from cardgen.source.lists.number_formats import general
from cardgen.source.lists.ods_styles import OdsStyles, points
from cardgen.source.lists.sheet import Merge, Row, Sheet, row_under

_CELLS = ("table-cell", "covered-table-cell")
_ASIDES = ("annotation", "frame", "shapes", "custom-shape", "tracked-changes")  # comments and drawings
_STORED = ("string-value", "date-value", "boolean-value", "time-value")
_TWO_PARTS = re.compile(r"\w{1,4}[-/. ]+\w{1,4}\.?")  # a date without its year or its day
_UNROUNDED = re.compile(r"\.(0|[0-9]{16,})$")


def _plain(prefixed: Attributes) -> Attributes:
    return {name.rpartition(":")[2]: value for name, value in prefixed.items()} if prefixed else {}


class Ods:
    def __init__(self, archive: Archive) -> None:
        self.hidden: set[str] = set()
        self._archive, self._styles = archive, OdsStyles()
        self._sheets: dict[str, Sheet] = {}
        self._sheet = Sheet("", [], archive.position.file)
        self._line = self._column = self._repeats = 1
        self._aside = self._size = self._characters = 0
        self._cell: Attributes = {}
        self._cells: dict[int, str] = {}
        self._merges: list[Merge] = []
        self._column_styles: list[str] = []
        self._row_style = ""
        self._height = self._top = 0.0  # of the row, in points
        self._fonts: list[Run] = []  # of the cell, and of the spans that are open
        self._runs: list[tuple[str, Run]] = []  # each piece of text, with its font
        self._in_paragraph = self._on_page = False
        self._frame: Attributes | None = None
        self._loose: list[tuple[float, float, str]] = []  # the pictures on the page, the lowest first
        if "styles.xml" in archive:
            archive.parse("styles.xml", lambda tag, attributes: self._styles.start(tag, _plain(attributes)))
        archive.parse("content.xml", self._start, self._end, self._text)
        self.names = list(self._sheets)
        for name, sheet in self._sheets.items():
            sheet.file = archive.file_of(name, self.names)

    def size(self, name: str) -> int:
        return 0  # all are read at once

    def sheet(self, name: str) -> Sheet:
        return self._sheets[name]

    @property
    def _position(self) -> Position:
        return Position(self._sheet.file, self._line, self._column)

    def _start(self, tag: str, prefixed: Attributes) -> None:
        attributes = _plain(prefixed)
        if self._aside or tag in _ASIDES:
            self._aside += 1
            self._start_drawing(tag, attributes)
        elif tag in _CELLS:
            self._cell, self._runs = attributes, []
            by_column = self._column_styles[self._column - 1 : self._column]
            style = attributes.get("style-name") or self._row_style or "".join(by_column)
            self._fonts = [self._styles.font(style)]
        elif tag == "p":
            self._in_paragraph = True
            self._text("\n")
        elif tag == "span" and self._fonts:
            self._fonts.append(self._styles.font(attributes.get("style-name", ""), self._fonts[-1]))
        elif tag == "s":
            self._text(" " * min(int(attributes.get("c", 1)), 20))
        elif tag in ("tab", "line-break"):
            self._text("\t" if tag == "tab" else "\n")
        elif tag == "table-row":
            self._repeats = max(int(attributes.get("number-rows-repeated", 1)), 1)
            self._column, self._cells = 1, {}
            self._row_style = attributes.get("default-cell-style-name", "")
            self._height = self._styles.heights.get(attributes.get("style-name", ""), 12.8)
            if attributes.get("visibility", "visible") != "visible":
                self._sheet.hidden.add(self._line)
                self._height = 0
        elif tag == "table-column":
            room = limits.COLUMNS - len(self._column_styles)
            repeats = min(int(attributes.get("number-columns-repeated", 1)), room)
            self._column_styles += [attributes.get("default-cell-style-name", "")] * repeats
        elif tag == "table":
            name = attributes.get("name", f"Sheet{len(self._sheets) + 1}")
            if len(self._sheets) >= limits.COLUMNS:
                raise bounds.too_many_lists(self._position)
            file = self._archive.file_of(name, [*self._sheets, name])
            self._sheet = self._sheets[name] = Sheet(name, [], file)
            self._line, self._top, self._merges, self._column_styles, self._loose = 1, 0, [], [], []
            if attributes.get("style-name") in self._styles.hiding:
                self.hidden.add(name)
        else:
            self._styles.start(tag, attributes)

    def _start_drawing(self, tag: str, attributes: Attributes) -> None:
        if self._aside == 1:
            self._on_page = tag == "shapes"
        if tag == "frame":
            self._frame = attributes
        elif tag == "object":  # a chart, whose picture only stands in for it
            self._frame = None
        elif tag == "image" and self._frame is not None:
            top, tall = points(self._frame.get("y", "")), points(self._frame.get("height", ""))
            if name := self._archive.picture(attributes.get("href", "").removeprefix("./")):
                self._frame = None
                if self._on_page:
                    self._loose.append((top, tall, name))
                else:
                    line = row_under(self._line, self._height, top, tall)
                    self._sheet.pictures.append((line, self._column, name))

    def _text(self, piece: str) -> None:
        if self._in_paragraph and not self._aside and self._fonts:
            self._runs.append((piece, self._fonts[-1]))

    def _end(self, tag: str) -> None:
        if self._aside:
            self._aside -= 1
            if tag == "shapes":
                self._loose.sort(reverse=True)
        elif tag == "p":
            self._in_paragraph = False
        elif tag == "span" and len(self._fonts) > 1:
            self._fonts.pop()
        elif tag in _CELLS:
            self._end_cell(covered=tag != "table-cell")
        elif tag == "table-row":
            self._end_row()
        elif tag == "table":
            self._sheet.merge(self._merges)
            self._sheet.pictures += [(0, 0, name) for _, _, name in self._loose]

    def _end_cell(self, covered: bool) -> None:
        # A sheet ends in a million repeated blanks, so only what is filled is counted.
        cell = self._cell
        repeats = max(int(cell.get("number-columns-repeated", 1)), 1)
        if not covered and (text := self._shown()):
            if self._column + repeats - 1 > limits.COLUMNS:
                raise bounds.too_wide(self._position)
            self._grow(repeats, len(text) * repeats)
            for column in range(self._column, self._column + repeats):
                self._cells[column] = text
                if "formula" in cell:
                    self._sheet.note_formula(self._line, column, cell["formula"][:2000])
            if "number-rows-spanned" in cell or "number-columns-spanned" in cell:
                rows, columns = (int(cell.get(f"number-{way}-spanned", 1)) - 1 for way in ("rows", "columns"))
                self._merges.append(
                    Merge(self._line, self._column, self._line + rows, self._column + columns)
                )
        self._column += repeats

    def _shown(self) -> str:
        cell, runs = self._cell, self._runs
        if len(runs) > 2 and any(font != runs[0][1] for _, font in runs):
            return cell_of([font._replace(text=piece) for piece, font in runs])
        text = composed("".join([piece for piece, _ in runs]).strip()) or self._stored()
        if self._fonts[0].struck:
            return Struck(text)
        if cell.get("value-type") in ("float", "currency") and "value" in cell:
            return self._number(text, cell["value"])
        if "date-value" in cell and _TWO_PARTS.fullmatch(text):
            self._sheet.dates.append((self._line, self._column, text))
        return FormulaError(text) if cell.get("value-type") == "error" else text

    def _number(self, shown: str, value: str) -> str:
        stored = general(float(value))
        # A script writes the number as Python prints it, where a spreadsheet would show 2 and 0.3.
        return stored if shown == value and _UNROUNDED.search(value) else Formatted.of(shown, stored)

    def _stored(self) -> str:
        cell = self._cell
        if "value" in cell:
            return general(float(cell["value"]))
        if "formula" in cell and "value-type" not in cell and not self._runs:
            return NO_STORED_VALUE
        return next((composed(cell[name].strip()) for name in _STORED if name in cell), "")

    def _end_row(self) -> None:
        if cells := self._cells:
            if len(self._sheet.rows) + self._repeats > limits.LIST_ITEMS:
                raise bounds.too_long(Position(self._sheet.file, self._line))
            more = self._repeats - 1
            self._grow(len(cells) * more, sum(map(len, cells.values())) * more)
            self._sheet.rows += [Row(self._line + step, dict(cells)) for step in range(self._repeats)]
        bottom = self._top + self._height * self._repeats
        while self._height and self._loose and self._loose[-1][0] < bottom:
            top, tall, name = self._loose.pop()
            step, down = divmod(max(top - self._top, 0), self._height)
            self._sheet.pictures.append(
                (row_under(self._line + int(step), self._height, down, tall), 0, name)
            )
        self._line, self._top = self._line + self._repeats, bottom

    def _grow(self, values: int, characters: int) -> None:
        self._size += values
        self._characters += characters
        if self._size > limits.NODES:
            raise bounds.too_many_values(self._position)
        if self._characters > limits.SOURCE_BYTES:
            raise bounds.too_large(self._position)
