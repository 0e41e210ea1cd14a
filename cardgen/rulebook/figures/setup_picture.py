"""Turns a deck's `setup` into the table as it stands when play begins."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markupsafe import escape

from cardgen.checks.dealing import Draw, SetUp, amount_of, set_up
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.rulebook.figures.items import CARD, GAP, Arranger, Item, side_by_side
from cardgen.rulebook.figures.table import Row
from cardgen.rulebook.setup_table import step_name
from cardgen.rulebook.writer import Writer
from cardgen.text.labels import label

_MOST_SHOWN = {"fan": 12, "row": 24}  # more cards than these lie in a pile
_LONGEST_ROW = 12  # cards that are laid out face up unless the step says otherwise
_ACROSS = 11.2 * CARD
_COLUMN = 4.7 * CARD
_FAR, _FARTHEST = 0.7, 0.45  # the size of the other players' cards


def plan_for(deck: Deck, players: int | None) -> SetUp:
    """The set-up for so many players. By default the fewest, though a table for one shows too little."""
    span = deck.players
    if players is None and span:
        players = int(min(max(span.low, 2), span.high or 99))
        if set_up(deck, players).problems:
            players = int(span.low)
    return set_up(deck, players)


def setup_rows(writer: Writer, plan: SetUp, narrow: bool = False) -> list[Row]:
    across = _COLUMN if narrow else _ACROSS
    deck, arranger, dealer = writer.deck, Arranger(writer.deck.cards, writer.faces), _Dealer()
    seats: list[list[Item]] = [[] for _ in range(plan.players or 1)]
    middle: list[Item] = []
    piles = list(_leftovers(deck, plan))
    for draw in (draw for draw in plan.all_draws if draw.amount and draw.cards):
        name = step_name(writer, draw, bare=draw.step.deal is None)
        for place in [middle] if draw.step.deal is None else seats:
            place.append(replace(_item(arranger, draw, dealer.take(draw)), label=name))
        # A pile lies beside the cards that were first laid out from it.
        for pile in [pile for pile in piles if draw.step.deal is None and draw.cards[0] in pile[0]]:
            piles.remove(pile)
            middle.append(_pile(deck, arranger, *pile))
    middle += (_pile(deck, arranger, *pile) for pile in piles)
    own, shared = list(_wrapped(seats[0], across)), list(_wrapped(middle, across))
    widest = max((sum(item.width + 2 * GAP for item in row) for row in (*own, *shared)), default=0)
    others_width = sum(item.width + 4 * GAP for items in seats[1:] for item in items)
    far = min(max(max(widest, _COLUMN) / (others_width or 1), _FARTHEST), _FAR)
    others = [
        replace(
            side_by_side([item.turned(180) for item in reversed(items)], far),
            label=escape(label(deck, "other_player")),
        )
        for items in seats[1:]
        if items
    ]
    return [
        *map(Row, _wrapped(others, across)),
        *map(Row, shared),
        *(Row(items, label(deck, "you")) for items in own),
    ]


def _pile(deck: Deck, arranger: Arranger, cards: list[Card], left: int) -> Item:
    names = dict.fromkeys(deck.piles[card.pile] for card in cards if card.pile)
    kinds = dict.fromkeys(deck.types[card.type] if card.type else card.name for card in cards)
    if not names and len(kinds) == 1 and len(cards) < len(deck.printed):
        names = kinds
    item = arranger.pile(max(cards, key=lambda card: card.count), True, left).counted(left)
    return replace(item, label=escape(", ".join(names) or label(deck, "draw_pile")))


class _Dealer:
    """Deals a likely sample, the same in every build."""

    def __init__(self) -> None:
        self._random, self._taken = random.Random(1), Counter[Card]()

    def take(self, draw: Draw) -> list[Card]:
        cards = []
        for _ in range(min(draw.amount, max(_MOST_SHOWN.values()))):
            weights = [max(card.count - self._taken[card], 1e-9) for card in draw.cards]
            cards += self._random.choices(draw.cards, weights)
            self._taken[cards[-1]] += 1
        return cards


def _item(arranger: Arranger, draw: Draw, cards: list[Card]) -> Item:
    step, pieces = draw.step, cards[0].piece
    if step.as_:
        spread: str = step.as_
    elif pieces:
        spread = "row" if len(set(cards)) > 1 or draw.amount <= 3 else "pile"
    elif step.deal is not None:
        spread = "row" if step.side == "front" else "fan"
    else:
        spread = "row" if draw.amount <= _LONGEST_ROW and amount_of(step) is not None else "pile"
    spread = spread if draw.amount <= _MOST_SHOWN.get(spread, 0) else "pile"
    back = step.side == "back" if step.side else spread != "row" and not pieces
    if spread == "pile":
        item = arranger.pile(cards[0], back, draw.amount)
    elif spread == "fan":
        item = arranger.fan(cards, back)
    else:
        item = arranger.row(sorted(cards, key=draw.cards.index) if pieces else cards, back)
    if spread == "row" and len(cards) > 1:  # so that its neighbour is not taken for one more of its cards
        item = replace(item, width=item.width + 3 * GAP)
    amount = f"{draw.amount}{'' if draw.exact else '+'}"
    return item if amount == "1" else item.counted(amount)


def _leftovers(deck: Deck, plan: SetUp) -> Iterator[tuple[list[Card], int]]:
    """Each pile that set-up leaves, and its size.

    Cards that one step draws on are shuffled together. Those of no pile and no step are left out.
    """
    piles = [{card for card in deck.printed if card.pile == pile} for pile in deck.piles]
    for draw in plan.draws:
        drawn = {card for card in draw.cards if card.fields.get("template") != "rules"}
        joined = [at for at, pile in enumerate(piles) if not pile.isdisjoint(drawn)]
        whole = drawn.union(*(piles[at] for at in joined))
        piles = [pile for at, pile in enumerate(piles) if at not in joined]
        piles.insert(joined[0] if joined else len(piles), whole)
    for pile in piles:
        taken = sum(draw.total for draw in plan.draws if not pile.isdisjoint(draw.cards))
        if (left := sum(card.count for card in pile) - taken) > 0:
            yield [card for card in deck.printed if card in pile], left


def _wrapped(items: Sequence[Item], across: float) -> Iterator[list[Item]]:
    row: list[Item] = []
    for item in items:
        if row and sum(max(each.width, CARD) + 2 * GAP for each in (*row, item)) > across:
            yield row
            row = []
        row.append(item)
    if row:
        yield row
