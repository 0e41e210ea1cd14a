"""Turns a plan and its faces into cards.html, which shows and prints the same sheets as the PDF."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from jinja2 import Template
from markupsafe import Markup

from cardgen.faces.face import Face, Faces
from cardgen.model.deck import Deck
from cardgen.model.measures import MM
from cardgen.sheets import marks
from cardgen.sheets.footer import Footer
from cardgen.sheets.geometry import Line, Point
from cardgen.sheets.plan import Page, Plan, Slot
from cardgen.support.page_templates import page_templates
from cardgen.text.labels import counted, direction, label


def sheets_html(deck: Deck, plan: Plan, faces: Faces, advice: Sequence[str]) -> str:
    styles: dict[tuple[Slot, int], tuple[int, str, str]] = {}

    def cards(page: Page) -> Markup:
        parts = []
        for placement in page.placements:
            slot, turn, face = placement.slot, placement.turn, placement.face_in(faces)
            if (slot, turn) not in styles:
                styles[slot, turn] = (len(styles), _slot_style(slot), _face_style(slot, face, turn))
            parts.append(f'<div class="cg-slot cg-{styles[slot, turn][0]}"><div>{face.html}</div></div>')
        return Markup("\n".join(parts))

    pages = [(page, cards(page)) for page in plan.pages]
    copies = sum(p.slot.side == plan.pages[0].side for page in plan.pages for p in page.placements)
    return sheets_template().render(
        deck=deck,
        direction=direction(deck.lang),
        plan=plan,
        pages=pages,
        copies=counted(deck, copies, "card"),
        version=label(deck, "version"),
        advice=advice,
        face_css=Markup(faces.css.replace("</", "<\\/")),
        slot_styles=styles.values(),
        furniture={each: n for n, each in enumerate(dict.fromkeys(page.marks for page in plan.pages))},
        footer=Footer(deck, plan),
        style=marks,
    )


@cache
def sheets_template() -> Template:
    environment = page_templates("sheets")
    environment.filters.update(mm=_mm, lines=_lines, polygon=_polygon)
    return environment.get_template("cards.html")


def _mm(length: float) -> str:
    return f"{length / MM:.3f}".rstrip("0").rstrip(".")


def _lines(lines: Iterable[Line]) -> str:
    return "".join("M{} {}L{} {}".format(*map(_mm, line)) for line in lines)


def _polygon(points: Iterable[Point]) -> str:
    return " ".join(f"{_mm(x)},{_mm(y)}" for x, y in points)


def _slot_style(slot: Slot) -> str:
    """Writes the CSS that places one face.

    Browsers round offsets and overflow boxes to whole pixels, but not transforms or clip paths.
    """
    ink = slot.ink
    clip = ",".join(
        f"{_mm(min(max(x - ink.x, 0), ink.width))}mm {_mm(min(max(y - ink.y, 0), ink.height))}mm"
        for x, y in slot.contour or ink.corners
    )
    return f"transform:translate({_mm(ink.x)}mm,{_mm(ink.y)}mm);clip-path:polygon({clip})"


def _face_style(slot: Slot, face: Face, turn: int) -> str:
    x, y = slot.trim.centre
    width, height = face.size.width, face.size.height
    move = f"translate({_mm(x - slot.ink.x - width / 2)}mm,{_mm(y - slot.ink.y - height / 2)}mm)"
    return f"width:{_mm(width)}mm;height:{_mm(height)}mm;transform:{move} rotate({turn}deg)"
