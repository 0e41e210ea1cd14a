"""The keys under `fields` that say where a theme prints a field, and how."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema

from cardgen.model.spec.kinds import (
    SCALAR,
    SPELLINGS,
    AnyValue,
    Part,
    Text,
    listed,
    one_of,
    parse_switch,
    text_of,
)
from cardgen.problems import Mistake, nearest, quoted

NO_ICON = "none"
BADGES = ("top-left", "top-right", "bottom-left", "bottom-right")
PLACES = (
    *("title", "subtitle", *BADGES, "corners", "band", "stats", "text", "list"),
    *("flavor", "footer", "art", "icon", "color", "gem", "back"),
)


def _place(value: object) -> str:
    word = re.sub(r"[\s_]+", "-", text_of(value).strip().lower())
    if (place := SPELLINGS.get(word, word)) in PLACES:
        return place
    close = nearest(word, PLACES)
    hint = f"did you mean {close}?" if close else f"write true, false or one of: {', '.join(PLACES)}"
    raise Mistake(f"{quoted(value)} is not a place on a card", hint)


def _show(value: object) -> bool | tuple[str, ...]:
    if isinstance(value, list):
        return tuple(dict.fromkeys(map(_place, value))) or False
    with suppress(Mistake):
        return parse_switch(text_of(value))
    return tuple(dict.fromkeys(map(_place, text_of(value).split(","))))


def _label(value: object) -> str:
    """Only the word `false` drops a label, since `No` may well be one."""
    return "" if text_of(value).strip().lower() == "false" else text_of(value)


_PLACE = {"enum": list(PLACES)}
Show = Annotated[
    bool | tuple[str, ...],
    PlainValidator(_show),
    WithJsonSchema({"anyOf": [_PLACE, {"type": "array", "items": _PLACE}, {"type": ["boolean", "string"]}]}),
]
Label = Annotated[str, PlainValidator(_label), WithJsonSchema(SCALAR)]
Values = Annotated[tuple[AnyValue, ...], BeforeValidator(listed), WithJsonSchema({})]


class PlaceSpec(Part):
    label: Label | None = Field(None, description="The field's name where a theme prints it, or `false`.")
    show: Show | None = Field(None, description="The place or places where a theme prints it, or `false`.")
    icon: Text | None = Field(None, description="The icon beside the field's value, or `none`.")
    color: Text | None = Field(None, description="The colour of the field's badge, icon or mark.")
    colors: dict[str, Text] = Field({}, description="A colour for each of the field's values.")
    as_: Annotated[Literal["pips", "number"], one_of("pips", "number")] | None = Field(
        None, alias="as", description="`pips` repeats the icon in place of the number."
    )
    blank: Values | None = Field(None, description="The values that print nothing, such as 0.")
