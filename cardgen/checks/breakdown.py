"""Turns a deck into its copies for each value of a field, beside those that `composition` expects."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.expressions.functions import key_span
from cardgen.model.measures import Span
from cardgen.model.spec.composition import EQUAL, CountsSpec, Percent
from cardgen.model.typed import Value, is_number, meaning, shown, typed
from cardgen.problems import Mistake

NO_BREAK = "\u00a0"


@dataclass(frozen=True)
class Share:
    """The cards with one value of a field, or the whole deck."""

    value: str  # as typed; empty for the cards that lack the field
    cards: tuple[Card, ...]
    expected: Span | None = None  # in copies, whatever its text says
    spec: CountsSpec | None = None  # None for a value that `composition` does not list
    path: tuple[str, ...] = ()  # each field and value that lead to it

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)

    @property
    def percent(self) -> Percent | None:
        return self.spec.total if self.spec and isinstance(self.spec.total, Percent) else None

    @property
    def fields(self) -> list[str]:
        """Those by which `composition` counts these cards further."""
        return list(self.spec.by_field) if self.spec else []

    def wants_equal(self, name: str) -> bool:
        return self.spec is not None and self.spec.by_field.get(name) == EQUAL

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
    spec = deck.spec.composition
    return Share("total", deck.printed, spec.total if spec else None, spec)


def items_of(card: Card, field: str) -> Sequence[Value]:
    value = card.fields.get(field, False if field in ("provisional", "landscape") else None)
    return (value or [None]) if isinstance(value, tuple) else [value]


def shares(deck: Deck, name: str, within: Share) -> list[Share]:
    """Counts the copies for each value of a field, among the cards of a share.

    The declared values first, then the others. Raises Mistake where no card has the field.
    """
    vocabulary = deck.evaluator.vocabulary
    field = vocabulary.field(name)
    groups: dict[Hashable, tuple[Value, list[Card]]] = {}
    for card in within.cards:
        for key, item in {meaning(item): item for item in items_of(card, field)}.items():
            groups.setdefault(key, (item, []))[1].append(card)
    equal = within.wants_equal(name)
    if equal and not within.path:
        # A suit that has lost every card is the most unequal of all.
        specs = (spec for key, spec in deck.spec.fields.items() if spec and vocabulary.field(key) == field)
        for choice in (choice for spec in specs for choice in spec.choices or ()):
            groups.setdefault(meaning(choice), (choice, []))
    declared: dict[str, CountsSpec] = within.spec.by_field.get(name, {}) if within.spec and not equal else {}
    found, listed, among = [], set(), within.copies
    for word, spec in declared.items():
        spelling = vocabulary.groups[field].get(word) if field in vocabulary.groups else None
        keys = [meaning(typed(spelling or word))]
        if keys[0] not in groups and (span := key_span(word)) and span.low != span.high:
            keys = [key for key, (value, _) in groups.items() if is_number(value) and value in span]
        cards = dict.fromkeys(card for key in keys if key in groups for card in groups[key][1])
        expected = spec.total.of(among) if isinstance(spec.total, Percent) else spec.total
        found.append(Share(word, tuple(cards), expected, spec, (*within.path, name, word)))
        listed.update(keys)
    rest = [
        Share(shown(value), tuple(cards), path=(*within.path, name, shown(value)))
        for key, (value, cards) in groups.items()
        if key not in listed
    ]
    return found + sorted(_made_equal(rest) if equal else rest, key=lambda share: not share.value)


def _made_equal(found: list[Share]) -> list[Share]:
    """Expects of each value the copies that most have, since the others are the likely slips."""
    times = Counter(share.copies for share in found if share.value and share.cards)
    if not times:
        return found
    mean = sum(times.elements()) / times.total()
    usual = max(times, key=lambda copies: (times[copies], -abs(copies - mean), copies))
    return [replace(share, expected=Span(usual, usual, EQUAL)) if share.value else share for share in found]


def declared_shares(deck: Deck, within: Share | None = None) -> Iterator[tuple[Share, str, list[Share]]]:
    """Each field that `composition` counts, at any depth: what it is counted in, its name and its values."""
    within = within or total_share(deck)
    for name in within.fields:
        with suppress(Mistake):  # a field that no card has is the `composition` rule's to report
            yield within, name, (found := shares(deck, name, within))
            for share in found:
                yield from declared_shares(deck, share)


def counts_within(deck: Deck, cards: Sequence[Card]) -> str:
    """How `composition` divides just these cards, in the deck's language. Such as `12 red, 22 blue`."""
    written = deck.original or deck
    twins, ids = dict(zip(written.cards, deck.cards, strict=True)), {card.id for card in cards}
    for within, name, found in declared_shares(written):
        if within.path and {card.id for card in within.cards} == ids:
            field = deck.evaluator.vocabulary.field(name)
            labels = {"type": deck.types, "pile": deck.piles}.get(field, {})
            parts = []
            for share in (share for share in found if share.cards and share.value):
                values = {shown(twins[card].fields.get(field)) for card in share.cards}
                single = len(values) == 1 and not isinstance(share.cards[0].fields.get(field), tuple)
                word = values.pop() if single else share.value
                parts.append(f"{share.copies}{'×' if key_span(word) else NO_BREAK}{labels.get(word, word)}")
            return ", ".join(parts)
    return ""
