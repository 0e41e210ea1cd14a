"""What checking one deck found."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from cardgen.checks.deck_to_check import CheckRun
from cardgen.model.deck import Deck
from cardgen.problems import Level, Problem, has_errors, plural


@dataclass(frozen=True)
class Checked:
    path: Path
    deck: Deck | None  # with errors, only as much as could be read
    problems: tuple[Problem, ...]  # notes too, in the order of their files and lines
    runs: tuple[CheckRun, ...] = ()  # what each entry of `checks` was tried on

    def __repr__(self) -> str:
        errors, warnings = plural(self.count("error"), "error"), plural(self.count("warning"), "warning")
        return f"<Checked {self.path.as_posix()!r}: {errors}, {warnings}>"

    @property
    def ok(self) -> bool:
        return self.deck is not None and not has_errors(self.problems)

    @property
    def faults(self) -> tuple[Problem, ...]:
        """The errors and warnings."""
        return tuple(problem for problem in self.problems if problem.level != "note")

    def count(self, level: Level) -> int:
        return sum(problem.level == level for problem in self.problems)

    def passes(self, strict: bool = False) -> bool:
        return self.ok and not (strict and self.count("warning"))


def faults_of(results: Iterable[Checked]) -> list[Problem]:
    """Gathers the errors and warnings of several decks.

    Each once, though several decks may extend the file that holds it.
    """
    return list(dict.fromkeys(problem for checked in results for problem in checked.faults))


def in_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """Sorts problems by their place.

    Each once: the cards of one `each` or type share their lines, and would repeat a fault in them.
    """
    once = {(p.position, p.rule, p.level, p.message): p for p in problems}
    return tuple(sorted(once.values(), key=lambda problem: problem.position))
