"""Turns a board into pages: each with its section, the marks to cut and glue by, and a map of them all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardgen.model.card import Card
from cardgen.model.measures import MM, Size, outline
from cardgen.sheets.geometry import Line, Rect
from cardgen.sheets.marks import BAND, Band, Label, Marks
from cardgen.sheets.pieces.foot import FOOT, MAP_WIDTH, foot_marks, foot_of, printable
from cardgen.sheets.pieces.spreading import OVERLAP, Section, spread
from cardgen.sheets.plan import Placement, Side, Slot
from cardgen.sheets.settings import PrintSettings

_CLEAR, _TICK = 400, 2_200
_HIDDEN = 500  # so far under the next sheet lies the line to lay it on, which then does not show


def board_room(page: Size, settings: PrintSettings) -> Rect:
    area = printable(page, settings)
    return area._replace(height=area.height - FOOT)


class _OnPage:
    """Takes places on the board to places on one section's page."""

    def __init__(self, section: Section, room: Rect) -> None:
        self.section = section
        self.middle = round(room.centre[0]), round(room.centre[1])

    def point(self, x: float, y: float) -> tuple[int, int]:
        printed = self.section.printed
        x, y = x - printed.x - printed.width // 2, y - printed.y - printed.height // 2
        x, y = (-y, x) if self.section.sideways else (x, y)
        return round(self.middle[0] + x), round(self.middle[1] + y)

    def line(self, *ends: int) -> Line:
        return Line(*self.point(*ends[:2]), *self.point(*ends[2:]))

    def rect(self, rect: Rect) -> Rect:
        xs, ys = zip(self.point(rect.x, rect.y), self.point(rect.right, rect.bottom), strict=True)
        return Rect.between(min(xs), min(ys), max(xs), max(ys))


def _ticks(on: _OnPage, sections: Sequence[Section]) -> Iterator[Line]:
    """At each edge to cut, and wherever the edge of another sheet comes to lie."""
    printed = on.section.printed
    near = [each.seen for each in sections if each.seen.overlaps(printed)]
    for x in sorted({x for seen in near for x in (seen.x, seen.right) if printed.x <= x <= printed.right}):
        yield on.line(x, printed.y - _CLEAR, x, printed.y - _TICK)
        yield on.line(x, printed.bottom + _CLEAR, x, printed.bottom + _TICK)
    for y in sorted({y for seen in near for y in (seen.y, seen.bottom) if printed.y <= y <= printed.bottom}):
        yield on.line(printed.x - _CLEAR, y, printed.x - _TICK, y)
        yield on.line(printed.right + _CLEAR, y, printed.right + _TICK, y)


def _glue_strips(on: _OnPage, glue: str) -> tuple[list[Line], list[Rect], list[Label]]:
    seen, printed = on.section.seen, on.section.printed
    lines, plates, labels = [], [], []
    if printed.right > seen.right:
        lines.append(on.line(seen.right + _HIDDEN, printed.y, seen.right + _HIDDEN, printed.bottom))
        plates.append(
            on.rect(Rect(seen.right + OVERLAP // 2, seen.y + seen.height // 2 - 7 * MM, BAND + MM, 14 * MM))
        )
    if printed.bottom > seen.bottom:
        lines.append(on.line(printed.x, seen.bottom + _HIDDEN, printed.right, seen.bottom + _HIDDEN))
        plates.append(
            on.rect(Rect(seen.x + seen.width // 2 - 7 * MM, seen.bottom + OVERLAP // 2, 14 * MM, BAND + MM))
        )
    for plate in plates:
        labels.append(Label(glue, Band(plate.grown(-MM // 2), plate.height > plate.width), 2_500))
    return lines, plates, labels


def _map(size: Size, sections: Sequence[Section], foot: Rect) -> list[Rect]:
    scale = min(MAP_WIDTH / size.width, foot.height / size.height)
    left, top = foot.right - round(size.width * scale), foot.y

    def small(rect: Rect) -> Rect:
        x, y, right, bottom = (round(edge * scale) for edge in (rect.x, rect.y, rect.right, rect.bottom))
        return Rect.between(left + x, top + y, left + right, top + bottom)

    return [small(section.seen) for section in sections]


def board_pages(
    board: Card, side: Side, page: Size, settings: PrintSettings, glue: str
) -> Iterator[tuple[Placement, Marks]]:
    room = board_room(page, settings)
    sections = spread(board.size, Size(room.width, room.height))
    foot = foot_of(page, settings)
    cells = _map(board.size, sections, foot)
    for number, section in enumerate(sections):
        on = _OnPage(section, room)
        whole = on.rect(Rect(0, 0, board.size.width, board.size.height))
        contour = (
            () if board.shape == "rectangle" else (on.point(*at) for at in outline(board.shape, board.size))
        )
        slot = Slot(side, whole, 90 * section.sideways, on.rect(section.printed), tuple(contour))
        lines, plates, labels = _glue_strips(on, glue)
        marks = foot_marks(page, settings, beside_map=True)
        if marks.footer:
            beside = Band(
                Rect(cells[0].x - 11 * MM, foot.y + foot.height // 2 - BAND // 2, 10 * MM, BAND), False
            )
            labels.append(Label(f"{number + 1} / {len(sections)}", beside, 0))
        yield (
            Placement(board, slot),
            replace(
                marks,
                ticks=list(_ticks(on, sections)),
                guides=lines,
                fills=[
                    *((plate, "#ffffff") for plate in plates),
                    *([(cells[number], "#444444")] if marks.footer else []),
                ],
                contours=[cell.corners for cell in cells] if marks.footer else (),
                labels=[*marks.labels, *labels],
            ),
        )
