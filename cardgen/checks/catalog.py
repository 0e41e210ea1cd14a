"""Every rule id that any stage reports, with its levels and the module whose docstring is its manual."""

from __future__ import annotations

import importlib
from dataclasses import dataclass
from types import ModuleType
from typing import Literal

from cardgen.problems import Level


@dataclass(frozen=True)
class Rule:
    id: str
    package: Literal["reading", "rules", "proofreading", "layout"]
    levels: tuple[Level, ...] = ("error",)  # the usual one first
    firm: bool = False  # its errors mean that the deck cannot be read or drawn, so no `lint` lowers them

    @property
    def module(self) -> ModuleType:
        return importlib.import_module(f"cardgen.checks.{self.package}.{self.id.replace('-', '_')}")

    @property
    def manual(self) -> str:
        return (self.module.__doc__ or self.id).strip()

    @property
    def summary(self) -> str:
        return " ".join(self.manual.split("\n\n")[0].split())

    @property
    def adjustable(self) -> bool:
        return not self.firm or "warning" in self.levels


RULES = {
    rule.id: rule
    for rule in [
        Rule("duplicate-id", "rules", firm=True),
        Rule("field", "rules"),
        Rule("composition", "rules"),
        # Tables and formulas come before the rules that use them, which pass over a broken one.
        Rule("table", "rules"),
        Rule("formula", "rules", firm=True),
        Rule("setup", "rules", ("error", "note")),
        Rule("check", "rules", ("error", "warning")),
        Rule("empty-check", "rules", ("warning",)),
        Rule("reference", "rules", ("error", "warning")),
        Rule("empty-section", "rules", ("warning",)),
        Rule("unfilled", "rules", ("warning",)),
        Rule("unused", "rules", ("warning",)),
        Rule("duplicate-card", "rules", ("warning",)),
        Rule("marked-cards", "rules", ("warning",)),
        Rule("places", "rules", ("error", "note")),
        Rule("provisional", "rules", ("note",)),
        Rule("misspelling", "proofreading", ("warning", "note")),
        Rule("doubled", "proofreading", ("warning",)),
        Rule("unclosed", "proofreading", ("warning",)),
        Rule("full-stop", "proofreading", ("warning",)),
        Rule("inconsistent-term", "proofreading", ("warning",)),
        Rule("unexplained-keyword", "proofreading", ("warning",)),
        Rule("word-for-icon", "proofreading", ("warning",)),
        Rule("same-card", "proofreading", ("warning",)),
        Rule("worse-card", "proofreading", ("warning",)),
        Rule("typed-number", "proofreading", ("warning",)),
        Rule("syntax", "reading", ("error", "warning"), firm=True),
        Rule("schema", "reading", firm=True),
        Rule("duplicate-key", "reading", ("error", "warning"), firm=True),
        Rule("misspelt-field", "reading", ("warning",)),
        Rule("expression", "reading", firm=True),
        Rule("list", "reading", ("error", "warning", "note"), firm=True),
        Rule("translation", "reading", ("warning", "error"), firm=True),
        Rule("picture", "reading", ("warning", "note")),
        Rule("missing-file", "reading"),
        Rule("outside-root", "reading", firm=True),
        Rule("limit", "reading", firm=True),
        Rule("paper", "reading", ("error", "warning"), firm=True),
        Rule("preview", "reading", firm=True),
        Rule("preflight", "reading", ("warning", "error"), firm=True),
        Rule("overflow", "layout"),
        Rule("missing-glyph", "layout"),
        Rule("safe-zone", "layout", ("warning",)),
        Rule("overlap", "layout", ("warning",)),
        Rule("low-resolution", "layout", ("warning",)),
        Rule("css", "layout", ("warning",)),
        Rule("template", "layout", ("error", "warning"), firm=True),
        Rule("unknown-icon", "layout", ("warning", "error")),
    ]
}
