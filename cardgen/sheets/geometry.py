"""Rectangles and lines on a page: micrometres from its top left corner, with turns in degrees clockwise."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from cardgen.model.measures import Size

# The line about which paper turns over or folds. A vertical one swaps left and right.
Axis = Literal["vertical", "horizontal"]
Point = tuple[float, float]


class Line(NamedTuple):
    x1: int
    y1: int
    x2: int
    y2: int


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def between(cls, left: int, top: int, right: int, bottom: int) -> Rect:
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def around(cls, rects: Iterable[Rect]) -> Rect:
        lefts, tops, rights, bottoms = zip(*((r.x, r.y, r.right, r.bottom) for r in rects), strict=True)
        return cls.between(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[tuple[int, int], ...]:
        """The four corners, clockwise from the top left."""
        return (self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)

    def grown(self, by: int) -> Rect:
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def moved(self, right: int, down: int) -> Rect:
        return Rect(self.x + right, self.y + down, self.width, self.height)

    def holds(self, other: Rect) -> bool:
        return Rect.around([self, other]) == self

    def overlaps(self, other: Rect) -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def behind(self, page: Size, axis: Axis) -> Rect:
        """Where the same piece of paper lies once the page is turned over, or folded, about `axis`."""
        if axis == "vertical":
            return self._replace(x=page.width - self.right)
        return self._replace(y=page.height - self.bottom)


def turn_behind(turn: int, axis: Axis) -> int:
    """The turn that puts a back's top edge on the top edge of its card."""
    return (-turn if axis == "vertical" else 180 - turn) % 360


def flip_axis(page: Size, flip: str) -> Axis:
    """Says which axis the paper turns about. A square page counts as portrait."""
    return "vertical" if (flip == "long") == (page.width <= page.height) else "horizontal"
