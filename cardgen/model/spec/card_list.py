"""The options of a card's `from`, as a pydantic model."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field, PlainValidator, WithJsonSchema

from cardgen.model.measures import Span, parse_length
from cardgen.model.spec.kinds import (
    ONE_OR_MORE,
    SCALAR,
    Part,
    Switch,
    Text,
    Texts,
    one_of,
    parse_counts,
    parsed,
    text_of,
)
from cardgen.model.typed import FLAGS
from cardgen.problems import Mistake, quoted
from cardgen.source.options import DeckSourceOptions
from cardgen.source.pdf_options import parse_backs, parse_grid, parse_pages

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
Rows = Annotated[tuple[Span, ...], PlainValidator(_rows), ONE_OR_MORE]


class FromSpec(Part):
    file: Text = Field(
        description="A card list, a PDF, a folder of finished pictures, or a glob of lists or pictures."
    )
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


def _words(value: object) -> list[str]:
    return [text_of(part) for part in value] if isinstance(value, list) else [text_of(value)]


def _checked(parse: Callable[[str], object]) -> PlainValidator:
    """Keeps the text, as a flag would give it."""

    def check(value: object) -> str:
        parse(text := ",".join(_words(value)))
        return text

    return PlainValidator(check)


def _lengths(orders: dict[int, tuple[int, ...]], hint: str) -> PlainValidator:
    """Reads a few lengths, and repeats them as CSS does where some are left out."""

    def read(value: object) -> tuple[int, ...]:
        words = re.split(r"[\s,]+(?=[\d.-])", " ".join(_words(value)).strip())
        if len(words) not in orders:
            raise Mistake(f"this gives {len(words)} lengths", hint)
        return tuple(parse_length(words[at]) for at in orders[len(words)])

    return PlainValidator(read)


def _address(text: str) -> str:
    if not re.match(r"(?i)\s*https?://", text):
        raise Mistake(f"{quoted(text)} is not a web address", "paste all of it, from https://, in quotes")
    return text.strip()


_SIDES = {1: (0, 0, 0, 0), 2: (0, 1, 0, 1), 4: (0, 1, 2, 3)}
Margins = Annotated[
    tuple[int, ...], _lengths(_SIDES, "write one, or [top, right, bottom, left]"), ONE_OR_MORE
]
Gaps = Annotated[
    tuple[int, ...],
    _lengths({1: (0, 0), 2: (0, 1)}, "write one, or [between columns, between rows]"),
    ONE_OR_MORE,
]


class SourceSpec(FromSpec):
    """The options of `from`.

    Those that are added here came after release 1.0, and so may also stand beside `from` as card fields.
    """

    url: Annotated[str, parsed(_address), WithJsonSchema({"type": "string"})] | None = Field(
        None, description="The address from which `cardgen pull` downloads `file`."
    )
    face_bleed: Annotated[str, _checked(parse_length), WithJsonSchema(SCALAR)] | None = Field(
        None, description="The bleed that the finished pictures, or the cards of a PDF, already have."
    )
    pages: Annotated[str, _checked(parse_pages), ONE_OR_MORE] | None = Field(
        None, description="The pages of a PDF that hold cards: 2-9, 2+, or a list of such ranges."
    )
    grid: Annotated[str, _checked(parse_grid), WithJsonSchema({"type": "string"})] | None = Field(
        None, description="The columns and rows of cards on each page of a PDF, as in 3x3."
    )
    backs: Annotated[str, _checked(parse_backs), WithJsonSchema(SCALAR)] | None = Field(
        None, description="Where a PDF has its backs: even, last, fold, none, or the number of a page."
    )
    margins: Margins | None = Field(
        None,
        description="From a PDF page's edges to its outer cuts: one length, or top, right, bottom, left.",
    )
    gaps: Gaps | None = Field(
        None,
        description="Between the cuts of a PDF's cards: one length, or between columns and between rows.",
    )
    markup: Switch | None = Field(None, description="Whether `<b>`, `<br>` and `\\n` in cells are markup.")
    lists: Annotated[Literal["cards", "piles"], one_of("cards", "piles")] | None = Field(
        None, description="Whether each named list of words in JSON or YAML is one card, or a pile of them."
    )

    def take_source_options(self, options: dict[str, object]) -> DeckSourceOptions:
        """Moves the options that are not those of a list out of `options`."""
        of_lists = {*FromSpec.model_fields, "markup", "lists"}
        added = [name for name in SourceSpec.model_fields if name not in of_lists]
        return DeckSourceOptions(**{name: options.pop(name) for name in added})  # type: ignore[arg-type]
