"""Turns a translated or extended deck into the problems of its rules, each in the file that causes it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen.checks.deck_to_check import CheckRun, DeckToCheck
from cardgen.checks.rules import reference
from cardgen.checks.running import run_rules
from cardgen.model.deck import Deck
from cardgen.model.loader import load_deck
from cardgen.model.translation.paths import translation_files
from cardgen.problems import Position, Problem, quoted, suggest
from cardgen.source.values import Scalar
from cardgen.text.labels import KEYS, label_problems

# These are placed at what the deck declares, though it is the cards that fail them.
_DECLARED = ("composition", "setup", "check", "empty-check")


def rule_problems(deck: Deck, unread: Sequence[Problem]) -> tuple[list[Problem], list[CheckRun]]:
    """Runs the rules on a deck, and tells what its checks were tried on.

    `unread` holds the errors of reading. Counts and checks are those of the deck as it was written.
    """
    written = deck.original or deck
    subject = DeckToCheck(written, unread)
    problems = list(filter(None, _blamed(written, run_rules(subject))))
    problems += label_problems(written)
    if deck.original:
        files = set(translation_files(deck.files, deck.lang))
        problems += (
            found for found in reference.check(DeckToCheck(deck, unread)) if Path(found.file) in files
        )
        problems += _unknown_labels(deck, written)
    return problems, subject.runs


def _unknown_labels(deck: Deck, written: Deck) -> Iterator[Problem]:
    for key, word in deck.spec.labels.items():
        if isinstance(word, Scalar) and key not in KEYS and key not in written.spec.labels:
            message = f"there is no fixed word {quoted(key)}"
            yield Problem("translation", message, word.position, suggest(key, KEYS), "warning")


def _blamed(deck: Deck, problems: list[Problem]) -> Sequence[Problem | None]:
    """Moves each problem to the file that causes it.

    What fails in a base deck's file, but not in that deck alone, moves to the edition's `extends`.
    A check that is empty only in the edition is sound, and gives None.
    """
    bases = deck.files[1:]
    suspects = [p for p in problems if p.rule in _DECLARED and p.card is None and Path(p.file) in bases]
    if not suspects:
        return problems
    loaded = load_deck(bases[0], deck.root.folder, translations=False)
    if loaded.deck is None:
        return problems
    found = run_rules(DeckToCheck(loaded.deck, loaded.problems))
    # The base may itself be an edition that fails them.
    blamed = zip(found, _blamed(loaded.deck, found), strict=True)
    own = {(problem.rule, problem.position): placed.position for problem, placed in blamed if placed}

    def placed(problem: Problem) -> Problem | None:
        if problem.rule == "empty-check":
            return problem if (problem.rule, problem.position) in own else None
        position: Position = own.get((problem.rule, problem.position), deck.where("extends"))
        if position == problem.position:
            return problem
        key = "checks" if problem.rule == "check" else problem.rule
        origin = f"this comes from {problem.file}:{problem.line}, and an edition may give its own `{key}`"
        return replace(problem, position=position, hint="; ".join(filter(None, [problem.hint, origin])))

    return [placed(problem) if problem in suspects else problem for problem in problems]
