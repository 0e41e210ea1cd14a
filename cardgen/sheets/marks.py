"""Turns a page's grids into its cutting marks, its ruler and the place for its footer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardgen.model.measures import INCH, MM, Size
from cardgen.model.spec.printing import Offset
from cardgen.sheets.geometry import Axis, Line, Point, Rect
from cardgen.sheets.grid import Grid, gutter
from cardgen.sheets.settings import PrintSettings

STROKE = 150
GUIDE_COLOR = "#808080"  # shows on dark art and on light
FOLD_DASH = (2 * MM, 1 * MM)
TYPE_SIZE = 2_400  # of the footer and the ruler's labels
BAND = 3 * MM  # the height of the footer, and of the ruler
_CLEAR = 500  # from ink to the start of a tick
_TICK, _SHORTEST_TICK = 5 * MM, 1_800
_ARM = 2 * MM  # of a cross
_UNPRINTABLE = INCH // 4

# Each grid, and how many of its slots hold a card.
Filled = Sequence[tuple[Grid, int]]


class Band(NamedTuple):
    """A strip for one line of print. A vertical one reads upward."""

    rect: Rect
    vertical: bool

    @property
    def length(self) -> int:
        return self.rect.height if self.vertical else self.rect.width

    @property
    def turn(self) -> int:
        return 270 if self.vertical else 0

    def at(self, along: int, up: int = 700) -> tuple[int, int]:
        """A point from the start of the strip's foot; by default on the baseline."""
        rect = self.rect
        return (rect.right - up, rect.bottom - along) if self.vertical else (rect.x + along, rect.bottom - up)


class Label(NamedTuple):
    text: str
    band: Band
    along: int


@dataclass(frozen=True, eq=False)
class Marks:
    """The cut marks, ruler and footer of a page.

    Pages that are filled alike share one Marks, so that it is drawn once.
    """

    ticks: Sequence[Line] = ()  # clear of every card
    guides: Sequence[Line] = ()  # on the cut lines
    contours: Sequence[Sequence[Point]] = ()
    folds: Sequence[Line] = ()
    ruler: Sequence[Line] = ()
    labels: Sequence[Label] = ()
    footer: Band | None = None
    fills: Sequence[tuple[Rect, str]] = ()  # each with its colour, under the other marks


def front_marks(filled: Filled, page: Size, settings: PrintSettings) -> Marks:
    ink = Rect.around(grid.extent for grid, _ in filled).grown(settings.bleed)
    fold = filled[0][0].fold
    if fold:
        backs = filled[0][0].extent.behind(page, fold).grown(settings.face_bleed)
        ink = Rect.around([ink, backs])
    marks, reach = _ruler_and_footer(ink, page, settings)
    if fold == "horizontal":
        marks = replace(
            marks, folds=[Line(ink.x - reach[0], page.height // 2, ink.right + reach[0], page.height // 2)]
        )
    elif fold == "vertical":
        marks = replace(
            marks, folds=[Line(page.width // 2, ink.y - reach[1], page.width // 2, ink.bottom + reach[1])]
        )
    if settings.marks == "none":
        return marks
    return replace(
        marks,
        ticks=[tick for grid, _ in filled for tick in _ticks(grid, settings.bleed, reach, settings)],
        guides=sorted({line for grid, count in filled for line in _guides(grid, count, settings)}),
        contours=[
            grid.contour(grid.trim(index), STROKE)
            for grid, count in filled
            if grid.shape != "rectangle"
            for index in range(count)
        ],
    )


def back_marks(filled: Filled, page: Size, settings: PrintSettings, axis: Axis, offset: Offset) -> Marks:
    """Works out the marks of a page of backs.

    Cards are cut from the front. Only backs that are printed alone, perhaps to be glued on, get ticks.
    """
    extents = [grid.extent.behind(page, axis).moved(*offset) for grid, _ in filled]
    marks, reach = _ruler_and_footer(Rect.around(extents).grown(settings.face_bleed), page, settings)
    if settings.layout != "backs" or settings.marks == "none":
        return marks
    grids = [replace(grid, x=extent.x, y=extent.y) for (grid, _), extent in zip(filled, extents, strict=True)]
    return replace(
        marks, ticks=[t for grid in grids for t in _ticks(grid, settings.face_bleed, reach, settings)]
    )


def _ruler_and_footer(ink: Rect, page: Size, settings: PrintSettings) -> tuple[Marks, tuple[int, int]]:
    """The ruler and footer, and how far from the ink the ticks may reach, sideways and up or down.

    The two go above and below the cards, or beside them where only that is within the margins, as on Letter.
    """
    margin = max(settings.margin, _UNPRINTABLE)
    beside = min(ink.x, page.width - ink.right)
    above = min(ink.y, page.height - ink.bottom)
    nearest = 2 * _CLEAR + _SHORTEST_TICK
    vertical = above < margin + BAND + nearest and beside > above
    free = beside if vertical else above
    reach = _CLEAR + _TICK
    if free < nearest + BAND + _CLEAR:
        return Marks(), (reach, reach)
    away = max(nearest, free - margin - BAND)
    start, end, whole = (ink.y, ink.bottom, page.height) if vertical else (ink.x, ink.right, page.width)
    if end - start < 150 * MM or min(start, whole - end) < _UNPRINTABLE:
        start, end = _UNPRINTABLE, whole - _UNPRINTABLE
    if vertical:
        ruler = Band(Rect(ink.x - away - BAND, start, BAND, end - start), True)
        footer = Band(Rect(ink.right + away, start, BAND, end - start), True)
    else:
        ruler = Band(Rect(start, ink.y - away - BAND, end - start, BAND), False)
        footer = Band(Rect(start, ink.bottom + away, end - start, BAND), False)
    short = max(_CLEAR + _SHORTEST_TICK, min(reach, away - 3 * _CLEAR))
    return replace(ruler_marks(ruler), footer=footer), (short, reach) if vertical else (reach, short)


def ruler_marks(band: Band) -> Marks:
    """The longest scale in millimetres that fits, then one in inches. Each ends in its length."""
    lines: list[Line] = []
    labels: list[Label] = []
    start = 0
    for unit, name, lengths, steps in ((MM, "mm", (100, 50, 20), (10, 5)), (INCH, "in", (2, 1), (1, 0.25))):
        length = next((n for n in lengths if start + n * unit + 11 * MM <= band.length), None)
        if length is None:
            break
        major, minor = (round(step * unit) for step in steps)
        end = start + length * unit
        lines.append(Line(*band.at(start), *band.at(end)))
        for along in range(start, end + 1, minor):
            height = 1_700 if (along - start) % major else BAND
            lines.append(Line(*band.at(along), *band.at(along, height)))
        labels.append(Label(f"{length} {name}", band, end + 1_200))
        start = end + 16 * MM
    return Marks(ruler=lines, labels=labels)


def _ticks(grid: Grid, bleed: int, reach: tuple[int, int], settings: PrintSettings) -> Iterator[Line]:
    if grid.shape != "rectangle":
        return
    ink = grid.extent.grown(bleed)
    to_fold = gutter(settings) - bleed - _CLEAR
    right = to_fold if grid.fold == "vertical" else reach[0]
    down = to_fold if grid.fold == "horizontal" else reach[1]
    columns = map(grid.trim, range(grid.columns))
    for x in sorted({edge for trim in columns for edge in (trim.x, trim.right)}):
        yield Line(x, ink.y - reach[1], x, ink.y - _CLEAR)
        yield Line(x, ink.bottom + _CLEAR, x, ink.bottom + down)
    rows = map(grid.trim, range(0, grid.capacity, grid.columns))
    for y in sorted({edge for trim in rows for edge in (trim.y, trim.bottom)}):
        yield Line(ink.x - reach[0], y, ink.x - _CLEAR, y)
        yield Line(ink.right + _CLEAR, y, ink.right + right, y)


def _guides(grid: Grid, count: int, settings: PrintSettings) -> Iterator[Line]:
    if grid.shape != "rectangle" or settings.marks == "ticks":
        return
    past = min(max(settings.bleed, grid.gap // 2), settings.bleed + _CLEAR)
    for trim in map(grid.trim, range(count)):
        xs, ys = (trim.x, trim.right), (trim.y, trim.bottom)
        if settings.marks == "lines":
            yield from (Line(x, trim.y - past, x, trim.bottom + past) for x in xs)
            yield from (Line(trim.x - past, y, trim.right + past, y) for y in ys)
        else:
            yield from (Line(x - _ARM, y, x + _ARM, y) for x in xs for y in ys)
            yield from (Line(x, y - _ARM, x, y + _ARM) for x in xs for y in ys)
