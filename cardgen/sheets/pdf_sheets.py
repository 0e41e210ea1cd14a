"""Turns a plan and its faces into cards.pdf."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardgen.assets import system_fonts
from cardgen.faces.face import Face, Faces
from cardgen.faces.placeholders import Faceless, cached_faceless, with_faces
from cardgen.model.deck import Deck
from cardgen.sheets.footer import Footer
from cardgen.sheets.marks import FOLD_DASH, GUIDE_COLOR, STROKE, TYPE_SIZE, Band, Marks
from cardgen.sheets.plan import Page, Plan, Slot
from cardgen.sheets.settings import PrintSettings
from cardgen.support.cache import Cache, digest
from cardgen.text.labels import label

if TYPE_CHECKING:
    from cardgen.sheets.drawing import Drawing


def sheets_pdf(deck: Deck, plan: Plan, faces: Faces, settings: PrintSettings) -> bytes:
    flip = settings.flip if settings.layout == "duplex" else None
    drawn = [placement.face_in(faces) for page in plan.pages for placement in page.placements]
    key = _key(deck, plan, drawn, flip)
    faceless = cached_faceless(Cache(faces.cache), key, lambda: _faceless(deck, plan, faces, flip))
    return with_faces(faceless, list(dict.fromkeys(drawn)))


def _key(deck: Deck, plan: Plan, drawn: list[Face], flip: str | None) -> str:
    """Hashes all that `_faceless` draws from. What is on a face is no part of that."""
    # Each face, slot and set of marks is written out once, and is then known by its number.
    numbers: dict[object, int] = {}
    order = [numbers.setdefault(face, len(numbers)) for face in drawn]
    for page in plan.pages:
        order += page.sheet, page.side == "back", len(page.placements)
        order.append(numbers.setdefault(page.marks, len(numbers)))
        for placement in page.placements:
            order += numbers.setdefault(placement.slot, len(numbers)), placement.turn
    shapes = [
        (each.size.width, each.size.height, each.bleed) if type(each) is Face else each for each in numbers
    ]
    words = [deck.title, deck.version, deck.lang, *(label(deck, key) for key in ("sheet", "back", "version"))]
    return digest(
        "sheets", repr([plan.size, plan.sheets, flip, order, shapes]), *words, system_fonts.fingerprint()
    )


def _faceless(deck: Deck, plan: Plan, faces: Faces, flip: str | None) -> Faceless:
    from cardgen.sheets.drawing import Drawing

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
            slot, turn, face = placement.slot, placement.turn, placement.face_in(faces)
            if (slot, turn) not in openings:
                contour = f"{drawing.path(slot.contour)} W n " if slot.contour else ""
                matrix = drawing.face_matrix(face, slot.trim.centre, turn)
                openings[slot, turn] = f"q {drawing.box(slot.ink)} W n {contour}{matrix}"
            drawing.literal(f"{openings[slot, turn]} {drawing.name(face)} Do Q")
        drawing.canvas.doForm(furniture[page.marks])
        if page.marks.footer:
            _draw_footer(drawing, footer, page, page.marks.footer)
        drawing.end_page()
    return drawing.faceless(flip)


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
