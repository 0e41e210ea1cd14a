"""Turns the size of a stack of cards into the flat pieces of a box that holds it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardgen.model.measures import MM
from cardgen.sheets.geometry import Line, Rect

STOCK = 300  # the thickness of the card that the box is cut from
_SLACK = 1 * MM + 2 * STOCK
_THINNEST = 5 * MM  # a narrower wall cannot be folded by hand
_GLUE, _TUCK, _DUST = 10 * MM, 14 * MM, 18 * MM

Corner = tuple[int, int]
# `front`, `rear`, `spine` and `end` are printed. A `flap` is tucked in, and `glue` is glued.
Role = Literal["front", "rear", "spine", "end", "flap", "glue"]


class Stack(NamedTuple):
    width: int
    height: int
    depth: int


@dataclass(frozen=True)
class Panel:
    name: str
    role: Role
    corners: tuple[Corner, ...]  # clockwise
    turn: int = 0  # of its print, so that it reads the right way up on the folded box

    @property
    def rect(self) -> Rect:
        return Rect.around(Rect(x, y, 0, 0) for x, y in self.corners)

    def edges(self) -> Iterator[Line]:
        for start, end in zip(self.corners, (*self.corners[1:], self.corners[0]), strict=True):
            yield Line(*min(start, end), *max(start, end))


@dataclass(frozen=True)
class Net:
    """One piece of card. An edge that two panels share is a fold, and every other edge is a cut."""

    kind: Literal["tuck", "lid", "base"]
    panels: Sequence[Panel]

    @property
    def rect(self) -> Rect:
        return Rect.around(panel.rect for panel in self.panels)

    @property
    def cuts(self) -> list[Line]:
        return self._edges(1)

    @property
    def folds(self) -> list[Line]:
        return self._edges(2)

    def _edges(self, panels: int) -> list[Line]:
        edges = Counter(edge for panel in self.panels for edge in panel.edges())
        return [edge for edge, count in edges.items() if count == panels]


def inside(stack: Stack) -> Stack:
    """The distances between folds."""
    return Stack(stack.width + _SLACK, stack.height + _SLACK, max(stack.depth + _SLACK, _THINNEST))


def tuck_box(stack: Stack) -> list[Net]:
    """Makes the net of a tuck box.

    The lid hinges on the rear and tucks in behind the notch. The bottom is glued shut.
    """
    width, height, depth = inside(stack)
    left = Rect(0, 0, depth, height)
    front = Rect(left.right, 0, width, height)
    right = Rect(front.right, 0, depth, height)
    rear = Rect(right.right, 0, width, height)
    top = Rect(rear.x, -depth, width, depth)
    bottom = Rect(front.x, height, width, depth)
    dust = min(_DUST, width // 2 - MM, depth + _GLUE)
    panels = [
        Panel("front", "front", _notched(front, "top")),
        Panel("rear", "rear", rear.corners),
        Panel("left", "spine", left.corners, 90),
        Panel("right", "spine", right.corners, 90),
        Panel("top", "end", top.corners, 180),
        Panel("bottom", "end", bottom.corners),
        Panel("tuck", "flap", _tongue(top, min(_TUCK, height // 3))),
        Panel("seam", "glue", _tab(rear, "right", min(_GLUE, depth - MM))),
        Panel("bottom seam", "glue", _tab(bottom, "bottom", min(_GLUE, height // 3))),
    ]
    for name, wall in (("left", left), ("right", right)):
        panels += [Panel(f"{name} {edge} flap", "flap", _tab(wall, edge, dust)) for edge in ("top", "bottom")]
    return [Net("tuck", panels)]


def two_piece_box(stack: Stack) -> list[Net]:
    width, height, depth = inside(stack)
    over = 4 * STOCK  # the base's walls, and as much again for the lid to slide
    return [_tray("lid", width + over, height + over, depth), _tray("base", width, height, depth)]


def _tray(kind: Literal["lid", "base"], width: int, height: int, depth: int) -> Net:
    floor = Rect(0, 0, width, height)
    left, right = Rect(-depth, 0, depth, height), Rect(width, 0, depth, height)
    top, bottom = Rect(0, -depth, width, depth), Rect(0, height, width, depth)
    lid = kind == "lid"
    panels = [
        Panel("floor", "front" if lid else "rear", floor.corners),
        # The lid's walls hang down from its floor, and the base's stand up from it.
        Panel("left", "spine", _notched(left, "left") if lid else left.corners, 90 if lid else 270),
        Panel("right", "spine", _notched(right, "right") if lid else right.corners, 270 if lid else 90),
        Panel("top", "end", top.corners, 180 if lid else 0),
        Panel("bottom", "end", bottom.corners, 0 if lid else 180),
    ]
    length = min(_DUST, depth, height // 4)
    for name, wall in (("top", top), ("bottom", bottom)):
        panels += [
            Panel(f"{name} {edge} seam", "glue", _tab(wall, edge, length)) for edge in ("left", "right")
        ]
    return Net(kind, panels)


_EDGES = ("top", "right", "bottom", "left")


def _on_edge(rect: Rect, edge: str, points: Sequence[tuple[float, float]]) -> list[Corner]:
    """Places points along one edge of a panel.

    Each point is a distance clockwise along the edge, and a distance outward from it.
    """
    index = _EDGES.index(edge)
    x, y = rect.corners[index]
    dx, dy = ((1, 0), (0, 1), (-1, 0), (0, -1))[index]
    return [(round(x + along * dx + out * dy), round(y + along * dy - out * dx)) for along, out in points]


def _length(rect: Rect, edge: str) -> int:
    return rect.width if edge in ("top", "bottom") else rect.height


def _tab(rect: Rect, edge: str, out: int) -> tuple[Corner, ...]:
    """Makes a tab on one edge of a panel. It tapers, to clear the folds on either side."""
    length = _length(rect, edge)
    taper = min(out // 5, length // 5)
    return tuple(_on_edge(rect, edge, [(0, 0), (taper, out), (length - taper, out), (length, 0)]))


def _tongue(lid: Rect, out: int) -> tuple[Corner, ...]:
    shoulder = 2 * STOCK
    radius = min(out * 2 // 3, lid.width // 3)
    angles = [math.radians(step * 7.5) for step in range(13)]
    curve = [(shoulder + radius * (1 - math.cos(a)), out - radius * (1 - math.sin(a))) for a in angles]
    half = [(0.0, 0.0), (shoulder, shoulder), *curve]
    return tuple(_on_edge(lid, "top", [*half, *((lid.width - along, up) for along, up in reversed(half))]))


def _notched(rect: Rect, edge: str) -> tuple[Corner, ...]:
    """A panel's corners, with a notch for a thumb in the middle of one edge."""
    length = _length(rect, edge)
    half = min(10 * MM, length // 6)
    deep = min(half * 0.65, min(rect.width, rect.height) / 4)
    angles = [math.radians(step * 7.5) for step in range(25)]
    notch = _on_edge(rect, edge, [(length / 2 - half * math.cos(a), -deep * math.sin(a)) for a in angles])
    corners, index = rect.corners, _EDGES.index(edge) + 1
    return (*corners[:index], *notch, *corners[index:])
