"""Turns print settings into the two-sided page from which a printer's drift is read.

The front has two long lines. The back has a row of dashes for each, every dash half a millimetre further
right, or down, than the last. Against a light one dash lies on the line, and its label is the offset to use.
"""

from __future__ import annotations

from dataclasses import dataclass

from cardgen.model.measures import INCH, MM, Size
from cardgen.model.spec.printing import PAPERS, Offset
from cardgen.problems import UsageError
from cardgen.sheets.advice import calibrate_command
from cardgen.sheets.drawing import Drawing
from cardgen.sheets.geometry import Line, Rect, flip_axis
from cardgen.sheets.marks import Band, ruler_marks
from cardgen.sheets.pdf_sheets import draw_marks
from cardgen.sheets.settings import PrintSettings
from cardgen.sheets.shapes import disc
from cardgen.sheets.text_line import plain_font

STEP, STEPS = MM // 2, 12  # to each side of the middle dash
_WEIGHT = 500  # of a line or dash: heavy enough to show through paper, and one step wide
_HINT = "#555555"


@dataclass(frozen=True)
class _Layout:
    """Where the scales and text lie on the back of the calibration page.

    The front's print goes behind the places that are left empty here.
    """

    x_line: Line
    y_line: Line
    dot: Rect
    steps: Rect  # the instructions
    notes: Rect  # empty: the front's words are behind it
    size: int  # of the type


def calibration_pdf(settings: PrintSettings) -> bytes:
    least = PAPERS["a5"]
    if settings.paper.width < least.width or settings.paper.height < least.height:
        raise UsageError(f"the calibration page needs paper of at least {least}; use --paper a5 or larger")
    page = settings.page(settings.orientation)
    layout = _layout(page)
    drawing = Drawing(page, "cardgen calibration page")
    _front(drawing, layout, settings)
    drawing.end_page()
    _back(drawing, layout, settings)
    drawing.end_page()
    return drawing.finish(settings.flip)


def _layout(page: Size) -> _Layout:
    """Lays out the calibration page.

    Each scale passes the middle of the page, so a skewed sheet gives about its average drift.
    """
    width, height = min(page.width - INCH, 190 * MM), min(page.height - INCH, 200 * MM)
    area = Rect((page.width - width) // 2, (page.height - height) // 2, width, height)
    size = min(3_700, width // 46, height // 44)
    y = area.bottom - 19 * MM
    x = area.x + 24 * MM
    left = x + 24 * MM
    notes = Rect.between(left, y - 18 * MM - 7 * size, area.right, y - 18 * MM)
    return _Layout(
        x_line=Line(x, area.y + 9 * MM, x, y - 18 * MM),
        y_line=Line(area.x + 9 * MM, y, area.right, y),
        dot=Rect(area.right - 11 * MM, area.y + 6 * MM, 5 * MM, 5 * MM),
        steps=Rect.between(left, area.y, area.right, notes.y),
        notes=notes,
        size=size,
    )


def _front(drawing: Drawing, layout: _Layout, settings: PrintSettings) -> None:
    page, size = drawing.size, layout.size
    axis = flip_axis(page, settings.flip)
    (x, top, _, bottom), (left, y, right, _) = layout.x_line, layout.y_line
    past = 4 * MM  # for the end dashes, which drift along the line too
    for line in ((x, top - past, x, bottom + past), (left - past, y, right + past, y)):
        rect = Rect.between(*line).behind(page, axis)
        drawing.lines([Line(rect.x, rect.y, rect.right, rect.bottom)], _WEIGHT)
    dot = layout.dot.behind(page, axis)
    drawing.fill(drawing.path(disc(dot.centre, dot.width / 2)), "#000000")
    notes = layout.notes.behind(page, axis)
    drawing.text("cardgen calibration: front", (notes.x, notes.y + size), size, plain_font("Bold"))
    words = f"Print at 100% on both sides, flipping on the {settings.flip} edge. Then read the other side."
    _paragraph(drawing, words, notes.x, notes.y + size * 2.5, notes.width, size * 0.9)
    draw_marks(drawing, ruler_marks(Band(Rect(notes.x, notes.bottom - 3 * MM, notes.width, 3 * MM), False)))


def _back(drawing: Drawing, layout: _Layout, settings: PrintSettings) -> None:
    offset, size, bold = settings.offset or Offset(), layout.size, plain_font("Bold")
    x, top, _, bottom = layout.x_line
    left, y, right, _ = layout.y_line
    down, across = (bottom - top) // (2 * STEPS + 1), (right - left) // (2 * STEPS + 1)
    digits = min(size * 0.9, down * 0.8, across * 0.6)
    for index, step in enumerate(range(-STEPS * STEP, STEPS * STEP + 1, STEP)):
        font = None if step else bold
        moved, middle = offset.x + step, top + index * down + down // 2
        drawing.lines([Line(x + moved, middle - down // 4, x + moved, middle + down // 4)], _WEIGHT)
        drawing.text(f"{moved / MM:g}", (x + moved + 2 * MM, middle + digits / 3), digits, font)
        moved, middle = offset.y + step, left + index * across + across // 2
        drawing.lines([Line(middle - across // 4, y + moved, middle + across // 4, y + moved)], _WEIGHT)
        below = y + moved + 1.5 * MM + digits
        drawing.text(f"{moved / MM:g}", (middle, below), digits * 0.9, font, align="centre")
    drawing.text("X", (x, top - 2 * MM), size * 2, bold, align="centre")
    drawing.text("Y", (left - 2 * MM, y + size * 0.7), size * 2, bold, align="right")
    drawing.stroke(drawing.path(disc(layout.dot.moved(*offset).centre, 8 * MM)), _WEIGHT / 2)
    _instructions(drawing, layout, settings)


def _instructions(drawing: Drawing, layout: _Layout, settings: PrintSettings) -> None:
    area, size, bold = layout.steps, layout.size, plain_font("Bold")
    drawing.text("Read this side", (area.x, area.y + size * 2), size * 1.7, bold)
    drawing.text("against a lamp or window", (area.x, area.y + size * 3.6), size * 1.1, color=_HINT)
    other = "short" if settings.flip == "long" else "long"
    y: float = area.y + max(20 * MM, size * 6)
    for number, words in enumerate(
        (
            f"A dot shows through in the ring. If not, the printer flipped on the {other} edge: change that "
            "and print again.",
            "A line shows through beside X, and another beside Y. On each, find the dash that lies on the "
            "line, and read its number. Between two dashes, take the number halfway.",
            "Type this, with your two numbers for X and Y:",
        ),
        1,
    ):
        drawing.text(f"{number}", (area.x, y), size, bold)
        y = _paragraph(drawing, words, area.x + size * 1.4, y, area.width - size * 1.4, size) + size * 0.6
    command = f"{calibrate_command(settings, settings.orientation)} --offset X,Y --save"
    fitted = min(size * 1.1, (area.width - 2 * size) / drawing.width(command, 1, bold))
    drawing.stroke(drawing.box(Rect(area.x, round(y - size), area.width, round(size * 2.6))), 200)
    drawing.text(command, (area.x + size, y + size * 0.3 + fitted * 0.35), fitted, bold)
    words = "If X reads 1.5 and Y reads -2, that is --offset 1.5,-2. Two-sided builds then use it."
    _paragraph(drawing, words, area.x, y + size * 3.2, area.width, size * 0.9, _HINT)


def _paragraph(
    drawing: Drawing, words: str, x: float, y: float, width: float, size: float, color: str = "#000000"
) -> float:
    """Draws wrapped text. Gives the baseline of the line that would come next."""
    for line in drawing.wrapped(words, width / size):
        drawing.text(line, (x, y), size, color=color)
        y += size * 1.35
    return y
