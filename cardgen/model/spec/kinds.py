"""The kinds of value that the deck format uses, each with its parser and its JSON Schema."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator, WithJsonSchema, model_validator

from cardgen import limits
from cardgen.model.measures import CARD_SIZES, Shape, Size, Span, parse_length, parse_shape, parse_size
from cardgen.model.measures import parse_span as _parse_span
from cardgen.model.typed import FLAGS, Value, typed
from cardgen.problems import Mistake, quoted, suggest
from cardgen.source.values import Map, snake_case

T = TypeVar("T")

SCALAR = {"type": ["string", "number", "boolean"]}
LANGUAGE_CODE = r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{1,8}){0,3}"
ONE_OR_MORE = WithJsonSchema({"anyOf": [SCALAR, {"type": "array", "items": SCALAR}]})
SPELLINGS = {"colour": "color", "flavour": "flavor"}


def folded_key(key: str) -> str:
    """A key as the format spells it: `Value Label` gives `value_label`, and `Colour` gives `color`."""
    name = snake_case(key)
    return SPELLINGS.get(name, name)


class Part(BaseModel):
    """A mapping with fixed keys, which may be typed in any case. A key left blank is absent."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def known_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if not isinstance(data, Map):
            return data
        known = cls.known_keys()
        for key in [key for key in data if key not in known]:
            folded = folded_key(key)
            if folded in known and folded not in data:
                data.rename(key, folded)
        open_ended = cls.model_config.get("extra") == "allow"
        return {k: v for k, v in data.items() if v is not None or not (k in known or open_ended)}


def text_of(value: object) -> str:
    if not isinstance(value, str | int | float):
        found = "nothing" if value is None else "a mapping" if isinstance(value, dict) else "a list"
        hint = "put quotes round text that starts with { or [, or that holds a colon"
        raise Mistake(f"expected text here, but found {found}", "fill it in" if value is None else hint)
    return str(value)


def parsed(parse: Callable[[str], T]) -> PlainValidator:
    return PlainValidator(lambda value: parse(text_of(value)))


def one_of(*words: str) -> BeforeValidator:
    """Makes a validator for a word of a Literal. It takes any case, and suggests the nearest word."""

    def choose(value: object) -> str:
        word = text_of(value).strip().lower()
        if word not in words:
            raise Mistake(f"{quoted(value)} is not one of: {', '.join(words)}", suggest(word, words))
        return word

    return BeforeValidator(choose)


def parse_switch(text: str) -> bool:
    word = text.strip().lower()
    switch = (FLAGS | {"1": True, "0": False, "x": True, "y": True, "n": False}).get(word)
    if switch is None:
        raise Mistake(f"{quoted(text)} is neither true nor false", "write true or false")
    return switch


def parse_counts(text: str) -> Span:
    span = _parse_span(text)
    if span.low < 0 or span.low % 1 or (span.high or 0) % 1:
        raise Mistake(f"{quoted(text)} is not a count", "use whole numbers from 0, as in 12, 10-14 or 10+")
    return span


def parse_players(text: str) -> Span:
    span = parse_counts(text)
    if (span.high or span.low) > limits.PLAYERS:
        message = f"{quoted(text)} is over the limit of {limits.PLAYERS} players"
        raise Mistake(message, "for any number of players, write an open range such as 2+", "limit")
    return span


def parse_language(text: str) -> str:
    if not re.fullmatch(LANGUAGE_CODE, text.strip()):
        raise Mistake(f"{quoted(text)} is not a language code", "write one such as en, de, ja or pt-BR")
    return text.strip()


def _selection(value: object) -> Value:
    if isinstance(value, dict):
        return typed(value)
    if isinstance(value, str):
        return str(value)
    raise Mistake("this is not a selection", "write a mapping such as {type: attack}, or an expression")


def listed(value: object) -> object:
    """Wraps a lone value in a list. One item may stand for a list of one."""
    return [value] if isinstance(value, str) else value


Text = Annotated[str, PlainValidator(text_of), WithJsonSchema(SCALAR)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(listed), ONE_OR_MORE]
Language = Annotated[str, parsed(parse_language), WithJsonSchema(SCALAR)]
Switch = Annotated[bool, parsed(parse_switch), WithJsonSchema({"type": ["boolean", "string"]})]
AnyValue = Annotated[Value, PlainValidator(typed), WithJsonSchema({})]
Length = Annotated[int, parsed(parse_length), WithJsonSchema({"type": ["number", "string"]})]
Range = Annotated[Span, parsed(_parse_span), WithJsonSchema({"type": ["number", "string"]})]
Counts = Annotated[Span, parsed(parse_counts), WithJsonSchema({"type": ["integer", "string"]})]
Players = Annotated[Span, parsed(parse_players), WithJsonSchema({"type": ["integer", "string"]})]
CardSize = Annotated[
    Size, parsed(parse_size), WithJsonSchema({"type": "string", "examples": [*CARD_SIZES, "63x88mm"]})
]
CardShape = Annotated[
    Shape, parsed(parse_shape), WithJsonSchema({"type": "string", "examples": ["rectangle", "round", "hex"]})
]
# A mapping of fields, or an expression over one card's fields.
Selection = Annotated[Value, PlainValidator(_selection), WithJsonSchema({"type": ["object", "string"]})]
