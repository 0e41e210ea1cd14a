"""The kinds of cell that a workbook has. Each is the text that it shows, and knows a little more."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.source.decoding import composed
from cardgen.source.lists.emphasis import Run, starred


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


class Emphasised(str):
    """Text of which a part is bold, italic or underlined."""

    starred: str  # as card text


class Struck(str):
    """Text that is struck out from end to end."""


class FormulaError(str):
    """What a formula gives where it has no result."""


NO_STORED_VALUE = FormulaError("=")


def cell_of(runs: Sequence[Run]) -> str:
    """The text of a cell's runs, without those that are struck out."""
    kept = [run for run in runs if not run.struck]
    text = "".join(run.text for run in kept)
    if not text.strip():
        return Struck(composed("".join(run.text for run in runs).strip()))
    if len(kept) < len(runs):
        kept = _closed_up(runs)
        text = "".join(run.text for run in kept)
    text = composed(text.strip())
    # A style that the whole cell has is the look of the sheet, and not emphasis.
    seen = [run for run in kept if run.text.strip()]
    bold, italic, underlined = (not all(run[style] for run in seen) for style in (1, 2, 3))
    kept = [Run(r.text, r.bold and bold, r.italic and italic, r.underlined and underlined) for r in kept]
    if (marked := composed(starred(kept).strip())) == text:
        return text
    cell = Emphasised(text)
    cell.starred = marked
    return cell


def _closed_up(runs: Sequence[Run]) -> list[Run]:
    """Leaves out the struck runs, with the space or the empty line that each would leave."""
    kept: list[Run] = []
    cut = False
    for run in runs:
        if run.struck:
            cut = True
            continue
        if cut and kept and run.text:
            before = kept[-1].text
            if before[-1:] == run.text[0] and run.text[0] in " \n":
                run = run._replace(text=run.text[1:])
            elif run.text[0] in ".,\n":
                kept[-1] = kept[-1]._replace(text=before.rstrip(" "))
            elif before.endswith("\n"):
                run = run._replace(text=run.text.lstrip(" "))
        if run.text:
            kept.append(run)
            cut = False
    return kept
