"""Turns a deck's deals, or a hand size, into the exact chance of each kind of card in an opening hand."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cardgen.checks.dealing import Draw, amount_of, set_ups
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.expressions.functions import odds
from cardgen.model.typed import shown
from cardgen.problems import UsageError, plural
from cardgen.reports.field_counts import Breakdown, breakdown

AT_LEAST = (1, 2, 3)
_MOST_NAMES = 20


@dataclass(frozen=True)
class Chance:
    value: str | None
    label: str
    copies: int
    expected: float
    at_least: tuple[float, ...]  # for each of AT_LEAST


@dataclass(frozen=True)
class Hand:
    source: str  # the cards that it is dealt from, in words
    size: int
    among: int
    field: str
    chances: tuple[Chance, ...]
    players: tuple[int, ...] = ()  # the counts at which it is dealt; none for a size that was asked for
    exact: bool = True  # false where earlier steps take an unknown mix of these cards


@dataclass
class Pool:
    source: str
    cards: tuple[Card, ...]
    size: int
    taken: tuple[Draw, ...] = ()  # earlier steps that drew on only some of these cards
    exact: bool = True

    @property
    def among(self) -> int:
        return sum(card.count for card in self.cards) - sum(draw.total for draw in self.taken)

    def left_of(self, cards: Iterable[Card]) -> tuple[int, bool]:
        """The copies of these cards that earlier steps leave, and whether that is exact."""
        members, exact = set(cards).intersection(self.cards), self.exact
        copies = sum(card.count for card in members)
        for draw in self.taken:
            inside = sum(card.count for card in draw.cards if card in members)
            offered = sum(card.count for card in draw.cards)
            exact &= inside in (0, offered)
            copies -= round(draw.total * inside / offered)
        return max(0, min(copies, self.among)), exact


class HandOdds:
    """Works out hands, counted by each field of `by`, or else by one of `fields` in which cards differ."""

    def __init__(self, deck: Deck, fields: Sequence[str], by: Sequence[str] = ()) -> None:
        self.deck, self.fields, self.by = deck, fields, by
        self.notes: list[str] = []
        self.pools: list[Pool] = []  # each that a hand was dealt from

    def of_size(self, size: int) -> list[Hand]:
        """A hand from each pile. Raises UsageError where no pile is large enough."""
        piles = breakdown(self.deck, "pile").groups
        if size > (most := max((pile.copies for pile in piles), default=0)):
            holder = "the largest pile" if len(piles) > 1 else "the deck"
            raise UsageError(f"--hand {size} is too many: {holder} has {plural(most, 'card')}")
        hands: list[Hand] = []
        for pile in piles:
            unnamed = "the cards with no pile" if len(piles) > 1 else "the deck"
            source = unnamed if pile.value is None else pile.label
            if pile.copies < size:
                self.notes.append(f"No hand of {size} from {source}: {plural(pile.copies, 'card')} only.")
            else:
                hands += self._hands(Pool(source, pile.cards, size))
        return hands

    def from_setup(self) -> list[Hand]:
        """Each different hand once, with the player counts that get it."""
        counts: dict[Hand, list[int]] = {}
        for set_up in set_ups(self.deck):
            if set_up.problem:
                who = "" if set_up.players is None else f" for {plural(set_up.players, 'player')}"
                self.notes.append(f"The set-up fails{who}: {set_up.problem.message}.")
                continue
            for pool in self._pools(set_up.draws):
                for hand in self._hands(pool):
                    counts.setdefault(hand, []).append(set_up.players or 0)
        if not counts and not self.notes:
            self.notes.append("For the odds of an opening hand, add a `deal` to `setup`, or give --hand N.")
        hands = [dataclasses.replace(hand, players=tuple(sorted(set(n)))) for hand, n in counts.items()]
        sources = list(dict.fromkeys(hand.source for hand in hands))
        return sorted(hands, key=lambda hand: sources.index(hand.source))

    def _pools(self, draws: Sequence[Draw]) -> list[Pool]:
        pools: list[Pool] = []
        for place, draw in enumerate(draws):
            if draw.step.deal is None or not draw.amount:
                continue
            pool = _pool(self._source(draw), draw, draws[:place])
            same = (p for p in pools if (p.cards, p.taken, p.exact) == (pool.cards, pool.taken, pool.exact))
            if earlier := next(same, None):
                earlier.size += pool.size
            else:
                pools.append(pool)
        return pools

    def _source(self, draw: Draw) -> str:
        selection = draw.step.from_
        if not selection:
            return "the deck"
        if isinstance(selection, dict) and len(selection) == 1:
            field = self.deck.evaluator.vocabulary.field(next(iter(selection)))
            if field in ("type", "pile"):
                return " and ".join(group.label for group in breakdown(self.deck, field, draw.cards).groups)
        return f"the cards with {shown(selection)}"

    def _hands(self, pool: Pool) -> Iterator[Hand]:
        among = pool.among
        self.pools.append(pool)
        for counted in self._breakdowns(pool):
            chances, exact = [], pool.exact
            for group in counted.groups:
                copies, is_exact = pool.left_of(group.cards)
                exact &= is_exact
                at_least = tuple(odds(copies, among, pool.size, number) for number in AT_LEAST)
                chances.append(Chance(group.value, group.label, copies, copies * pool.size / among, at_least))
            yield Hand(pool.source, pool.size, among, counted.field, tuple(chances), exact=exact)

    def _breakdowns(self, pool: Pool) -> list[Breakdown]:
        if self.by:
            return [breakdown(self.deck, field, pool.cards) for field in self.by]
        telling = [
            counted
            for field in [*self.fields, "name"]
            if len((counted := breakdown(self.deck, field, pool.cards)).groups) > 1
            and (field != "name" or len(counted.groups) <= _MOST_NAMES)
        ]
        # Types come first, and then a field that all these cards have.
        telling.sort(key=lambda counted: counted.field != "type" and counted.groups[-1].value is None)
        note = f"No field sorts {pool.source} into kinds. For the odds of that hand, give --by FIELD."
        if not telling and note not in self.notes:
            self.notes.append(note)
        return telling[:1]


def _pool(source: str, deal: Draw, earlier: Sequence[Draw]) -> Pool:
    """Gives the cards that a hand is drawn from.

    A blind draw on all of these cards leaves the odds as they were. One on only some changes them.
    """
    gone = {card for draw in earlier if amount_of(draw.step) is None for card in draw.cards}
    pool = Pool(source, tuple(card for card in deal.cards if card not in gone), deal.amount, exact=deal.exact)
    cards, thinned = set(pool.cards), False
    for draw in earlier:
        drawn_on = set(draw.cards)
        if not draw.total or cards.isdisjoint(drawn_on):
            continue
        if cards <= drawn_on:
            thinned = True
        elif drawn_on <= cards:
            pool.taken += (draw,)
            pool.exact &= not thinned
        else:
            pool.exact = False
    return pool
