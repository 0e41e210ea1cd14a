"""Turns a page's grid into its cells: which hold a card, how much bleed each has, and which look alike."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import reduce
from typing import cast

from PIL import Image, ImageChops

from cardgen.source.pdf.area import Area
from cardgen.source.pdf.boxes import Box
from cardgen.source.pdf.cutting import Cell, CutPage
from cardgen.source.pdf.grids import Grid
from cardgen.source.pdf.rendering import render
from cardgen.source.pdf.sheet import Sheet

_BLEEDS = (3.175, 3, 2, 1.5, 1)


@dataclass(frozen=True)
class _Design:
    picture: Image.Image
    thumb: Image.Image
    words: tuple[float, float] | None  # where its text starts
    look: int
    kin: int


class Looks:
    """Numbers the designs of cards. In doubt two cards differ, since they then still print right."""

    def __init__(self) -> None:
        self._known: dict[object, list[_Design]] = {}
        self._count = 0

    def of(self, sheet: Sheet, box: Box) -> tuple[int, int]:
        """A number that equal cards share, and one that cards share which look alike from afar."""
        # The rim has the neighbours' marks, and the odd fraction keeps a picture's edge off a pixel's.
        inner, size = box.grown(-1.037), (360, 500) if box.width < box.height else (500, 360)
        picture = render(sheet.page, inner, size, sheet.tilt).reduce(2)
        thumb, text = picture.reduce(10), sheet.text_in(inner)
        alike, kin = self._known.setdefault((size, round(box.width / 4), text), []), 0
        words = sheet.text_start(inner) if text and not sheet.is_scan else None
        for other in alike:
            if _differs(ImageChops.difference(thumb, other.thumb)) > 36:
                continue
            kin = kin or other.kin
            if _differs(ImageChops.difference(picture, other.picture)) <= 16:
                return other.look, other.kin
            # A browser moves each box to a whole pixel, which is no change where the words are equal.
            if words and other.words and math.dist(words, other.words) < 0.7:
                moved = inner._replace(
                    x=inner.x + words[0] - other.words[0], y=inner.y + words[1] - other.words[1]
                )
                aligned = render(sheet.page, moved, size).reduce(2)
                if _within(aligned, other.picture) and _within(other.picture, aligned):
                    return other.look, other.kin
        self._count += 1
        alike.append(_Design(picture, thumb, words, self._count, kin or self._count))
        return self._count, kin or self._count


def _differs(difference: Image.Image) -> int:
    return max(most for _, most in cast(tuple[tuple[int, int], ...], difference.getextrema()))


def _within(one: Image.Image, other: Image.Image) -> bool:
    """Whether each pixel of one lies between the darkest and the lightest round it in the other."""
    low = high = other
    for x, y in ((1, 0), (0, 1)):
        low = reduce(ImageChops.darker, (ImageChops.offset(low, n * x, n * y) for n in (-1, 0, 1)))
        high = reduce(ImageChops.lighter, (ImageChops.offset(high, n * x, n * y) for n in (-1, 0, 1)))
    beyond = ImageChops.add(ImageChops.subtract(one, high), ImageChops.subtract(low, one))
    return _differs(beyond) <= 110 and _differs(beyond.reduce(3)) <= 20


def _bleed(sheet: Sheet, grid: Grid, box: Box) -> float:
    """How far the card's own ink goes on beyond the cut, on every side."""
    room = min(
        *(gap / 2 for gap in grid.gaps), box.x, box.y, sheet.width - box.right, sheet.height - box.bottom
    )

    def sides(beyond: float) -> list[float]:
        x, y, width, height = box.grown(beyond)
        along = (Box(box.x + 5, at - 0.12, box.width - 10, 0.25) for at in (y, y + height))
        down = (Box(at - 0.12, box.y + 5, 0.25, box.height - 10) for at in (x, x + width))
        return [sheet.inked(strip) for strip in (*along, *down)]

    inside = sides(-0.7)
    for bleed in _BLEEDS if sum(inside) > 1 else ():
        if bleed <= room + 0.02 and all(
            b > a - 0.15 for a, b in zip(inside, sides(bleed - 0.15), strict=True)
        ):
            return bleed
    return 0


def filled(sheet: Sheet, grid: Grid) -> list[Box]:
    least = 0.002 if sheet.is_scan else 0
    return [box for box in grid.cells if sheet.inked(box.grown(-min(2.5, box.width / 8))) > least]


def cut_page(sheet: Sheet, grid: Grid, looks: Looks, one_card: bool = False) -> CutPage:
    page = CutPage(sheet.number, sheet.width, sheet.height, slots=len(grid.cells))
    turn = 0 if one_card else sheet.text_turn()
    for box in filled(sheet, grid):
        bleed = _bleed(sheet, grid, box)
        known = round(bleed * 1000) if grid.at_cuts or (bleed and grid.is_usual) else None
        x, y, width, height = (round(length * 1000) for length in box)
        area = Area(sheet.number, x, y, width, height, known, turn, tilt=sheet.tilt)
        page.cells.append(Cell(area, box, *looks.of(sheet, box)))
    return page
