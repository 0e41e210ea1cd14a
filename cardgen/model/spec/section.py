"""An entry under `rules`."""

from __future__ import annotations

from pydantic import Field, model_validator

from cardgen.model.spec.kinds import (
    Part,
    Text,
    Texts,
)
from cardgen.problems import Mistake


class SectionSpec(Part):
    title: Text = Field(description="The heading.")
    id: Text | None = Field(None, description="The name for links; by default made from the title.")
    summary: Text | None = Field(None, description="The short form, for the rule sheet and rule cards.")
    text: Text | None = Field(None, description="The rule, in Markdown.")
    file: Text | None = Field(None, description="A Markdown file that holds the rule, in place of `text`.")
    related: Texts = Field((), description="Sections, cards or terms to point the reader to.")
    aliases: Texts = Field((), description="Other words for this subject, by which a search finds it.")
    sections: tuple[SectionSpec, ...] = Field((), description="The sections within this one.")

    @model_validator(mode="after")
    def _one_source(self) -> SectionSpec:
        if self.text is not None and self.file is not None:
            raise Mistake("a section has `text` or `file`, not both", "move the text into the file")
        return self
