"""Finds the ways in which a page may be a grid of cards: by its cut marks, outlines, pictures or gutters."""

from __future__ import annotations

import math
import re
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product

from PIL import Image, ImageDraw

from cardgen.source.pdf.boxes import USUAL_CARDS, Box
from cardgen.source.pdf.edge_lines import SAME_LINE, WIDEST_GAP, EdgeLines, Run
from cardgen.source.pdf.sheet import Sheet

# How a grid was found, in the words of the note that reports it.
MARKS, OUTLINES = "cut marks", "outlines and pictures"
GUTTERS, BLOCK = "the paper between the cards", "the size of the printed block"
_TILE = 2.5  # mm


@dataclass(frozen=True)
class Grid:
    xs: tuple[float, ...]
    width: float
    ys: tuple[float, ...]
    height: float
    found_by: str
    at_cuts: bool = False  # its cells are the cards as cut; else they may hold bleed
    share: float = 0  # of the page's print that lies in its cells

    @property
    def cells(self) -> list[Box]:
        return [Box(x, y, self.width, self.height) for y in self.ys for x in self.xs]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.xs), len(self.ys)

    @property
    def is_usual(self) -> bool:
        short, long = sorted((self.width, self.height))
        extras = (0,) if self.at_cuts else (0, 6.2)
        return any(
            abs(short - w - more) < 0.8 and abs(long - h - more) < 0.8
            for w, h in USUAL_CARDS
            for more in extras
        )

    def has_cards_of(self, other: Grid) -> bool:
        pairs = zip(sorted((self.width, self.height)), sorted((other.width, other.height)), strict=True)
        return all(abs(one - two) < 0.8 for one, two in pairs)

    @property
    def gaps(self) -> list[float]:
        return [
            b - a - size
            for starts, size in ((self.xs, self.width), (self.ys, self.height))
            for a, b in pairwise(starts)
        ]

    def subdivides(self, other: Grid) -> bool:
        """Whether each cell of the other is really several of these, with paper between them."""
        times = other.width * other.height / (self.width * self.height)
        whole = times > 1.9 and times - round(times) < 0.1 * times and times >= round(times)
        return whole and self.share >= other.share and min(self.gaps, default=0) > 0.9

    def mirrored(self, width: float) -> Grid:
        return replace(self, xs=tuple(width - x - self.width for x in reversed(self.xs)))

    def snapped(self) -> Grid:
        """With the usual card that is nearest, where a scan's blurred edges are about that far apart."""
        sizes = [size for card in USUAL_CARDS for size in (card, card[::-1])]
        width, height = min(sizes, key=lambda size: math.dist(size, (self.width, self.height)))
        if math.dist((width, height), (self.width, self.height)) > 1.3:
            return self
        xs = tuple(x + (self.width - width) / 2 for x in self.xs)
        ys = tuple(y + (self.height - height) / 2 for y in self.ys)
        return replace(self, xs=xs, width=width, ys=ys, height=height)

    def likelihood(self, page: Box) -> float:
        cells = len(self.xs) * len(self.ys)
        long = max(self.width, self.height) > 2.4 * min(self.width, self.height)
        too_large = min(self.width, self.height) > 135 or max(self.width, self.height) > 200
        area = cells * self.width * self.height / (page.width * page.height)
        return (
            4 * self.share
            + 1.2 * self.at_cuts
            + self.is_usual
            + 0.5 * (cells > 1)
            + area
            - 2 * too_large
            - long
            + 0.06 * math.log2(cells) * (-1 if self.found_by == BLOCK else 1)
        )


class PrintedArea:
    """Where a page has anything, in tiles so coarse that a paragraph counts for its whole area."""

    def __init__(self, sheet: Sheet) -> None:
        size = max(1, round(sheet.width / _TILE)), max(1, round(sheet.height / _TILE))
        self.tiles = sheet.ink.resize(size, Image.Resampling.BOX).point(lambda level: 255 * (level > 20))
        self.scales, self.total = (size[0] / sheet.width, size[1] / sheet.height), self.tiles.histogram()[255]

    def measured(self, grid: Grid) -> Grid:
        """The grid with its `share` filled in."""
        rest, (across, down) = self.tiles.copy(), self.scales
        draw = ImageDraw.Draw(rest)
        for cell in (cell.grown(3.3 if grid.at_cuts else 0.5) for cell in grid.cells):
            draw.rectangle((cell.x * across, cell.y * down, cell.right * across, cell.bottom * down), 0)
        return replace(grid, share=1 - rest.histogram()[255] / self.total if self.total else 0)


def _from_edges(sheet: Sheet) -> Iterator[Grid]:
    if not (sheet.upright and sheet.level):
        return
    upright, level = EdgeLines(sheet.upright, sheet.is_scan), EdgeLines(sheet.level, sheet.is_scan)
    for columns, rows in product(upright.runs(), level.runs()):
        (xs, width), (ys, height) = columns, rows
        if max(width, height) > 4 * min(width, height):
            continue
        if upright.are_marks(columns, rows) and level.are_marks(rows, columns):
            yield Grid(xs, width, ys, height, MARKS, True)
            continue
        closed = [
            (x, y)
            for x, y in product(xs, ys)
            if all(upright.covers(side, y, height) for side in (x, x + width))
            and all(level.covers(side, x, width) for side in (y, y + height))
        ]
        if (
            closed
            and 2 * len(closed) >= len(xs) * len(ys)
            and [len(set(each)) for each in zip(*closed, strict=True)] == [len(xs), len(ys)]
        ):
            yield Grid(xs, width, ys, height, OUTLINES)


def ink_bands(sheet: Sheet, least: float) -> tuple[list[tuple[float, float]], list[tuple[float, float]]]:
    """The stretches across and down the page that have that share of the ink of the fullest line."""
    found = []
    for size in ((sheet.ink.width, 1), (1, sheet.ink.height)):
        levels = sheet.ink.resize(size, Image.Resampling.BOX).tobytes()
        limit = max(2, least * max(levels))
        spans = (each.span() for each in re.finditer(b"\x01+", bytes(level > limit for level in levels)))
        found.append([(a / sheet.scale, b / sheet.scale) for a, b in spans if b - a > 10 * sheet.scale])
    return found[0], found[1]


def divided(band: tuple[float, float], count: int, gap: float = 0) -> Run:
    size = (band[1] - band[0] + gap) / count - gap
    return tuple(band[0] + index * (size + gap) for index in range(count)), size


def _from_ink(sheet: Sheet) -> Iterator[Grid]:
    """Blocks of ink with paper between them, or one block that is a whole number of usual cards."""
    across, down = ink_bands(sheet, 0.2)
    choices: list[list[Run]] = []
    for bands in (across, down):
        sizes = [end - start for start, end in bands]
        if not sizes or max(sizes) - min(sizes) > 1.5:
            return
        size = statistics.fmean(sizes)
        whole = tuple((start + end - size) / 2 for start, end in bands), size
        choices.append([whole, *(divided(bands[0], count) for count in range(2, 8) if len(bands) == 1)])
    for (xs, width), (ys, height) in product(*choices):
        grid = Grid(xs, width, ys, height, GUTTERS)
        by_gutters = grid.shape == (len(across), len(down)) != (1, 1) and 0.3 < width / height < 3.3
        by_gutters = by_gutters and max(grid.gaps) <= min(WIDEST_GAP, 0.6 * min(width, height))
        if (grid.is_usual or by_gutters) and any(sheet.inked(cell) > 0.6 for cell in grid.cells):
            yield grid if by_gutters else replace(grid, found_by=BLOCK)


def possible_grids(sheet: Sheet, printed: PrintedArea) -> list[Grid]:
    """The likeliest first."""
    by_edges = [grid.snapped() if sheet.is_scan else grid for grid in _from_edges(sheet)]
    grids = list(map(printed.measured, [*by_edges, *(grid.snapped() for grid in _from_ink(sheet))]))
    for half in [grid for grid in grids if grid.at_cuts]:
        # A page that is folded may have marks round its fronts alone.
        ys = tuple(sheet.height - y - half.height for y in reversed(half.ys))
        wholes = [replace(half, ys=(*half.ys, *ys))] * (half.ys[-1] + half.height <= ys[0] + SAME_LINE)
        xs = half.mirrored(sheet.width).xs
        wholes += [replace(half, xs=(*half.xs, *xs))] * (half.xs[-1] + half.width <= xs[0] + SAME_LINE)
        grids += [whole for whole in map(printed.measured, wholes) if whole.share > half.share + 0.25]

    def doubt(grid: Grid) -> float:
        by_pixels = grid.found_by in (GUTTERS, BLOCK)  # which is less exact than what the PDF says
        lumped = not grid.at_cuts and any(other.subdivides(grid) for other in grids)
        return 0.3 * by_pixels + 1.2 * lumped - grid.likelihood(sheet.box)

    return sorted(grids, key=doubt)
