"""Questions the rows that may not be cards, and a table that may lie on its side."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cardgen.source.lists.body import Body, has_gap, written
from cardgen.source.lists.header import glimpse, known_words
from cardgen.source.lists.reading import Doubt, listed
from cardgen.source.lists.sheet import Row
from cardgen.source.lists.unfilled import UNFILLED
from cardgen.source.lists.words import header_word, is_number

_COMMENT = re.compile(r"(#+|//)\s*[^\W\d]")


def doubt_turned(body: Body) -> bool:
    header, reading = body.header, body.reading
    if not (header and body.rows and reading.options.header is None and _is_turned(header, body.rows)):
        return False
    message = f"the headers seem to run down the first column, with a card in each other: {glimpse(header)}"
    advice = "paste the table transposed, so that each card is a row; if each is one already, {}"
    reading.doubts.append(Doubt(message, reading.at(header.line), advice, "header", "true"))
    return True


def warn_of_odd_rows(body: Body) -> None:
    headings = [row for row in body.rows if row.line in body.sheet.across and len(row.cells) == 1]
    if 2 * len(headings) <= len(body.rows):
        body.leave_out(headings, "merged across the table", f"to read it as a card, {body.every_row()}")
    rows = body.rows
    lone = _lone(rows, len(body.heads), body.column("count"))
    _warn_of(lone, "is alone in its row", "a heading or a remark", body)
    spares = [row for row in _spares(rows, body.labels) if not lone or len(row.cells) > 1]
    _warn_of(spares, "has numbers but no name", "a spare row", body)
    marked = [row for row in rows if _COMMENT.match(row.cells.get(1, "")) and not _is_hex(row.cells[1])]
    if 2 * len(marked) < len(rows) and not (lone and all(len(row.cells) == 1 for row in marked)):
        _warn_of(marked, "starts like a comment", "switched off", body)


def _is_hex(cell: str) -> bool:
    return bool(re.fullmatch("#[0-9a-fA-F]{3,8}", cell))


def _is_turned(header: Row, rows: Sequence[Row]) -> bool:
    first = min(header.cells)
    down = [header_word(row.cells.get(first, "-")) for row in rows[:50]]
    known = set(down) - {None}
    plain = len(header.cells) > 2 and len(known_words(header)) == 1 and header_word(header.cells[first])
    return bool(plain and known & {"count", "text", "type"}) and 2 * len(known) >= len(down)


def _lone(rows: Sequence[Row], width: int, count: int | None) -> list[Row]:
    """Finds the rows that have only one cell.

    One cell among full rows may be a heading or a remark. In two columns, only a gap suggests that.
    """
    single = [row for row in rows if len(row.cells) == 1]
    counted = sum(count in row.cells and len(row.cells) > 1 for row in rows)
    if counted > len(single) and counted + len(single) == len(rows) and width > 2:
        return single
    above = [rows[0], *rows]
    lone = [
        r for r, a in zip(rows, above, strict=False) if len(r.cells) == 1 and (width > 2 or has_gap(a, r))
    ]
    full = sum(len(row.cells) >= min(width, 3) for row in rows)
    return lone if width > 1 and 2 * len(lone) <= full and len(lone) + full >= 0.9 * len(rows) else []


def _spares(rows: Sequence[Row], labels: set[int]) -> list[Row]:
    """Rows that were numbered ahead of their cards, in a list whose other cards all have a name or text."""
    bare = [row for row in rows if labels.isdisjoint(row.cells)]
    cells = (cell for row in bare for cell in row.cells.values())
    return bare if len(bare) < len(rows) and all(is_number(c) or UNFILLED.fullmatch(c) for c in cells) else []


def _warn_of(odd: Sequence[Row], how: str, what: str, body: Body) -> None:
    if odd:
        message = f"{glimpse(odd[0])} {how}, and is read as a card"
        message += f" (so are rows {listed([str(row.line) for row in odd[1:]], 6)})" if odd[1:] else ""
        hint = f"if it is {what}, delete it, or {body.reading.setting(rows=written(body.spans_without(odd)))}"
        body.reading.say("warning", message, body.reading.at(odd[0].line), hint)
