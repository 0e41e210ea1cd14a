"""Draws the key to a box's lines, and how to build it, on a free part of its page."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.model.measures import MM
from cardgen.sheets.drawing import BLACK, Drawing
from cardgen.sheets.geometry import Line, Rect
from cardgen.sheets.marks import FOLD_DASH, Band, ruler_marks
from cardgen.sheets.pdf_sheets import draw_marks
from cardgen.sheets.text_line import plain_font

CUT_WIDTH, FOLD_WIDTH = 200, 150
_TYPE, _ROW = 2_500, 3_400
_GREY = "#8a8a8a"


def hatch(drawing: Drawing, path: str, rect: Rect) -> None:
    """Hatches an area, as the sign for glue."""
    with drawing.clipped(path):
        starts = range(rect.x - rect.height, rect.right, 1_500)
        drawing.lines([Line(x, rect.bottom, x + rect.height, rect.y) for x in starts], 120, _GREY)


def draw_legend(drawing: Drawing, heading: str, words: str, area: Rect, taken: Sequence[Rect]) -> None:
    """Draws the key to the box's lines, and its instructions.

    It is as wide as the free paper allows, and is left out only where the box fills the page.
    """
    for width in (130 * MM, 90 * MM, 62 * MM, 48 * MM, 36 * MM):
        titles = drawing.wrapped(heading, width / _TYPE, plain_font("Bold"))[:3]
        rows = drawing.wrapped(words, width / _TYPE)
        if spot := _free(width, (len(titles) + len(rows) + 3) * _ROW, area, taken):
            break
    else:
        return
    y = spot.y + _TYPE
    for number, row in enumerate([*titles, *rows]):
        drawing.text(row, (spot.x, y), _TYPE, plain_font("Bold") if number < len(titles) else None)
        y += _ROW
    y += MM
    step = min(width // 3, 21 * MM)
    sample = min(step - 8 * MM, 11 * MM)
    for index, word in enumerate(("Cut", "Fold", "Glue")):
        x = spot.x + index * step
        line, swatch = Line(x, y - 800, x + sample, y - 800), Rect(x, y - 2_200, sample, 2_800)
        if word == "Glue":
            hatch(drawing, drawing.box(swatch), swatch)
        else:
            drawing.lines([line], CUT_WIDTH, BLACK, FOLD_DASH if word == "Fold" else ())
        drawing.text(word, (x + sample + MM, y), _TYPE)
    draw_marks(drawing, ruler_marks(Band(Rect(spot.x, spot.bottom - 3 * MM, width, 3 * MM), False)))


def _free(width: int, height: int, area: Rect, taken: Sequence[Rect]) -> Rect | None:
    """Finds free paper for the legend. The lowest place, and then the furthest left."""
    kept = [rect.grown(3 * MM) for rect in taken]
    for y in sorted({area.bottom - height, *(rect.y - height for rect in kept)}, reverse=True):
        for x in sorted({area.x, *(rect.right for rect in kept)}):
            spot = Rect(x, y, width, height)
            if area.holds(spot) and not any(spot.overlaps(rect) for rect in kept):
                return spot
    return None
