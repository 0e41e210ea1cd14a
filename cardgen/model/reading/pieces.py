"""Turns what was read like a card into a piece: a token, a tile, a standee or a board."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardgen.model.card import Card
from cardgen.model.ids import UniqueIds
from cardgen.model.measures import MM, Shape, Size
from cardgen.model.reading.extends import NamedRow
from cardgen.model.spec.kinds import parse_switch, text_of
from cardgen.problems import Mistake, Problem

TOKEN, STANDEE = Size(25 * MM, 25 * MM), Size(25 * MM, 40 * MM)
# A piece with a longer side is a board or a mat, which nobody turns over.
LONGEST_TWO_SIDED = 125 * MM


def apart_from(cards: Sequence[NamedRow], pieces: Sequence[NamedRow]) -> list[NamedRow]:
    """Gives another id to each piece that is named like a card, since faces are kept by id."""
    of_cards = {row.id for row in cards}
    ids = UniqueIds(row.id for row in (*cards, *pieces))
    return [
        replace(row, id=ids.claim(f"{row.id}-piece")) if row.id in of_cards and not row.has_own_id else row
        for row in pieces
    ]


def as_piece(card: Card, problems: list[Problem], deck_has_template: bool) -> Card:
    """Gives a piece its own defaults for size, shape, template and back, where a card takes the deck's."""
    stands = _stands(card, problems)
    size = card.size if "size" in card.fields else STANDEE if stands else TOKEN
    plain: Shape = "rectangle" if stands or "size" in card.fields else "round"
    shape = card.shape if "shape" in card.fields else plain
    if stands and shape != "rectangle":
        message = f"{card.label} is {shape}, but a standee is folded along a straight edge"
        problems.append(Problem("schema", message, card.where("shape"), "remove `shape` or `stand`"))
    # The fields are changed in place, since those that count cards join them later.
    assert isinstance(card.fields, dict)
    # Both sides of a piece lie the same way, so a landscape one is simply wider than it is tall.
    if card.fields.pop("landscape", False):
        size = size.turned()
    if deck_has_template:  # which is made for cards
        card.fields.setdefault("template", "front")
    is_board = not stands and max(size.width, size.height) > LONGEST_TWO_SIDED
    return replace(
        card,
        size=size,
        shape=shape,
        back=None if is_board and not card.back_source else card.back,
        extras=tuple(name for name in card.extras if name != "stand"),
        piece=True,
        stands=stands,
    )


def _stands(card: Card, problems: list[Problem]) -> bool:
    try:
        return "stand" in card.fields and parse_switch(text_of(card.fields["stand"]))
    except Mistake as mistake:
        problems.append(mistake.at(card.where("stand")))
        return False
