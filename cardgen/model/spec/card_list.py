"""The options of a card's `from`, as a pydantic model."""

from __future__ import annotations

import re
from typing import Annotated

from pydantic import Field, PlainValidator, WithJsonSchema

from cardgen.model.measures import Span
from cardgen.model.spec.kinds import SCALAR, Part, Switch, Text, Texts, parse_counts, parsed, text_of
from cardgen.model.typed import FLAGS
from cardgen.problems import Mistake, quoted

_DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "pipe": "|", "none": ""}
_ENCODINGS = {"ansi": "cp1252", "macroman": "mac_roman", "utf-8-bom": "utf-8"}


def _header(text: str) -> bool | int:
    if text.lower() in FLAGS:
        return FLAGS[text.lower()]
    if not re.fullmatch("[1-9][0-9]{0,6}", text):
        raise Mistake(f"{quoted(text)} is not a header row", "write true, false, or the row's number from 1")
    return int(text)


def _delimiter(text: str) -> str:
    delimiter = _DELIMITERS.get(text.lower(), text)
    if len(delimiter) > 1 or delimiter in ('"', "\n", "\r"):
        hint = "write comma, semicolon, tab or none, or one character in quotes"
        raise Mistake(f"{quoted(text)} is not a delimiter", hint)
    return delimiter


def _encoding(text: str) -> str:
    name = _ENCODINGS.get(text.lower(), text)
    try:
        # Python's codecs for escapes and domain names are not encodings of files.
        if "a b.\\".encode(name).decode(name) == "a b.\\" and not re.search("(?i)escape|idna|puny", name):
            return name
    except (LookupError, ValueError):
        pass
    hint = "use a name such as utf-8, utf-16, cp1252, cp850, mac_roman or shift_jis"
    raise Mistake(f"{quoted(text)} is not an encoding", hint)


def _rows(value: object) -> tuple[Span, ...]:
    parts = value if isinstance(value, list) else text_of(value).split(",")
    return tuple(parse_counts(text_of(part)) for part in parts)


Header = Annotated[bool | int, parsed(_header), WithJsonSchema({"type": ["boolean", "integer"]})]
Delimiter = Annotated[str, parsed(_delimiter), WithJsonSchema({"type": "string", "examples": [";", "tab"]})]
Encoding = Annotated[str, parsed(_encoding), WithJsonSchema({"type": "string", "examples": ["cp1252"]})]
Rows = Annotated[
    tuple[Span, ...],
    PlainValidator(_rows),
    WithJsonSchema({"anyOf": [SCALAR, {"type": "array", "items": SCALAR}]}),
]


class FromSpec(Part):
    file: Text = Field(description="A card list, or a glob of lists or of finished card pictures.")
    sheet: Texts = Field((), description="The worksheet or named list to read, several of them, or `all`.")
    columns: dict[str, Text] = Field(
        {}, description="Card fields, each with its column's header, or its number from 1."
    )
    header: Header | None = Field(None, description="`true`, `false`, or the number of the header row.")
    rows: Rows = Field((), description="The rows that hold cards: 2-40, 2+, or a list of such ranges.")
    encoding: Encoding | None = Field(None, description="The text encoding, such as cp1252 or shift_jis.")
    delimiter: Delimiter | None = Field(None, description="comma, semicolon, tab, none, or one character.")
    images: Text | None = Field(None, description="The folder that holds the pictures that the list names.")
    expressions: Switch = Field(False, description="Whether `{{ }}` in the list's text is evaluated.")
