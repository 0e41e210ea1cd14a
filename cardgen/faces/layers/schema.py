"""Turns the keys of a layer into a JSON Schema for editors."""

from __future__ import annotations

import json
from typing import Any

from cardgen.faces.layers.keys import KEYS, KINDS, Key
from cardgen.faces.layers.values import NAMED_BOXES

Schema = dict[str, Any]

_SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
_VARYING: Schema = {"type": "string", "pattern": r"\{\{|\{%"}
_LAYERS: Schema = {"type": ["array", "null"], "items": {"$ref": "#/definitions/Layer"}}


def _list(least: int, most: int, items: Schema = _SCALAR) -> Schema:
    return {"type": "array", "items": items, "minItems": least, "maxItems": most}


def _mapping(**parts: Schema) -> Schema:
    return {"type": "object", "properties": parts, "additionalProperties": False}


def _forms(key: Key) -> list[Schema]:
    edge = _mapping(color=_SCALAR, width=_SCALAR, dashed=_SCALAR, blur=_SCALAR, offset=_list(2, 2))
    forms: dict[str, list[Schema]] = {
        "choice": [{"enum": list(key.choices)}, _VARYING],
        "switch": [{"type": "boolean"}, {"enum": ["yes", "no", "on", "off"]}, _VARYING],
        "box": [{"enum": list(NAMED_BOXES)}, _list(4, 4), _VARYING],
        "points": [_list(2, 200, _list(2, 2)), _VARYING],
        "lengths": [_SCALAR, _list(0, 100)],
        "edge": [_SCALAR, edge],
        "fill": [_SCALAR, _list(1, 12), _mapping(colors=_list(1, 12), angle=_SCALAR, radial=_SCALAR)],
    }
    return forms.get(key.form, [_SCALAR])


def layer_schema() -> Schema:
    keys = {name: {"description": key.about, "anyOf": _forms(key)} for name, key in KEYS.items()}
    keys["group"] = {"description": "Layers that move, repeat and hide together.", **_LAYERS}
    keys["colour"] = keys["color"]
    fitting = [
        {
            "if": {"required": [kind]},
            "then": {
                "propertyNames": {
                    "enum": [kind, "colour", *(n for n in KEYS if n != kind and kind in KEYS[n].kinds)]
                }
            },
        }
        for kind in KINDS
    ]
    # A layer with only a name changes the one of that name in the file that this one is based on.
    layer = _mapping(**keys) | {"anyOf": [{"required": [key]} for key in (*KINDS, "name")], "allOf": fitting}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A cardgen layer template",
        **_mapping(
            format={"description": "The version of the format.", "const": 1},
            based_on={
                "description": "Another layer file, whose layers are replaced by name.",
                "type": "string",
            },
            layers={"description": "The layers, from the bottom up.", **_LAYERS},
        ),
        "definitions": {"Layer": layer},
    }


def layer_schema_text() -> str:
    return json.dumps(layer_schema(), indent=2, ensure_ascii=False) + "\n"
