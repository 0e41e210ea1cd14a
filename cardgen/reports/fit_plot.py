"""Places the cards of a fit on a square chart, with the expected cost across and the real cost up."""

from __future__ import annotations

import math
from dataclasses import dataclass

from cardgen.reports.cost_fit import Fit, Priced
from cardgen.reports.field_counts import round_step

_MOST_DOTS = 600


@dataclass(frozen=True)
class Dot:
    x: float  # from 0 to 100, as is y, which runs down
    y: float
    title: str
    number: str  # its place among the furthest cards, if it is one


@dataclass(frozen=True)
class Plot:
    dots: list[Dot]
    ticks: list[tuple[float, str]]


def plot(fit: Fit) -> Plot:
    numbers = [number for card in fit.cards for number in (card.cost, card.expected)]
    step = round_step((max(numbers) - min(numbers)) / 8)
    if all(card.cost.is_integer() for card in fit.cards):
        step = max(step, 1)
    low, high = min(numbers) - step / 2, max(numbers) + step / 2

    def place(number: float) -> float:
        return round(100 * (number - low) / (high - low), 1)

    def spot(card: Priced) -> tuple[float, float]:
        return place(card.expected), round(100 - place(card.cost), 1)

    furthest = {card: number for number, card in enumerate(fit.furthest, 1)}
    rest = [card for card in fit.cards if card not in furthest]
    dots = [Dot(*spot(card), card.name, "") for card in rest[:: 1 + len(rest) // _MOST_DOTS]]
    waiting = list(furthest)
    while waiting:
        # Cards that would hide each other share a dot.
        at = spot(waiting[0])
        here = [card for card in waiting if math.dist(spot(card), at) < 3]
        waiting = [card for card in waiting if card not in here]
        number = f"{furthest[here[0]]}{'+' if here[1:] else ''}"
        dots.append(Dot(*at, ", ".join(card.name for card in here), number))
    ticks = (n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1))
    return Plot(dots, [(place(tick), f"{tick:g}") for tick in ticks])
