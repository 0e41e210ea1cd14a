"""Takes out the rows that were made ready for cards, and never filled in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from cardgen.problems import plural
from cardgen.source.lists.body import Body, lines_of
from cardgen.source.lists.header import glimpse
from cardgen.source.lists.sheet import Row
from cardgen.source.lists.words import core, is_formula_error, is_number, is_picture

# What a formula or a tick box shows in a row that nobody has filled in.
UNFILLED = re.compile(r"[$€£]?0([.,]0+)?\s?[%€]?|FALSE|FALSCH|FAUX|FALSO")
_TO_COME = re.compile(r"[-–—?.…]+|tb[acd]|to ?do|n/a|not started|empty|unused|open|offen", re.IGNORECASE)
_SERIAL = re.compile(r"(\D{0,20}(?:\d{1,4}\D{1,3})??)(\d{1,9})(\D{0,8}|/\d{1,4})")
_OF_THE_GAME = {"value", "rank", "count", "cost", "points", "vp", "level", "power", "year", "wert", "valeur"}


def drop_unfilled(body: Body) -> None:
    """Ids, formulas and tick boxes are often dragged down well past the last card."""
    labels = body.labels or ({body.name} if body.name else set())
    _drop_failed_lookups(body, labels)
    named = [row for row in body.rows if not labels.isdisjoint(row.cells)]
    bare = [row for row in body.rows if labels.isdisjoint(row.cells)]
    if not named or not bare:
        return
    serials = [number for number in body.heads if number not in labels and _is_serial(number, body, named)]
    spare = _numbered_ahead(body, named, bare, serials) if serials else []
    spare = spare or _dragged_down(body, labels, named)
    if spare:
        at_end = spare == body.rows[-len(spare) :]
        where = f"{plural(len(spare), 'row')} at the end" if at_end else lines_of(spare)
        message = f"left out, with no name and only the likes of {glimpse(spare[0])}: {where}"
        hint = f"to read them as cards, {body.every_row()}"
        # Among the cards, a row with copies may be one that has no name yet.
        counted = any(not _is_blank(row.cells.get(body.column("count") or 0, "0")) for row in spare)
        level = body.reading.caution if counted and not at_end else "note"
        body.reading.say(level, message, body.reading.at(spare[0].line), hint)
        body.drop({row.line for row in spare})


def _drop_failed_lookups(body: Body, labels: set[int]) -> None:
    """The last rows, where even the name is a formula that has found nothing."""
    failed = list(takewhile(lambda row: all(map(_is_blank, row.cells.values())), reversed(body.rows)))[::-1]
    names = [row.cells.get(min(labels, default=0), "-") for row in failed]
    if 2 < len(failed) < len(body.rows) and all(name.startswith(("#N/A", "#NV")) for name in names):
        message = (
            f"left out, with only the likes of {glimpse(failed[0])}: {plural(len(failed), 'row')} at the end"
        )
        body.reading.say(
            "warning", message, body.reading.at(failed[0].line), "mend their formulas, or clear them"
        )
        body.drop({row.line for row in failed})


def _is_blank(cell: str) -> bool:
    return bool(UNFILLED.fullmatch(cell)) or is_formula_error(cell)


def _dragged_down(body: Body, labels: set[int], named: Sequence[Row]) -> list[Row]:
    """The last rows, where they hold only zeros, or what the same column has on every card."""
    rows, count = body.rows, body.column("count")
    usual = {n: cell for n, cell in named[0].cells.items() if all(row.cells.get(n) == cell for row in named)}
    usual = {n: cell for n, cell in usual.items() if len(named) > 2 and (n != count or cell == "1")}
    end = len(rows)
    while labels.isdisjoint(cells := rows[end - 1].cells) and all(
        _is_blank(cell) or usual.get(n) == cell for n, cell in cells.items()
    ):
        end -= 1
    if end == len(rows) - 1 and not all(map(_is_blank, rows[-1].cells.values())):
        return []
    # Among cards that have no name either, such a row may be the card with value 0.
    return rows[end:] if 2 * len(named) > end else []


def _is_serial(number: int, body: Body, named: Sequence[Row]) -> bool:
    """Whether a column numbers the rows, as `7` and `CORE-007` do."""
    word = core(body.header.cells[number]) if body.header else ""
    if (
        word in _OF_THE_GAME
        or body.heads[number] in _OF_THE_GAME
        or any(number not in r.cells for r in named)
    ):
        return False
    found = [_SERIAL.fullmatch(row.cells[number]) for row in body.rows if number in row.cells]
    serials = [(each[1], int(each[2])) for each in found if each]
    steps = sum(after == (before[0], before[1] + 1) for before, after in pairwise(serials))
    return len(serials) == len(found) == len(set(serials)) and steps >= 0.7 * (len(serials) - 1) > 0


def _numbered_ahead(
    body: Body, named: Sequence[Row], bare: Sequence[Row], serials: Sequence[int]
) -> list[Row]:
    """The rows with no name in which no cell says anything of a card of its own."""
    if all(is_picture(named[0].cells[number]) for number in serials):
        return []
    known: dict[int, set[str]] = {}
    for row in named:
        for number, cell in row.cells.items():
            known.setdefault(number, set()).add(cell)
    count = body.column("count")

    above = {row.line: before.cells for before, row in pairwise(body.rows)}

    def is_copied(row: Row, number: int, cell: str) -> bool:
        if number in serials or _is_blank(cell) or _TO_COME.fullmatch(cell) or known.get(number) == {cell}:
            return True
        if is_number(cell):
            return number == count and cell == "1" and len(bare) > 1
        dragged = above.get(row.line, {}).get(number) == cell
        return dragged and cell in known.get(number, ()) and not is_picture(cell)

    def is_unfilled(row: Row) -> bool:
        typed = ((n, cell) for n, cell in row.cells.items() if row.line not in body.sheet.formulas.get(n, ()))
        return not row.cells.keys().isdisjoint(serials) and all(is_copied(row, n, cell) for n, cell in typed)

    spare = [row for row in bare if is_unfilled(row)]
    if (
        len(spare) == 1
        and spare[0] is not body.rows[-1]
        and not _is_blank(spare[0].cells.get(count or 0, "0"))
    ):
        return []  # one row with copies, among the cards, is one of them
    # Where other cards have no name either, these may be cards as well.
    return spare if len(bare) - len(spare) <= max(len(named) // 4, 1) else []
