"""Turns the tables of one file into its cards: one mapping each, with the headers that they came from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardgen import limits
from cardgen.problems import DeckError, Position, Problem, quoted
from cardgen.source import bounds
from cardgen.source.lists.columns import field_name, match_columns, refuse_unknown_columns
from cardgen.source.lists.emphasis import from_markup
from cardgen.source.lists.formula_errors import column_error
from cardgen.source.lists.reading import Column, Reading, Table, listed
from cardgen.source.lists.words import is_number, is_picture
from cardgen.source.values import Map, Node, Scalar, Seq

_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
# A terminal's colour codes go whole. The last three are the marks that set off a table's name in the model.
_CONTROL = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff\ufff9-\ufffb]")
_JOINED = {"text": "\n", "flavor": "\n", "type": ", "}
_DRAWN = ("image", "face", "icon", "color")
_NOTHING = ("-", "--", "–", "—", "n/a", "none")  # as designers mark a card that has no art or colour
# These are looked up and compared, so emphasis in them is dropped.
_PLAIN = {*_DRAWN, "id", "name", "type", "pile", "count", "tags", "size", "shape", "template", "back"}
_FILE = re.compile(r"(?:[A-Za-z]:\\|\.\.?\\|\\\\|https?://).*|[\w\\/-]{1,200}\.[a-z][a-z0-9]{1,3}")
_MAIN = ("name", "count", "type", "text", "flavor", "image")


@dataclass
class CardList:
    position: Position
    rows: list[Map] = field(default_factory=list)
    piles: list[Scalar] = field(default_factory=list)  # for each row, where the file has several lists
    columns: dict[str, list[Column]] = field(default_factory=dict)  # by field, wholly blank ones too
    given: frozenset[str] = frozenset()  # the fields that `columns` names
    alone: bool = False  # it is built as it is, with no deck
    settled: bool = False  # the model has judged its columns
    sheets: list[str] = field(default_factory=list)  # those that were read, of a workbook with several
    typed_by_sheet: bool = False  # a sheet among several has no column for the type
    titles: dict[int, Scalar] = field(default_factory=dict)  # of stacked tables with no such column, by row
    has_markup: bool = False

    def rename(self, old: str, new: str) -> None:
        self.columns = {new if name == old else name: columns for name, columns in self.columns.items()}
        for row in self.rows:
            if old in row:
                row.rename(old, new)

    def note(self) -> Problem:
        """Says which columns were used."""
        used = [name for name in _MAIN if name in self.columns]
        parts = [
            f"{name} from {listed(list(dict.fromkeys(c.label for c in self.columns[name])))}" for name in used
        ]
        message = f"columns used: {', '.join(parts) or 'no name or text'}"
        if others := [name for name in self.columns if name not in used]:
            message += f"; other fields: {listed(others)}"
        if "count" not in self.columns:
            message += "; no column gives a count"
        if piles := [quoted(pile) for pile in dict.fromkeys(self.piles)]:
            message += f"; each {'sheet' if self.sheets else 'list'} is a pile"
            message += f"{' and a type' if self.alone and self.typed_by_sheet else ''}: {listed(piles)}"
        whole = self.position._replace(file=str(self.position.file)) if self.sheets[1:] else self.position
        return Problem("list", message, whole, level="note")


class ListedCards(Seq):
    """The `cards` of a deck that is only a card list. They are data, so no key in them is special."""

    __slots__ = ("source",)

    def __init__(self, source: CardList) -> None:
        super().__init__(source.position, source.rows)
        self.source = source


def card_list(tables: Sequence[Table], reading: Reading) -> CardList:
    tables = [table for table in tables if table.places]
    matches = []
    for table in tables:
        on_sheet = reading.on(table.places[0].file, among_others=len(reading.sheets) > 1)
        matches.append(match_columns(table, on_sheet))
        reading.doubts += on_sheet.doubts
    reading.settle()
    refuse_unknown_columns(tables, reading)
    if not tables:
        hint = "write a header such as `Name,Count,Text`, then one card a row"
        raise reading.refusal("this list has no cards", reading.at(), hint)
    given = frozenset(map(field_name, reading.options.columns))
    start = tables[0].columns[0].position._replace(column=1)
    cards = CardList(start, given=given, alone=reading.bare, sheets=reading.sheets)
    tidier = _Tidier(reading)
    # The tables of one sheet are one pile.
    piled = len({table.name for table in tables}) > 1 or (len(tables) > 1 and not tables[0].stacked)
    cards.typed_by_sheet = piled and bool(reading.sheets) and any("type" not in m.values() for m in matches)
    for table, fields in zip(tables, matches, strict=True):
        rows = [Map(place) for place in table.places]
        if "type" not in fields.values():
            cards.titles |= {len(cards.rows) + index: title for index, title in table.titles.items()}
        cards.rows += rows
        if len(cards.rows) > limits.DISTINCT_CARDS:
            raise bounds.too_long(cards.rows[limits.DISTINCT_CARDS].position)
        if piled:
            cards.piles += [Scalar(table.name, table.places[0], True)] * len(rows)
        for column in table.columns:
            name = fields[column.number]
            cards.columns.setdefault(name, []).append(column)
            _fill(rows, name, column, tidier)
    if uncounted := [column_error(column) for column in cards.columns.get("count", ()) if column.errors]:
        raise DeckError(*uncounted)
    cards.has_markup = tidier.markup_at is not None
    if tidier.markup_at and not tidier.markup and reading.options.markup is None:
        message = "this cell holds markup such as <b> or \\n, which prints as it is typed"
        hint = f"for bold, italics and line breaks, {reading.setting(markup='true')}"
        reading.say("note", message, tidier.markup_at, hint)
    return cards


def _fill(rows: Sequence[Map], name: str, column: Column, tidier: _Tidier) -> None:
    own = name.removeprefix("back.")
    for index, cell in column.cells.items():
        if name in _DRAWN and isinstance(cell, str) and cell.strip().lower() in _NOTHING:
            continue
        if name == "count" and cell is not None and index in column.stored:
            cell = Scalar(column.stored[index], cell.position)
        elif cell is not None and index in column.starred and own not in _PLAIN and _is_prose(cell):
            cell = Scalar(column.starred[index], cell.position)
        if name in _JOINED and isinstance(cell, Seq):
            cell = _joined(cell, _JOINED[name], tidier.reading)
        rows[index].put(name, tidier.tidy(cell, own))


def _is_prose(cell: object) -> bool:
    return isinstance(cell, str) and not (is_number(cell) or is_picture(cell) or _FILE.fullmatch(cell))


def _joined(lines: Seq, joint: str, reading: Reading) -> Node:
    """Joins a list of lines into one text.

    In YAML, a list on one line is more likely `[Action]` without its quotes, which is reported later.
    """
    texts = [line for line in lines if isinstance(line, Scalar)]
    bracketed = len(texts) == 1 and reading.path.suffix.lower() != ".json" and joint == "\n"
    return lines if len(texts) < len(lines) or bracketed else Scalar(joint.join(texts), lines.position)


class _Tidier:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.literal = reading, not reading.options.expressions
        self.warned = False
        self.markup = reading.bare or bool(reading.options.markup)
        self.markup_at: Position | None = None

    def tidy(self, node: Node, field: str) -> Node:
        if isinstance(node, Scalar):
            text = node.strip()
            if not text.isprintable():
                text = self._printable(text, node.position)
            if (
                field not in _DRAWN
                and (read := from_markup(text, field not in _PLAIN)) != text
                and _is_prose(text)
            ):
                self.markup_at = self.markup_at or node.position
                text = read.strip() if self.markup else text
            node = node if text == node else Scalar(text, node.position, block=node.block)
            node.literal = self.literal
        elif isinstance(node, Seq):
            node[:] = (self.tidy(item, field) for item in node)
        elif isinstance(node, Map):
            node.update({key: self.tidy(value, field) for key, value in node.items()})
        return node

    def _printable(self, text: str, position: Position) -> str:
        text = _LINE_BREAK.sub("\n", text)
        if (found := _CONTROL.search(text)) and not self.warned:
            self.warned = True
            message = f"the invisible character U+{ord(found[0][0]):04X} is left out here, as are any others"
            self.reading.say("warning", message, position, "retype the text")
        return _CONTROL.sub("", text).strip()
