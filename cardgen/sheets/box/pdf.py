"""Turns a deck into box.pdf: one page for each piece to cut, fold and glue."""

from __future__ import annotations

from cardgen.assets.colors import mix
from cardgen.faces.face import Faces
from cardgen.model.deck import Deck
from cardgen.model.measures import MM, Size
from cardgen.problems import UsageError, plural
from cardgen.sheets.box.art import BoxArt
from cardgen.sheets.box.legend import CUT_WIDTH, FOLD_WIDTH, draw_legend, hatch
from cardgen.sheets.box.nets import Net, Panel, inside
from cardgen.sheets.box.plan import Box, page_for, plan_boxes
from cardgen.sheets.drawing import Drawing
from cardgen.sheets.geometry import Rect
from cardgen.sheets.marks import FOLD_DASH
from cardgen.sheets.settings import PrintSettings

_NAMES = {"tuck": "Tuck box", "lid": "Lid", "base": "Base"}
_STEPS = {
    "tuck": "Glue the long tab inside the far wall. Fold in the lower flaps, and glue the bottom shut.",
    "lid": "Glue the four tabs inside the long walls.",
    "base": "Glue the four tabs inside the long walls.",
}
_LEGEND = 30 * MM  # the room that a piece leaves below itself, if it can


def box_pdf(deck: Deck, faces: Faces, settings: PrintSettings) -> bytes:
    """Draws the deck's box as a PDF.

    It holds the whole deck, and shows cards from those in `faces`. Raises DeckError where none can fit.
    """
    if not deck.printed:
        raise UsageError("there are no cards to make a box for")
    drawing = Drawing(settings.paper, deck.title, deck.lang)
    for box in plan_boxes(deck, settings):
        art = BoxArt(drawing, deck, faces, box, settings.low_ink)
        for net in box.nets:
            drawing.resize(page_for(net, settings) or settings.paper)
            _draw_piece(drawing, art, box, net, settings)
            drawing.end_page()
    return drawing.finish()


def origin_of(net: Net, page: Size, settings: PrintSettings) -> tuple[int, int]:
    """Places a net on its page. Centred, or higher if that makes room for the legend."""
    rect = net.rect
    top = min((page.height - rect.height) // 2, page.height - settings.margin - _LEGEND - rect.height)
    return (page.width - rect.width) // 2 - rect.x, max(top, settings.margin) - rect.y


def _draw_piece(drawing: Drawing, art: BoxArt, box: Box, net: Net, settings: PrintSettings) -> None:
    page = drawing.size
    origin = origin_of(net, page, settings)
    with drawing.frame(origin):
        # One fill for them all, since panels that are filled one by one show seams.
        printed = [panel for panel in net.panels if panel.role != "glue"]
        drawing.fill(" ".join(drawing.path(panel.corners) for panel in printed), art.ground)
        for panel in net.panels:
            _draw_panel(drawing, art, panel)
        drawing.lines(net.folds, FOLD_WIDTH, mix(art.ground, art.ink, 0.7), FOLD_DASH)
        drawing.lines(net.cuts, CUT_WIDTH)
    width, height, depth = (f"{length / MM:.1f}" for length in inside(box.stack))
    cards = plural(len(box.copies), "sleeved card" if settings.sleeves else "card")
    heading = f"{_NAMES[net.kind]} for {cards}, {width} x {height} x {depth} mm"
    words = f"Print at 100% on card of 200 to 300 g/m². Score the folds, then cut. {_STEPS[net.kind]}"
    area = Rect(0, 0, page.width, page.height).grown(-max(settings.margin, 5 * MM))
    draw_legend(drawing, heading, words, area, [panel.rect.moved(*origin) for panel in net.panels])


def _draw_panel(drawing: Drawing, art: BoxArt, panel: Panel) -> None:
    rect, path = panel.rect, drawing.path(panel.corners)
    if panel.role == "glue":
        hatch(drawing, path, rect)
    elif panel.role != "flap":
        draw = {"front": art.front, "rear": art.rear}.get(panel.role, art.side)
        with drawing.clipped(path), drawing.frame(rect.centre, panel.turn):
            draw(*((rect.height, rect.width) if panel.turn % 180 else (rect.width, rect.height)))
