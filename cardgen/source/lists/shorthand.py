"""Reads what people do to cells in place of typing: striking them out, merging them, and ditto marks."""

from __future__ import annotations

import re
from collections import defaultdict

from cardgen.problems import DeckError, Problem, quoted
from cardgen.source.lists.body import Body, lines_of
from cardgen.source.lists.cells import Emphasised, Struck
from cardgen.source.lists.reading import listed
from cardgen.source.lists.sheet import Row
from cardgen.source.lists.words import core, is_number

_QUOTES = re.compile(
    r"""[-–— ]*(["“”„〃″»]|''|’’|,,|""|〃〃)[-–— ]*|[-–—]+ ?(//|\|\||[Il]{2}) ?[-–—]+|同上|仝"""
)
_WORDS = re.compile(r"\(?(ditto|dito|idem|ídem|(same as|as|see) above|wie oben|s\. ?o)\.?\)?", re.IGNORECASE)
_ARROWS = re.compile(r"\^{1,3}|[↑⬆]\ufe0f?")


def drop_struck(body: Body) -> None:
    """Leaves out each struck-out cell, and each card whose name is struck out."""
    struck = [row for row in body.rows if any(type(cell) is Struck for cell in row.cells.values())]
    if not struck:
        return
    reading, count = body.reading, body.column("count")
    key = body.name or min(body.labels, default=None)
    cut = [row for row in struck if type(row.cells.get(key or min(row.cells))) is Struck]
    if cut:
        names = listed([quoted(row.cells[key or min(row.cells)], 30) for row in cut], 4)
        body.leave_out(cut, f"struck out, with {names}", "to print such a card, take the line off its text")
    places = []
    for row in (row for row in struck if row.line not in body.left_out):
        for number in [number for number, cell in row.cells.items() if type(cell) is Struck]:
            if number == count:
                message = "this count is struck out, and the rest of its card is not"
                hint = "type the new count, or strike out the card's name too"
                raise DeckError(Problem("list", message, reading.at(row.line, number), hint))
            places.append((row, number))
            del row.cells[number]
    if places:
        rows = list({row.line: row for row, _ in places}.values())
        message = f"cells that are struck out are read as blank, in {lines_of(rows)}"
        reading.say("note", message, reading.at(rows[0].line, places[0][1]))
    body.rows = [row for row in body.rows if row.cells]


def join_merged(body: Body) -> None:
    """Makes one card of the rows that share a merged name and count."""
    merged, count, name = body.sheet.merged, body.column("count"), body.name
    if name is None or not merged.get(name):
        return
    groups: list[list[Row]] = []
    for row in body.rows:
        if groups and row.line in merged[name] and row.cells[name] is groups[-1][0].cells.get(name):
            groups[-1].append(row)
        else:
            groups.append([row])
    body.rows = []
    joined, mixed, apart = list[Row](), list[Row](), list[Row]()
    for first, *more in groups:
        own = {n for row in more for n in row.cells if row.line not in merged.get(n, ())}
        own -= {n for n in own if n in first.cells and _numbers_rows(body, n)}
        prose = not any(is_number(row.cells.get(n)) and n in first.cells for row in more for n in own)
        if count is None:
            shared = any(n != name and n not in own for row in more for n in row.cells)
            one = shared and all(body.heads.get(n) in ("text", "flavor") for n in own)
            apart += [first] if more and not one and own <= body.labels else []
        else:
            one = count in first.cells and count not in own
        if more and one:
            (joined if prose else mixed).append(first)
            body.rows.append(_joined(first, more, own))
        else:
            body.rows += [first, *more]
    _account_for_merged(body, name, joined, mixed, apart)


def _numbers_rows(body: Body, number: int) -> bool:
    header = body.header.cells.get(number, "") if body.header else ""
    return header == "#" or core(header) in ("id", "no", "nr", "number", "row")


def _joined(first: Row, more: list[Row], own: set[int]) -> Row:
    cells = dict(first.cells)
    for number in own:
        pieces = list(dict.fromkeys(row.cells[number] for row in [first, *more] if number in row.cells))
        cells[number] = pieces[0] if len(pieces) == 1 else "\n".join(pieces)
        if len(pieces) > 1 and any(isinstance(piece, Emphasised) for piece in pieces):
            cells[number] = text = Emphasised(cells[number])
            text.starred = "\n".join(getattr(piece, "starred", piece) for piece in pieces)
    return first._replace(cells=cells)


def _account_for_merged(body: Body, name: int, joined: list[Row], mixed: list[Row], apart: list[Row]) -> None:
    reading = body.reading
    hint = "for a card in each row, unmerge the counts and give each row its own"
    for rows, end in ((joined, ""), (mixed, ", though their numbers differ")):
        if rows:
            names = listed([quoted(row.cells[name], 30) for row in rows], 4)
            message = f"the rows that share a merged name are one card{end}: {names}"
            reading.say("warning" if end else "note", message, reading.at(rows[0].line, name), hint)
    if apart:
        message = (
            f"each row of the merged name {quoted(apart[0].cells[name], 30)} is read as a card of its own"
        )
        hint = "for one card, put its text in one cell, or add a Count column and merge that too"
        reading.say(reading.caution, message, reading.at(apart[0].line, name), hint)


def fill_dittos(body: Body) -> None:
    """Gives a cell that holds a ditto mark the value of the cell above it."""
    marks: defaultdict[int, list[int]] = defaultdict(list)
    signs: set[int] = set()  # the columns in which a lone sign is a value
    for index, row in enumerate(body.rows):
        for number, cell in row.cells.items():
            if len(cell) > 16 or cell[0].isdigit():
                continue
            if (
                _QUOTES.fullmatch(cell)
                or _ARROWS.fullmatch(cell)
                or (number != body.name and _WORDS.fullmatch(cell))
            ):
                marks[number].append(index)
            elif len(cell.rstrip("\ufe0f")) == 1 and (cell == "v" or not (cell.isalnum() or cell in "-–—")):
                signs.add(number)
    filled: dict[int, tuple[int, str]] = {}
    for number, indexes in marks.items():
        for index in indexes:
            cells, above = body.rows[index].cells, body.rows[index - 1].cells.get(number) if index else None
            is_sign = (number in signs or _ARROWS.fullmatch(above or "")) and not cells[number][0].isalpha()
            if above is not None and not is_sign and above != cells[number]:
                filled.setdefault(index, (number, cells[number]))
                cells[number] = above
    if filled:
        rows, (number, mark) = [body.rows[index] for index in sorted(filled)], filled[min(filled)]
        message = f"the mark {mark} is read as the cell above it, in {lines_of(rows)}"
        hint = "to print such a mark, put a word beside it"
        body.reading.say("note", message, body.reading.at(rows[0].line, number), hint)
