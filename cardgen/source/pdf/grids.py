"""Finds the ways in which a page may be a grid of cards: by its cut marks, outlines, pictures or gutters."""

from __future__ import annotations

import math
import re
import statistics
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise, product

from PIL import Image, ImageDraw

from cardgen.source.pdf.boxes import SMALLEST_CARD, Box, Edge
from cardgen.source.pdf.sheet import Sheet

MARKS, BLOCK = "cut marks", "the size of the printed block"
# The cards that most games use. Of two grids that fit a page, one with such cards is the likelier.
USUAL_CARDS = (
    *((63.5, 88.9), (63, 88), (57.15, 88.9), (59, 92), (59, 86), (44.45, 63.5), (41, 63), (44, 68)),
    *((69.85, 120.65), (63.5, 63.5), (88.9, 139.7), (50.8, 88.9), (44.45, 88.9)),
)
_SAME, _WIDEST_GAP, _TILE = 0.45, 30, 2.5
_FARTHEST_MARK = 40  # some stand at the edge of the paper
_MOST_LINES, _MOST_RUNS = 70, 14

Run = tuple[tuple[float, ...], float]  # where each column or row starts, and its size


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

    def parts(self, other: Grid) -> bool:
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


class Print:
    """Where a page has anything, in tiles so coarse that a paragraph counts for its whole area."""

    def __init__(self, sheet: Sheet) -> None:
        size = max(1, round(sheet.width / _TILE)), max(1, round(sheet.height / _TILE))
        self.tiles = sheet.ink.resize(size, Image.Resampling.BOX).point(lambda level: 255 * (level > 20))
        self.scales, self.total = (size[0] / sheet.width, size[1] / sheet.height), self.tiles.histogram()[255]

    def measured(self, grid: Grid) -> Grid:
        rest, (across, down) = self.tiles.copy(), self.scales
        draw = ImageDraw.Draw(rest)
        for cell in (cell.grown(3.3 if grid.at_cuts else 0.5) for cell in grid.cells):
            draw.rectangle((cell.x * across, cell.y * down, cell.right * across, cell.bottom * down), 0)
        return replace(grid, share=1 - rest.histogram()[255] / self.total if self.total else 0)


class _Lines:
    """The edges of one direction, gathered by the line on which they lie."""

    def __init__(self, edges: Sequence[Edge], scan: bool) -> None:
        groups: list[list[Edge]] = []
        for edge in sorted(set(edges)):
            if (
                not groups
                or edge.at - groups[-1][0].at > _SAME * (1 + scan)
                or edge.at - groups[-1][-1].at > _SAME
            ):
                groups.append([])
            groups[-1].append(edge)
        first = min((edge.start for edge in edges if edge.drawn), default=0)
        last = max((edge.end for edge in edges if edge.drawn), default=0)

        def weight(group: list[Edge]) -> float:
            outermost = any(edge.start < first + 3 or edge.end > last - 3 for edge in group if edge.drawn)
            return sum(edge.end - edge.start for edge in group) + 1_000 * outermost

        self.edges = {self._place(group, scan): group for group in sorted(groups, key=weight)[-_MOST_LINES:]}
        self.places = sorted(self.edges)

    @staticmethod
    def _place(group: list[Edge], scan: bool) -> float:
        chosen = [edge for edge in group if edge.drawn and not scan] or group
        return statistics.fmean([edge.at for edge in chosen], [edge.end - edge.start for edge in chosen])

    def near(self, place: float) -> float | None:
        at = bisect_left(self.places, place)
        best = min(self.places[max(0, at - 1) : at + 1], key=lambda other: abs(other - place))
        return best if abs(best - place) <= _SAME else None

    def runs(self) -> list[Run]:
        """Rows of equal spans between these lines.

        A ruler or busy art could crowd out the true ones, so the lines that cross the page are tried apart.
        """
        drawn = {place: [edge for edge in self.edges[place] if edge.drawn] for place in self.places}
        reach = {
            place: max(e.end for e in on) - min(e.start for e in on) for place, on in drawn.items() if on
        }
        crossing = [place for place in reach if reach[place] > 0.9 * max(reach.values())]
        return list(dict.fromkeys([*self._runs(crossing), *self._runs(self.places)]))

    def _runs(self, places: list[float]) -> list[Run]:
        """The longest, and any with the side of a usual card."""
        found: dict[tuple[tuple[float, float], ...], None] = {}
        for first, second in combinations(places, 2):
            size, spans = second - first, [(first, second)]
            for start in places[bisect_left(places, second) :] if size >= SMALLEST_CARD else ():
                near_enough = 0 <= start - spans[-1][1] <= min(_WIDEST_GAP, 0.6 * size)
                if near_enough and (end := self.near(start + size)) is not None and end in places:
                    spans.append((start, end))
            found |= {tuple(spans): None} if size >= SMALLEST_CARD else {}
        runs = []
        for each in found:
            size = statistics.fmean(end - start for start, end in each)
            runs.append((tuple((start + end - size) / 2 for start, end in each), size))
        runs.sort(key=lambda run: -len(run[0]) * run[1])
        sides = [side + more for card in USUAL_CARDS for side in card for more in (0, 6.2)]
        usual = [run for run in runs if any(abs(run[1] - side) < 0.6 for side in sides)]
        several = [run for run in runs if len(run[0]) > 1]
        return list(dict.fromkeys([*usual[:_MOST_RUNS], *several[:_MOST_RUNS], *runs[:4]]))

    def on(self, place: float) -> list[Edge]:
        return [] if (line := self.near(place)) is None else self.edges[line]

    def are_marks(self, run: Run, across: Run) -> bool:
        """Whether a line points along every cut from outside the cards, and along most from both ends."""
        start, end = across[0][0], across[0][-1] + across[1]
        ends = []
        for place in (side for at in run[0] for side in (at, at + run[1])):
            lines = [edge for edge in self.on(place) if edge.drawn]
            before = any(edge.start < start - 0.9 and edge.end > start - _FARTHEST_MARK for edge in lines)
            after = any(edge.end > end + 0.9 and edge.start < end + _FARTHEST_MARK for edge in lines)
            ends.append(before + after)
        return all(ends) and sum(ends) >= 1.7 * len(ends)

    def covers(self, place: float, start: float, size: float) -> bool:
        """Whether the side of a cell has an edge along most of it, or dashes all along it."""
        covered, reached, first = 0.0, start, None
        for edge in sorted(self.on(place), key=lambda edge: edge.start):
            if (more := min(edge.end, start + size) - max(edge.start, reached)) > 0:
                first = max(edge.start, start) if first is None else first
                covered, reached = covered + more, min(edge.end, start + size)
        return covered > 0.7 * size or (
            first is not None and covered > 0.35 * size and reached - first > 0.85 * size
        )


def _from_edges(sheet: Sheet) -> Iterator[Grid]:
    if not (sheet.upright and sheet.level):
        return
    upright, level = _Lines(sheet.upright, sheet.is_scan), _Lines(sheet.level, sheet.is_scan)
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
            yield Grid(xs, width, ys, height, "outlines and pictures")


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
        grid = Grid(xs, width, ys, height, "the paper between the cards")
        by_gutters = grid.shape == (len(across), len(down)) != (1, 1) and 0.3 < width / height < 3.3
        by_gutters = by_gutters and max(grid.gaps) <= min(_WIDEST_GAP, 0.6 * min(width, height))
        if (grid.is_usual or by_gutters) and any(sheet.inked(cell) > 0.6 for cell in grid.cells):
            yield grid if by_gutters else replace(grid, found_by=BLOCK)


def possible_grids(sheet: Sheet, printed: Print) -> list[Grid]:
    """The likeliest first."""
    by_edges = [grid.snapped() if sheet.is_scan else grid for grid in _from_edges(sheet)]
    grids = list(map(printed.measured, [*by_edges, *(grid.snapped() for grid in _from_ink(sheet))]))
    for half in [grid for grid in grids if grid.at_cuts]:
        # A page that is folded may have marks round its fronts alone.
        ys = tuple(sheet.height - y - half.height for y in reversed(half.ys))
        wholes = [replace(half, ys=(*half.ys, *ys))] * (half.ys[-1] + half.height <= ys[0] + _SAME)
        xs = half.mirrored(sheet.width).xs
        wholes += [replace(half, xs=(*half.xs, *xs))] * (half.xs[-1] + half.width <= xs[0] + _SAME)
        grids += [whole for whole in map(printed.measured, wholes) if whole.share > half.share + 0.25]

    def doubt(grid: Grid) -> float:
        by_pixels = grid.found_by.startswith("the ")  # which is less exact than what the PDF says
        lumped = not grid.at_cuts and any(other.parts(grid) for other in grids)
        return 0.3 * by_pixels + 1.2 * lumped - grid.likelihood(sheet.box)

    return sorted(grids, key=doubt)
