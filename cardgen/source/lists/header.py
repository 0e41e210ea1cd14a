"""Finds the header among a sheet's rows, or says why it cannot be sure of one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from cardgen.problems import plural, quoted
from cardgen.source.lists.reading import Doubt, Reading
from cardgen.source.lists.sheet import Row
from cardgen.source.lists.words import header_word, is_number, is_picture

_TITLE_ROWS = 30  # that may stand above a header
PROMPTS = {"word", "question", "prompt", "term", "wort", "begriff", "frage", "mot", "palabra", "pregunta"}


def known_words(row: Row) -> set[str]:
    return {word for cell in row.cells.values() if (word := header_word(cell))}


def glimpse(row: Row) -> str:
    return quoted(", ".join(cell[:60] for _, cell in sorted(row.cells.items())[:6]), 50)


def is_data(cell: str) -> bool:
    """Whether no one would head a column so."""
    return (
        is_number(cell) or is_picture(cell) or len(cell) > 60 or bool(re.fullmatch("#[0-9a-fA-F]{6}", cell))
    )


def split_header(rows: list[Row], reading: Reading) -> tuple[Row | None, list[Row], dict[int, str]]:
    """The header, the rows below it, and the group that stands above each header that comes twice."""
    given = reading.options.header
    if given is False:
        return None, rows, {}
    if given is not None and given is not True:
        index = next((index for index, row in enumerate(rows) if row.line == given), None)
        if index is None:
            message = f"row {given} of {reading.path.name} is empty, so it cannot be the header"
            raise reading.refusal(message, None, f"rows count from 1, and the first here is {rows[0].line}")
        return rows[index], rows[index + 1 :], {}
    index = _likeliest(rows)
    for top in (index, index - 1):
        if 0 <= top < len(rows) - 2 and (joined := _two_rows(rows[top], rows[top + 1], rows[top + 2 :])):
            _account_for_title(rows[:top], joined, reading)
            message = f"the header takes two rows, which give {glimpse(joined)}"
            hint = f"if row {joined.line} is a card, {reading.setting(header=str(rows[top].line))}"
            reading.say("note", message, reading.at(rows[top].line), hint)
            return joined, rows[top + 2 :], {}
    header, below = rows[index], rows[index + 1 :]
    if given is None and not _is_header(header, below):
        _doubt_header(rows, index, reading)
        return None, rows, {}
    if index and _is_group_row(rows[index - 1], header):
        _account_for_title(rows[: index - 1], header, reading)
        message = (
            f"the header is row {header.line}; left out as groups of columns: {glimpse(rows[index - 1])}"
        )
        reading.say("note", message, reading.at(rows[index - 1].line))
        return header, below, _groups(rows[index - 1], header.cells)
    _account_for_title(rows[:index], header, reading)
    return header, below, {}


def _is_group_row(row: Row, header: Row) -> bool:
    spans = len(row.cells) < len(header.cells) and row.cells.keys() <= header.cells.keys()
    beside = len(row.cells) > 1 or min(row.cells) > min(header.cells)
    return row.line == header.line - 1 and spans and beside and not any(map(is_data, row.cells.values()))


def _groups(upper: Row, headers: Mapping[int, str]) -> dict[int, str]:
    """The group of each header that does not tell its column from the others."""
    uses = Counter(cell.casefold() for cell in headers.values())
    groups, group = {}, ""
    for number in sorted({*upper.cells, *headers}):
        group, cell = upper.cells.get(number, group), headers.get(number, "")
        if cell and group not in ("", cell) and (uses[cell.casefold()] > 1 or is_number(cell)):
            groups[number] = group
    return groups


def _two_rows(upper: Row, lower: Row, below: Sequence[Row]) -> Row | None:
    """The one header of two rows, in which Name stands above nothing and Cost above Wood and Stone."""
    own = {n: cell for n, cell in lower.cells.items() if cell != upper.cells.get(n)}
    alone = [n for n in upper.cells if n not in own and any(n in row.cells for row in below[:50])]
    first = [n for n in alone if header_word(upper.cells[n]) == "name"] or alone[:1]
    if not own or not first or any(map(is_data, upper.cells.values())):
        return None
    # Either a group spans several columns, or the name's header is merged down over both rows.
    merged = first[0] in lower.cells and not upper.width and not any(map(is_data, own.values()))
    if not (merged and len(lower.cells) > len(own) + 1) and (
        len(own) < 2 or own.keys() <= upper.cells.keys()
    ):
        return None
    # Under the header of the names there is none, where the cards have theirs.
    cards = below[:50]
    if 2 * sum(first[0] in row.cells for row in cards) <= len(cards):
        return None
    # Numbers may head columns, as player counts do, but then they count up.
    numbers = [cell for cell in own.values() if is_data(cell)]
    counts_up = all(re.fullmatch("[0-9]{1,2}", cell) for cell in numbers)
    counts_up = counts_up and len(numbers) == len(own) and all(int(a) < int(b) for a, b in pairwise(numbers))
    if (numbers and not counts_up) or any(len(cell) > 40 for cell in own.values()):
        return None
    if not numbers and any(cell == row.cells.get(n) for n, cell in own.items() for row in cards):
        return None
    groups = _groups(upper, own)
    cells = upper.cells | {n: f"{groups[n]} {cell}" if n in groups else cell for n, cell in own.items()}
    joined = Row(lower.line, dict(sorted(cells.items())), max(upper.width, lower.width))
    # A title above the header stands over the first column alone.
    if len(upper.cells) < 2 or not _is_header(joined, below):
        return None
    return joined


def _likeliest(rows: Sequence[Row]) -> int:
    start = rows[:_TITLE_ROWS]
    usual = Counter(len(row.cells) for row in rows[:200]).most_common(1)[0][0]
    wide = next(
        (n for n, row in enumerate(start) if len(row.cells) > usual / 2 and len(row.cells) >= min(usual, 2)),
        0,
    )
    for index, row in enumerate(start):
        known = len(known_words(row))
        if (
            known > 1
            and not any(map(is_data, row.cells.values()))
            and (index <= wide or known * 2 >= len(row.cells))
        ):
            # Group names above the column names are fewer than those.
            under = rows[index + 1] if index + 1 < len(rows) else row
            names = known_words(under)
            heads = len(names) > 1 and "name" in names and not any(map(is_data, under.cells.values()))
            grouped = len(under.cells) > len(row.cells) and (len(names) > known or heads)
            return index + 1 if grouped else index
    for index, row in enumerate(start):
        after_gap = index > 0 and row.line > start[index - 1].line + 1
        if (
            (index == wide or (after_gap and index < 6))
            and known_words(row)
            and _is_header(row, rows[index + 1 :])
        ):
            return index
    return wide


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    columns = {n: [other.cells[n] for other in below[:500] if n in other.cells] for n in row.cells}
    repeated = sum(cell in columns[number] for number, cell in row.cells.items())
    data = sum(map(is_data, row.cells.values()))
    known = known_words(row)
    if len(known) > 1 and len(known) > data:
        return True
    if known & {"name", "count", "text"} and not repeated:
        # Numbers may head columns too, as player counts do, but then the name's header comes first.
        return not data or header_word(row.cells[min(row.cells)]) == "name"
    if data or repeated:
        return False
    if _is_numbered(row) and not any(map(_is_numbered, below[:20])):
        return True
    if below and header_word(row.cells[min(row.cells)]) in PROMPTS:
        return True
    evidence = sum(_heads(cell, columns[number]) for number, cell in row.cells.items())
    return evidence > 0 or 2 * len(known) > len(row.cells)


def _is_numbered(row: Row) -> bool:
    """Whether the row counts its columns off, as `Clue 1, Clue 2` does."""
    cells = set(row.cells.values())
    return any(cell[-1] == "1" and cell[0].isalpha() and f"{cell[:-1]}2" in cells for cell in cells)


def _heads(cell: str, column: Sequence[str]) -> bool:
    """Whether a cell is unlike those below it in the way that a header is."""
    if len(column) < 2 or sum(map(str.isalpha, cell)) < 2 or cell.lower() in ("n/a", "none", "free", "any"):
        return False
    if all(is_number(other) or is_picture(other) for other in column):
        return True
    return len(cell.split()) <= 2 and cell[-1].isalnum() and all(len(other.split()) > 3 for other in column)


def _doubt_header(rows: Sequence[Row], index: int, reading: Reading) -> None:
    row = rows[index]
    position = reading.at(row.line)
    if sure := any(map(is_data, row.cells.values())):
        message = f"this list seems to have no header row: {glimpse(row)} looks like a card"
    else:
        message = f"cannot tell whether {glimpse(row)} is a header row or a card"
    advice = (
        f"if it is a card, {{}}; if it names the columns, write `header: {row.line if index else 'true'}`"
    )
    reading.doubts.append(
        Doubt(message, position, advice, "header", "false", False if sure and not index else None)
    )


def _account_for_title(above: Sequence[Row], header: Row, reading: Reading) -> None:
    if not above:
        return
    position = reading.at(above[0].line)
    wide = [row for row in above if len(row.cells) > 2 or len(row.cells) >= len(header.cells) > 1]
    if len(wide) > 1 and reading.options.header is None:
        message = f"row {header.line} looks like the header, but there is another table above it"
        advice = "to leave that table out, {}; to read both, give each a `from` with its `header` and `rows`"
        reading.doubts.append(Doubt(message, position, advice, "header", str(header.line)))
        return
    message = f"the header is row {header.line}; left out as a title: {glimpse(above[0])}"
    message += f" and {plural(len(above) - 1, 'more row')}" if len(above) > 1 else ""
    reading.say("warning" if wide or len(above) > 3 else "note", message, position)
