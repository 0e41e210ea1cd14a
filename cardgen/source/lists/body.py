"""The rows under one header, while those that hold no card are taken out."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cardgen.source.lists.reading import Reading, listed
from cardgen.source.lists.sheet import Row, Sheet
from cardgen.source.lists.words import header_word, is_number, is_picture, meanings

Spans = list[tuple[int, int | None]]

_MOST_SPANS = 40  # in a hint


@dataclass
class Body:
    sheet: Sheet
    reading: Reading
    header: Row | None
    rows: list[Row]
    titles: dict[int, Row] = field(default_factory=dict)  # of stacked tables, by the line of each card
    left_out: set[int] = field(default_factory=set)  # the lines that hold no card
    is_last: bool = True  # no other table lies below it

    @cached_property
    def heads(self) -> dict[int, str | None]:
        """What each column's header means."""
        return {n: self._meaning(n, cell) for n, cell in self.header.cells.items()} if self.header else {}

    def _meaning(self, number: int, header: str) -> str | None:
        if {"name", "count"} <= set(meanings(header)):
            numbers = sum(is_number(row.cells.get(number)) for row in self.rows)
            return "count" if 2 * numbers > len(self.rows) else "name"
        return header_word(header)

    def column(self, word: str) -> int | None:
        return next((number for number, head in self.heads.items() if head == word), None)

    @cached_property
    def labels(self) -> set[int]:
        """The columns of names and texts."""
        return {number for number, head in self.heads.items() if head in ("name", "text")}

    @cached_property
    def name(self) -> int | None:
        """The column of names. With no usual header, it is the first whose words tell the cards apart."""
        for number in [] if self.labels else sorted(self.heads):
            cells = [row.cells[number] for row in self.rows[:500] if number in row.cells]
            words = {cell.rstrip("0123456789") for cell in cells if not (is_number(cell) or is_picture(cell))}
            if len(words) > max(0.7 * len(cells), 1):
                return number
        return self.column("name")

    def leave_out(self, rows: Sequence[Row], what: str, hint: str = "") -> None:
        """Drops rows, with a note that says what they are."""
        if rows:
            self.drop({row.line for row in rows})
            self.reading.say(
                "note", f"left out as {what}: {lines_of(rows)}", self.reading.at(rows[0].line), hint
            )

    def drop(self, lines: Collection[int]) -> None:
        self.left_out.update(lines)
        self.rows = [row for row in self.rows if row.line not in lines]

    def every_row(self) -> str:
        """The words for the option that takes every row for a card."""
        return self.reading.setting(rows=f"{self.header.line + 1 if self.header else 1}+")

    def spans_without(self, rows: Sequence[Row]) -> Spans:
        """The value of `rows` that leaves these out as well."""
        lines = self.left_out | {row.line for row in rows}
        kept = {row.line for row in self.rows}.union(*self.sheet.merged.values()) - lines
        runs: list[list[int]] = [[]]
        for line in sorted(lines | kept):
            if line in lines:
                runs.append([])
            elif line >= self.rows[0].line:
                runs[-1].append(line)
        return [(run[0], None if run is runs[-1] and self.is_last else run[-1]) for run in runs if run]


def written(spans: Spans) -> str:
    if len(spans) > _MOST_SPANS:
        spans = [*spans[: _MOST_SPANS - 1], (spans[_MOST_SPANS - 1][0], None)]
    words = [
        f"{low}+" if high is None else f"{low}-{high}" if low < high else str(low) for low, high in spans
    ]
    return words[0] if len(words) == 1 else f"[{', '.join(words)}]"


def consecutive(numbers: Iterable[int]) -> list[list[int]]:
    """Splits row or column numbers wherever one is skipped."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs


def lines_of(rows: Sequence[Row]) -> str:
    """`row 4`, or `rows 4, 9 and 12-30`."""
    runs = consecutive(row.line for row in rows)
    words = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return f"row{'s' * (len(rows) > 1)} {listed(words, 6)}"


def has_gap(above: Row, row: Row) -> bool:
    """Whether an empty row parts the two. In a text file, a cell may take several lines."""
    tall = sum(cell.count("\n") for cell in above.cells.values()) if above.width else 0
    return row.line > above.line + tall + 1
