"""Turns a deck's cards into counts by field, and the spread of each numeric field."""

from __future__ import annotations

import math
import statistics
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from cardgen.checks.figures import Figure, figures_of, value_label, value_labels
from cardgen.model.card import BUILT_IN, Card
from cardgen.model.deck import Deck
from cardgen.model.typed import Value, is_number, meaning, shown
from cardgen.problems import Mistake, UsageError

NO_VALUE = "(none)"
_MOST_GROUPS = 16  # for a field of the designer's own to count as a category
_LONGEST_WORD = 30
_MOST_BINS = 16


@dataclass(frozen=True)
class Group:
    value: str | None  # as typed; None for the cards that lack the field
    label: str
    cards: tuple[Card, ...]

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)


@dataclass(frozen=True)
class Breakdown:
    field: str
    groups: tuple[Group, ...]


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    copies: int

    @property
    def label(self) -> str:
        return figure(self.low) if self.low == self.high else f"{figure(self.low)} to {figure(self.high)}"


@dataclass(frozen=True)
class Spread:
    """How a field's numbers are spread.

    Every figure is over copies, so a card with 20 of them weighs 20 times.
    """

    field: str  # with its `value_label`, where the deck has several
    copies: int
    others: int  # copies on which the field is not a number, such as X
    low: float
    high: float
    mean: float
    median: float
    total: float
    bins: tuple[Bin, ...]


def figure(number: float) -> str:
    if isinstance(number, int):
        return str(int(number))
    return f"{number:.2f}".rstrip("0").rstrip(".") if abs(number) >= 1 else f"{number:.3g}"


def field_named(deck: Deck, name: str) -> str:
    """A field that was named on the command line, in the deck's spelling. Raises UsageError."""
    try:
        return deck.evaluator.vocabulary.field(name)
    except Mistake as mistake:
        raise UsageError(f"{mistake.message}; {mistake.hint}") from None


def _items(card: Card, field: str) -> tuple[Value, ...]:
    value = card.fields.get(field)
    return (value if isinstance(value, tuple) else (value,)) or (None,)


def breakdown(deck: Deck, field: str, cards: Iterable[Card] | None = None) -> Breakdown:
    """Counts the copies for each value of a field. A card stands under each item of a list such as `tags`."""
    found: dict[Hashable, tuple[Value, list[Card]]] = {}
    units = value_labels(deck) if field == "value" else {}
    for card in deck.printed if cards is None else cards:
        items = _items(card, field)
        if len(units) > 1 and field in card.fields and (unit := units.get(value_label(card).casefold())):
            items = (f"{shown(card.fields[field])} {unit}",)  # 3 damage is not 3 coins
        for key, item in {meaning(item): item for item in items}.items():
            found.setdefault(key, (item, []))[1].append(card)
    labels = {"type": deck.types, "pile": deck.piles}.get(field, {})
    declared = {name: place for place, name in enumerate(labels)}

    def order(entry: tuple[Value, list[Card]]) -> tuple[bool, bool, float]:
        item = entry[0]
        return item is None, not is_number(item), item if is_number(item) else declared.get(shown(item), 0)

    groups = (
        Group(None, NO_VALUE, tuple(members))
        if item is None
        else Group(shown(item), labels.get(shown(item), shown(item)), tuple(members))
        for item, members in sorted(found.values(), key=order)
    )
    return Breakdown(field, tuple(groups))


def _own_fields(deck: Deck) -> list[str]:
    return list(dict.fromkeys(name for card in deck.printed for name in card.fields if name not in BUILT_IN))


def categories(deck: Deck) -> list[str]:
    """The fields worth counting by: type, pile, tags, those of `composition`, and any of a few words."""
    fields = [name for name in ("type", "pile", "tags") if any(c.fields.get(name) for c in deck.printed)]
    declared = deck.spec.composition.by_field if deck.spec.composition else {}
    fields += filter(None, map(deck.evaluator.vocabulary.fields.get, declared))
    for field in _own_fields(deck):
        items = [item for card in deck.printed for item in _items(card, field) if item is not None]
        words = set(map(shown, items))
        few = len(words) <= _MOST_GROUPS and len(words) < len(items)
        if few and max(map(len, words)) <= _LONGEST_WORD and not _is_numeric(deck.printed, field):
            fields.append(field)
    return list(dict.fromkeys(fields))


def _is_numeric(cards: Sequence[Card], field: str) -> bool:
    values = [card.fields[field] for card in cards if field in card.fields]
    return bool(values) and 2 * sum(map(is_number, values)) >= len(values)


def spreads(deck: Deck) -> tuple[Spread, ...]:
    return tuple(spread_of(deck.printed, numbers) for numbers in figures_of(deck))


def spread_of(cards: Sequence[Card], of: Figure) -> Spread:
    copies: Counter[float] = Counter()
    others = 0
    for card in filter(of.is_on, cards):
        if (value := card.fields.get(of.field)) is None:
            continue
        if is_number(value):
            copies[value + 0] += card.count
        else:
            others += card.count
    numbers = sorted(copies.elements())
    total = sum(numbers) if all(isinstance(number, int) for number in copies) else math.fsum(numbers)
    middle = statistics.median(numbers)
    return Spread(
        of.name,
        len(numbers),
        others,
        numbers[0],
        numbers[-1],
        total / len(numbers),
        middle,
        total,
        _bins(copies),
    )


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least this large."""
    power: float = 10 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def _bins(copies: Counter[float]) -> tuple[Bin, ...]:
    low, high = min(copies), max(copies)
    whole = all(isinstance(number, int) for number in copies)
    if whole and high - low < _MOST_BINS:
        # A gap in a cost curve is worth seeing.
        return tuple(Bin(number, number, copies[number]) for number in range(int(low), int(high) + 1))
    if len(copies) <= _MOST_BINS:
        return tuple(Bin(number, number, copies[number]) for number in sorted(copies))
    width = round_step((high - low) / 12)
    binned: Counter[int] = Counter()
    for number, count in copies.items():
        binned[int(number // width if whole else round(number / width, 9) // 1)] += count
    return tuple(
        Bin(round(step * width, 9), round((step + 1) * width - whole, 9), binned[step])
        for step in range(min(binned), max(binned) + 1)
    )
