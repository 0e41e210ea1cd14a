"""The rows of a worksheet or a text file as they were saved, before a header is known."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from cardgen import limits
from cardgen.problems import Position
from cardgen.source import bounds

# `SUM(B2:B9)` in XLSX, and `of:=SUBTOTAL(9;[.B2:.B9])` in ODS.
_SUM = re.compile(
    r"(?:\w+:=)?(?:SUM|SUBTOTAL|AVERAGE|COUNTA?)\((?:\d+[,;] ?)?"
    r"\[?\.?\$?([A-Z]{1,3})\$?\d+:\.?\$?\1\$?\d*\]?\)"
)
_OTHER_SHEET = re.compile(r"[\w']![$A-Z]|\[\$?[^.\]\[]{1,100}\.\$?[A-Z]")


class Row(NamedTuple):
    line: int
    cells: dict[int, str]  # only the filled ones, by their column from 1
    width: int = 0  # in a text file, the cells that the line has, blank ones too


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


def _lines_by_column() -> defaultdict[int, set[int]]:
    return defaultdict(set)


@dataclass
class Sheet:
    """The rows that are not empty, and what the workbook knows of their cells."""

    name: str
    rows: list[Row]
    file: str  # for its positions
    dates: list[tuple[int, int, str]] = field(default_factory=list)  # with no year or day: row, column, text
    hidden: set[int] = field(default_factory=set)  # the lines of hidden rows
    formulas: defaultdict[int, set[int]] = field(default_factory=_lines_by_column)
    sums: defaultdict[int, set[int]] = field(default_factory=_lines_by_column)  # of their own column
    merged: defaultdict[int, set[int]] = field(default_factory=_lines_by_column)  # with the cell above
    across: set[int] = field(default_factory=set)  # the lines with a cell merged over three columns or more
    borrowed: int = 0  # the formulas that read another sheet
    pictures: list[tuple[int, int, str]] = field(default_factory=list)  # over cells: row, column and name

    def note_formula(self, line: int, column: int, formula: str) -> None:
        self.formulas[column].add(line)
        if (found := _SUM.fullmatch(formula)) and column_number(found[1]) == column:
            self.sums[column].add(line)
        elif _OTHER_SHEET.search(formula):
            self.borrowed += 1

    def merge(self, merges: Iterable[Merge]) -> None:
        """Gives a merged cell to each of its rows, and forgets the text that it covers."""
        work = 0
        for top, left, bottom, right in merges:
            start = bisect_left(self.rows, top, key=lambda row: row.line)
            rows = self.rows[start : bisect_right(self.rows, bottom, key=lambda row: row.line)]
            shown = rows[0].cells.get(left) if rows and rows[0].line == top else None
            columns = range(left, min(right, limits.COLUMNS) + 1)
            work += len(rows) * len(columns)
            if work > limits.NODES:
                raise bounds.too_many_values(Position(self.file, top, left))
            if len(columns) > 2:
                self.across.add(top)
            for row in rows:
                for column in columns:
                    if (row.line, column) != (top, left):
                        row.cells.pop(column, None)
                # What a merged cell covered may have been all that a row had.
                if shown and row.cells and row.line > top:
                    row.cells[left] = shown
                    self.merged[left].add(row.line)
        self.rows = [row for row in self.rows if row.cells]


def column_number(reference: str) -> int:
    """`C7` gives 3."""
    number = 0
    for letter in reference.rstrip("0123456789")[:5]:
        number = number * 26 + (ord(letter) & 31)
    return number


def row_under(line: int, height: float, top: float, tall: float) -> int:
    """The row of a picture that starts `top` down a row. One that only reaches up into it is the next's."""
    inside = height - top
    return line + 1 if top > height / 2 and tall > 2 * inside else line
