"""Turns pieces and their faces into pieces.pdf, and the score pad into scorepad.pdf."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardgen.faces.face import Faces
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.sheets.pdf_sheets import sheets_pdf
from cardgen.sheets.pieces.plan import copies_to_fill, plan_pieces, spread_boards
from cardgen.sheets.settings import PrintSettings
from cardgen.text.labels import label


@dataclass(frozen=True)
class PieceSheets:
    pdf: bytes
    copies: int
    sheets: int
    has_boards: bool = False  # that are spread over several sheets
    has_standees: bool = False


def print_pieces(
    deck: Deck, copies: Sequence[tuple[Card, int]], faces: Faces, settings: PrintSettings
) -> PieceSheets:
    """Raises DeckError."""
    printed = [
        (each, count) for piece, count in copies for each in faces.in_print(piece, settings.needs_backs)
    ]
    plan = plan_pieces(printed, settings, label(deck, "glue"))
    pdf, total = sheets_pdf(deck, plan, faces, settings), sum(count for _, count in copies)
    return PieceSheets(
        pdf, total, plan.sheets, any(spread_boards(plan)), any(piece.stands for piece, _ in copies)
    )


def print_score_pad(deck: Deck, pad: Card, faces: Faces, settings: PrintSettings) -> PieceSheets:
    """One sheet, filled with pads."""
    settings = replace(settings, layout="fronts", bleed=0)
    return print_pieces(deck, [(pad, copies_to_fill(pad, settings))], faces, settings)
