"""The lines of a YAML file as they were typed, and the problem that shows one of them mended."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from cardgen.problems import Position, Problem

KEY = re.compile(r"""("[^"]*"|'[^']*'|[^\s"'{\[#|>-][^:#]{0,80}?) *:(?= |$)""")
USUAL_KEYS = {"name", "count", "text", "type", "title", "flavor", "cards", "id", "why", "that", "summary"}
LINES_AROUND = 400  # that are searched on each side of a slip
LONGEST_LINE = 2000  # that is searched for a cause

_LEAD = re.compile(r" *(?:- +)*")
_ANY_KEY = re.compile(r"(?m)(?:^[ -]*|[{,] *)([^\W\d][\w-]{0,40}):(?= |$)")


class Mend(NamedTuple):
    number: int  # of the line, from 0
    line: str
    message: str
    column: int
    otherwise: str = ""


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def lead_of(line: str) -> int:
    """The column of the line's key or value, past any dashes."""
    found = _LEAD.match(line)
    return found.end() if found else 0


def is_structure(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


class Lines:
    def __init__(self, lines: list[str], file: str) -> None:
        self.lines, self.file = lines, file

    @cached_property
    def sample(self) -> str:
        """Enough of the file to learn its keys from."""
        return "\n".join(self.lines[:5000])[:300_000]

    @cached_property
    def keys(self) -> Counter[str]:
        return Counter(_ANY_KEY.findall(self.sample))

    def near(self, number: int, direction: int) -> Iterator[int]:
        """The lines of structure above a line, or below it."""
        end = min(max(number + direction * LINES_AROUND, -1), len(self.lines))
        return (n for n in range(number + direction, end, direction) if is_structure(self.lines[n]))

    def problem(self, mend: Mend) -> Problem:
        line, column = mend.line.strip(), mend.column - indent_of(mend.line)
        if len(line) > 100:
            start = max(min(column - 50, len(line) - 100), 0)
            line = "…" * bool(start) + line[start : start + 100] + "…" * (start + 100 < len(line))
        position = Position(self.file, mend.number + 1, mend.column + 1)
        return Problem("syntax", mend.message, position, f"write `{line}`{mend.otherwise}")
