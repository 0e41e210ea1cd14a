"""Turns a deck into its copies for each value of a field, beside those that `composition` expects."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.expressions.functions import key_span
from cardgen.model.measures import Span
from cardgen.model.typed import Value, is_number, meaning, shown, typed


@dataclass(frozen=True)
class Share:
    value: str  # as typed; empty for the cards that lack the field
    cards: tuple[Card, ...]
    expected: Span | None = None

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)

    @property
    def excess(self) -> int:
        """How far the copies lie above what is expected, or below it where negative."""
        if self.expected is None or self.copies in self.expected:
            return 0
        too_few = self.copies < self.expected.low
        return self.copies - int(self.expected.low if too_few else self.expected.high or 0)

    @property
    def verdict(self) -> str:
        return f"{abs(self.excess):,} too {'many' if self.excess > 0 else 'few'}" if self.excess else ""


def total_share(deck: Deck) -> Share:
    return Share("total", deck.printed, deck.spec.composition.total if deck.spec.composition else None)


def declared(deck: Deck) -> dict[str, dict[str, Span]]:
    return deck.spec.composition.by_field if deck.spec.composition else {}


def shares(deck: Deck, name: str) -> list[Share]:
    """Counts the copies for each value of a field.

    The declared values first, then the others. Raises Mistake where no card has the field.
    """
    vocabulary = deck.evaluator.vocabulary
    field = vocabulary.field(name)
    groups: dict[Hashable, tuple[Value, list[Card]]] = {}
    for card in deck.printed:
        value = card.fields.get(field, False if field in ("provisional", "landscape") else None)
        items = (value or [None]) if isinstance(value, tuple) else [value]
        for key, item in {meaning(item): item for item in items}.items():
            groups.setdefault(key, (item, []))[1].append(card)
    found, listed = [], set()
    for word, expected in declared(deck).get(name, {}).items():
        spelling = vocabulary.groups[field].get(word) if field in vocabulary.groups else None
        keys = [meaning(typed(spelling or word))]
        if keys[0] not in groups and (span := key_span(word)) and span.low != span.high:
            keys = [key for key, (value, _) in groups.items() if is_number(value) and value in span]
        cards = dict.fromkeys(card for key in keys if key in groups for card in groups[key][1])
        found.append(Share(word, tuple(cards), expected))
        listed.update(keys)
    rest = [Share(shown(value), tuple(cards)) for key, (value, cards) in groups.items() if key not in listed]
    return found + sorted(rest, key=lambda share: not share.value)
