"""Turns a page's grid into its cells: which hold a card, how much bleed each has, and which look alike."""

from __future__ import annotations

from itertools import pairwise

from PIL import Image, ImageChops, ImageStat

from cardgen.source.pdf.area import Area
from cardgen.source.pdf.cutting import Cell, CutPage
from cardgen.source.pdf.grids import Grid
from cardgen.source.pdf.rendering import render
from cardgen.source.pdf.sheet import Box, Sheet

_BLEEDS = (3.175, 3, 2, 1.5, 1)


class Looks:
    """Numbers the designs of cards. In doubt two cards differ, since they then still print right."""

    def __init__(self) -> None:
        self._known: dict[object, list[tuple[bytes, Image.Image, int]]] = {}
        self._count = 0

    def of(self, sheet: Sheet, box: Box) -> int:
        # The rim has the neighbours' marks, and the odd fraction keeps a picture's edge off a pixel's.
        inner = box.grown(-1.037)
        scale = min(6, 600 / max(inner.width, inner.height))
        size = round(inner.width * scale), round(inner.height * scale)
        picture = render(sheet.page, inner, size, sheet.tilt).reduce(2)
        thumb = picture.resize((3, 3), Image.Resampling.BOX).tobytes()
        alike = self._known.setdefault((round(box.width / box.height, 1), sheet.text_in(inner)), [])
        for other_thumb, other, number in alike:
            if max(abs(a - b) for a, b in zip(thumb, other_thumb, strict=True)) <= 2 and _same(
                picture, other
            ):
                return number
        self._count += 1
        alike.append((thumb, picture, self._count))
        return self._count


def _same(one: Image.Image, other: Image.Image) -> bool:
    if one.size != other.size:
        return False
    return max(most for _, most in ImageStat.Stat(ImageChops.difference(one, other)).extrema) <= 16


def _bleed(sheet: Sheet, grid: Grid, box: Box) -> float:
    """How far the card's own ink goes on beyond the cut, on every side."""
    gaps = [b - a - grid.width for a, b in pairwise(grid.xs)] + [
        b - a - grid.height for a, b in pairwise(grid.ys)
    ]
    room = min(*(gap / 2 for gap in gaps), box.x, box.y, sheet.width - box.right, sheet.height - box.bottom)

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
        page.cells.append(Cell(area, box, looks.of(sheet, box)))
    return page
