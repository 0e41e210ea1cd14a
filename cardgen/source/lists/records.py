"""Turns the values of a JSON or YAML card list into tables, whichever shape the list has."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from cardgen import limits
from cardgen.problems import Position, Problem, quoted
from cardgen.source import bounds
from cardgen.source.lists.grid import tables_in
from cardgen.source.lists.reading import Column, Reading, Table
from cardgen.source.lists.shapes import SHAPES, is_card, is_columns, lists_in
from cardgen.source.lists.sheet import Row, Sheet
from cardgen.source.lists.words import header_word, is_number, meanings
from cardgen.source.values import Map, Node, Scalar, Seq, snake_case


def tables_of(node: Node, reading: Reading) -> list[Table]:
    lists = lists_in(node, reading)
    names = [name for name, _ in lists if name]
    if reading.options.sheet:
        chosen = reading.chosen(names, "list")
        lists = [(name, cards) for name, cards in lists if name in chosen or not name]
    tables = []
    for name, cards in lists:
        items = [item for item in cards if item is not None]
        if isinstance(cards, Seq) and items and all(isinstance(item, Seq) for item in items):
            tables += tables_in(
                _as_sheet(name, [item for item in cards if item is not None], reading), reading
            )
        else:
            tables.append(_table(name, cards, reading))
    return tables


def _table(name: str, node: Seq | Map, reading: Reading) -> Table:
    if isinstance(node, Map):
        if is_columns(node, reading):
            return _from_columns(name, node, reading)
        return _from_cards(name, [node] if is_card(node) else _named_cards([node], reading), reading)
    items = [item for item in node if item is not None]
    if items and all(isinstance(item, Map) and len(item) == 1 for item in items):
        pairs = [item for item in items if isinstance(item, Map)]
        keys = [key for pair in pairs for key in pair]
        if len(set(keys)) > 1 and not any(map(header_word, keys)):
            return _from_cards(name, _named_cards(pairs, reading), reading)
        if all(isinstance(pair[key], Map) and snake_case(key) != "name" for pair in pairs for key in pair):
            inner = [card for pair in pairs for card in pair.values() if isinstance(card, Map)]
            wrapped = len(set(keys)) == 1 and all(map(is_card, inner))
            return _from_cards(name, inner if wrapped else _named_cards(pairs, reading), reading)
    bare = "text" if any(isinstance(item, Scalar) and len(item) > 30 for item in items) else "name"
    cards = []
    for item in items:
        if isinstance(item, Seq):
            raise reading.refusal("this is a list, where a card should be", item.position, SHAPES)
        cards.append(item if isinstance(item, Map) else _card(item.position, [(bare, item)]))
    return _from_cards(name, cards, reading)


def _card(position: Position, fields: Iterable[tuple[str, Node]]) -> Map:
    card = Map(position)
    for key, value in fields:
        card.put(key, value)
    return card


def _named_cards(maps: Sequence[Map], reading: Reading) -> list[Map]:
    """Reads a mapping of cards. Each key is a card's name, or its id where the card has a name of its own."""
    cards = []
    numbers = all(is_number(value) for names in maps for value in names.values() if value is not None)
    for names in maps:
        for key, value in names.items():
            name = Scalar(key, names.key_position(key))
            if isinstance(value, Map):
                has_name = any("name" in meanings(field) and not is_number(value[field]) for field in value)
                card = _card(name.position, [("id" if has_name else "name", name)]).overlaid(value)
                card.position = name.position
            else:
                card = _card(name.position, [("name", name), ("value" if numbers else "text", value)])
            cards.append(card)
    if numbers and any(card.get("value") for card in cards) and not reading.options.columns:
        message = "the number beside each name is read as the card's value, and each card has one copy"
        hint = f"if the numbers are copies, {reading.setting(columns='{count: value}')}"
        reading.say("warning", message, cards[0].position, hint)
    return cards


def _from_cards(name: str, cards: Sequence[Map], reading: Reading) -> Table:
    columns: dict[str, Column] = {}
    cards = [card for card in cards if any(map(_is_filled, card.values()))]
    for index, card in enumerate(cards):
        for key, value in card.items():
            folded = snake_case(key) or key
            if (column := columns.get(folded)) is None:
                column = columns[folded] = Column(key.strip(), len(columns) + 1, card.key_position(key))
                if len(columns) > limits.COLUMNS:
                    raise bounds.too_wide(column.position)
            if not _is_filled(value):
                continue
            if (earlier := column.cells.get(index)) is not None:
                place = card.key_position(key)
                message = f"{quoted(key)} is given twice, on lines {earlier.position.line} and {place.line}"
                reading.problems.append(Problem("duplicate-key", message, place, "remove one", "warning"))
            column.cells[index] = value
    return Table(name, [card.position for card in cards], list(columns.values()))


def _from_columns(name: str, node: Map, reading: Reading) -> Table:
    lists = {key: value for key, value in node.items() if isinstance(value, Seq) and value}
    longest = max(lists, key=lambda key: len(lists[key]), default="")
    for key, cells in lists.items():
        if len(cells) != len(lists[longest]):
            message = (
                f"{quoted(key)} has {len(cells)} values, and {quoted(longest)} has {len(lists[longest])}"
            )
            hint = "give every column one value a card, with null for a blank"
            raise reading.refusal(message, node.key_position(key), hint)
    cards: dict[object, Map] = {}
    for key, column in node.items():
        for row, cell in column.items() if isinstance(column, Map) else enumerate(lists.get(key, ())):
            card = cards.setdefault(row, Map(node.position if cell is None else cell.position))
            card.put(key, cell, node.key_position(key))
    return _from_cards(name, list(cards.values()), reading)


def _as_sheet(name: str, items: Sequence[Node], reading: Reading) -> Sheet:
    rows = []
    for number, item in enumerate(items, 1):
        cells = item if isinstance(item, Seq) else ()
        if nested := next((cell for cell in cells if isinstance(cell, Seq | Map)), None):
            raise reading.refusal("this is a list of lists, but not of rows of text", nested.position, SHAPES)
        if len(cells) > limits.COLUMNS:
            raise bounds.too_wide(reading.at(number))
        if filled := {
            n: cell.strip() for n, cell in enumerate(cells, 1) if isinstance(cell, str) and cell.strip()
        }:
            rows.append(Row(number, filled))
    return Sheet(name, rows, reading.file)


def _is_filled(node: Node) -> bool:
    return bool(node) and not (isinstance(node, str) and node.isspace())
