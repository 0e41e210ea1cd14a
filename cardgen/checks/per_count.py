"""Turns the problems found at each player count into a few that name their counts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from cardgen.checks.wording import player_words
from cardgen.problems import Position, Problem

_MOST_IN_ONE_PLACE = 6


def with_counts(found: Iterable[tuple[int | None, Problem]]) -> Iterator[Problem]:
    """Merges a problem that recurs into one that names its player counts.

    A count of None is for a problem that does not depend on the players.
    """
    places: dict[tuple[Position, str | None], dict[Problem, list[int]]] = {}
    for players, problem in found:
        counts = places.setdefault((problem.position, problem.card), {}).setdefault(problem, [])
        counts += [] if players is None else [players]
    for place in places.values():
        problems = list(place.items())
        rest = [count for _, counts in problems[_MOST_IN_ONE_PLACE:] for count in counts]
        for number, (problem, counts) in enumerate(problems[:_MOST_IN_ONE_PLACE], 1):
            message = f"{player_words(counts)}: {problem.message}" if counts else problem.message
            if rest and number == _MOST_IN_ONE_PLACE:
                message += f" (it also fails at {player_words(rest)})"
            yield replace(problem, message=message)
