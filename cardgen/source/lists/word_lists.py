"""Reads a mapping of lists of bare words: each list is a pile of cards, or the words on one card."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.problems import quoted
from cardgen.source.lists.reading import Doubt, Reading
from cardgen.source.lists.words import header_word, parts
from cardgen.source.values import Map, Scalar, Seq

_PILE_NAMES = (
    "black white prompts questions answers responses easy medium hard truth truths dare dares cards deck "
    "pile words nouns verbs adjectives people places things actions events animals objects"
)
_MOST_ON_A_CARD = 12


def word_lists(
    node: Map, name: str, is_columns: bool, reading: Reading
) -> list[tuple[str, Seq | Map]] | None:
    """The lists of cards, or None where the mapping is of another shape."""
    lists = {key: value for key, value in node.items() if isinstance(value, Seq) and value}
    if not lists or any(value and key not in lists for key, value in node.items()):
        return None
    if any(isinstance(item, Map) for value in lists.values() for item in value):
        return None
    options = reading.options
    known = sum(header_word(key) is not None for key in lists)
    fits = _fit_on_cards(list(lists.values())) and len(lists) > 1 and 3 * known <= len(lists)
    fits = fits and options.header is None and not options.sheet and not options.columns
    piled = 3 * sum(parts(key)[-1] in _PILE_NAMES.split() for key in lists) >= len(lists)
    longest = max(map(len, lists.values()))
    if options.lists == "cards" or (
        options.lists is None and fits and not piled and len(lists) >= max(10, 2 * longest)
    ):
        return [(name, _cards(node, lists))]
    if is_columns and options.lists is None:
        return None
    key = next(iter(lists))
    even = len(lists) > 1 and len(set(map(len, lists.values()))) == 1
    if options.lists is None and fits and not piled and not (even and len(lists) < 3):
        message = f"{quoted(key, 30)} may be a card with its list of words, or a pile of cards"
        piles = "add --sheet all" if reading.bare and not even else "write `lists: piles`"
        advice = f"for a card each, {{}}; for piles, {piles}"
        advice += "; for the columns of one table, write `header: true`" if even else ""
        if reading.bare or even:
            reading.doubts.append(Doubt(message, node.key_position(key), advice, "lists", "cards", "cards"))
        else:
            message = f"each list is read as a pile, so {quoted(key, 30)} is not a card"
            reading.say(
                "note", message, node.key_position(key), f"if it is, {reading.setting(lists='cards')}"
            )
    elif even and options.header is None and options.lists is None:
        message = "cannot tell whether these lists are the columns of one table, or each a pile of cards"
        advice = "for columns, {}; for piles, write `header: false`; for a card each, write `lists: cards`"
        reading.doubts.append(Doubt(message, node.position, advice, "header", "true"))
    return [(key, value) for key, value in node.items() if isinstance(value, Seq)]


def _fit_on_cards(lists: Sequence[Seq]) -> bool:
    return all(
        1 < len(words) <= _MOST_ON_A_CARD and all(isinstance(word, Scalar) for word in words)
        for words in lists
    ) and 5 * sum(len(str(w)) > 30 or str(w).endswith(("?", ".")) for words in lists for w in words) < len(
        lists
    )


def _cards(node: Map, lists: dict[str, Seq]) -> Seq:
    cards = Seq(node.position)
    for key in node:
        cards.append(card := Map(node.key_position(key)))
        card.put("name", Scalar(key, card.position))
        card.put("words", lists.get(key))
    return cards
