"""Turns the values of a JSON or YAML card list into tables, whichever shape the list has."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from cardgen import limits
from cardgen.problems import Position, Problem, quoted
from cardgen.source import bounds
from cardgen.source.lists.grid import table_of
from cardgen.source.lists.reading import Column, Doubt, Reading, Row, Sheet, Table, listed
from cardgen.source.lists.words import header_word, is_number, meanings
from cardgen.source.values import Map, Node, Scalar, Seq, snake_case

_SHAPES = "give a list of cards, a map from name to card, one list a column, or several named lists"


def tables_of(node: Node, reading: Reading) -> list[Table]:
    lists = _lists(node, "", reading)
    names = [name for name, _ in lists if name]
    if reading.options.sheet:
        chosen = reading.chosen(names, "list")
        lists = [(name, cards) for name, cards in lists if name in chosen or not name]
    return [_table(name, cards, reading) for name, cards in lists]


def _lists(node: Node, name: str, reading: Reading) -> list[tuple[str, Seq | Map]]:
    """The lists of cards in a value, each with its name."""
    if node is None:
        return []
    if isinstance(node, Scalar):
        raise reading.refusal("this file holds text, not a list of cards", node.position, _SHAPES)
    if isinstance(node, Seq):
        return [(name, node)]
    is_one = _is_columns(node, reading) or _is_card(node) or _are_cards(node)
    if is_one or not any(map(_holds_cards, node.values())):
        if not _is_word_lists(node, reading):
            return [(name, node)]
        return [(key, value) for key, value in node.items() if isinstance(value, Seq)]
    inner = {key: value for key, value in node.items() if _holds_cards(value)}
    if others := [key for key, value in node.items() if key not in inner and value]:
        message = (
            f"only the lists of cards are read from this file, not {listed([quoted(k) for k in others])}"
        )
        lost = any(not isinstance(node[key], Scalar) for key in others) and reading.named_at is None
        reading.say("warning" if lost else "note", message, node.key_position(others[0]))
    found = [
        item
        for key, value in inner.items()
        for item in _lists(value, name if name and snake_case(key) == "cards" else key, reading)
    ]
    if len(found) > limits.COLUMNS:
        raise bounds.too_wide(node.position)
    return found


def _is_card(node: Map) -> bool:
    """Whether the keys are fields of one card, and not names of cards or lists."""
    if any(_holds_cards(value) for key, value in node.items() if snake_case(key) in ("cards", "deck")):
        return False
    fields = {field for key, value in node.items() if isinstance(value, Scalar) for field in meanings(key)}
    # A name beside lists of named things is the game's name.
    firsts = (value[0] for value in node.values() if isinstance(value, Seq) and value)
    named = any(isinstance(first, Map) and any(map(meanings, first)) for first in firsts)
    return bool(fields & {"name", "text"}) and not named


def _are_cards(node: Map) -> bool:
    """Says whether these values are cards.

    Mappings that all have a key in common are cards, even where each of their fields is nested.
    """
    cards = [value for value in node.values() if isinstance(value, Map)]
    if len(cards) < 2 or len(cards) < len(node):
        return False
    shared = set(cards[0]).intersection(*cards)
    return any(not key.isdigit() and snake_case(key) != "cards" for key in shared)


def _holds_cards(node: Node) -> bool:
    if isinstance(node, Seq):
        return any(isinstance(item, Map) for item in node)
    if not isinstance(node, Map) or any(header_word(key) for key, v in node.items() if isinstance(v, Scalar)):
        return False
    values = [value for value in node.values() if value is not None]
    return bool(values) and all(isinstance(value, Map) or _holds_cards(value) for value in values)


def _is_columns(node: Map, reading: Reading) -> bool:
    """Says whether the data is laid out by column.

    One list a column. pandas writes each as a mapping from the row's number.
    """
    values = list(node.values())
    if all(isinstance(value, Map) and value and all(map(str.isdigit, value)) for value in values):
        return any(map(meanings, node))
    if not values or not all(isinstance(value, Seq) for value in values):
        return False
    if reading.options.header is not None:
        return bool(reading.options.header) and not all(map(_holds_cards, values))
    plain = [key for key, value in node.items() if not _holds_cards(value) and value]
    even = len({len(value or ()) for value in values}) == 1
    known = {header_word(key) for key in plain} - {None}
    return bool(known & {"name", "count"}) or (even and len(known) > (len(plain) < len(values)))


def _is_word_lists(node: Map, reading: Reading) -> bool:
    """Named lists whose cards are bare text, as a party game has them."""
    values = [value for value in node.values() if value]
    if not values or not all(isinstance(value, Seq) for value in values) or _is_columns(node, reading):
        return False
    if len(values) > 1 and len(set(map(len, values))) == 1 and reading.options.header is None:
        message = "cannot tell whether these lists are the columns of one table, or each a pile of cards"
        advice = "for columns, {}; for piles, write `header: false`"
        reading.doubts.append(Doubt(message, node.position, advice, "header", "true"))
    return True


def _table(name: str, node: Seq | Map, reading: Reading) -> Table:
    if isinstance(node, Map):
        if _is_columns(node, reading):
            return _from_columns(name, node, reading)
        return _from_cards(name, [node] if _is_card(node) else _named_cards([node], reading), reading)
    items = [item for item in node if item is not None]
    if items and all(isinstance(item, Seq) for item in items):
        return table_of(_as_sheet(name, items, reading), reading)
    if items and all(isinstance(item, Map) and len(item) == 1 for item in items):
        pairs = [item for item in items if isinstance(item, Map)]
        keys = [key for pair in pairs for key in pair]
        if len(set(keys)) > 1 and not any(map(header_word, keys)):
            return _from_cards(name, _named_cards(pairs, reading), reading)
        if all(isinstance(pair[key], Map) and snake_case(key) != "name" for pair in pairs for key in pair):
            inner = [card for pair in pairs for card in pair.values() if isinstance(card, Map)]
            wrapped = len(set(keys)) == 1 and all(map(_is_card, inner))
            return _from_cards(name, inner if wrapped else _named_cards(pairs, reading), reading)
    bare = "text" if any(isinstance(item, Scalar) and len(item) > 30 for item in items) else "name"
    cards = []
    for item in items:
        if isinstance(item, Seq):
            raise reading.refusal("this is a list, where a card should be", item.position, _SHAPES)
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
            raise reading.refusal(
                "this is a list of lists, but not of rows of text", nested.position, _SHAPES
            )
        if len(cells) > limits.COLUMNS:
            raise bounds.too_wide(reading.at(number))
        if filled := {
            n: cell.strip() for n, cell in enumerate(cells, 1) if isinstance(cell, str) and cell.strip()
        }:
            rows.append(Row(number, filled))
    return Sheet(name, rows)


def _is_filled(node: Node) -> bool:
    return bool(node) and not (isinstance(node, str) and node.isspace())
