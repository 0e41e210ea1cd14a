"""Turns a mapping of fields into the cards that match it, through an index of each field."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence

from cardgen.model.card import Card
from cardgen.model.expressions.budget import allow, spend, weight
from cardgen.model.expressions.functions import key_span
from cardgen.model.expressions.vocabulary import Vocabulary
from cardgen.model.typed import Value, meaning, shown

_FALSE_WHEN_ABSENT = ("provisional", "landscape")


class CardIndex:
    def __init__(self, cards: Sequence[Card], vocabulary: Vocabulary) -> None:
        self.cards, self.vocabulary = cards, vocabulary
        self._fields: dict[str, dict[Hashable, set[int]]] = {}

    def matching(self, selection: Mapping[str, Value]) -> list[Card]:
        """Finds the cards that match a mapping of fields.

        Raises Mistake for a field, type or pile that does not exist.
        """
        chosen: set[int] | None = None
        for name, wanted in selection.items():
            field = self.vocabulary.field(name)
            words = list(wanted) if isinstance(wanted, list | tuple | range) else [wanted]
            if field in self.vocabulary.groups:
                words = [None if w is None else self.vocabulary.group(field, shown(w)) for w in words]
            index = self._index(field)
            matches = set().union(*(_holding(index, word) for word in words))
            chosen = matches if chosen is None else chosen & matches
        return list(self.cards) if chosen is None else [self.cards[number] for number in sorted(chosen)]

    def _index(self, field: str) -> dict[Hashable, set[int]]:
        if field not in self._fields:
            index: dict[Hashable, set[int]] = {}
            for number, card in enumerate(self.cards):
                value = card.fields.get(field, False if field in _FALSE_WHEN_ABSENT else None)
                for item in (value or [None]) if isinstance(value, tuple) else [value]:
                    index.setdefault(meaning(item), set()).add(number)
            self._fields[field] = index
        return self._fields[field]


def _holding(index: Mapping[Hashable, set[int]], word: Value) -> set[int]:
    """Finds the cards whose field has a value.

    As in `composition`, `1-3` or `4+` is a range of numbers, unless some card has it as a word.
    """
    if (key := meaning(word)) in index:
        return index[key]
    if isinstance(key, str) and (span := key_span(key)):
        spend(len(index) / 10)
        return set().union(*(cards for n, cards in index.items() if isinstance(n, int | float) and n in span))
    return set()


def selection_key(selection: Value) -> Hashable:
    """The key under which a selection's result is cached. Making it is paid for, since it may be long."""
    allow(weight(selection))
    return repr(selection)
