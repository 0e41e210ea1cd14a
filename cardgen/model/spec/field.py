"""An entry under `fields`: what a card field may hold, and where it is printed."""

from __future__ import annotations

from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from cardgen.model.spec.kinds import (
    ONE_OR_MORE,
    AnyValue,
    Range,
    one_of,
    parse_switch,
    text_of,
)
from cardgen.model.spec.places import PlaceSpec
from cardgen.model.typed import FLAGS
from cardgen.problems import Mistake


def _switch_or_names(value: object) -> bool | tuple[str, ...]:
    if isinstance(value, list):
        return tuple(map(text_of, value))
    word = text_of(value)
    return parse_switch(word) if word.lower() in FLAGS else (word,)


def _unique(value: object) -> bool | tuple[str, ...]:
    """Any word that release 1.0 took for a switch here, such as `y`, still is one."""
    with suppress(Mistake):
        return parse_switch(text_of(value))
    return _switch_or_names(value)


Required = Annotated[bool | tuple[str, ...], PlainValidator(_switch_or_names), ONE_OR_MORE]
Unique = Annotated[bool | tuple[str, ...], PlainValidator(_unique), ONE_OR_MORE]
Better = Annotated[Literal["higher", "lower"], one_of("higher", "lower")]
FieldType = Annotated[
    Literal["text", "integer", "number", "boolean", "list"],
    one_of("text", "integer", "number", "boolean", "list"),
]


class FieldSpec(PlaceSpec):
    type: FieldType | None = Field(None, description="The kind of value that the field holds.")
    range: Range | None = Field(None, description="The numbers allowed: 3, 1-5 or 1+.")
    choices: tuple[AnyValue, ...] | None = Field(None, description="The values allowed.")
    required: Required = Field(False, description="`true`, or the types whose cards must have the field.")
    unique: Unique = Field(
        False, description="No two cards may share a value: `true`, or the fields to take with it."
    )
    better: Better | None = Field(None, description="Whether a `higher` or a `lower` number is the stronger.")
    types: dict[str, PlaceSpec | None] = Field(
        {}, description="Where it is printed on the cards of one type."
    )
