"""Turns the copies to print into a plan: where every face, mark and footer lies on every page.

It is pure geometry. The PDF and the HTML both draw this one plan.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardgen.faces.face import Face, Faces
from cardgen.model.card import Card, lies_down
from cardgen.model.measures import MM, Size
from cardgen.model.spec.printing import Offset
from cardgen.sheets.geometry import Axis, Point, Rect, flip_axis, turn_behind
from cardgen.sheets.grid import Grid
from cardgen.sheets.marks import Marks, back_marks, front_marks
from cardgen.sheets.packing import Block, pack
from cardgen.sheets.settings import PrintSettings

# Two faces that only meet show a pale seam in most viewers, so the first runs this far under the second.
SEAM = MM // 10

Side = Literal["front", "back"]


@dataclass(frozen=True, eq=False)
class Slot:
    """One place on a page. Sheets that are filled alike share their Slot objects."""

    side: Side
    trim: Rect
    turn: int  # of the card, which for a landscape front is not that of its face
    ink: Rect  # the trim and as much bleed as there is room for
    contour: tuple[Point, ...]  # a further limit to the ink of a round or hexagonal card


class Placement(NamedTuple):
    card: Card
    slot: Slot

    @property
    def turn(self) -> int:
        """How far the face is turned. A landscape front has its top on the card's left edge."""
        turned = self.slot.side == "front" and lies_down(self.card)
        return (self.slot.turn - 90) % 360 if turned else self.slot.turn

    def face_in(self, faces: Faces) -> Face:
        return (faces.fronts if self.slot.side == "front" else faces.backs)[self.card.id]


@dataclass(frozen=True)
class Page:
    sheet: int  # from 1
    side: Side
    placements: Sequence[Placement]  # in drawing order
    marks: Marks


@dataclass(frozen=True)
class Plan:
    size: Size
    orientation: str
    offset: Offset  # as applied to the back pages
    sheets: int
    pages: Sequence[Page]


def plan_sheets(copies: Sequence[tuple[Card, int]], settings: PrintSettings) -> Plan:
    """Works out where each copy lies on which sheet. Raises DeckError where a card does not fit the paper."""
    packing = pack(copies, settings)
    planner = _Planner(packing.orientation, settings)
    pages = [
        page for number, blocks in enumerate(packing.sheets, 1) for page in planner.pages(number, blocks)
    ]
    return Plan(planner.size, packing.orientation, planner.offset, len(packing.sheets), pages)


class _Planner:
    def __init__(self, orientation: str, settings: PrintSettings) -> None:
        self.settings = settings
        self.size = settings.page(orientation)
        self.offset = settings.offset_for(orientation) if settings.turns_over else Offset()
        self.axis = flip_axis(self.size, settings.flip)
        self._slots: dict[object, list[tuple[int, Slot]]] = {}
        self._marks: dict[object, Marks] = {}

    def pages(self, sheet: int, blocks: list[Block]) -> list[Page]:
        """Makes the pages of one sheet.

        A sheet with no backs keeps its back page, so that the later ones stay in step.
        """
        layout = self.settings.layout
        pages = []
        if layout != "backs":
            placed = self._placed(blocks, "front") + (
                self._placed(blocks, "back") if layout == "fold" else []
            )
            pages.append(Page(sheet, "front", placed, self._marks_for(blocks, "front")))
        if self.settings.turns_over:
            pages.append(Page(sheet, "back", self._placed(blocks, "back"), self._marks_for(blocks, "back")))
        return pages

    def _marks_for(self, blocks: list[Block], side: Side) -> Marks:
        filled = tuple((block.grid, len(block.cards)) for block in blocks)
        if (filled, side) not in self._marks:
            self._marks[filled, side] = (
                front_marks(filled, self.size, self.settings)
                if side == "front"
                else back_marks(filled, self.size, self.settings, self.axis, self.offset)
            )
        return self._marks[filled, side]

    def _placed(self, blocks: list[Block], side: Side) -> list[Placement]:
        placements: list[Placement] = []
        for block in blocks:
            filled = tuple(
                i for i, card in enumerate(block.cards) if side == "front" or card.back is not None
            )
            key = (block.grid, side, filled)
            if key not in self._slots:
                self._slots[key] = self._fill(block.grid, side, filled)
            placements.extend(Placement(block.cards[index], slot) for index, slot in self._slots[key])
        return placements

    def _fill(self, grid: Grid, side: Side, filled: tuple[int, ...]) -> list[tuple[int, Slot]]:
        axis: Axis = grid.fold or self.axis

        def here(rect: Rect) -> Rect:
            return rect if side == "front" else rect.behind(self.size, axis).moved(*self.offset)

        bleed = self.settings.bleed if side == "front" else self.settings.face_bleed
        turn = grid.turn if side == "front" else turn_behind(grid.turn, axis)
        trims = {here(grid.trim(index)): index for index in filled}
        slots = []
        for trim in sorted(trims, key=lambda rect: (rect.y, rect.x)):
            ink = _ink(trim, here(grid.extent), grid, bleed, trims)
            points = [] if grid.shape == "rectangle" else grid.contour(trim, bleed)
            slots.append((trims[trim], Slot(side, trim, turn, ink, tuple(points))))
        return slots


def _ink(trim: Rect, extent: Rect, grid: Grid, bleed: int, filled: dict[Rect, int]) -> Rect:
    """The area that a face may ink.

    It has the full bleed at the grid's edge. Within the grid it has at most half the gap, whether or not a
    card is there.
    """
    inner = min(bleed, grid.gap // 2)
    meets = grid.shape == "rectangle" and grid.gap - 2 * inner <= 1
    # Only cards that are drawn later are run under, so that no card is ever covered.
    right = inner + SEAM * (meets and trim.moved(trim.width + grid.gap, 0) in filled)
    below = inner + SEAM * (meets and trim.moved(0, trim.height + grid.gap) in filled)
    return Rect.between(
        trim.x - (bleed if trim.x == extent.x else inner),
        trim.y - (bleed if trim.y == extent.y else inner),
        trim.right + (bleed if trim.right == extent.right else right),
        trim.bottom + (bleed if trim.bottom == extent.bottom else below),
    )
