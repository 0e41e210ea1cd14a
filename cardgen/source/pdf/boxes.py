"""Boxes and straight edges on a PDF's page, in millimetres from its top left as it is shown."""

from __future__ import annotations

from typing import NamedTuple

SMALLEST_CARD = 14
# The cards that most games use. Of two grids that fit a page, one with such cards is the likelier.
USUAL_CARDS = (
    *((63.5, 88.9), (63, 88), (57.15, 88.9), (59, 92), (59, 86), (44.45, 63.5), (41, 63), (44, 68)),
    *((69.85, 120.65), (63.5, 63.5), (88.9, 139.7), (50.8, 88.9), (44.45, 88.9)),
)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, by: float) -> Box:
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def within(self, other: Box) -> Box:
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Box(x, y, min(self.right, other.right) - x, min(self.bottom, other.bottom) - y)


def box_around(points: list[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class Edge(NamedTuple):
    """An upright one stands at x = `at`, and runs down from `start` to `end`. A level one is the reverse."""

    at: float
    start: float
    end: float
    drawn: bool  # it is a line, and not only the side of a picture or a fill
