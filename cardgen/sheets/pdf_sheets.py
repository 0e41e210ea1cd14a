"""Turns a plan and its faces into cards.pdf."""

from __future__ import annotations

from cardgen.faces.face import Faces
from cardgen.model.deck import Deck
from cardgen.sheets.drawing import Drawing
from cardgen.sheets.footer import Footer
from cardgen.sheets.marks import FOLD_DASH, GUIDE_COLOR, STROKE, TYPE_SIZE, Band, Marks
from cardgen.sheets.plan import Page, Plan, Slot
from cardgen.sheets.settings import PrintSettings


def sheets_pdf(deck: Deck, plan: Plan, faces: Faces, settings: PrintSettings) -> bytes:
    drawing = Drawing(plan.size, deck.title, deck.lang)
    footer = Footer(deck, plan)
    furniture = {marks: f"M{n}" for n, marks in enumerate(dict.fromkeys(page.marks for page in plan.pages))}
    for marks, name in furniture.items():
        drawing.canvas.beginForm(name)
        draw_marks(drawing, marks)
        drawing.canvas.endForm()

    # A deck of thousands has only a few dozen slots, so each one's operators are worked out once.
    openings: dict[tuple[Slot, int], str] = {}
    for page in plan.pages:
        for placement in page.placements:
            slot, turn = placement.slot, placement.turn
            face = (faces.fronts if slot.side == "front" else faces.backs)[placement.card.id]
            if (slot, turn) not in openings:
                contour = f"{drawing.path(slot.contour)} W n " if slot.contour else ""
                matrix = drawing.face_matrix(face, slot.trim.centre, turn)
                openings[slot, turn] = f"q {drawing.box(slot.ink)} W n {contour}{matrix}"
            drawing.literal(f"{openings[slot, turn]} {drawing.name(face)} Do Q")
        drawing.canvas.doForm(furniture[page.marks])
        if page.marks.footer:
            _draw_footer(drawing, footer, page, page.marks.footer)
        drawing.end_page()
    return drawing.finish(settings.flip if settings.layout == "duplex" else None)


def draw_marks(drawing: Drawing, marks: Marks) -> None:
    for rect, color in marks.fills:
        drawing.fill(drawing.box(rect), color)
    drawing.lines([*marks.ticks, *marks.ruler], STROKE)
    drawing.lines(marks.guides, STROKE, GUIDE_COLOR)
    drawing.stroke(" ".join(map(drawing.path, marks.contours)), STROKE, GUIDE_COLOR)
    drawing.lines(marks.folds, STROKE, dash=FOLD_DASH)
    for text, band, along in marks.labels:
        drawing.text(text, band.at(along), TYPE_SIZE, turn=band.turn)


def _draw_footer(drawing: Drawing, footer: Footer, page: Page, band: Band) -> None:
    drawing.text(footer.title(band.length), band.at(0), TYPE_SIZE, turn=band.turn)
    along: float = band.length
    for words in reversed(footer.number(page)):
        drawing.text(words, band.at(round(along)), TYPE_SIZE, align="right", turn=band.turn)
        along -= drawing.width(words, TYPE_SIZE) + TYPE_SIZE / 4
