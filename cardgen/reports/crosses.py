"""Turns a deck into tables of two fields, and into its cost curve for each faction."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardgen.checks.figures import Figure, cost_of, figures_of, role_in
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.problems import UsageError, quoted
from cardgen.reports.field_counts import Bin, Breakdown, breakdown, categories, field_named, spread_of

_MOST_CELLS = 20_000
_MOST_CURVES = 16


@dataclass(frozen=True)
class Cross:
    rows: Breakdown
    columns: Breakdown
    copies: tuple[tuple[int, ...], ...]  # by row, then by column
    total: int

    @property
    def title(self) -> str:
        return f"By {self.rows.field} and {self.columns.field}"

    @property
    def most(self) -> int:
        return max((cell for row in self.copies for cell in row), default=0)

    def table(self) -> list[list[str]]:
        """With totals, in which a card with several tags counts once."""
        rows = zip(self.rows.groups, self.copies, strict=True)
        return [
            ["", *(group.label for group in self.columns.groups), "all"],
            *([group.label, *map(_cell, cells), f"{group.copies:,}"] for group, cells in rows),
            ["all", *(f"{group.copies:,}" for group in self.columns.groups), f"{self.total:,}"],
        ]

    def record(self) -> dict[str, Any]:
        rows, columns = (
            [{"value": g.value, "label": g.label, "copies": g.copies} for g in side.groups]
            for side in (self.rows, self.columns)
        )
        fields = [self.rows.field, self.columns.field]
        return {"fields": fields, "rows": rows, "columns": columns, "copies": self.copies}


def _cell(copies: int) -> str:
    return f"{copies:,}" if copies else "·"


def cross_named(deck: Deck, pair: str) -> Cross:
    """The table for `type,cost`. Raises UsageError."""
    names = [name.strip() for name in pair.split(",")]
    if len(names) != 2 or not all(names):
        raise UsageError(f"--cross takes two fields with a comma, such as type,value, and not {quoted(pair)}")
    rows, columns = (breakdown(deck, field_named(deck, name)) for name in names)
    if (cells := len(rows.groups) * len(columns.groups)) > _MOST_CELLS:
        raise UsageError(f"--cross {pair} would make {cells:,} cells; choose fields with fewer values")
    places: dict[Card, list[int]] = {}
    for place, group in enumerate(columns.groups):
        for card in group.cards:
            places.setdefault(card, []).append(place)
    copies = []
    for group in rows.groups:
        row = [0] * len(columns.groups)
        for card in group.cards:
            for place in places[card]:
                row[place] += card.count
        copies.append(tuple(row))
    return Cross(rows, columns, tuple(copies), deck.copies)


@dataclass(frozen=True)
class Curve:
    """The copies at each cost, for each value of a field. Cards whose cost is no number are left out."""

    cost: str
    by: Breakdown
    steps: tuple[Bin, ...]
    copies: tuple[tuple[int, ...], ...]  # by group, then by step
    means: tuple[float, ...]

    @property
    def title(self) -> str:
        return f"Curve of {self.cost} by {self.by.field}"

    @property
    def most(self) -> int:
        return max(cell for row in self.copies for cell in row)

    def table(self) -> list[list[str]]:
        rows = zip(self.by.groups, self.copies, self.means, strict=True)
        return [
            ["", *(step.label for step in self.steps), "cards", "mean"],
            *([g.label, *map(_cell, cells), f"{g.copies:,}", f"{mean:.2f}"] for g, cells, mean in rows),
        ]

    def record(self) -> dict[str, Any]:
        groups = [
            {"value": group.value, "label": group.label, "copies": cells, "mean": mean}
            for group, cells, mean in zip(self.by.groups, self.copies, self.means, strict=True)
        ]
        steps = [{"from": step.low, "to": step.high} for step in self.steps]
        return {"cost": self.cost, "by": self.by.field, "steps": steps, "groups": groups}


def cost_curves(deck: Deck, by: Sequence[str]) -> tuple[Curve, ...]:
    """One for each field of `by`, or else one for the field that is most like a faction."""
    if (cost := cost_of(figures_of(deck))) is None:
        return ()
    cards = [card for card in deck.printed if cost.of(card) is not None]
    fields = by or sorted(["color", *categories(deck)], key=lambda field: _unlike_a_faction(deck, field))
    counted = (breakdown(deck, field, cards) for field in fields if field != cost.field)
    telling = [groups for groups in counted if 1 < len(groups.groups) <= _MOST_CURVES]
    return tuple(_curve(cost, cards, groups) for groups in (telling if by else telling[:1]))


def _unlike_a_faction(deck: Deck, field: str) -> int:
    spec = deck.spec.fields.get(field)
    if spec and isinstance(spec.show, tuple) and "color" in spec.show:
        return 0
    if field == "color":
        return 4
    return 1 if role_in(deck, field) in ("group", "suit") else 2 if field == "type" else 3


def _curve(cost: Figure, cards: list[Card], by: Breakdown) -> Curve:
    steps = spread_of(cards, cost).bins
    copies, means = [], []
    for group in by.groups:
        row: Counter[int] = Counter()
        for card in group.cards:
            row[sum(step.low <= (cost.of(card) or 0) for step in steps[1:])] += card.count
        copies.append(tuple(row[place] for place in range(len(steps))))
        means.append(sum((cost.of(card) or 0) * card.count for card in group.cards) / group.copies)
    return Curve(cost.name, by, steps, tuple(copies), tuple(means))
