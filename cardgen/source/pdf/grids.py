"""Finds the ways in which a page may be a grid of cards: by its cut marks, outlines, pictures or gutters."""

from __future__ import annotations

import re
import statistics
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

from PIL import Image, ImageDraw

from cardgen.source.pdf.sheet import SMALLEST_CARD, Box, Edge, Sheet

MARKS = "cut marks"
# The cards that most games use. Of two grids that fit a page, one with such cards is the likelier.
USUAL_CARDS = (
    *((63.5, 88.9), (63, 88), (57.15, 88.9), (59, 92), (59, 86), (44.45, 63.5), (41, 63), (44, 68)),
    *((69.85, 120.65), (63.5, 63.5), (88.9, 139.7), (50.8, 88.9), (44.45, 88.9)),
)
_SAME, _WIDEST_GAP, _TILE = 0.45, 30, 2.5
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

    def mirrored(self, width: float) -> Grid:
        return replace(self, xs=tuple(width - x - self.width for x in reversed(self.xs)))

    def likelihood(self, page: Box) -> float:
        cells = len(self.xs) * len(self.ys)
        too_large = min(self.width, self.height) > 135 or max(self.width, self.height) > 200
        area = cells * self.width * self.height / (page.width * page.height)
        return (
            4 * self.share
            + 1.2 * self.at_cuts
            + self.is_usual
            + 0.5 * (cells > 1)
            + area
            - 2 * too_large
            + min(cells, 20) / 200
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
        """Rows of equal spans between these lines: the longest, and any with the side of a usual card."""
        found: dict[tuple[tuple[float, float], ...], None] = {}
        for first, second in combinations(self.places, 2):
            size, spans = second - first, [(first, second)]
            for start in self.places[bisect_left(self.places, second) :] if size >= SMALLEST_CARD else ():
                if 0 <= start - spans[-1][1] <= min(_WIDEST_GAP, 0.6 * size) and (
                    end := self.near(start + size)
                ):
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
        """Whether a short line points along every cut, outside the cards."""
        starts, size = across
        gaps = list(zip((-1e6, *(start + size for start in starts)), (*starts, 1e6), strict=True))

        def marks(edge: Edge) -> bool:
            # A line that runs past all the cards marks a cut too. One that is far from them marks nothing.
            beside = edge.end > starts[0] - 15 and edge.start < starts[-1] + size + 15
            return edge.drawn and beside and any(min(edge.end, b) - max(edge.start, a) > 0.9 for a, b in gaps)

        return all(any(map(marks, self.on(place))) for start in run[0] for place in (start, start + run[1]))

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
        if (grid.is_usual or by_gutters) and any(sheet.inked(cell) > 0.6 for cell in grid.cells):
            yield grid if by_gutters else replace(grid, found_by="the size of the printed block")


def possible_grids(sheet: Sheet, printed: Print) -> list[Grid]:
    """The likeliest first."""
    grids = map(printed.measured, [*_from_edges(sheet), *_from_ink(sheet)])
    # What is measured in pixels is less exact than what the PDF says.
    return sorted(grids, key=lambda grid: 0.3 * grid.found_by.startswith("the ") - grid.likelihood(sheet.box))
