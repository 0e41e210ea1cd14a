"""The refusals that the readers share, each of which names its limit."""

from __future__ import annotations

from cardgen import limits
from cardgen.problems import DeckError, Position, Problem


def too_long(position: Position) -> DeckError:
    message = f"this list is over the limit of {limits.DISTINCT_CARDS:,} distinct cards"
    return DeckError(Problem("limit", message, position, "give equal cards a count, or split the deck"))


def too_wide(position: Position) -> DeckError:
    message = f"this is past the limit of {limits.COLUMNS:,} columns for a card list"
    return DeckError(Problem("limit", message, position, "clear the cells that lie outside the table"))


def too_many_lists(position: Position, kind: str = "sheets") -> DeckError:
    message = f"this file is over the limit of {limits.COLUMNS:,} {kind}"
    return DeckError(Problem("limit", message, position, f"keep the cards in fewer {kind}"))


def too_deep(position: Position) -> DeckError:
    message = f"this is nested past the limit of {limits.NESTING} levels"
    return DeckError(Problem("limit", message, position, "flatten it"))


def too_many_values(position: Position) -> DeckError:
    message = f"this file is over the limit of {limits.NODES:,} values"
    return DeckError(
        Problem("limit", message, position, "split it; aliases and repeated cells count in full")
    )


def too_large(position: Position) -> DeckError:
    message = (
        f"unpacked, this file is over the limit of {limits.SOURCE_BYTES // 1_000_000} MB for a source file"
    )
    return DeckError(Problem("limit", message, position, "save the cards' sheet as a file of its own"))
