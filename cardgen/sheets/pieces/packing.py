"""Packs small pieces tightly: squares edge to edge, discs in staggered rows, and hexagons as a honeycomb."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardgen.model.card import Card
from cardgen.model.measures import MM, Shape, Size, outline
from cardgen.sheets.geometry import Rect

BETWEEN_BLOCKS = 3 * MM
_BETWEEN_DISCS = 1_500


@dataclass(frozen=True)
class Kind:
    """Pieces that are cut alike. `size` is that of a standee unfolded."""

    size: Size
    shape: Shape
    gap: int
    may_turn: bool = True

    @staticmethod
    def of(size: Size, shape: Shape, bleed: int, may_turn: bool = True) -> Kind:
        return Kind(size, shape, max(2 * bleed, _BETWEEN_DISCS * (shape == "round")), may_turn)

    @property
    def extent(self) -> Size:
        """The room that its outline takes, which for a hexagon is less than its box."""
        if self.shape != "hex":
            return self.size
        xs, ys = zip(*outline("hex", self.size), strict=True)
        return Size(round(max(xs) - min(xs)), round(max(ys) - min(ys)))


class Spot(NamedTuple):
    card: Card
    kind: Kind
    centre: tuple[int, int]
    turn: int
    block: Rect  # round all of its kind that lie with it

    @property
    def rect(self) -> Rect:
        size = self.kind.size.turned() if self.turn else self.kind.size
        return Rect(
            self.centre[0] - size.width // 2, self.centre[1] - size.height // 2, size.width, size.height
        )


def _patterns(kind: Kind, room: Rect) -> Iterator[tuple[int, Size, list[tuple[int, int]]]]:
    """Each way to fill the room: the turn, one piece's extent, and the top left corners in order."""
    for turn in (0, 90)[: 1 + kind.may_turn]:
        one = kind.extent.turned() if turn else kind.extent
        across, down = one.width + kind.gap, one.height + kind.gap
        # The steps to the next piece and the next row, and how far every other row or column moves.
        steps = [(across, down, 0, 0)]
        if kind.shape == "hex" or (kind.shape == "round" and one.width == one.height):
            rows = (across, math.ceil(across * math.sqrt(3) / 2), across // 2, 0)
            columns = (math.ceil(down * math.sqrt(3) / 2), down, 0, down // 2)
            steps = (
                [*steps, rows, columns]
                if kind.shape == "round"
                else [rows if one.height > one.width else columns]
            )
        for x_step, y_step, x_shift, y_shift in steps:
            corners = [
                (x, y)
                for row in range(room.height // y_step + 1)
                for column in range(room.width // x_step + 1)
                if (x := room.x + column * x_step + row % 2 * x_shift) + one.width <= room.right
                and (y := room.y + row * y_step + column % 2 * y_shift) + one.height <= room.bottom
            ]
            if corners:
                yield turn, one, corners


def fits(kind: Kind, room: Rect) -> bool:
    return any(_patterns(kind, room))


def _fill(kind: Kind, cards: list[Card], room: Rect) -> list[Spot]:
    def merit(pattern: tuple[int, Size, list[tuple[int, int]]]) -> tuple[int, bool, int]:
        turn, one, corners = pattern
        used = corners[: len(cards)]
        return len(used), not turn, -max(y for _, y in used) - one.height

    best = max(_patterns(kind, room), key=merit, default=None)
    if best is None:
        return []
    turn, one, corners = best
    rects = [Rect(x, y, one.width, one.height) for x, y in corners[: len(cards)]]
    block = Rect.around(rects)
    centres = ((rect.x + one.width // 2, rect.y + one.height // 2) for rect in rects)
    return [Spot(card, kind, centre, turn, block) for card, centre in zip(cards, centres, strict=False)]


def _left_over(room: Rect, spots: Sequence[Spot], between: int) -> list[Rect]:
    block = spots[0].block
    below = Rect.between(room.x, block.bottom + between, room.right, room.bottom)
    beside = Rect.between(block.right + between, room.y, room.right, block.bottom)
    rooms = [beside, below]
    if (
        spots[0].kind.shape == "rectangle"
        and (last := spots[-1].rect).right < block.right
        and last.y > block.y
    ):
        rooms = [Rect.between(last.right + between, last.y + between, block.right, block.bottom), *rooms]
    return [each for each in rooms if each.width > 0 and each.height > 0]


def pack_pieces(kinds: dict[Kind, list[Card]], room: Rect, bleed: int) -> list[list[Spot]]:
    """The spots on each sheet, the largest pieces first. Every kind must fit the room."""
    sheets: list[tuple[list[Spot], list[Rect]]] = []
    for kind in sorted(kinds, key=lambda kind: -kind.size.width * kind.size.height):
        waiting, number = kinds[kind], 0
        while waiting:
            if number == len(sheets):
                sheets.append(([], [room]))
            spots, rooms = sheets[number]
            while waiting and rooms:
                # The room that takes the most, so that like pieces lie together.
                placed, free = max(
                    ((_fill(kind, waiting, free), free) for free in rooms), key=lambda fill: len(fill[0])
                )
                if not placed:
                    break
                spots += placed
                waiting = waiting[len(placed) :]
                rooms.remove(free)
                rooms += _left_over(free, placed, BETWEEN_BLOCKS + 2 * bleed)
            rooms.sort(key=lambda free: free.width * free.height)
            number += 1
    return [spots for spots, _ in sheets]
