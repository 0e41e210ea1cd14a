"""Fits a card's cost to its other figures and its keywords, and finds the cards furthest from the fit."""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from cardgen.checks.figures import BOOKKEEPING, Figure, cost_of, figures_of
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.problems import plural
from cardgen.reports.field_counts import breakdown
from cardgen.reports.least_squares import least_squares
from cardgen.reports.mentions import keywords_on
from cardgen.text.keywords import without_keywords

OTHER_TEXT = "other text"
_FEWEST_CARDS = 6
_CARDS_A_TERM = 3  # with fewer, a formula only learns the cards by heart
_MOST_TERMS = 12
_MOST_SHOWN = 5
_GOOD, _ROUGH = 0.75, 0.4


@dataclass(frozen=True)
class Priced:
    id: str
    name: str
    cost: float
    expected: float

    @property
    def verdict(self) -> str:
        return f"{abs(self.cost - self.expected):.1f} {'dear' if self.cost > self.expected else 'cheap'}"


@dataclass(frozen=True)
class Fit:
    """A formula for a card's cost. Each distinct card counts once, however many copies it has."""

    cost: str
    type: str | None
    label: str
    base: float
    weights: dict[str, float]  # for each point of a figure
    extras: dict[str, float]  # for having a keyword, or other text
    cards: tuple[Priced, ...]
    r_squared: float
    # These two judge each card by a fit made without it, which a formula cannot flatter.
    predicted_r_squared: float
    error: float

    @property
    def title(self) -> str:
        return f"Fit of {self.cost}" + (f" for {self.label}" if self.label else "")

    @property
    def quality(self) -> str:
        share = self.predicted_r_squared
        return "good" if share >= _GOOD else "rough" if share >= _ROUGH else "poor"

    @property
    def formula(self) -> str:
        terms = [(weight, f"× {name}") for name, weight in self.weights.items()]
        terms += [(weight, f"with {name}") for name, weight in self.extras.items()]
        signed = (f"{'−' if w < 0 else '+'} {_short(abs(w))} {term}" for w, term in terms)
        return " ".join([f"{self.cost} ≈ {_short(self.base).replace('-', '−')}", *signed])

    @property
    def verdict(self) -> str:
        share = max(self.predicted_r_squared, 0)
        facts = (
            f"A {self.quality} fit: tried on each card in turn as if it were new, it explains {share:.0%} "
            f"of the differences in {self.cost}, and is typically off by {self.error:.1f}."
        )
        advice = {
            "good": "It cannot judge a card's text, so take the cards furthest from it as questions.",
            "rough": "Much depends on something else, so take the cards furthest from it only as hints.",
            "poor": "These figures say little about what a card should cost, so do not price cards by it.",
        }
        few = f" It rests on only {len(self.cards)} cards." if len(self.cards) < 15 else ""
        return f"{facts}{few} {advice[self.quality]}"

    @property
    def furthest(self) -> list[Priced]:
        ranked = sorted(self.cards, key=lambda card: -round(abs(card.cost - card.expected), 9))
        return [card for card in ranked[:_MOST_SHOWN] if abs(card.cost - card.expected) >= 0.05]

    def record(self) -> dict[str, Any]:
        keys = ("cost", "type", "base", "weights", "extras", "r_squared", "predicted_r_squared", "error")
        record = {key: getattr(self, key) for key in (*keys, "quality", "verdict")}
        return record | {"distinct": len(self.cards), "furthest": list(map(asdict, self.furthest))}


def _short(number: float) -> str:
    return f"{number:.2f}" if abs(number) >= 0.01 else f"{round(number, 9) + 0:.2g}"


def cost_fits(deck: Deck) -> tuple[tuple[Fit, ...], list[str]]:
    """One fit for each type that has enough cards, and a note where there is a cost but no fit."""
    figures = figures_of(deck)
    if (cost := cost_of(figures)) is None:
        return (), []
    others = [f for f in figures if f.role not in (*BOOKKEEPING, "cost") and f is not cost]
    priced = [card for card in deck.printed if cost.of(card) is not None]
    groups = breakdown(deck, "type", priced).groups
    fits = [_fit(deck, cost, others, g.cards, g.value, g.label if len(groups) > 1 else "") for g in groups]
    if not any(fits) and len(groups) > 1:
        fits = [_fit(deck, cost, others, tuple(priced), None, "")]
    need = f"{plural(_FEWEST_CARDS, 'different card')} that vary in {cost.name} and in some other number"
    return tuple(filter(None, fits)), [] if any(fits) else [f"A fit of {cost.name} needs at least {need}."]


def _fit(
    deck: Deck, cost: Figure, figures: list[Figure], cards: tuple[Card, ...], kind: str | None, label: str
) -> Fit | None:
    figures = [f for f in figures if sum(f.of(card) is not None for card in cards) >= _CARDS_A_TERM]
    # A card with an X, or with none of the figures, is priced by something else.
    cards = tuple(
        card
        for card in cards
        if all(f.of(card) is not None or not f.is_on(card) for f in figures)
        and any(f.is_on(card) for f in figures)
    )
    costs = [float(cost.of(card) or 0) for card in cards]
    columns = {f.name: [float(f.of(card) or 0) for card in cards] for f in figures}
    columns = {name: column for name, column in columns.items() if len(set(column)) > 1}
    if len(cards) < _FEWEST_CARDS or len(set(costs)) < 2 or not columns:
        return None
    having = [{*keywords_on(deck, card), *[OTHER_TEXT] * _has_other_text(deck, card)} for card in cards]
    times = Counter(name for names in having for name in sorted(names))
    extras = [
        name for name, count in times.most_common() if 2 <= count <= len(cards) - 2 and name not in columns
    ]
    terms = columns | {name: [float(name in names) for names in having] for name in extras}
    room = min(_MOST_TERMS, len(cards) // _CARDS_A_TERM)
    solution = least_squares(dict(list(terms.items())[:room]), costs)
    misses = [actual - fitted for actual, fitted in zip(costs, solution.fitted, strict=True)]
    mean = sum(costs) / len(costs)
    # Where a card alone decides a weight, a fit without it can do no better than the mean.
    unseen = [
        miss / (1 - pull) if pull < 0.999 else actual - mean
        for miss, pull, actual in zip(misses, solution.leverage, costs, strict=True)
    ]
    spread = sum((actual - mean) ** 2 for actual in costs)
    return Fit(
        cost.name,
        kind,
        label,
        solution.base,
        {name: weight for name, weight in solution.weights.items() if name in columns},
        {name: weight for name, weight in solution.weights.items() if name not in columns},
        tuple(
            Priced(c.id, c.name or c.id, *pair)
            for c, *pair in zip(cards, costs, solution.fitted, strict=True)
        ),
        1 - sum(miss**2 for miss in misses) / spread,
        1 - sum(miss**2 for miss in unseen) / spread,
        math.sqrt(sum(miss**2 for miss in unseen) / len(cards)),
    )


def _has_other_text(deck: Deck, card: Card) -> bool:
    text = without_keywords(card.text, deck.keywords)
    return re.search(r"[^\W\d_]{2}", text) is not None
