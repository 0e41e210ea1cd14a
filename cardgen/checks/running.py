"""Turns a Deck into the problems of every rule that needs no layout."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cardgen.checks.catalog import RULES
from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.levels import lint_problems
from cardgen.problems import Problem


def run_rules(subject: DeckToCheck) -> list[Problem]:
    """The problems are at their rules' default levels, since the caller applies the deck's `lint`."""
    deck = subject.deck
    problems = list(lint_problems(deck))
    try:
        problems += _found(subject)
    finally:
        deck.evaluator.account.clear()
    return problems


def _found(subject: DeckToCheck) -> Iterator[Problem]:
    for rule in RULES.values():
        if rule.package != "rules":
            continue
        for problem in rule.module.check(subject):
            usual = problem.rule == rule.id and len(rule.levels) == 1
            yield replace(problem, level=rule.levels[0]) if usual else problem
            if problem.rule == "limit":
                # Each further try could cost a whole allowance, for every card and player count.
                return
