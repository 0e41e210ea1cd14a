"""A card should be better in some figure than a like card that costs less.

Like cards have the same type, text and other fields, whatever their names, pictures, flavour text and rarity.
cardgen knows from their names that a higher attack, health, defence or score is better. For any other field,
say which way is good with `better: higher` or `better: lower` under `fields`. If the deck has no field that
is called a cost or a price, the fields with `better: lower` are its costs.

```yaml
fields:
  delay: {better: lower}
cards:
  - {name: Wolf, cost: 2, attack: 3, delay: 1}
  - {name: Hound, cost: 3, attack: 3, delay: 2}  # warning: 'Hound' costs more than 'Wolf' (line 4)
  - {name: Hawk, cost: 3, attack: 3, delay: 0}
```
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from cardgen.checks.figures import Figure, figures_of
from cardgen.checks.proofreading.dominance import Point, dominated
from cardgen.checks.proofreading.likeness import Likeness
from cardgen.checks.proofreading.proof import Proof
from cardgen.checks.wording import line_of, some
from cardgen.model.card import Card
from cardgen.model.typed import shown
from cardgen.problems import Problem


def check(proof: Proof) -> Iterator[Problem]:
    deck = proof.deck.original or proof.deck
    figures = [figure for figure in figures_of(deck) if figure.better]
    costs = [f for f in figures if f.role == "cost"] or [f for f in figures if f.better == "lower"]
    if not costs:
        return
    likeness = Likeness(deck, looks=False)
    groups: dict[Hashable, list[Card]] = {}
    for card in deck.printed:
        # An X in place of a number must match, like any other word.
        compared = [figure.field for figure in figures if figure.of(card) is not None]
        rest = likeness.of(card, but=compared)
        has_use = "text" in rest or any(f.of(card) is not None for f in figures if f not in costs)
        if has_use and any(cost.of(card) is not None for cost in costs):
            groups.setdefault(frozenset(rest.items()), []).append(card)
    for cards in (cards for cards in groups.values() if len(cards) > 1):
        for card, cheaper in _outdone(cards, figures, costs):
            if proof.wants("worse-card", card):
                yield _problem(card, cheaper, figures, costs)


def _outdone(cards: list[Card], figures: list[Figure], costs: list[Figure]) -> Iterator[tuple[Card, Card]]:
    """Each card, with a cheaper one that is as good in every figure. A blank counts as 0."""
    prices = {card: sum(cost.worth(card) for cost in costs) for card in cards}
    steps = {price: step for step, price in enumerate(sorted(set(prices.values())))}
    alike: dict[Point, list[Card]] = {}
    for card in cards:
        alike.setdefault((steps[prices[card]], *(f.worth(card) for f in figures)), []).append(card)
    # What beats a card is at least a step cheaper.
    beaten = dominated([(point[0] + 1, *point[1:]) for point in alike], list(alike))
    for point, better in beaten.items():
        yield from ((card, alike[better][0]) for card in alike[(point[0] - 1, *point[1:])])


def _problem(card: Card, cheaper: Card, figures: list[Figure], costs: list[Figure]) -> Problem:
    having = [f for f in figures if f.of(card) is not None or f.of(cheaper) is not None]
    pairs = [
        f"{f.name} {shown(f.of(card)) or 0} against {shown(f.of(cheaper)) or 0}"
        for f in sorted(having, key=lambda figure: figure not in costs)
    ]
    position = card.where(next(cost.field for cost in costs if cost.of(card) is not None))
    other = f"{cheaper.label} ({line_of(cheaper.position, position)})"
    message = f"{card.label} costs more than {other}, and is no better"
    hint = f"it has {some(pairs, 6)}; lower its cost, or improve it"
    return Problem("worse-card", message, position, hint, "warning", card.id)
