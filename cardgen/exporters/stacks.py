"""Sorts cards and pieces into the stacks of a virtual table."""

from __future__ import annotations

from collections.abc import Sequence

from cardgen.faces.face import Faces
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.reading.pieces import LONGEST_TWO_SIDED


def is_board(card: Card) -> bool:
    return card.piece and not card.stands and max(card.size.width, card.size.height) > LONGEST_TWO_SIDED


def stacks_of(cards: Sequence[Card], faces: Faces) -> list[list[Card]]:
    """A stack has one size and shape, so a mixed pile is several. A piece with no pile lies with its type."""
    stacks: dict[object, list[Card]] = {}
    for card in cards:
        own = card.piece and not card.pile and (card.type or card.id)
        stacks.setdefault((card.pile, card.piece, own, faces.fronts[card.id].size, card.shape), []).append(
            card
        )
    return list(stacks.values())


def stack_label(deck: Deck, cards: Sequence[Card], alone: bool) -> str:
    kinds, first = {card.type for card in cards}, cards[0]
    kind = None if alone or len(kinds) > 1 else kinds.pop()
    named = first.piece and len(cards) == 1 and first.name
    return deck.piles.get(first.pile or "") or named or deck.types.get(kind or "") or deck.title
