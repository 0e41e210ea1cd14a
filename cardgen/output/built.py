"""What building one deck gave."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from cardgen.model.deck import Deck
from cardgen.output.parts import Part
from cardgen.problems import Problem, plural
from cardgen.reprint.changes import Reprint


@dataclass(frozen=True)
class Built:
    deck: Deck
    folder: Path
    files: tuple[Path, ...]  # this build's PDFs, web pages and manifest
    copies: int  # the cards on the sheets
    sheets: int  # of paper, for those cards
    advice: tuple[str, ...]  # the printer settings to use
    problems: tuple[Problem, ...]  # warnings and notes
    notes: tuple[str, ...]  # about the build and not the deck, such as "Nothing to print"
    reprint: Reprint | None  # with `since`
    outdated: tuple[Path, ...]  # left from an earlier build, and no longer like the deck
    parts: tuple[Part, ...]

    def __repr__(self) -> str:
        placed = f"{plural(self.copies, 'copy', 'copies')} on {plural(self.sheets, 'sheet')}"
        return f"<Built {self.folder.as_posix()!r}: {placed}, {plural(len(self.files), 'file')}>"
