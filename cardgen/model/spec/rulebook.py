"""The `rulebook` key of a deck: what its rules look like, and what they leave out."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, WithJsonSchema

from cardgen.model.spec.kinds import Part, Text, Texts, listed, one_of

PARTS = ("contents", "components", "setup", "faq", "glossary", "cards")
_PART = {"enum": list(PARTS)}

Omitted = Annotated[
    tuple[Annotated[str, one_of(*PARTS)], ...],
    BeforeValidator(listed),
    WithJsonSchema({"anyOf": [_PART, {"type": "array", "items": _PART}]}),
]


class RulebookSpec(Part):
    image: Text | None = Field(None, description="A picture for the title block, in place of the cards.")
    omit: Omitted = Field((), description="The generated parts to leave out.")
    setup: Text | None = Field(None, description="The section that ends with the set-up table.")
    sheet: Annotated[Literal["auto", "summaries", "text"], one_of("auto", "summaries", "text")] = Field(
        "auto", description="What the rule sheet prints; by default as much as fits."
    )
    css: Texts = Field((), description="Style sheets for the printed rules, added after the built-in ones.")
    web_css: Texts = Field((), description="Style sheets for rulebook.html, added after the built-in one.")
    template: Text | None = Field(None, description="A Jinja HTML file for the rulebook and the booklet.")
    sheet_template: Text | None = Field(None, description="A Jinja HTML file for the rule sheet.")
    web_template: Text | None = Field(None, description="A Jinja HTML file for rulebook.html.")
