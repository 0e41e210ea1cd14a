"""Turns cards into the things that lie on a table: a card, a pile, a fan, a row. Lengths are in mm."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from markupsafe import Markup

from cardgen.faces.face import Face, Faces
from cardgen.model.card import Card
from cardgen.model.measures import MM

CARD = 88.0  # the longer side of the deck's usual card, whatever its real size
GAP = 5.0
_SMALLEST, _LARGEST = 0.4 * CARD, 2.0 * CARD  # a coin must be seen, and a board must leave room
_MOST_ACROSS = 8


@dataclass(frozen=True)
class Laid:
    """One side of one card, by its centre. Without a face it is a blank card."""

    card: Card
    face: Face | None
    back: bool
    width: float
    height: float
    x: float = 0
    y: float = 0
    turn: float = 0

    @property
    def reach(self) -> tuple[float, float]:
        """Half the width and half the height of the room that it takes."""
        sine, cosine = (abs(f(math.radians(self.turn))) for f in (math.sin, math.cos))
        return (self.width * cosine + self.height * sine) / 2, (self.width * sine + self.height * cosine) / 2


@dataclass(frozen=True)
class Item:
    width: float
    height: float
    cards: tuple[Laid, ...] = ()  # from the item's centre; later ones lie on top
    counts: tuple[tuple[float, float, str], ...] = ()  # each number, and its place
    sign: Markup = field(default_factory=Markup)  # what stands there in place of cards
    sign_width: float = 0  # in rem, since type does not shrink with the figure
    label: Markup = field(default_factory=Markup)

    def counted(self, count: object) -> Item:
        return replace(self, counts=((self.width / 2 - 4, self.height / 2 - 10, str(count)),))

    def turned(self, degrees: float) -> Item:
        if not degrees or not self.cards:
            return self
        sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        cards = [
            replace(c, x=c.x * cosine - c.y * sine, y=c.x * sine + c.y * cosine, turn=c.turn + degrees)
            for c in self.cards
        ]
        item = replace(gathered(cards), label=self.label)
        return item.counted(self.counts[0][2]) if self.counts else item


def gathered(cards: Sequence[Laid]) -> Item:
    left, right = min(c.x - c.reach[0] for c in cards), max(c.x + c.reach[0] for c in cards)
    top, bottom = min(c.y - c.reach[1] for c in cards), max(c.y + c.reach[1] for c in cards)
    x, y = (left + right) / 2, (top + bottom) / 2
    return Item(right - left, bottom - top, tuple(replace(c, x=c.x - x, y=c.y - y) for c in cards))


def side_by_side(items: Sequence[Item], scale: float) -> Item:
    """Several items as one, such as all that one player has."""
    width = sum(item.width for item in items) + 2 * GAP * (len(items) - 1)
    left, cards, counts = -width / 2, list[Laid](), list[tuple[float, float, str]]()
    for item in items:
        x = left + item.width / 2
        cards += (
            replace(c, x=(c.x + x) * scale, y=c.y * scale, width=c.width * scale, height=c.height * scale)
            for c in item.cards
        )
        counts += (((across + x) * scale, down * scale, count) for across, down, count in item.counts)
        left += item.width + 2 * GAP
    width += 5 * GAP  # more room than there is between its own items
    return Item(width * scale, max(item.height for item in items) * scale, tuple(cards), tuple(counts))


class Arranger:
    """Lays out one deck's cards, each in proportion to the deck's usual card."""

    def __init__(self, cards: Sequence[Card], faces: Faces) -> None:
        self.faces = faces
        sides = sorted(max(card.size.width, card.size.height) for card in cards) or [round(CARD * MM)]
        self._usual = sides[len(sides) * 3 // 4]

    def one(self, card: Card, back: bool) -> Laid:
        face = (self.faces.backs if back else self.faces.fronts).get(card.id)
        size = face.size if face else card.size
        longer = max(size.width, size.height)
        scale = min(max(CARD * longer / self._usual, _SMALLEST), _LARGEST) / longer
        return Laid(card, face, back, size.width * scale, size.height * scale)

    def pile(self, card: Card, back: bool, count: int) -> Item:
        """A pile, with this card on top."""
        top, layers = self.one(card, back), min(count, 2 + (count > 4) + (count > 15))
        step = min(top.width, top.height) * (0.12 if card.piece else 0.035)
        return gathered([replace(top, x=-n * step, y=-n * step) for n in range(layers)])

    def fan(self, cards: Sequence[Card], back: bool) -> Item:
        laid = [self.one(card, back) for card in cards]
        step = min(8 if back else 15, (40 if back else 62) / len(laid))
        radius, fanned = 1.25 * laid[0].height, []
        for number, card in enumerate(laid):
            turn = (number - (len(laid) - 1) / 2) * step
            x, y = radius * math.sin(math.radians(turn)), -radius * math.cos(math.radians(turn))
            fanned.append(replace(card, x=x, y=y, turn=turn))
        return gathered(fanned)

    def stack(self, cards: Sequence[Card], back: bool) -> Item:
        """Cards that overlap, so that the left edge and the top of each shows."""
        laid = [self.one(card, back) for card in cards]
        across, down = laid[0].width * (0.12 if back else 0.36), min(laid[0].height * 0.13, 45 / len(laid))
        return gathered([replace(card, x=n * across, y=n * down) for n, card in enumerate(laid)])

    def row(self, cards: Sequence[Card], back: bool) -> Item:
        laid = [self.one(card, back) for card in cards]
        across = math.ceil(len(laid) / math.ceil(len(laid) / _MOST_ACROSS))
        width, height = (max(getattr(card, side) for card in laid) + GAP for side in ("width", "height"))
        return gathered(
            [replace(c, x=n % across * width, y=n // across * height) for n, c in enumerate(laid)]
        )
