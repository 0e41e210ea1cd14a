"""Turns the pieces to print into a plan, which is drawn as that of the cards is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardgen.model.card import Card
from cardgen.model.measures import MM, Size, outline
from cardgen.model.spec.printing import Offset
from cardgen.problems import DeckError, Problem
from cardgen.sheets.geometry import Axis, Line, Point, Rect, flip_axis, turn_behind
from cardgen.sheets.grid import gutter
from cardgen.sheets.marks import BAND, Band, Label, Marks
from cardgen.sheets.pieces.board_pages import board_pages, board_room
from cardgen.sheets.pieces.foot import FOOT, foot_marks
from cardgen.sheets.pieces.packing import BETWEEN_BLOCKS, Kind, Spot, fits, pack_pieces
from cardgen.sheets.pieces.spreading import OVERLAP
from cardgen.sheets.plan import SEAM, Page, Placement, Plan, Side, Slot
from cardgen.sheets.settings import PrintSettings

MOST_SHEETS = 500
_OUTER_BLEED = BETWEEN_BLOCKS // 2 - 300


def flap_of(standee: Card) -> int:
    """The two flaps fold under a standee, and are glued to each other as its base."""
    return max(6 * MM, round(standee.size.height * 0.35))


def _contour(spot: Spot, trim: Rect, grow: float) -> tuple[Point, ...]:
    points = outline(spot.kind.shape, spot.kind.size, grow)
    return tuple((trim.x + y, trim.y + x) if spot.turn else (trim.x + x, trim.y + y) for x, y in points)


class _Planner:
    def __init__(self, settings: PrintSettings, glue: str) -> None:
        self.settings, self.glue, self.size = settings, glue, settings.page("portrait")
        self.offset = settings.offset_for("portrait") if settings.turns_over else Offset()
        self.room = board_room(self.size, settings).grown(-settings.bleed)
        top = self.room.y + FOOT
        self.half = Rect.between(self.room.x, top, self.room.right, self.size.height // 2 - gutter(settings))
        self.pages: list[Page] = []
        self.sheets = 0

    def add(self, fronts: Sequence[Placement], marks: Marks, backs: Sequence[Placement] = ()) -> None:
        self.sheets += 1
        if self.settings.layout != "backs":
            self.pages.append(Page(self.sheets, "front", fronts, marks))
        if self.settings.turns_over:  # an empty back keeps the later sheets in step
            self.pages.append(Page(self.sheets, "back", backs, Marks()))

    def slot(self, spot: Spot, side: Side, axis: Axis | None = None) -> Slot:
        """With `axis`, on the other side of the paper or of the fold."""
        trim, block, turn, inner = spot.rect, spot.block, spot.turn, spot.kind.gap // 2
        if axis:
            trim, block = (rect.behind(self.size, axis).moved(*self.offset) for rect in (trim, block))
            turn = turn_behind(turn, axis)
        if spot.kind.shape != "rectangle":
            return Slot(side, trim, turn, trim.grown(inner + SEAM), _contour(spot, trim, inner or SEAM // 2))
        outer = max(inner, _OUTER_BLEED)
        edges = zip(
            (trim.x, trim.y, trim.right, trim.bottom),
            (block.x, block.y, block.right, block.bottom),
            strict=True,
        )
        left, top, right, bottom = (outer if abs(own - edge) < 3 else inner for own, edge in edges)
        return Slot(
            side,
            trim,
            turn,
            Rect.between(trim.x - left, trim.y - top, trim.right + right, trim.bottom + bottom),
            (),
        )

    def standee(self, spot: Spot) -> tuple[list[Placement], list[Line], list[Label]]:
        """Places a standee: its back upside down above its front, with a flap at each end."""
        rect, flap, height = spot.rect, flap_of(spot.card), spot.card.size.height
        back, front = (Rect(rect.x, rect.y + flap + top, rect.width, height) for top in (0, height))
        sides: list[tuple[Side, Rect, int]] = [("front", front, 0), ("back", back, 180)]
        placed = [Placement(spot.card, Slot(side, trim, turn, trim, ())) for side, trim, turn in sides]
        folds = [Line(rect.x, y, rect.right, y) for y in (back.y, front.y, front.bottom)]
        label = Label(
            self.glue, Band(Rect(rect.x, rect.y + (flap - BAND) // 2, rect.width, BAND), False), 1_500
        )
        return placed[: 1 + (spot.card.back is not None)], folds, [label]

    def packed(self, spots: Sequence[Spot], folded: bool, apart: set[Card]) -> None:
        """`apart` holds the stand-ins for backs that are printed as pieces of their own."""
        marks = foot_marks(self.size, self.settings)
        axis: Axis = "horizontal" if folded else flip_axis(self.size, self.settings.flip)
        fronts: list[Placement] = []
        backs: list[Placement] = []
        middle = self.size.height // 2
        folds, labels = [Line(self.room.x, middle, self.room.right, middle)] * folded, list(marks.labels)
        for spot in spots:
            if spot.card.stands:
                placed, creases, words = self.standee(spot)
                fronts, folds, labels = fronts + placed, folds + creases, labels + words
                continue
            fronts.append(Placement(spot.card, self.slot(spot, "back" if spot.card in apart else "front")))
            if spot.card.back is not None and (folded or self.settings.turns_over):
                (fronts if folded else backs).append(Placement(spot.card, self.slot(spot, "back", axis)))
        cuts = [_contour(spot, spot.rect, 0) for spot in spots] if self.settings.marks != "none" else []
        self.add(fronts, replace(marks, contours=cuts, folds=folds, labels=labels), backs)

    def boards(self, board: Card) -> None:
        sides: tuple[Side, ...] = (
            ("front", "back") if board.back and self.settings.needs_backs else ("front",)
        )
        if min(self.room.width, self.room.height) < 3 * OVERLAP:
            raise _misfit(board, self.settings)
        for side in sides:
            for placement, marks in board_pages(board, side, self.size, self.settings, self.glue):
                self.add([placement], marks)


def _misfit(piece: Card, settings: PrintSettings) -> DeckError:
    how = ", unfolded," if piece.stands else ""
    message = f"{piece.label} is {piece.size}, and{how} does not fit {settings.paper_name} paper"
    return DeckError(Problem("paper", message, piece.where("size"), "choose a larger --paper", card=piece.id))


def _kind(piece: Card, settings: PrintSettings) -> Kind:
    if piece.stands:
        return Kind(
            Size(piece.size.width, 2 * (piece.size.height + flap_of(piece))), "rectangle", 0, may_turn=False
        )
    return Kind.of(piece.size, piece.shape, settings.bleed)


def plan_pieces(copies: Sequence[tuple[Card, int]], settings: PrintSettings, glue: str = "glue") -> Plan:
    """Raises DeckError for a standee that does not fit the paper, or for too many sheets."""
    planner = _Planner(settings, glue)
    groups: dict[bool, defaultdict[Kind, list[Card]]] = {True: defaultdict(list), False: defaultdict(list)}
    apart, boards = set(), []
    for piece, count in copies:
        kind = _kind(piece, settings)
        wants_fold = settings.layout == "fold" and piece.back is not None and not piece.stands
        if wants_fold and fits(kind, planner.half):
            groups[True][kind] += [piece] * count
        elif fits(kind, planner.room):
            groups[False][kind] += [piece] * count
            if wants_fold:
                apart.add(back := replace(piece))
                groups[False][kind] += [back] * count
        elif piece.stands:
            raise _misfit(piece, settings)
        else:
            boards += [piece] * count
    for folded, kinds in groups.items():
        for spots in pack_pieces(kinds, planner.half if folded else planner.room, settings.bleed):
            planner.packed(spots, folded, apart)
    for board in boards:
        planner.boards(board)
        if planner.sheets > MOST_SHEETS:
            message = f"with {board.label}, the pieces are over the limit of {MOST_SHEETS} sheets"
            raise DeckError(Problem("limit", message, board.where("count"), "check its size and count"))
    return Plan(planner.size, "portrait", planner.offset, planner.sheets, planner.pages)


def copies_to_fill(piece: Card, settings: PrintSettings) -> int:
    """How many fit on one sheet."""
    planner, kind = _Planner(settings, ""), _kind(piece, settings)
    return (
        len(pack_pieces({kind: [piece] * 60}, planner.room, settings.bleed)[0])
        if fits(kind, planner.room)
        else 1
    )


def spread_boards(plan: Plan) -> Iterator[Card]:
    """The pieces that lie over several sheets."""
    placed = (each for page in plan.pages for each in page.placements)
    yield from dict.fromkeys(each.card for each in placed if not each.slot.ink.holds(each.slot.trim))
