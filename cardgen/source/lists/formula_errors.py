"""Turns the formula errors in one column into one problem."""

from __future__ import annotations

from dataclasses import dataclass

from cardgen.problems import Position, Problem, quoted
from cardgen.source.lists.cells import NO_STORED_VALUE
from cardgen.source.lists.reading import Column, listed


@dataclass(frozen=True)
class BlankedCells(Problem):
    """A warning of cells that are read as blank. The checks make it an error where the field is used."""

    field: str = ""
    rows: frozenset[Position] = frozenset()  # of the cards


def column_error(column: Column) -> Problem:
    first, *more = column.errors.values()
    if str(first) == NO_STORED_VALUE:
        message = "this formula has no stored value"
        hint = "open the workbook in a spreadsheet program, recalculate and save it, which stores the results"
    else:
        message, hint = f"this cell holds {quoted(first)}, the error of a formula", "mend it, or clear it"
    if more:
        lines = listed([str(cell.position.line) for cell in more], 6)
        message += f", and under {column.label} the formula fails in row{'s' * (len(more) > 1)} {lines} too"
    return Problem("list", message, first.position, hint)


def blanked_cells(column: Column, field: str) -> BlankedCells:
    error = column_error(column)
    message = f"{error.message}; {'they are' if len(column.errors) > 1 else 'it is'} read as blank"
    rows = frozenset(cell.position._replace(column=1) for cell in column.errors.values())
    return BlankedCells("list", message, error.position, error.hint, "warning", None, field, rows)
