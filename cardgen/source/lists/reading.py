"""What the steps of reading one card list share: its options, its tables, and the doubts about it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cardgen.problems import DeckError, Level, Position, Problem, quoted, suggest
from cardgen.source.values import Node, snake_case


@dataclass(frozen=True)
class ListOptions:
    """The options of `from`. What is left open is found from the file."""

    sheet: Sequence[str] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    header: bool | int | None = None
    rows: Sequence[tuple[float, float | None]] = ()
    encoding: str | None = None
    delimiter: str | None = None
    images: str | None = None
    expressions: bool = False


class Formatted(str):
    """The text that a cell shows for a number, which as a count must not be rounded or dressed."""

    stored: str

    @staticmethod
    def of(shown: str, stored: str) -> str:
        if shown == stored:
            return shown
        cell = Formatted(shown)
        cell.stored = stored
        return cell


class Row(NamedTuple):
    line: int
    cells: dict[int, str]  # only the filled ones, by their column from 1
    width: int = 0  # in a text file, the cells that the line has, blank ones too


@dataclass
class Sheet:
    """Rows as saved, before a header is known. Empty rows are left out."""

    name: str
    rows: list[Row]
    faults: list[Problem] = field(default_factory=list)  # they count only in rows that hold cards
    hidden: set[int] = field(default_factory=set)  # the lines of hidden rows


@dataclass
class Column:
    header: str  # empty where it has none
    number: int
    position: Position
    cells: dict[int, Node] = field(default_factory=dict)  # only the filled ones, by the card's index
    stored: dict[int, str] = field(default_factory=dict)  # the numbers behind formatted cells
    formula: bool = False  # most of its cells are worked out from others

    @property
    def label(self) -> str:
        """How a message names the column."""
        return quoted(self.header, 30) if self.header else f"column {self.number}"


@dataclass
class Table:
    name: str
    places: list[Position]  # of each card
    columns: list[Column]


@dataclass(frozen=True)
class Doubt:
    """Something that the file leaves open, and the option of `from` that settles it."""

    message: str
    position: Position
    advice: str  # holds `{}` where the option goes
    option: str
    value: str  # as YAML
    guess: Any = None  # the option's value, where it is likely enough to write into a new deck


class Unsettled(DeckError):
    def __init__(self, *problems: Problem, doubts: Sequence[Doubt] = ()) -> None:
        super().__init__(*problems)
        self.doubts = doubts


@dataclass
class Reading:
    path: Path
    options: ListOptions
    problems: list[Problem]
    named_at: Position | None = None  # the `from` that names the list; none for a list on its own
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def file(self) -> str:
        return str(self.path)

    def at(self, line: int = 1, column: int = 1) -> Position:
        return Position(self.file, line, column)

    def say(self, level: Level, message: str, position: Position, hint: str = "") -> None:
        self.problems.append(Problem("list", message, position, hint, level))

    def refusal(self, message: str, position: Position | None, hint: str) -> DeckError:
        """Makes the error that stops the reading. With no position, the fault lies in the options."""
        return DeckError(Problem("list", message, position or self.named_at or self.at(), hint))

    def setting(self, **options: str) -> str:
        """Words that say where to write these options."""
        written = ", ".join(f"{key}: {value}" for key, value in options.items())
        source = f"from: {{file: {as_yaml(self.path.name)}, {written}}}"
        if self.named_at is None:
            return f"build a deck.yaml beside the list that says `cards: [{{{source}}}]`"
        return f"add `{written}` to the options of `from`, as in `from: {{file: …, {written}}}`"

    def settle(self) -> None:
        """Stops if the file leaves anything in doubt.

        Raises Unsettled with every doubt, so that one edit can mend them all.
        """
        if self.doubts:
            setting = self.setting(**{doubt.option: doubt.value for doubt in self.doubts})
            problems = [Problem("list", d.message, d.position, d.advice.format(setting)) for d in self.doubts]
            raise Unsettled(*problems, doubts=self.doubts)

    def chosen(self, names: Sequence[str], kind: str) -> list[str]:
        """The sheets or lists that `sheet` asks for, by name or by number."""
        chosen: list[str] = []
        for wanted in self.options.sheet:
            same = [n for n in names if n == wanted] or [
                n for n in names if snake_case(n) == snake_case(wanted)
            ]
            if wanted == "all" or (not same and wanted.lower() == "all"):
                chosen += names
            elif same:
                chosen.append(same[0])
            elif re.fullmatch("[1-9][0-9]{0,3}", wanted) and int(wanted) <= len(names):
                chosen.append(names[int(wanted) - 1])
            else:
                message = f"{self.path.name} has no {kind} {quoted(wanted)}"
                raise self.refusal(message, None, suggest(wanted, names) or "remove `sheet`")
        return list(dict.fromkeys(chosen))


def as_yaml(text: str) -> str:
    """Text as it is written inside `{ }` in a deck."""
    plain = re.fullmatch(r"\w[\w./-]*( [\w./-]+)*", text) and text != "null"
    return text if plain else json.dumps(text, ensure_ascii=not text.isprintable())


def listed(words: Sequence[str], most: int = 12) -> str:
    """`a, b and c`, cut short where there are many."""
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most:,} more"
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
