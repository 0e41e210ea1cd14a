"""What a build is asked for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.model.loader import deck_name
from cardgen.model.translation.paths import language_code
from cardgen.problems import UsageError, quoted, suggest
from cardgen.sheets.settings import print_settings
from cardgen.source.options import NO_OPTIONS, SourceOptions

RULE_FORMS = ("rulebook", "rulesheet", "booklet")
PARTS = ("cards", "pieces", "scorepad", *RULE_FORMS, "box")
USUAL = PARTS[:5]
# A partial print has files of its own, so that it never takes the place of the whole deck.
PARTIAL_PRINTS = ("cards-changed", "cards-selected", "cards-one-each", "pieces-changed")


@dataclass(frozen=True)
class BuildOptions:
    """What a build is asked for. Raises UsageError for an option that is wrong whatever the deck."""

    output: Path = Path("output")
    only: tuple[str, ...] | None = None
    select: str | None = None
    one_each: bool = False
    since: str | None = None
    draft: bool = False
    root: Path | None = None
    lang: str | None = None
    jobs: int | None = None
    cache: bool = True
    print_flags: Mapping[str, object] = field(default_factory=dict)  # as `print_settings` takes them
    source: SourceOptions = NO_OPTIONS
    proofread: bool = False  # for the preview

    def __post_init__(self) -> None:
        print_settings(None, **self.print_flags)
        for part in self.only or ():
            if part not in PARTS:
                raise UsageError(f"--only: cardgen writes no {quoted(part)}; {suggest(part, PARTS)}")
        if self.only == ():
            raise UsageError(f"--only names nothing; use any of {','.join(PARTS)}")
        if self.partial and "cards" not in self.parts:
            raise UsageError("--since, --select and --one-each choose cards; add cards to --only")
        for flag, value in (("since", self.since), ("select", self.select)):
            if value is not None and not value.strip():
                raise UsageError(f"--{flag} is empty; give it a value, or leave it out")
        if self.lang is not None:
            language_code(self.lang)
        if self.jobs is not None and self.jobs < 1:
            raise UsageError("--jobs is at least 1")

    @property
    def partial(self) -> str | None:
        """The name of the partial print that is asked for, if any."""
        asked = (self.since is not None, self.select is not None, self.one_each)
        return next((name for name, on in zip(PARTIAL_PRINTS, asked, strict=False) if on), None)

    @property
    def parts(self) -> tuple[str, ...]:
        if self.partial and not self.only:
            return ("cards",) if self.since is None or self.select is not None else ("cards", "pieces")
        return self.only or USUAL

    def folder(self, deck_file: Path) -> Path:
        return self.output / (deck_name(deck_file) + (f"-{language_code(self.lang)}" if self.lang else ""))


def parse_only(only: str | Iterable[str] | None) -> tuple[str, ...] | None:
    """Reads the value of `--only`, which is a text such as `cards,box`, or several of those."""
    if only is None:
        return None
    words = (word for text in ([only] if isinstance(only, str) else only) for word in text.split(","))
    return tuple(dict.fromkeys(word.strip().lower() for word in words if word.strip()))
