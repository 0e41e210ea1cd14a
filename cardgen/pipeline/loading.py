"""Turns a path into a Deck that was read whole."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from cardgen.checks.doubtful_fields import stray_counts, with_formula_errors
from cardgen.checks.levels import apply_levels
from cardgen.model.deck import Deck
from cardgen.model.loader import load_deck
from cardgen.pipeline.paths import StrPath, find_deck
from cardgen.problems import DeckError, Problem, has_errors
from cardgen.source.options import NO_OPTIONS, SourceOptions


def load_checked(
    path: StrPath, root: StrPath | None = None, lang: str | None = None, source: SourceOptions = NO_OPTIONS
) -> tuple[Deck, tuple[Problem, ...]]:
    """The deck, with the warnings and notes of reading it. No rule is run. Raises DeckError."""
    loaded = load_deck(
        find_deck(path), None if root is None else Path(root), lang, translations=False, source=source
    )
    if loaded.deck is None or has_errors(loaded.problems):
        raise DeckError(*loaded.problems)
    problems = with_formula_errors(loaded.deck, loaded.problems)
    if has_errors(problems):
        raise DeckError(*problems)
    # What `lint` switches off is left out. What it raises to an error stops only `check` and `build`.
    levelled = apply_levels(loaded.deck, [*problems, *stray_counts(loaded.deck)])
    return loaded.deck, tuple(replace(p, level="warning") if p.level == "error" else p for p in levelled)
