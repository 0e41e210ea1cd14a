"""Finds the rows that add up the cards beside them, under whatever label."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from cardgen.source.lists.body import Body, has_gap, lines_of, written
from cardgen.source.lists.header import glimpse
from cardgen.source.lists.reading import Doubt, listed
from cardgen.source.lists.sheet import Row
from cardgen.source.lists.words import TOTAL, is_figure, is_number
from cardgen.source.values import snake_case

_SUBTOTAL = re.compile(
    r"(sub|sous)_?total|zwischensumme|teilsumme|小計|小计|合計|合计|итого|всего|(?<=_)(totals?|summe|gesamt)$"
)
_TOTAL_WORD = re.compile(r"(^|_)(totals?|totale|totaal|sum|summe|suma|somme|gesamt|all|alle)(_|$)")
_WHOLE = re.compile(r"([0-9]{1,9})([.,]0+)?")


def settle_totals(body: Body) -> None:
    """Leaves out each row that is plainly a total, and asks about one that may be."""
    finder = _Finder(body)
    sure, likely, possible = finder.judge()
    if len(sure) + len(likely) >= len(body.rows):
        return
    reading = body.reading
    if sure:
        hint = f"to read such a row as a card, {body.every_row()}"
        body.leave_out(
            sure, f"totals, such as {glimpse(sure[0])}" if sure[1:] else f"a total, {glimpse(sure[0])}", hint
        )
    if rows := likely or possible:
        message = f"{glimpse(rows[0])} looks like a totals row, not a card"
        message += f", and so {'do' if rows[2:] else 'does'} {lines_of(rows[1:])}" if rows[1:] else ""
        spans, position = body.spans_without(rows), reading.at(rows[0].line)
        advice = f"delete it, or {{}}; if it is a card, write `rows: {body.rows[0].line}+`"
        if likely:
            reading.doubts.append(Doubt(message, position, advice, "rows", written(spans), spans))
        else:
            message = f"{glimpse(rows[0])} is read as a card, but its count is the sum of the counts above it"
            message += f" (so are rows {listed([str(row.line) for row in rows[1:]], 6)})" if rows[1:] else ""
            hint = f"if it is a total, delete it, or {reading.setting(rows=written(spans))}"
            reading.say(reading.caution, message, position, hint)


def _whole(cell: str | None) -> int | None:
    found = _WHOLE.fullmatch(getattr(cell, "stored", cell) or "")
    return int(found[1]) if found else None


class _Finder:
    def __init__(self, body: Body) -> None:
        self.body, self.rows = body, body.rows
        self.count, self.type = body.column("count"), body.column("type")
        self.calculated = {line for lines in body.sheet.sums.values() for line in lines}
        self.types = {snake_case(row.cells[self.type][:40]) for row in self.rows if self.type in row.cells}
        cached_is_figure = cache(is_figure)
        # A total has one label at most, though the type may have been dragged down beside it.
        self.labels: dict[int, str] = {}
        for above, row in zip([self.rows[0], *self.rows], self.rows, strict=False):
            words = {n: c for n, c in row.cells.items() if not cached_is_figure(c)}
            if len(words) == 2 and self.type in words and words[self.type] == above.cells.get(self.type):
                del words[self.type]
            if len(words) < 2 and len(label := "".join(words.values())) <= 50:
                self.labels[row.line] = snake_case(label)

    def judge(self) -> tuple[list[Row], list[Row], list[Row]]:
        """The rows that are totals surely, likely and possibly."""
        sums = {row.line: row for row in self._sums_of_rows_above()}
        rest = [row for row in self.rows if row.line not in sums and len(row.cells) > 1]
        filled = Counter(number for row in rest for number in row.cells)
        usual = {number for number, cards in filled.items() if cards >= 0.95 * len(rest)}
        odd = [row for row in sums.values() if usual - row.cells.keys()]
        sure, likely, possible = list[Row](), list[Row](), list[Row]()
        for row in (row for row in self.rows if row.line in self.labels):
            label, lacks = self.labels[row.line], usual - row.cells.keys()
            says_so = self._says_total(row)
            if row.line in self.calculated:
                (sure if says_so or lacks or row is self.rows[-1] else likely).append(row)
            elif row.line in sums and says_so:
                sure.append(row)
            elif says_so and (lacks or TOTAL.fullmatch(label.rstrip("0123456789_")) or "sub" in label):
                likely.append(row)
            elif row.line in sums and (lacks or self._names_type(label) & bool(_TOTAL_WORD.search(label))):
                plain = len(odd) > 1 or len(lacks) > 1 or self.type in lacks or self._is_last_of_many(row)
                # With a type or with other numbers, it is as likely a card that leaves one cell blank.
                plain = (
                    (plain and len(row.cells) < 3) or not label or self._names_type(label) or len(lacks) > 2
                )
                (likely if plain else possible).append(row)
        taken = {row.line for row in sure + likely}
        likely += [row for row in self._sums_of_rows_below(usual=filled) if row.line not in taken]
        return sure, sorted(likely), possible or ([] if taken else list(self._partition()))

    def _is_last_of_many(self, row: Row) -> bool:
        return row is self.rows[-1] and len(self.rows) > 4

    def _says_total(self, row: Row) -> bool:
        label = self.labels[row.line]
        if len(row.cells) == 1:
            return bool(TOTAL.fullmatch(label.rstrip("0123456789_")))
        return bool(TOTAL.fullmatch(label) or _SUBTOTAL.search(label)) and any(
            map(is_number, row.cells.values())
        )

    def _names_type(self, label: str) -> bool:
        return not self.types.isdisjoint(
            {label, label.removesuffix("s"), *label.replace("s_", "_").split("_")} - {""}
        )

    def _copies(self, row: Row) -> int:
        copies = _whole(row.cells.get(self.count or 0))
        return int(len(row.cells) > 1 or len(self.body.heads) < 3) if copies is None else copies

    def _sums_of_rows_above(self) -> Iterator[Row]:
        """The rows that hold the sum of the cards above them, from the start of a group."""
        copies, cards, starts = 0, list[Row](), {0: 0}
        totals: Counter[int] = Counter()  # of each column, and then as they were at the last total
        earlier: Counter[int] = Counter()
        by_column = any(row.line in self.labels and self._says_total(row) for row in self.rows)
        for above, row in zip([self.rows[0], *self.rows], self.rows, strict=False):
            if row.line in self.labels and cards:
                start = starts.get(copies - (_whole(row.cells.get(self.count or 0)) or -1), len(cards))
                if self._says_total(row) or row.line in self.calculated:
                    numbers = {n: number for n, cell in row.cells.items() if (number := _whole(cell))}
                    adds_up = start < len(cards) or (
                        self.count not in row.cells
                        and any(
                            number in (totals[n], totals[n] - earlier[n]) or copies - number in starts
                            for n, number in numbers.items()
                        )
                    )
                else:
                    shared = cards[-1].cells.keys() & cards[-2:][0].cells.keys()
                    differs = shared - row.cells.keys() or _TOTAL_WORD.search(self.labels[row.line])
                    adds_up = len(cards) - start > 1 and bool(differs)
                if adds_up:
                    yield row
                    starts[copies], earlier = len(cards), totals.copy()
                    continue
            kinds = (each.cells.get(self.type or 0) for each in (above, row))
            if has_gap(above, row) or len(above.cells) == 1 or len(set(kinds)) > 1:
                starts[copies] = len(cards)
            copies += self._copies(row)
            cards.append(row)
            if by_column:
                totals.update({n: number for n, cell in row.cells.items() if (number := _whole(cell))})

    def _sums_of_rows_below(self, usual: Counter[int]) -> list[Row]:
        """Headings with the count of the cards under them. The first row must be one, and all must add up."""
        wanted = {
            number
            for number in usual
            if number not in self.rows[0].cells and 2 * usual[number] > len(self.rows)
        }
        heads = [
            n for n, row in enumerate(self.rows) if row.line in self.labels and wanted.isdisjoint(row.cells)
        ]
        if not wanted or heads[:1] != [0] or len(heads) < 2 or 2 * len(heads) >= len(self.rows):
            return []
        for start, end in zip(heads, [*heads[1:], len(self.rows)], strict=True):
            below = sum(map(self._copies, self.rows[start + 1 : end]))
            if _whole(self.rows[start].cells.get(self.count or 0)) != below:
                return []
        return [self.rows[index] for index in heads]

    def _partition(self) -> Sequence[Row]:
        """With only names and numbers to go by: rows that cut the list into groups, each with its sum."""
        found, copies, cards = list[Row](), 0, 0
        for row in self.rows if self.count else ():
            if cards > 1 and copies > 4 and row.line in self.labels and self._copies(row) == copies:
                found.append(row)
                copies = cards = 0
            else:
                copies, cards = copies + self._copies(row), cards + 1
        grand = cards == 1 and len(found) > 1 and copies == sum(map(self._copies, found))
        if grand:
            return [*found, self.rows[-1]]
        return found if not cards and (len(found) > 1 or len(self.rows) > 4) else []
