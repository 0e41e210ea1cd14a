"""Finds the lists of cards in a JSON or YAML file, however deep they lie."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from cardgen import limits
from cardgen.problems import quoted
from cardgen.source import bounds
from cardgen.source.lists.reading import Reading, as_yaml, listed
from cardgen.source.lists.word_lists import word_lists
from cardgen.source.lists.words import core, header_word, meanings, parts
from cardgen.source.values import Map, Node, Scalar, Seq, snake_case

Lists = list[tuple[str, Seq | Map]]

SHAPES = "give a list of cards, a map from name to card, one list a column, or several named lists"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What stands under these keys is the cards of a group, or further groups.
_CONTENTS = _words(
    "cards card_list cardlist deck decks contents children entries collections sets groups piles categories "
    "karten cartes cartas"
)
# What stands under these is part of one card, though it has a name.
_TRAITS = _words(
    "abilities attacks moves actions traits effects skills options choices answers lists stats attributes "
    "costs powers features properties reactions modifiers rewards requirements faces sides levels "
    "upgrades keywords sections translations types resistances weaknesses spells equipment inventory"
)
_SETTINGS = _words(
    "settings config configuration options meta metadata layout layouts template templates style styles "
    "fonts defaults default page paper theme themes colors colours palette variables schema icons"
)
_ABOUT = _words("id key slug type color colour icon image back version author code summary label")


def is_settings(key: str) -> bool:
    return parts(key)[-1] in _SETTINGS


@dataclass
class _Search:
    """Remembers what it found of each value, by its `id`, since every level above it asks again."""

    reading: Reading
    contents: dict[int, list[str]] = field(default_factory=dict)
    named: dict[int, bool] = field(default_factory=dict)


def lists_in(node: Node, reading: Reading) -> Lists:
    """The lists of cards in a value, each with its name."""
    return _lists(node, "", _Search(reading))


def _lists(node: Node, name: str, search: _Search) -> Lists:
    if node is None:
        return []
    if isinstance(node, Scalar):
        raise search.reading.refusal("this file holds text, not a list of cards", node.position, SHAPES)
    found = _in_list(node, name, search) if isinstance(node, Seq) else _in_mapping(node, name, search)
    if len(found) > limits.COLUMNS:
        raise bounds.too_many_lists(node.position, "lists")
    return found


def _in_list(node: Seq, name: str, search: _Search) -> Lists:
    items = [item for item in node if item is not None]
    if items and all(isinstance(item, Seq) and all(isinstance(c, Map) for c in item) for item in items):
        return _in_list(
            Seq(node.position, (c for item in items if isinstance(item, Seq) for c in item)), name, search
        )
    groups = [item for item in items if isinstance(item, Map) and _is_group(item, search)]
    if not groups:
        _question_nested([item for item in items if isinstance(item, Map)], search)
        return [(name, node)]
    taken = set(map(id, groups))
    rest = Seq(node.position, (item for item in items if id(item) not in taken and not _is_empty_group(item)))
    return [(name, rest)] * bool(rest) + [each for group in groups for each in _in_group(group, name, search)]


def _in_mapping(node: Map, name: str, search: _Search) -> Lists:
    if (words := word_lists(node, name, is_columns(node, search.reading), search.reading)) is not None:
        return words
    if is_columns(node, search.reading):
        return [(name, node)]
    if name and _is_group(node, search):
        return _in_group(node, name, search)
    inner = {key: value for key, value in node.items() if holds_cards(value) or _is_group(value, search)}
    grouped = any(_is_group(value, search) for value in inner.values())
    has_cards = any(snake_case(key) == "cards" and isinstance(value, Seq) for key, value in node.items())
    if not (grouped or has_cards) and (is_card(node) or _are_cards(node) or not inner):
        _question_nested([value for value in node.values() if isinstance(value, Map)], search)
        return [(name, node)]
    inner |= {k: v for k, v in node.items() if snake_case(k) == "cards" and isinstance(v, Seq | Map)}
    wanted = set(search.reading.options.sheet)
    inner = {k: v for k, v in inner.items() if k in wanted or not _is_setting(k, v, node)} or inner
    # Cards may stand beside groups.
    loose = Map(node.position)
    for key, value in node.items() if grouped else ():
        if key not in inner and isinstance(value, Map) and is_card(value) and not is_settings(key):
            loose.put(key, value, node.key_position(key))
    _account_for(node, {*inner, *loose}, search.reading)
    found: Lists = [(name, loose)] if loose else []
    for key, value in inner.items():
        found += _lists(value, name if name and snake_case(key) in ("cards", "contents") else key, search)
    return found


def _is_setting(key: str, value: Node, around: Map) -> bool:
    """Beside a list of cards, another tool keeps its fonts and layouts."""
    if snake_case(key) == "cards":
        return False
    if is_settings(key):
        return not any("count" in meanings(f) or "text" in meanings(f) for c in _members(value) for f in c)
    return "cards" in around and isinstance(value, Map) and not any(map(_has_card_field, _members(value)))


def _has_card_field(node: Map) -> bool:
    return any(header_word(key) not in (None, "size", "color") or holds_cards(node[key]) for key in node)


def _account_for(node: Map, read: set[str], reading: Reading) -> None:
    if others := [key for key, value in node.items() if key not in read and value]:
        message = (
            f"only the lists of cards are read from this file, not {listed([quoted(k) for k in others])}"
        )
        lost = any(not (isinstance(node[key], Scalar) or is_settings(key)) for key in others)
        reading.say(reading.caution if lost else "note", message, node.key_position(others[0]))


def _members(node: Node) -> Iterator[Map]:
    values = node.values() if isinstance(node, Map) else node if isinstance(node, Seq) else ()
    return (value for value in values if isinstance(value, Map))


def _holds_named(node: Node, search: _Search) -> bool:
    """Whether cards with a name or a text lie in this value, at any depth."""
    if not (isinstance(node, Map | Seq) and node):
        return False
    if id(node) not in search.named:
        values = node.values() if isinstance(node, Map) else node
        search.named[id(node)] = any(
            (isinstance(v, Map) and _is_named(v)) or _holds_named(v, search) for v in values
        )
    return search.named[id(node)]


def _is_named(node: Map) -> bool:
    return any(isinstance(v, Scalar) and {"name", "text"} & set(meanings(k)) for k, v in node.items())


def _only_describes(node: Map) -> bool:
    """Whether the plain values are no more than a title and a description."""
    plain = (key for key, value in node.items() if isinstance(value, Scalar))
    return all("name" in meanings(k) or core(k) in ("description", "desc", *_ABOUT) for k in plain)


def _contents(node: Map, search: _Search) -> list[str]:
    """The keys under which a group holds its cards. A card has none."""
    if id(node) in search.contents:
        return search.contents[id(node)]
    keys = search.contents[id(node)] = []
    for key, value in node.items():
        if not isinstance(value, Seq | Map) or (word := snake_case(key)) in _TRAITS or is_settings(key):
            continue
        if word in _CONTENTS:
            holds = _holds_named(value, search) or (word == "cards" and holds_cards(value))
            keys += [key] * (holds and not any("count" in meanings(k) for k in node if k != key))
        elif key in search.reading.options.sheet and holds_cards(value):
            keys.append(key)
        elif _holds_named(value, search) and _only_describes(node):
            counted = any("count" in meanings(each) for member in _members(value) for each in member)
            deeper = any(_is_group(member, search) for member in _members(value))
            keys += [key] * (deeper or counted or not any(isinstance(v, Scalar) for v in node.values()))
    return keys


def _is_group(node: Node, search: _Search) -> bool:
    if not isinstance(node, Map) or not (keys := _contents(node, search)):
        return False
    # `{Ogre: {name: …}}` in a list is one card, and so is `{front: {text: …}, back: {text: …}}`.
    return not any(isinstance(value := node[key], Map) and is_card(value) for key in keys)


def _is_empty_group(node: Node) -> bool:
    return isinstance(node, Map) and any(
        snake_case(k) in _CONTENTS and v in ([], {}) for k, v in node.items()
    )


def _in_group(node: Map, name: str, search: _Search) -> Lists:
    titles = (value for key, value in node.items() if isinstance(value, Scalar) and "name" in meanings(key))
    name = str(next(titles, name))
    keys = list(_contents(node, search))
    keys += [k for k, v in node.items() if k not in keys and _holds_named(v, search) and not is_settings(k)]
    return [
        each
        for key in keys
        for each in _lists(node[key], name if name and snake_case(key) in _CONTENTS else key, search)
    ]


def _question_nested(cards: list[Map], search: _Search) -> None:
    """Warns where each card is only a name over a list of named things, which may be the real cards."""
    shared: dict[str, None] | None = None
    for card in cards:
        nested = [
            key
            for key, value in card.items()
            if _holds_named(value, search) and snake_case(key) not in _TRAITS
        ]
        shared = dict.fromkeys(key for key in nested if shared is None or key in shared)
        if not shared or not _only_describes(card):
            return
    for key in list(shared or ())[:1]:
        message = f"the list {quoted(key)} in each card is read as a field of it, and not as more cards"
        how = f"add --sheet {key}" if search.reading.bare else search.reading.setting(sheet=as_yaml(key))
        search.reading.say(
            search.reading.caution, message, cards[0].key_position(key), f"if those are the cards, {how}"
        )


def is_card(node: Map) -> bool:
    """Whether the keys are fields of one card, and not names of cards or lists."""
    if any(holds_cards(value) for key, value in node.items() if snake_case(key) in ("cards", "deck")):
        return False
    # A name beside lists of named things is the game's name.
    firsts = (value[0] for value in node.values() if isinstance(value, Seq) and value)
    return _is_named(node) and not any(
        isinstance(first, Map) and any(map(meanings, first)) for first in firsts
    )


def _are_cards(node: Map) -> bool:
    """Says whether these values are cards.

    Mappings that all have a key in common are cards, even where each of their fields is nested.
    """
    cards = [value for value in node.values() if isinstance(value, Map)]
    if len(cards) < 2 or len(cards) < len(node):
        return False
    shared = set(cards[0]).intersection(*cards)
    return any(not key.isdigit() and snake_case(key) != "cards" for key in shared)


def holds_cards(node: Node) -> bool:
    if isinstance(node, Seq):
        return any(isinstance(item, Map) for item in node)
    if not isinstance(node, Map) or any(header_word(key) for key, v in node.items() if isinstance(v, Scalar)):
        return False
    values = [value for value in node.values() if value is not None]
    return bool(values) and all(isinstance(value, Map) or holds_cards(value) for value in values)


def is_columns(node: Map, reading: Reading) -> bool:
    """Whether each key is a column: a list of cells, or as pandas writes it, a mapping by row number."""
    values = list(node.values())
    if all(isinstance(value, Map) and value and all(map(str.isdigit, value)) for value in values):
        return any(map(meanings, node))
    if not values or not all(isinstance(value, Seq) for value in values):
        return False
    if reading.options.header is not None:
        return bool(reading.options.header) and not all(map(holds_cards, values))
    plain = [key for key, value in node.items() if not holds_cards(value) and value]
    even = len({len(value or ()) for value in values}) == 1
    known = {header_word(key) for key in plain} - {None}
    return bool(known & {"name", "count"}) or (even and len(known) > (len(plain) < len(values)))
