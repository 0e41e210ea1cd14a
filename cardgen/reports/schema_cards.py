"""The part of the JSON Schema for cards, which are open-ended and so have no pydantic model."""

from __future__ import annotations

from typing import Any

from cardgen.model.card import BUILT_IN
from cardgen.model.measures import CARD_SIZES

Schema = dict[str, Any]

TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
_EXPRESSION = r"\{\{"


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def any_case(*words: str) -> str:
    """A pattern for the words. JSON Schema has no flag that ignores case."""
    spelt = ("".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in word) for word in words)
    return "|".join(spelt).replace("-", "[-_ ]")


def _text_like(pattern: str, expected: str, *others: str, **more: Any) -> Schema:
    more["patternErrorMessage"] = f"Expected {expected}."  # which editors show in place of the pattern
    return {"type": ["string", *others, "null"], "pattern": rf"^\s*({pattern})?\s*$|{_EXPRESSION}", **more}


_LENGTH = rf"[0-9.]+\s*({any_case('mm', 'cm', 'in', 'pt')})?"
SIZE = _text_like(
    rf"{any_case(*CARD_SIZES)}|{_LENGTH}\s*[xX×]\s*{_LENGTH}",
    "a named size, or width x height",
    examples=[*CARD_SIZES, "63x88mm"],
)
SHAPE = _text_like(
    any_case("rectangle", "round", "circle", "hex", "hexagon", "hexagonal"),
    "rectangle, round or hex",
    examples=["rectangle", "round", "hex"],
)
SWITCH = _text_like(
    any_case("true", "false", "yes", "no", "on", "off", "y", "n", "x", "0", "1"),
    "true or false",
    "boolean",
    "integer",
) | {"minimum": 0, "maximum": 1}
COUNTS = _text_like(
    r"\+?[0-9]+\s*(\+|(-|–|\.\.|to)\s*[0-9]+)?", "a count such as 12, 10-14 or 10+", "integer", minimum=0
)
BACK: Schema = {
    "anyOf": [
        _text_like(any_case("none"), "`none`, or a mapping of card fields", examples=["none"]),
        ref("CardFields"),
    ]
}

_SHAPES: dict[str, Schema] = {
    "count": _text_like(r"\+?[0-9]+([.,]00?)?", "a whole number from 0", "integer", minimum=0),
    "value": {},
    "tags": {"type": [*TEXT["type"], "array"], "items": TEXT},
    "size": SIZE,
    "shape": SHAPE,
    "landscape": SWITCH,
    "provisional": SWITCH,
    "back": BACK,
    "lint": {"type": ["object", "null"], "additionalProperties": {"enum": ["error", "warning", "off"]}},
}

# These are built in only where the value fits, so any value is allowed.
_WHERE_THEY_FIT = {
    "image_focus": "The point of the art that a crop keeps in view, such as `top` or `30% 20%`.",
    "image_fit": "`cover` crops the art to fill its box, `contain` shows it whole, and `fill` stretches it.",
    "face_bleed": "The bleed that the finished picture in `face` already has, such as `3mm`.",
    "face_area": "The part of a page that is this card, where `face` is a PDF.",
}


def _swaps() -> list[str]:
    """Built-in fields with two letters swapped. Any other key may be a field of the designer's own."""
    words = (word for word in BUILT_IN if len(word) > 3)
    swapped = {w[:i] + w[i + 1] + w[i] + w[i + 2 :] for w in words for i in range(len(w) - 1)}
    return sorted(swapped - set(BUILT_IN))


def card_definitions() -> dict[str, Schema]:
    fields = {name: {"description": line, **_SHAPES.get(name, TEXT)} for name, line in BUILT_IN.items()}
    fields |= {name: {"description": line} for name, line in _WHERE_THEY_FIT.items()}
    each = {
        "description": "Makes several cards: a mapping of lists gives every combination, "
        "and a list of mappings one card each.",
        "anyOf": [
            {"type": "object", "additionalProperties": {"type": "array", "minItems": 1}},
            {"type": "array", "items": ref("CardFields"), "minItems": 1},
        ],
    }
    listed = {
        "description": "Reads one card a row from a file. The fields beside it are defaults for those rows.",
        "anyOf": [{"type": "string"}, ref("FromSpec")],
    }
    return {
        "CardFields": {
            "description": "Card fields. A key that is not listed here is a field of your own.",
            "type": "object",
            "properties": fields,
            "propertyNames": {"not": {"pattern": f"^({'|'.join(_swaps())})$"}},
        },
        "Card": {
            "description": "One card, or several through `each` or `from`.",
            "allOf": [ref("CardFields")],
            "properties": {"each": each, "from": listed},
        },
        "Piece": {
            "description": "A token, a tile, a standee or a board. It has the fields of a card.",
            "allOf": [ref("Card")],
            "properties": {"stand": {"description": "`true` makes a standee, to fold.", **SWITCH}},
        },
        "CardType": {
            "description": "A type's label, and defaults for the fields of its cards.",
            "allOf": [ref("CardFields")],
            "properties": {"label": {"description": "The type's name in print.", **TEXT}},
        },
    }
