"""Spreads a piece that is larger than the paper over the fewest sheets."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from cardgen.model.measures import MM, Size
from cardgen.sheets.geometry import Rect

OVERLAP = 10 * MM


class Section(NamedTuple):
    """One sheet's part of the piece, from the piece's top left corner."""

    seen: Rect  # what shows when the sheets are glued together
    printed: Rect  # with the strips at its right and foot, which lie under its neighbours
    sideways: bool  # it is turned on its page


def _cuts(length: int, mosts: list[int]) -> list[int]:
    """Where to cut, so that each part has the same share of the most that it may have."""
    total = sum(most - OVERLAP for most in mosts)
    done, cuts = 0, [0]
    for most in mosts[:-1]:
        done += most - OVERLAP
        cuts.append((length - OVERLAP) * done // total)
    return [*cuts, length]


def _needed(length: int, most: int) -> int:
    return max(1, math.ceil((length - OVERLAP) / (most - OVERLAP)))


def _in_rows(size: Size, room: Size) -> Iterator[list[Section]]:
    """Each mix of rows of upright sheets and rows of sideways ones."""
    for upright in range(_needed(size.height, room.height), -1, -1):
        rest = size.height - OVERLAP - upright * (room.height - OVERLAP)
        rows = [room] * upright + [room.turned()] * max(math.ceil(rest / (room.width - OVERLAP)), not upright)
        ys, sections = _cuts(size.height, [row.height for row in rows]), []
        for number, (row, top, bottom) in enumerate(zip(rows, ys, ys[1:], strict=False)):
            xs = _cuts(size.width, [row.width] * _needed(size.width, row.width))
            for left, right in itertools.pairwise(xs):
                printed = Rect.between(
                    left, top, min(right + OVERLAP, size.width), min(bottom + OVERLAP, size.height)
                )
                sections.append(Section(Rect.between(left, top, right, bottom), printed, number >= upright))
        yield sections


def _mirrored(rect: Rect) -> Rect:
    return Rect(rect.y, rect.x, rect.height, rect.width)


def spread(size: Size, room: Size) -> list[Section]:
    """In the order in which they are glued: each lies on those before it."""
    in_columns = (
        [Section(_mirrored(each.seen), _mirrored(each.printed), not each.sideways) for each in sections]
        for sections in _in_rows(size.turned(), room)
    )

    def cost(sections: list[Section]) -> tuple[int, int, int]:
        return (
            len(sections),
            len({each.sideways for each in sections}),
            sum(each.sideways for each in sections),
        )

    return min([*_in_rows(size, room), *in_columns], key=cost)
