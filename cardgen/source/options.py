"""The options for a source that is read on its own, with no deck file to hold them under `from`.

One record goes from the command's flags, or the Python API's keywords, to `files.read_deck`.
Each field has the name of an option of `from`, and its flag is in `cli/source_options.py`.
A deck's `from` gives its options for pictures and PDFs in the same record.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypedDict

from cardgen.problems import Mistake, UsageError, quoted
from cardgen.source.pdf_options import parse_backs, parse_grid, parse_pages


class SourceKeywords(TypedDict, total=False):
    """The same options, as the functions of the Python API take them."""

    sheet: str | int | Sequence[str | int] | None
    face_bleed: float | str | None
    pages: str | int | None
    grid: str | None
    backs: str | int | None


def _length(text: str) -> None:
    if not re.fullmatch(r"(?i)\s*(\d{1,3}\.?\d*|\.\d+)\s*(mm|cm|in|pt)?\s*", text):
        raise Mistake(f"{quoted(text)} is not a length", "write it as 3, 3mm or 0.125in")


_CHECKS: dict[str, Callable[[str], object]] = {
    "face_bleed": _length,
    "pages": parse_pages,
    "grid": parse_grid,
    "backs": parse_backs,
}


class NotBare(UsageError):
    """Options for a bare source were given with a deck file, which has its own."""


@dataclass(frozen=True)
class SourceOptions:
    sheet: tuple[str, ...] = ()
    face_bleed: str | None = None
    pages: str | None = None
    grid: str | None = None
    backs: str | None = None

    @staticmethod
    def of(keywords: SourceKeywords) -> SourceOptions:
        """Checks the keywords of the Python API.

        Raises UsageError for a wrong value, and TypeError for a keyword that is not an option.
        """
        sheet = keywords.get("sheet")
        names = () if sheet is None else (sheet,) if isinstance(sheet, str | int) else sheet
        if not all(str(name).strip() for name in names):
            raise UsageError("--sheet is empty; give it a sheet's name or `all`, or leave it out")
        values: dict[str, Any] = {**keywords, "sheet": tuple(map(str, names))}
        for name, check in _CHECKS.items():
            if values.get(name) is not None:
                values[name] = str(values[name])
                try:
                    check(values[name])
                except Mistake as mistake:
                    raise UsageError(f"--{name.replace('_', '-')}: {mistake}; {mistake.hint}") from None
        return SourceOptions(**values)

    def given(self) -> list[str]:
        """The names of the options that are set."""
        return [field.name for field in fields(self) if getattr(self, field.name) != field.default]

    def refuse_for_deck(self, deck_file: str) -> None:
        if given := self.given():
            raise NotBare(
                f"--{given[0].replace('_', '-')} is for a file that is read on its own, and {deck_file} "
                f"is a deck; write it in the deck, as in `from: {{file: …, {given[0]}: …}}`"
            )


@dataclass(frozen=True)
class DeckSourceOptions(SourceOptions):
    """With the options that only a deck's `from` takes. Lengths are in micrometres."""

    margins: tuple[int, ...] | None = None  # top, right, bottom and left
    gaps: tuple[int, ...] | None = None  # between columns, and between rows
    url: str | None = None


NO_OPTIONS = SourceOptions()
