"""Offers the `from` line to a file that has `cards` beside keys of another tool."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen.problems import Problem
from cardgen.source.lists.reading import as_yaml


def with_from_hint(problems: Sequence[Problem], path: Path, top_keys: set[object]) -> Iterator[Problem]:
    """`top_keys` holds the positions of the keys at the top of the file."""
    line = f"cards: [{{from: {as_yaml(path.name)}}}]"
    hint = f"if this file is a card list for another tool, build a deck.yaml beside it that says `{line}`"
    if path.stem.lower() == "deck":
        hint = "if this file is a card list for another tool, rename it to cards.yaml, and build a deck.yaml "
        hint += "beside it that says `cards: [{from: cards.yaml}]`"
    for problem in problems:
        if problem.position in top_keys and problem.message.startswith("unknown key"):
            # In a file that is called deck.yaml, a near miss is surely a slip.
            if not problem.hint.startswith("did you mean"):
                problem = replace(problem, hint=f"{hint}; in a deck, {problem.hint}")
            elif path.stem.lower() != "deck":
                problem = replace(problem, hint=f"{problem.hint} Or, {hint}")
        yield problem
