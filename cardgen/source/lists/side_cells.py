"""Takes out the calculations and remarks that stand beside a table of cards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from cardgen.problems import quoted
from cardgen.source.lists.body import Body, consecutive
from cardgen.source.lists.header import is_data
from cardgen.source.lists.reading import listed
from cardgen.source.lists.sheet import Row
from cardgen.source.lists.words import is_figure, is_number

Columns = Mapping[int, Mapping[int, str]]  # the filled cells, by column and then by line


def drop_side_cells(body: Body) -> None:
    header = body.header
    if header is None or not body.rows:
        return
    columns: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for row in body.rows:
        for number, cell in row.cells.items():
            columns[number][row.line] = cell
    blocks = consecutive(sorted({*columns, *header.cells}))
    main = max(blocks, key=lambda block: sum(len(columns[n]) * (1 + bool(body.heads.get(n))) for n in block))
    headed = [number for number in main if number in header.cells]
    cards = {line for number in headed for line in columns[number]}
    if not cards:
        return
    side = [
        n for block in blocks if block is not main and _is_apart(block, columns, body, cards) for n in block
    ]
    outside = [number for number in main if not headed[0] <= number <= headed[-1]]
    # In a text file, a cell past the header's last is more likely text that lacks its quotes.
    if not (header.width and main[-1] > header.width):
        side += outside if _is_calculation(outside, columns, body, cards) else []
    named = {wanted.casefold() for wanted in body.reading.options.columns.values()}
    side = [n for n in side if named.isdisjoint((str(n), header.cells.get(n, "").casefold()))]
    if side:
        _drop(sorted(side), body, header)


def _is_apart(block: Sequence[int], columns: Columns, body: Body, cards: set[int]) -> bool:
    """Whether columns beyond an empty one are no part of the cards."""
    heads = [body.header.cells[number] for number in block if body.header and number in body.header.cells]
    lines = {line for number in block for line in columns[number]}
    if not heads:
        return not cards <= lines or not lines <= cards or len(cards) < 3 or _is_tally(block, columns, body)
    if any(body.heads.get(number) == "name" for number in block):
        return False
    if len(block) == 2 and len(heads) == 2 and not is_data(heads[0]) and is_figure(heads[1]):
        return True  # `Total, 42` in the header's row
    keys = list(columns[block[0]].values())
    from_top = sorted(lines & cards) == sorted(cards)[: len(lines & cards)]
    figures = [cell for number in block[1:] for cell in columns[number].values()]
    labelled = len(set(keys)) == len(keys) > 0 and bool(figures) and all(map(is_figure, figures))
    if labelled and _is_tally(block, columns, body):
        return True
    short = from_top and 2 * len(lines) <= len(cards) and not any(map(is_number, keys))
    return labelled and (short or not lines <= cards or len(heads) < len(block))


def _is_tally(block: Sequence[int], columns: Columns, body: Body) -> bool:
    """Whether the block's first column lists, once each, the words that repeat in one of the cards'."""
    keys = [cell.casefold() for cell in columns[block[0]].values() if not is_number(cell)]
    for number in body.heads if len(block) > 1 and len(set(keys)) == len(keys) > 1 else ():
        words = [cell.casefold() for cell in columns[number].values()]
        if (
            number not in block
            and len(set(words)) < len(words)
            and len(set(keys) - set(words)) < len(keys) / 2
        ):
            return True
    return False


def _is_calculation(block: Sequence[int], columns: Columns, body: Body, cards: set[int]) -> bool:
    """Whether columns that touch the table, and have no header, hold sums and not a field of the cards."""
    lines = {line for number in block for line in columns[number]}
    cells = [cell for number in block for cell in columns[number].values()]
    if not lines or 2 * len(lines & cards) > len(cards) > 3 or lines == cards:
        return False
    calculated = any(body.sheet.formulas.get(number, set()) & lines for number in block)
    paired = len(block) > 1 and any(map(is_figure, cells))
    return calculated or paired or bool(lines - cards and any(map(is_figure, cells)))


def _drop(side: Sequence[int], body: Body, header: Row) -> None:
    gone = set(side)
    found = [
        (row.line, n, row.cells[n]) for row in [header, *body.rows] for n in sorted(gone & row.cells.keys())
    ]
    body.header, *rows = (
        row._replace(cells={n: cell for n, cell in row.cells.items() if n not in gone})
        for row in [header, *body.rows]
    )
    body.rows = [row for row in rows if row.cells]
    for number in side:
        body.heads.pop(number, None)
    where = f"column{'s' * (len(side) > 1)} {listed([str(number) for number in side], 6)}"
    glimpse = quoted(", ".join(cell[:60] for _, _, cell in found[:4]), 50)
    hint = "to make them a field of the cards, give them a header right beside the others"
    message = f"left out as remarks or sums beside the table: {where}, with {glimpse}"
    body.reading.say("note", message, body.reading.at(*found[0][:2]), hint)
