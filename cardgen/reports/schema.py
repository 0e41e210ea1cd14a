"""Turns the deck format into a JSON Schema for editors.

It is draft 7, which the YAML language server knows best.
"""

from __future__ import annotations

import copy
import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from cardgen.model.spec.card_list import SourceSpec
from cardgen.model.spec.deck import FORMAT, DeckSpec
from cardgen.model.spec.kinds import SPELLINGS
from cardgen.reports.schema_cards import (
    BACK,
    COUNTS,
    SHAPE,
    SIZE,
    SWITCH,
    Schema,
    any_case,
    card_definitions,
    ref,
)

_NOTHING = {"type": "null"}
# An edition may give only part of these, since they merge with those of the deck that it extends.
_MERGED = {"tables": "TableSpec", "formulas": "FormulaSpec"}


class _Generator(GenerateJsonSchema):
    def default_schema(self, schema: Any) -> Schema:
        return self.generate_inner(schema["schema"])  # defaults are parsed values, not what one would type

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: Schema, parent_key: str | None = None) -> Schema:
        return value


def deck_schema() -> Schema:
    deck, listed = (
        model.model_json_schema(ref_template="#/definitions/{model}", schema_generator=_Generator)
        for model in (DeckSpec, SourceSpec)
    )
    parts: dict[str, Schema] = deck.pop("$defs") | listed.pop("$defs", {}) | {"FromSpec": listed}
    _tighten(deck, parts)
    whole = {
        key: {"additionalProperties": {"required": parts[name].pop("required")}}
        for key, name in _MERGED.items()
    }
    for part in [deck, *parts.values()]:
        _any_case_words(part)
        _loosen(part)
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "cardgen deck",
        "description": f"A card game: its cards, checks and rules, in deck format {FORMAT}.",
        **{key: value for key, value in deck.items() if key != "description"},
        "if": {"not": {"required": ["extends"]}},
        "then": {"properties": whole},
        "definitions": dict(sorted((parts | card_definitions()).items())),
    }
    return copy.deepcopy(schema)


def schema_text() -> str:
    return json.dumps(deck_schema(), indent=2, ensure_ascii=False) + "\n"


def _tighten(deck: Schema, parts: dict[str, Schema]) -> None:
    """Says what the models leave to their parsers."""

    def shape(part: Schema, **shapes: Schema) -> None:
        for key, new in shapes.items():
            part["properties"][key] = {"description": part["properties"][key]["description"], **new}

    shape(
        deck,
        format={"enum": [FORMAT, str(FORMAT)]},
        players=COUNTS,
        size=SIZE,
        shape=SHAPE,
        back=BACK,
        cards={"type": "array", "items": ref("Card")},
        pieces={"type": "array", "items": ref("Piece")},
        types={"type": "object", "additionalProperties": {"anyOf": [ref("CardType"), _NOTHING]}},
    )
    shape(parts["FromSpec"], header={"anyOf": [SWITCH, {"type": "integer", "minimum": 1}]})
    shape(parts["PileSpec"], back=BACK)
    shape(parts["CompositionSpec"], total=COUNTS)
    figure = {"anyOf": [COUNTS, {"type": "string", "pattern": "%"}, ref("CountsSpec")]}
    for name in ("CompositionSpec", "CountsSpec"):
        parts[name]["additionalProperties"] = {
            "description": "`equal`, or the copies for each value of this card field: 12, 10-14, 10+ or 25%.",
            "type": ["object", "null", "string"],
            "pattern": f"^({any_case('equal')})$",
            "additionalProperties": figure,
        }
    parts["StepSpec"]["oneOf"] = [{"required": ["deal"]}, {"required": ["place"]}]
    parts["SectionSpec"]["not"] = {"required": ["text", "file"]}


def _any_case_words(shape: object) -> None:
    """Lets the schema's fixed words match in any case.

    A word from a fixed list may be typed in any case. The list stays, as what an editor offers.
    """
    for inner in shape.values() if isinstance(shape, dict) else shape if isinstance(shape, list) else ():
        _any_case_words(inner)
    if isinstance(shape, dict) and shape.get("type") == "string" and "enum" in shape:
        words = shape.pop("enum")
        shape |= {"pattern": f"^({any_case(*words)})$", "examples": words}
        shape["patternErrorMessage"] = f"Expected one of: {', '.join(words)}."


def _loosen(part: Schema) -> None:
    """Allows what cardgen allows: a key left blank, another spelling, and a merge key."""
    part.pop("title", None)
    keys = part["properties"]
    for key, field in keys.items():
        if key not in part.get("required", ()):
            about = {"description": field["description"]} if "description" in field else {}
            keys[key] = about | _or_blank({k: v for k, v in field.items() if k != "description"})
    keys |= {other: keys[usual] for other, usual in SPELLINGS.items() if usual in keys}
    part["patternProperties"] = {"^<<$": {"type": ["object", "array"]}}


def _or_blank(shape: Schema) -> Schema:
    if isinstance(values := shape.get("additionalProperties"), dict) and values:
        shape = shape | {"additionalProperties": _or_blank(values)}
    if "anyOf" in shape:
        return shape if _NOTHING in shape["anyOf"] else shape | {"anyOf": [*shape["anyOf"], _NOTHING]}
    if "type" in shape and "enum" not in shape:
        kinds = [shape["type"]] if isinstance(shape["type"], str) else shape["type"]
        return shape | {"type": list(dict.fromkeys([*kinds, "null"]))}
    return {"anyOf": [shape, _NOTHING]}
