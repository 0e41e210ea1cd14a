"""Turns a sheet's rows into a table of cards, and questions any row that may not be a card."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cardgen import limits
from cardgen.problems import DeckError, Position, Problem, plural, quoted
from cardgen.source import bounds
from cardgen.source.lists.header import glimpse, is_data, known_words, split_header
from cardgen.source.lists.reading import Column, Doubt, Formatted, Reading, Row, Sheet, Table, listed
from cardgen.source.lists.words import TOTAL, header_word, is_formula_error, is_number
from cardgen.source.values import Scalar, snake_case

# What a formula or a tick box shows in a row that nobody has filled in.
_UNFILLED = re.compile(r"[$€£]?0([.,]0+)?\s?[%€]?|FALSE|FALSCH|FAUX|FALSO")
_COMMENT = re.compile(r"(#+|//)\s*[^\W\d]")
_MOST_SPANS = 40  # in a hint


def table_of(sheet: Sheet, reading: Reading) -> Table:
    if not sheet.rows:
        return Table(sheet.name, [], [])
    # Many cells can share one long string.
    if sum(sum(map(len, row.cells.values())) for row in sheet.rows) > limits.SOURCE_BYTES:
        raise bounds.too_large(reading.at())
    header, rows = split_header(sheet.rows, reading)
    if reading.options.rows:
        rows = _chosen(rows, reading)
    elif not any(doubt.option == "header" for doubt in reading.doubts):
        rows = _without_unfilled(header, rows, reading)
        _question(header, rows, reading)
    _report_cells(sheet, header, rows, reading)
    file, names = reading.file, header.cells if header else {}
    numbers = sorted(set(names).union(*(row.cells for row in rows)))
    top = (header or sheet.rows[0]).line
    columns = {n: Column(" ".join(names.get(n, "").split()), n, Position(file, top, n)) for n in numbers}
    for index, row in enumerate(rows):
        for number, cell in row.cells.items():
            columns[number].cells[index] = Scalar(cell, Position(file, row.line, number))
            if isinstance(cell, Formatted):
                columns[number].stored[index] = cell.stored
    return Table(sheet.name, [Position(file, row.line) for row in rows], list(columns.values()))


def _chosen(rows: Sequence[Row], reading: Reading) -> list[Row]:
    spans = reading.options.rows
    kept = [r for r in rows if any(low <= r.line and (high is None or r.line <= high) for low, high in spans)]
    # A card that is added below the range would otherwise go missing in silence.
    if kept and (later := [row for row in rows if row.line > kept[-1].line]):
        message = f"`rows` leaves out {plural(len(later), 'row')} at the end, from {glimpse(later[0])}"
        reading.say("note", message, reading.at(later[0].line))
    return kept


def _labels(header: Row | None) -> set[int]:
    """The columns of names and texts."""
    return (
        {n for n, cell in header.cells.items() if header_word(cell) in ("name", "text")} if header else set()
    )


def _without_unfilled(header: Row | None, rows: list[Row], reading: Reading) -> list[Row]:
    """Drops the rows that hold no card.

    Formulas and tick boxes are often dragged down well past the last card.
    """
    labels = _labels(header)
    end = len(rows)
    while end and labels.isdisjoint(rows[end - 1].cells):
        if not all(_UNFILLED.fullmatch(c) or is_formula_error(c) for c in rows[end - 1].cells.values()):
            break
        end -= 1
    # Among cards that have no name either, such a row may be the card with value 0.
    if end in (0, len(rows)) or 2 * sum(labels.isdisjoint(row.cells) for row in rows[:end]) >= end:
        return rows
    message = f"left out, with no name and only the likes of {glimpse(rows[end])}: "
    message += f"{plural(len(rows) - end, 'row')} at the end"
    hint = f"to read them as cards, {reading.setting(rows=f'{rows[0].line}+')}"
    reading.say("note", message, reading.at(rows[end].line), hint)
    return rows[:end]


def _question(header: Row | None, rows: Sequence[Row], reading: Reading) -> None:
    if not rows:
        return
    heads = {n: header_word(cell) for n, cell in header.cells.items()} if header else {}
    if header and reading.options.header is None and _is_turned(header, rows):
        message = (
            f"the headers seem to run down the first column, with a card in each other: {glimpse(header)}"
        )
        advice = "paste the table transposed, so that each card is a row; if each is one already, {}"
        reading.doubts.append(Doubt(message, reading.at(header.line), advice, "header", "true"))
        return
    second = next((n for n in range(1, len(rows)) if header and _is_second_header(n, rows, header)), None)
    if second is not None:
        row, end = rows[second], second - 1
        while end > 0 and len(rows[end].cells) == 1 and _gap(rows[end - 1], rows[end]):
            end -= 1  # the second table's title
        message = f"a second table seems to start here, with the header {glimpse(row)}"
        advice = f"for the first, {{}}; the second needs a `from` of its own, with `header: {row.line}`"
        reading.doubts.append(
            Doubt(message, reading.at(row.line), advice, "rows", _written([(rows[0].line, rows[end].line)]))
        )
        return
    count = next((number for number, word in heads.items() if word == "count"), None)
    totals = [row for row in rows if _is_labelled_total(row)]
    totals = totals or ([rows[-1]] if count and _is_sum(rows, count) else [])
    if totals and len(totals) < len(rows):
        lines = {row.line for row in totals}
        message = f"{glimpse(totals[0])} looks like a totals row, not a card"
        advice = f"delete it, or {{}}; if it is a card, write `rows: {rows[0].line}+`"
        spans = _spans_without(rows, lines)
        reading.doubts.append(
            Doubt(message, reading.at(totals[0].line), advice, "rows", _written(spans), spans)
        )
        return
    lone = _lone(rows, len(heads), count)
    _warn_of(lone, "is alone in its row", "a heading or a remark", rows, reading)
    spares = [row for row in _spares(rows, _labels(header)) if not lone or len(row.cells) > 1]
    _warn_of(spares, "has numbers but no name", "a spare row", rows, reading)
    marked = [row for row in rows if _COMMENT.match(row.cells.get(1, "")) and not _is_hex(row.cells[1])]
    if 2 * len(marked) < len(rows) and not (lone and all(len(row.cells) == 1 for row in marked)):
        _warn_of(marked, "starts like a comment", "switched off", rows, reading)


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
    lone = [r for r, a in zip(rows, above, strict=False) if len(r.cells) == 1 and (width > 2 or _gap(a, r))]
    full = sum(len(row.cells) >= min(width, 3) for row in rows)
    return lone if width > 1 and 2 * len(lone) <= full and len(lone) + full >= 0.9 * len(rows) else []


def _spares(rows: Sequence[Row], labels: set[int]) -> list[Row]:
    """Rows that were numbered ahead of their cards, in a list whose other cards all have a name or text."""
    bare = [row for row in rows if labels.isdisjoint(row.cells)]
    cells = (cell for row in bare for cell in row.cells.values())
    return (
        bare if len(bare) < len(rows) and all(is_number(c) or _UNFILLED.fullmatch(c) for c in cells) else []
    )


def _warn_of(odd: Sequence[Row], how: str, what: str, rows: Sequence[Row], reading: Reading) -> None:
    if odd:
        message = f"{glimpse(odd[0])} {how}, and is read as a card"
        message += f" (so are rows {listed([str(row.line) for row in odd[1:]], 6)})" if odd[1:] else ""
        spans = _spans_without(rows, {row.line for row in odd})
        if len(spans) > _MOST_SPANS:
            spans = [*spans[: _MOST_SPANS - 1], (spans[_MOST_SPANS - 1][0], None)]
        hint = f"if it is {what}, delete it, or {reading.setting(rows=_written(spans))}"
        reading.say("warning", message, reading.at(odd[0].line), hint)


def _gap(above: Row, row: Row) -> bool:
    """Whether an empty row parts the two. In a text file, a cell may take several lines."""
    tall = sum(cell.count("\n") for cell in above.cells.values()) if above.width else 0
    return row.line > above.line + tall + 1


def _is_second_header(index: int, rows: Sequence[Row], header: Row) -> bool:
    row, above = rows[index], rows[index - 1]
    cells = row.cells.values()
    if any(map(is_data, cells)):
        return False
    same = sum(cell.casefold() == header.cells.get(n, "").casefold() for n, cell in row.cells.items())
    if same == len(header.cells) > 1:
        return True
    set_off = _gap(above, row) or len(above.cells) == 1
    if len(cells) < 2 or not (set_off or same > 1):
        return False
    known = known_words(row)
    if len(known) > 1 and 2 * len(known) >= len(cells):
        return True
    below = rows[index + 1 : index + 4]
    # Words above columns of numbers, where the first table's cards have numbers too.
    numeric = [n for n in row.cells if below and all(is_number(other.cells.get(n)) for other in below)]
    earlier = rows[max(index - 20, 0) : index]
    with_numbers = all(any(map(is_number, other.cells.values())) for other in earlier if len(other.cells) > 1)
    return bool(known) and with_numbers and any(len(row.cells[number]) > 1 for number in numeric)


def _is_labelled_total(row: Row) -> bool:
    words = [cell for cell in row.cells.values() if not (is_number(cell) or is_formula_error(cell))]
    if len(words) != 1 or len(words[0]) > 30:
        return False
    label = snake_case(words[0])
    return bool(TOTAL.fullmatch(label if len(row.cells) > 1 else label.rstrip("0123456789_")))


def _is_sum(rows: Sequence[Row], count: int) -> bool:
    """Whether the last row has the sum of the counts above it, and fewer words than any card."""
    cards = rows[:-1]
    counts = [re.fullmatch(r"([0-9]{1,9})([.,]0+)?", row.cells.get(count, "0")) for row in rows]
    numbers = [int(found[1]) for found in counts if found]
    if len(cards) < 2 or len(numbers) < len(rows) or not numbers[-1] or sum(numbers[:-1]) != numbers[-1]:
        return False
    words = [sum(not is_number(cell) for cell in row.cells.values()) for row in rows]
    return words[-1] < min(words[:-1]) and words[-1] <= (len(cards) > 3)


def _written(spans: Sequence[tuple[int, int | None]]) -> str:
    words = [
        f"{low}+" if high is None else f"{low}-{high}" if low < high else str(low) for low, high in spans
    ]
    return words[0] if len(words) == 1 else f"[{', '.join(words)}]"


def _spans_without(rows: Sequence[Row], lines: set[int]) -> list[tuple[int, int | None]]:
    runs: list[list[Row]] = [[]]
    for row in rows:
        if row.line in lines:
            runs.append([])
        else:
            runs[-1].append(row)
    return [(run[0].line, None if run is runs[-1] else run[-1].line) for run in runs if run]


def _report_cells(sheet: Sheet, header: Row | None, rows: Sequence[Row], reading: Reading) -> None:
    lines = {row.line for row in rows}
    faults = [fault for fault in sheet.faults if fault.line in lines]
    if hidden := sorted(sheet.hidden & lines):
        message = f"hidden rows are read as cards too: {listed([str(line) for line in hidden], 6)}"
        reading.say("note", message, reading.at(hidden[0]), "to leave a card out, give it a count of 0")
    for row in rows:
        if header and header.width and max(row.cells) > header.width:
            message = f"this row has {max(row.cells)} cells, and the header has {header.width}"
            hint = 'put "quotes" round text that holds the delimiter, or give the last column a header'
            faults.append(Problem("list", message, reading.at(row.line, header.width + 1), hint))
        for number, cell in row.cells.items():
            if is_formula_error(cell):
                message = f"this cell holds {quoted(cell)}, the error of a formula"
                faults.append(Problem("list", message, reading.at(row.line, number), "mend it, or clear it"))
    reading.problems += [fault for fault in faults if fault.level != "error"][:20]
    if (errors := [fault for fault in faults if fault.level == "error"]) and not reading.doubts:
        raise DeckError(*errors[:20])
