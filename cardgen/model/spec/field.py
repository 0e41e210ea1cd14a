"""An entry under `fields`: what a card field may hold, and where it is printed."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field, PlainValidator, WithJsonSchema

from cardgen.model.spec.kinds import (
    SCALAR,
    AnyValue,
    Range,
    Switch,
    one_of,
    parse_switch,
    text_of,
)
from cardgen.model.spec.places import PlaceSpec
from cardgen.model.typed import FLAGS


def _required(value: object) -> bool | tuple[str, ...]:
    if isinstance(value, list):
        return tuple(map(text_of, value))
    word = text_of(value)
    return parse_switch(word) if word.lower() in FLAGS else (word,)


Required = Annotated[
    bool | tuple[str, ...],
    PlainValidator(_required),
    WithJsonSchema({"anyOf": [SCALAR, {"type": "array", "items": SCALAR}]}),
]
FieldType = Annotated[
    Literal["text", "integer", "number", "boolean", "list"],
    one_of("text", "integer", "number", "boolean", "list"),
]


class FieldSpec(PlaceSpec):
    type: FieldType | None = Field(None, description="The kind of value that the field holds.")
    range: Range | None = Field(None, description="The numbers allowed: 3, 1-5 or 1+.")
    choices: tuple[AnyValue, ...] | None = Field(None, description="The values allowed.")
    required: Required = Field(False, description="`true`, or the types whose cards must have the field.")
    unique: Switch = Field(False, description="No two cards may share a value.")
    types: dict[str, PlaceSpec | None] = Field(
        {}, description="Where it is printed on the cards of one type."
    )
