"""The one record for anything wrong with a deck, and the exceptions that carry it."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

# A note is something worth knowing, such as the columns that were used. It never fails a check.
Level = Literal["error", "warning", "note"]


class SheetFile(str):
    """A workbook's file name that knows one of its sheets, so that two sheets' positions differ."""

    sheet = ""
    number = 0

    @staticmethod
    def of(file: str, sheet: str, number: int) -> SheetFile:
        named = SheetFile(file)
        named.sheet, named.number = sheet, number
        return named

    def __eq__(self, other: object) -> bool:
        return str.__eq__(self, other) is True and self.sheet == getattr(other, "sheet", self.sheet)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: str) -> bool:
        return (str(self), self.number) < (str(other), getattr(other, "number", self.number))

    __hash__ = str.__hash__


class Position(NamedTuple):
    """A place in a file, counted from 1. In a spreadsheet the line is the row."""

    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with a deck, or worth noting.

    The message says what is wrong, and the hint says what to do about it.
    """

    rule: str
    message: str
    position: Position
    hint: str = ""
    level: Level = "error"
    card: str | None = None  # the id of the card at fault, whose `lint` may change the level

    def __post_init__(self) -> None:
        file = self.position.file
        if isinstance(file, SheetFile) and not self.message.startswith("sheet '"):
            object.__setattr__(self, "message", f"sheet {quoted(file.sheet)}: {self.message}")

    @property
    def file(self) -> str:
        return str(self.position.file)

    @property
    def line(self) -> int:
        return self.position.line

    @property
    def column(self) -> int:
        return self.position.column

    def __str__(self) -> str:
        hint = f" ({self.hint})" if self.hint else ""
        return f"{self.position}: {self.level}: {self.message}{hint} [{self.rule}]"


class CardgenError(Exception):
    """A fault that the user can mend. It is shown without a traceback."""


class UsageError(CardgenError):
    """A wrong option, or a path that does not exist."""


class OutputError(CardgenError):
    """The machine let the work down: a full disk, a locked folder, a missing library."""


class DeckError(CardgenError):
    """The deck has problems that stop the work."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Mistake(ValueError):
    """A wrong value, raised by code that does not know where the value was written."""

    def __init__(self, message: str, hint: str = "", rule: str | None = None) -> None:
        super().__init__(message, hint, rule)
        self.message = message
        self.hint = hint
        self.rule = rule

    def __str__(self) -> str:
        return self.message

    def at(self, position: Position, rule: str = "schema", card: str | None = None) -> Problem:
        """Turns the mistake into a Problem at a position.

        `rule` applies unless the mistake brought its own.
        """
        return Problem(self.rule or rule, self.message, position, self.hint, card=card)


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(problem.level == "error" for problem in problems)


def nearest(word: str, known: Iterable[str]) -> str | None:
    spellings = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold()[:100], spellings, n=1, cutoff=0.6)
    return spellings[close[0]] if close else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A hint that names the closest known word, or else lists some of them."""
    names = list(known)
    if close := nearest(word, names):
        return f"did you mean {close}?"
    if not names:
        return ""
    return "use one of: " + ", ".join(names[:16]) + (", …" if len(names) > 16 else "")


def plural(count: int, noun: str, many: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def quoted(value: object, most: int = 60) -> str:
    """A user's value on one short line, for a message."""
    text = " ".join(str(value)[: most * 4].split())
    return f"'{text if len(text) <= most else text[: most - 1] + '…'}'"
