"""The `keywords` and `long_text` keys of a deck, which both decide what words a card's text box holds."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from cardgen.model.spec.kinds import Part, Text, one_of, text_of

LongText = Annotated[Literal["error", "next-card", "back"], one_of("error", "next-card", "back")]


class KeywordSpec(Part):
    text: Text | None = Field(None, description="The reminder, which is also its meaning in the glossary.")
    icon: Text | None = Field(None, description="An icon to print before the keyword.")
    color: Text | None = Field(None, description="The keyword's colour.")


def _spelt_out(value: object) -> object:
    """A text alone is the reminder."""
    return value if isinstance(value, dict) else {} if value is None else {"text": text_of(value)}


KeywordEntry = Annotated[
    KeywordSpec, BeforeValidator(_spelt_out, json_schema_input_type=KeywordSpec | Text | None)
]
