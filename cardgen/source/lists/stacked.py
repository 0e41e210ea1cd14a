"""Cuts a sheet's rows where its header comes again, or where another table starts."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.problems import quoted
from cardgen.source.lists.body import Body, has_gap, lines_of, written
from cardgen.source.lists.header import glimpse, is_data, known_words
from cardgen.source.lists.reading import Doubt, listed
from cardgen.source.lists.sheet import Row
from cardgen.source.lists.sheet_kinds import kind_by_name, repeats_a_column
from cardgen.source.lists.words import header_word, is_number

_MOST_TABLES = 200  # with headers of their own


def split_tables(whole: Body) -> list[Body]:
    """One body for each header. A table that may hold no cards is a doubt, and ends the reading."""
    first, rows, reading = whole.header, whole.rows, whole.reading
    if first is None or not rows:
        return [whole]
    above = [row for row in whole.sheet.rows[:40] if row.line < first.line]
    titles = [above[-1] if above and len(above[-1].cells) == 1 else None]
    bodies = [body := Body(whole.sheet, reading, first, [])]
    header, headers = first, list[Row]()
    for index, row in enumerate(rows):
        if not (index and _is_header(index, rows, header)):
            body.rows.append(row)
            if titles[-1]:
                body.titles[row.line] = titles[-1]
            continue
        titles.append(title := _take_title(body, header, titles[0] is not None))
        body.left_out.add(row.line)
        if not _is_same(row, header):
            header, body.is_last = row, False
            if not _holds_cards(row, title) or len(bodies) > _MOST_TABLES:
                _account_for(row, title, rows[index + 1 :], bodies)
                titles.pop()
                break
            bodies.append(body := Body(whole.sheet, reading, row, []))
        headers.append(row)
    named = [title for title in titles if title]
    for body in bodies if not any(titles[1:]) else ():
        body.titles = {}
    if headers:
        what = "another table starts" if len(bodies) > 1 else "the header comes again"
        message = f"{what} in {lines_of(headers)}, and its cards are read too"
        if any(titles[1:]):
            message += f"; the tables are titled {listed([glimpse(title) for title in named], 6)}"
        reading.say("note", message, reading.at(headers[0].line))
    return bodies


def _is_same(row: Row, header: Row) -> bool:
    return {n: c.casefold() for n, c in row.cells.items()} == {
        n: c.casefold() for n, c in header.cells.items()
    }


def _take_title(body: Body, header: Row, first_has_one: bool) -> Row | None:
    """Takes the title of the next table, and any remarks under it, off the end of this one."""
    title = None
    for depth in (1, 2, 3):
        last = body.rows[-depth - 1 :]
        if len(last) <= depth or len(last[1].cells) > 1 or is_number(next(iter(last[1].cells.values()))):
            break
        if has_gap(last[0], last[1]) or (depth == 1 and (first_has_one or len(header.cells) > 2)):
            title = depth
    if title is None:
        return None
    taken, body.rows[-title:] = body.rows[-title:], []
    body.left_out.update(row.line for row in taken)
    return taken[0]


def _holds_cards(header: Row, title: Row | None) -> bool:
    known = known_words(header)
    if title and kind_by_name(next(iter(title.cells.values()))):
        return {"name", "count"} <= known
    return "name" in known or {"text", "count"} <= known


def _account_for(header: Row, title: Row | None, below: Sequence[Row], bodies: Sequence[Body]) -> None:
    """Leaves out a table that only sums up the cards, and asks about any other."""
    reading, cards = bodies[0].reading, [row for body in bodies for row in body.rows]
    keys = [row.cells[min(row.cells)] for row in below]
    sums = all(len(row.cells) > 1 and sum(not is_number(c) for c in row.cells.values()) < 2 for row in below)
    if sums and repeats_a_column(keys, cards):
        message = f"left out as a summary of the cards: the table {glimpse(title or header)}"
        hint = f"if it holds cards, give it a `from` of its own, with `header: {header.line}`"
        reading.say("note", message, reading.at(header.line), hint)
        return
    message = f"a second table seems to start here, with the header {glimpse(header)}"
    advice = f"for the first, {{}}; the second needs a `from` of its own, with `header: {header.line}`"
    advice += f", or the header {quoted('Name')} over its names"
    spans = bodies[0].spans_without([]) if bodies[0].rows else []
    reading.doubts.append(Doubt(message, reading.at(header.line), advice, "rows", written(spans)))


def _is_header(index: int, rows: Sequence[Row], header: Row) -> bool:
    row, above = rows[index], rows[index - 1]
    cells = row.cells.values()
    same = sum(cell.casefold() == header.cells.get(n, "").casefold() for n, cell in row.cells.items())
    if same == len(header.cells) > 1:
        return True
    set_off = has_gap(above, row) or len(above.cells) == 1
    if len(cells) < 2 or not (set_off or same > 1) or any(map(is_data, cells)):
        return False
    if (
        min(row.cells) > max(header.cells)
        and index + 1 < len(rows)
        and min(rows[-1].cells) > min(header.cells)
    ):
        return "name" in known_words(row)  # else it is a calculation at the side
    known = known_words(row)
    if len(known) > 1 and 2 * len(known) >= len(cells):
        return True
    below = rows[index + 1 : index + 4]
    # Words above columns of numbers, where the first table's cards have numbers too.
    numeric = [n for n in row.cells if below and all(is_number(other.cells.get(n)) for other in below)]
    earlier = rows[max(index - 20, 0) : index]
    with_numbers = all(
        any(map(is_number, other.cells.values())) or any(map(header_word, other.cells.values()))
        for other in earlier
        if len(other.cells) > 1
    )
    return bool(known) and with_numbers and any(len(row.cells[number]) > 1 for number in numeric)
