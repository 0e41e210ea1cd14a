"""What the steps of reading one card list share: its options, its tables, and the doubts about it."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cardgen.problems import DeckError, Level, Position, Problem, SheetFile, quoted, suggest
from cardgen.source.values import Node, Scalar, snake_case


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
    markup: bool | None = None
    lists: str | None = None


@dataclass
class Column:
    header: str  # empty where it has none
    number: int
    position: Position
    cells: dict[int, Node] = field(default_factory=dict)  # only the filled ones, by the card's index
    stored: dict[int, str] = field(default_factory=dict)  # the numbers behind formatted cells
    formula: bool = False  # most of its cells are worked out from others
    starred: dict[int, str] = field(default_factory=dict)  # the card text of cells with bold or italics
    errors: dict[int, Scalar] = field(default_factory=dict)  # of formulas; those cells count as blank
    group: str = ""  # the word above a header that the table has twice

    @property
    def label(self) -> str:
        """How a message names the column."""
        return quoted(self.header, 30) if self.header else f"column {self.number}"


@dataclass
class Table:
    name: str
    places: list[Position]  # of each card
    columns: list[Column]
    stacked: bool = False  # it shares its sheet with other tables
    titles: dict[int, Scalar] = field(default_factory=dict)  # above the cards, where a sheet has several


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
    """The list can be read once options of `from` have settled its doubts."""

    def __init__(self, *problems: Problem, doubts: Sequence[Doubt] = ()) -> None:
        super().__init__(*problems)
        self.doubts = doubts


@dataclass
class Reading:
    """One list file while it is read, with what was found wrong or doubtful so far."""

    path: Path
    options: ListOptions
    problems: list[Problem]
    named_at: Position | None = None  # the `from` that names the list; none for a list on its own
    doubts: list[Doubt] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)  # those that were read, of a workbook with several
    sheet_file: str | None = None  # while one sheet is read
    among_others: bool = False  # other sheets are read with the same options

    @property
    def file(self) -> str:
        return self.sheet_file or str(self.path)

    @property
    def bare(self) -> bool:
        """Whether the list is built on its own, with no deck file."""
        return self.named_at is None

    @property
    def caution(self) -> Level:
        """The level for what may well be meant. In a deck it is a note, so that --strict still passes."""
        return "warning" if self.bare else "note"

    def on(self, sheet_file: str, among_others: bool) -> Reading:
        """For one sheet, with doubts of its own."""
        return replace(self, sheet_file=sheet_file, among_others=among_others, doubts=[])

    def at(self, line: int = 1, column: int = 1) -> Position:
        return Position(self.file, line, column)

    def say(self, level: Level, message: str, position: Position, hint: str = "") -> None:
        self.problems.append(Problem("list", message, position, hint, level))

    def refusal(self, message: str, position: Position | None, hint: str) -> DeckError:
        """Makes the error that stops the reading. With no position, the fault lies in the options."""
        return DeckError(Problem("list", message, position or self.named_at or self.at(), hint))

    def setting(self, **options: str) -> str:
        """Words that say where to write these options."""
        if isinstance(self.file, SheetFile) and (self.among_others or (self.bare and self.options.sheet)):
            options = {"sheet": as_yaml(self.file.sheet), **options}
        written = ", ".join(f"{key}: {value}" for key, value in options.items())
        source = f"from: {{file: {as_yaml(self.path.name)}, {written}}}"
        if self.named_at is None:
            rest = ", with a `from` for each other sheet" if self.among_others else ""
            return f"build a deck.yaml beside the list that says `cards: [{{{source}}}]`{rest}"
        if self.among_others:
            return f"give this sheet a `from` of its own, as in `{source}`"
        return f"add `{written}` to the options of `from`, as in `from: {{file: …, {written}}}`"

    def settle(self) -> None:
        """Stops if the file leaves anything in doubt.

        Raises Unsettled with every doubt, so that one edit can mend them all.
        """
        if self.doubts:
            # An option holds for every sheet that is read, so one sheet's guess would spoil the others.
            doubts = [replace(d, guess=None) for d in self.doubts] if self.sheets[1:] else self.doubts
            raise Unsettled(*self.doubts_as_problems(), doubts=doubts)

    def doubts_as_problems(self) -> list[Problem]:
        options: dict[str, dict[str, str]] = {}
        for doubt in self.doubts:
            options.setdefault(doubt.position.file, {})[doubt.option] = doubt.value
        settings = {f: self.on(f, len(self.sheets) > 1).setting(**given) for f, given in options.items()}
        return [
            Problem("list", d.message, d.position, d.advice.replace("{}", settings[d.position.file], 1))
            for d in self.doubts
        ]

    def chosen(self, names: Sequence[str], kind: str) -> list[str]:
        """The sheets or lists that `sheet` asks for, by name or by number."""
        chosen: list[str] = []
        for wanted in self.options.sheet:
            same = [n for n in names if n == wanted] or [n for n in names if _folded(n) == _folded(wanted)]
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


def _folded(name: str) -> str:
    """A name of signs alone, such as ♥, keeps them, or it would equal every other such name."""
    return snake_case(name) or name.replace("\ufe0f", "").strip()


def as_yaml(text: str) -> str:
    """Text as it is written inside `{ }` in a deck."""
    plain = re.fullmatch(r"\w[\w./-]*( [\w./-]+)*", text) and text != "null"
    return text if plain else json.dumps(text, ensure_ascii=not text.isprintable())


def listed(words: Sequence[str], most: int = 12) -> str:
    """`a, b and c`, cut short where there are many."""
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most:,} more"
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
