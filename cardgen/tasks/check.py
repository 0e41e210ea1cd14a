"""Finds everything that is wrong with a deck, and with `render` all that a plain build would meet too."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from cardgen.checks.checked import Checked
from cardgen.faces.face import Progress, no_progress
from cardgen.model.deck import Deck
from cardgen.pipeline.checking import check_deck
from cardgen.problems import Problem
from cardgen.source.options import NO_OPTIONS, SourceOptions


def check(
    path: Path,
    *,
    root: Path | None = None,
    lang: str | None = None,
    source: SourceOptions = NO_OPTIONS,
    render: bool = False,
    draft: bool = False,
    proofread: bool = False,
    jobs: int | None = None,
    cache: bool = True,
    progress: Progress = no_progress,
) -> Checked:
    """Checks one deck.

    `path` is a file. A fault in the deck is among the result's problems, and is never raised.
    """

    def layout_problems(deck: Deck) -> list[Problem]:
        from cardgen.pipeline.options import BuildOptions
        from cardgen.pipeline.run import Run
        from cardgen.sheets.settings import print_settings

        options = BuildOptions(draft=draft, jobs=jobs or None, cache=cache)
        run = Run(deck, print_settings(deck), options, progress, keep_going=True)
        return [_with_print_hint(problem) for problem in run.all_problems()]

    return check_deck(
        path,
        root=root,
        lang=lang,
        source=source,
        draft=draft,
        proofread=proofread,
        layout_problems=layout_problems if render else None,
    )


def _with_print_hint(problem: Problem) -> Problem:
    """Where a hint names a print flag, adds where that setting goes, since `check` takes no such flag."""
    if problem.rule != "paper" or "--" not in problem.hint:
        return problem
    return replace(problem, hint=f"{problem.hint}; for `check` to see an option, give it under `print`")
