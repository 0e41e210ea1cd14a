"""The numbers on a deck's cards, and what each one means for balance."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from cardgen.model.card import BUILT_IN, Card
from cardgen.model.deck import Deck
from cardgen.model.typed import is_number, shown
from cardgen.placement.headers import role_of

_BETTER = {"cost": "lower"} | dict.fromkeys(("attack", "health", "defence", "points"), "higher")
BOOKKEEPING = ("notes", "bookkeeping", "serial", "address", "layout", "artist", "footer")


@dataclass(frozen=True)
class Figure:
    """A field of numbers. `value` is one figure for each `value_label`, since 3 damage is not 3 coins."""

    field: str
    label: str | None  # the `value_label` in lower case; None where the deck has but one
    name: str
    role: str
    better: str | None

    def is_on(self, card: Card) -> bool:
        return self.field in card.fields and (
            self.label is None or value_label(card).casefold() == self.label
        )

    def of(self, card: Card) -> float | None:
        value = card.fields.get(self.field)
        return value if is_number(value) and self.is_on(card) else None

    def worth(self, card: Card) -> float:
        """The number, turned so that higher is better."""
        return (self.of(card) or 0) * (-1 if self.better == "lower" else 1)


def value_label(card: Card) -> str:
    return shown(card.fields.get("value_label")).strip()


def value_labels(deck: Deck) -> dict[str, str]:
    """Each label of a `value`, by its lower case. Cards without one have the empty label."""
    labels = [value_label(card) for card in deck.printed if "value" in card.fields]
    firsts = {label.casefold(): label for label in reversed(labels)}
    return {key: firsts[key] for key in map(str.casefold, labels)}


def role_in(deck: Deck, field: str) -> str:
    listed = deck.columns.get(field)
    return role_of((listed and listed.header) or field) or role_of(field.removeprefix("own_"))


def figures_of(deck: Deck) -> list[Figure]:
    """`value` and the designer's own fields, where at least half of the values are numbers."""
    balance: Counter[tuple[str, str | None]] = Counter()
    labels = value_labels(deck)
    for card in deck.printed:
        for field, value in card.fields.items():
            if field == "value" or field not in BUILT_IN:
                label = value_label(card).casefold() if field == "value" and len(labels) > 1 else None
                balance[field, label] += 1 if is_number(value) else -1
    spelt = deck.evaluator.vocabulary.fields.get
    declared = {spelt(name): spec.better for name, spec in deck.spec.fields.items() if spec}
    figures = []
    for field, label in sorted((key for key in balance if balance[key] >= 0), key=lambda k: k[0] != "value"):
        word = labels[next(iter(labels)) if label is None else label] if field == "value" else ""
        role = role_of(word) if word else role_in(deck, field)
        name = f"{field} ({word})" if label else field
        figures.append(Figure(field, label, name, role, declared.get(field) or _BETTER.get(role)))
    return figures


def cost_of(figures: Sequence[Figure]) -> Figure | None:
    """The figure that is called a cost, or else the only one of which less is better."""
    lower = [figure for figure in figures if figure.better == "lower"]
    return next((f for f in figures if f.role == "cost"), lower[0] if len(lower) == 1 else None)
