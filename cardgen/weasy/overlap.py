"""Finds two pieces of text on one face that lie over each other."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]
_MOST_COMPARED = 600
_WATERMARK = 3.5  # text so many times the size of another lies behind it on purpose


class Letters(NamedTuple):
    """The band that a run's letters surely cover, which is less than its line."""

    corners: tuple[Point, ...]
    words: str
    size: float
    paragraph: int


def _meet(one: Sequence[Point], other: Sequence[Point]) -> bool:
    """Two rectangles, turned any way, are apart if a side of either separates them."""
    for (x, y), (next_x, next_y) in (pair for each in (one, other) for pair in (each[:2], each[1:3])):
        length = math.hypot(next_x - x, next_y - y) or 1
        across, down = (next_x - x) / length, (next_y - y) / length
        first, second = ([across * px + down * py for px, py in corners] for corners in (one, other))
        if min(max(first), max(second)) <= max(min(first), min(second)):
            return False
    return True


def first_overlap(runs: Sequence[Letters]) -> tuple[str, ...]:
    spans = [(min(y for _, y in run.corners), max(y for _, y in run.corners), run) for run in runs]
    spans = sorted(spans[:_MOST_COMPARED], key=lambda span: span[0])
    for number, (_, bottom, one) in enumerate(spans):
        for top, _, other in spans[number + 1 :]:
            if top >= bottom:
                break
            meant = max(one.size, other.size) > _WATERMARK * min(one.size, other.size)
            meant = meant or one.paragraph == other.paragraph or one.words == other.words
            if not meant and _meet(one.corners, other.corners):
                return tuple(sorted((one.words, other.words), key=len, reverse=True))
    return ()
