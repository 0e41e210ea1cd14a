"""The keys of a layer. This one table serves reading, the JSON Schema and the Design view's panel."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from cardgen.assets.focus import FITS
from cardgen.faces.layers import values
from cardgen.faces.layers.values import Plain

KINDS = ("text", "image", "icon", "shape", "group")
SHAPES = ("rectangle", "circle", "hex", "line", "polygon")
_WORDS = ("text", "group")  # a group gives these to the layers in it


class Key(NamedTuple):
    kinds: tuple[str, ...]
    parse: Callable[[Plain], Any]
    form: str  # what kind of value it takes, for the schema and the panel
    about: str
    choices: tuple[str, ...] = ()


def _choice(kinds: tuple[str, ...], about: str, *known: str, **others: str) -> Key:
    return Key(kinds, values.word(*known, **others), "choice", about, known)


KEYS = {
    "text": Key(("text",), values.text, "text", "Card text, with fields as in {{ name }}."),
    "image": Key(("image",), values.text, "picture", "A picture's file, or a field as in {{ image }}."),
    "icon": Key(("icon",), values.text, "icon", "An icon's name, or a field as in {{ icon }}."),
    "shape": _choice(("shape",), "The shape to draw in the box.", *SHAPES),
    "name": Key(KINDS, values.text, "word", "The layer's name, by which `based_on` replaces it."),
    "box": Key(KINDS, values.box, "box", "[left, top, width, height] in mm, or card, safe or bleed."),
    "font": Key(_WORDS, values.text, "font", "title, body, narrow, a family or a font file."),
    "size": Key(
        (*_WORDS, "icon"),
        values.number(1, 500, "pt"),
        "number",
        "The text's size in points, before it is fitted.",
    ),
    "color": Key(
        KINDS, values.color, "color", "The colour of text, of an icon, or of an SVG's currentColor."
    ),
    "bold": Key(_WORDS, values.switch, "switch", "Sets the text in bold."),
    "italic": Key(_WORDS, values.switch, "switch", "Sets the text in italics."),
    "capitals": Key(_WORDS, values.switch, "switch", "Sets the text in capital letters."),
    "align": _choice(
        KINDS,
        "Where text or repeats stand across the box.",
        "left",
        "center",
        "right",
        "justify",
        middle="center",
    ),
    "valign": _choice(
        KINDS, "Where text or repeats stand down the box.", "top", "middle", "bottom", center="middle"
    ),
    "wrap": Key(
        _WORDS, values.switch, "switch", "`false` keeps the text on one line, and shrinks it to fit."
    ),
    "line_height": Key(
        _WORDS, values.number(0.5, 10), "number", "The distance between lines, in text sizes."
    ),
    "letter_spacing": Key(
        _WORDS, values.number(-0.5, 5), "number", "More room between letters, in text sizes."
    ),
    "bullet": Key(("text",), values.text, "icon", "An icon that hangs before the text."),
    "bullet_color": Key(("text",), values.color, "color", "The bullet's colour."),
    "fit": _choice(("image",), "How the picture fills its box; cover by default.", *FITS),
    "focus": Key(("image",), values.focus, "word", "The point that a crop keeps, such as top or 30% 20%."),
    "points": Key(("shape",), values.points, "points", "The corners of a polygon or line, within the box."),
    "stack": _choice(
        ("group",), "Sets the group's texts one after another, fitted as one.", "down", "across"
    ),
    "clip": Key(("group",), values.switch, "switch", "Cuts off what lies outside the group's box."),
    "fill": Key(KINDS, values.fill, "fill", "A colour, or several for a gradient."),
    "outline": Key(KINDS, values.outline, "edge", "A line round the letters, icon or shape."),
    "stroke": Key(KINDS, values.stroke, "edge", "A line round the box or shape."),
    "shadow": Key(KINDS, values.shadow, "edge", "A shadow: a colour, or {color, width}."),
    "radius": Key(KINDS, values.radius, "lengths", "How round the box's corners are, in mm."),
    "padding": Key(
        (*_WORDS, "icon"), values.padding, "lengths", "Room inside the box: 2, or [across, down]."
    ),
    "rotate": Key(KINDS, values.angle, "number", "Degrees clockwise, about the middle of the box."),
    "opacity": Key(KINDS, values.opacity, "number", "From 0, which is unseen, to 1."),
    "when": Key(
        KINDS, values.text, "word", "Draws the layer only where this holds, as in `cost is not none`."
    ),
    "repeat": Key(
        KINDS, values.repeat, "lengths", "How many times to draw the layer, or a list to draw it for."
    ),
    "step": Key(KINDS, values.pair, "lengths", "[across, down] from each repeat to the next."),
    "gap": Key(KINDS, values.millimetres, "number", "Room between repeats, or between the texts of a stack."),
    "decor": Key(
        _WORDS, values.switch, "switch", "The text is only ornament, so it is not fitted or checked."
    ),
}
# What a group hands on to the layers in it.
INHERITED = (
    *("font", "size", "color", "bold", "italic", "capitals", "align", "wrap", "line_height"),
    *("letter_spacing", "outline", "shadow", "decor"),
)
# What other tools call our keys.
OTHER_NAMES = {
    "font_size": "size",
    "font_family": "font",
    "background": "fill",
    "border": "stroke",
    "if": "when",
    "rotation": "rotate",
    "angle": "rotate",
    "weight": "bold",
    "uppercase": "capitals",
    "id": "name",
    **dict.fromkeys(("x", "y", "left", "top", "width", "height", "position"), "box"),
    "picture": "image",
    "src": "image",
    "layers": "group",
    "count": "repeat",
    "gradient": "fill",
}
