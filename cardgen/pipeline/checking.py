"""Loads a deck and runs every check that needs no layout."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from cardgen.assets.references import asset_problems
from cardgen.checks.checked import Checked, in_order
from cardgen.checks.deck_to_check import CheckRun
from cardgen.checks.doubtful_fields import stray_counts, with_formula_errors
from cardgen.checks.levels import apply_levels
from cardgen.checks.proofreading.running import proofreading_problems
from cardgen.faces.layers.checking import layer_problems
from cardgen.model.deck import Deck
from cardgen.model.loader import load_deck
from cardgen.model.translation.translate import NoTranslation
from cardgen.pipeline.rule_problems import rule_problems
from cardgen.problems import Position, Problem
from cardgen.source.options import NO_OPTIONS, SourceOptions


def check_deck(
    path: Path,
    *,
    root: Path | None = None,
    lang: str | None = None,
    source: SourceOptions = NO_OPTIONS,
    draft: bool = False,
    proofread: bool = False,
    layout_problems: Callable[[Deck], Sequence[Problem]] | None = None,
) -> Checked:
    """Loads a deck and runs its checks.

    `path` is a file. A fault in the deck is among the result's problems, and is never raised.

    `layout_problems` is asked for more, where the deck is whole enough to be laid out.
    """
    loaded = load_deck(path, root, lang, source=source)
    deck = loaded.deck
    if deck is None:
        return Checked(path, None, in_order(loaded.problems))
    # Part of the deck is missing after an error in reading it, so no level lowers one.
    unread = [problem for problem in loaded.problems if problem.level == "error"]
    found: list[Problem] = [problem for problem in loaded.problems if problem.level != "error"]
    runs: list[CheckRun] = []
    if not any(problem.rule == "limit" for problem in unread):
        broken, runs = rule_problems(deck, unread)
        found += [*broken, *asset_problems(deck), *layer_problems(deck)]
        found = [*with_formula_errors(deck, found, draft), *stray_counts(deck)]
    if not unread and deck.complete:
        found += proofreading_problems(deck, everything=proofread)
    problems = [*unread, *apply_levels(deck, found, draft)]
    # Faces are kept by id, and a deck past a limit is not worked on further.
    if layout_problems and not unread and not any(p.rule in ("duplicate-id", "limit") for p in problems):
        problems += layout_problems(deck)
    return Checked(path, deck, in_order(problems), tuple(runs))


def check_each(paths: Sequence[Path], check: Callable[[Path], Checked]) -> list[Checked]:
    """Checks several decks.

    Among several decks, one that lacks the translation asked for fails alone, and hides no other.
    """
    results = []
    for path in paths:
        try:
            results.append(check(path))
        except NoTranslation as error:
            if len(paths) == 1:
                raise
            problem = Problem("translation", error.message, Position(str(path)), error.hint)
            results.append(Checked(path, None, (problem,)))
    return results
