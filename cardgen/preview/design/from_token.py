"""Turns the look of a token into layers to start from: a ring, and a stack of what it says."""

from __future__ import annotations

from cardgen.faces.layers.geometry import grown
from cardgen.faces.themed.design import Canvas, Rect
from cardgen.model.card import Card
from cardgen.model.measures import MM, Shape
from cardgen.model.spec.places import BADGES
from cardgen.preview.design.field_layers import Entry, FieldLayers, box, expression_for

_INSETS = {"rectangle": 0.12, "round": 0.21, "hex": 0.24}  # of the words, as shares of the sides


def is_token(card: Card) -> bool:
    return card.shape != "rectangle" or max(card.size.width, card.size.height) < 42 * MM


def token_ground(canvas: Canvas, shape: Shape, art: str | None) -> list[Entry]:
    ring = grown(Rect(0, 0, canvas.width, canvas.height), -0.6 * canvas.safe, -0.6 * canvas.safe)
    form = "circle" if shape == "round" else shape
    return [
        {"name": "ground", "shape": "rectangle", "box": "bleed", "fill": "card"},
        {"name": "ring", "shape": form, "box": box(ring), "stroke": "ink"},
        *([{"name": "art", "image": art, "box": "bleed"}] if art else []),
    ]


def token_words(canvas: Canvas, shape: Shape, fields: FieldLayers) -> Entry:
    size, inset = max(6.5, round(canvas.unit * 19.8, 1)), _INSETS[shape]
    room = grown(Rect(0, 0, canvas.width, canvas.height), -inset * canvas.width, -inset * canvas.height)
    icon = fields.first_at("icon")
    parts: list[Entry] = []
    if icon:
        parts.append({"icon": expression_for(fields.deck, icon), "size": round(2 * size, 1)})
    for place in ("corners", *BADGES, "stats", "title", "subtitle"):
        if text := fields.line(place):
            larger = {} if place.endswith("title") else {"size": round(1.5 * size, 1)}
            parts.append({"text": text, "font": "title", "bold": True, **larger})
    parts += fields.paragraphs(size, "ink")
    style = {"size": size, "color": "ink", "line_height": 1.1, "align": "center", "valign": "middle"}
    return {"name": "words", "box": box(room), **style, "stack": "down", "gap": 0, "group": parts}
