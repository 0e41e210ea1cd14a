"""The options for a source that is read on its own, with no deck file to hold them under `from`.

One record goes from the command's flags, or the Python API's keywords, to `files.read_deck`.
Each field has the name of an option of `from`, and its flag is in `cli/source_options.py`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, TypedDict

from cardgen.problems import UsageError


class SourceKeywords(TypedDict, total=False):
    """The same options, as the functions of the Python API take them."""

    sheet: str | int | Sequence[str | int] | None


class NotBare(UsageError):
    """Options for a bare source were given with a deck file, which has its own."""


@dataclass(frozen=True)
class SourceOptions:
    sheet: tuple[str, ...] = ()

    @staticmethod
    def of(keywords: SourceKeywords) -> SourceOptions:
        """Raises UsageError for a wrong value, and TypeError for a keyword that is not an option."""
        sheet = keywords.get("sheet")
        names = () if sheet is None else (sheet,) if isinstance(sheet, str | int) else sheet
        if not all(str(name).strip() for name in names):
            raise UsageError("--sheet is empty; give it a sheet's name or `all`, or leave it out")
        values: dict[str, Any] = {**keywords, "sheet": tuple(map(str, names))}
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


NO_OPTIONS = SourceOptions()
