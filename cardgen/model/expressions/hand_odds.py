"""The exact chance that one hand meets several needs, whose cards may overlap."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from cardgen.model.card import Card
from cardgen.model.expressions.budget import OverLimit, spend
from cardgen.model.expressions.functions import USAGE, key_span
from cardgen.model.expressions.operations import described
from cardgen.model.typed import Value, is_number, typed
from cardgen.problems import Mistake, plural

_BYTES_A_STEP = 20_000
_MOST_BYTES = 100_000_000
_HINT = f"call it as {USAGE['hand_odds']}"


@dataclass(frozen=True)
class Need:
    cards: frozenset[Card]
    fewest: int
    most: int | None = None

    @property
    def cells(self) -> int:
        """How many counts must be told apart. With no most, all from the fewest up are one."""
        return 1 + (self.fewest if self.most is None else self.most)


def need_parts(need: Value) -> tuple[Value, int, int | None]:
    """Reads `[selection, wanted]` into the selection, the fewest cards and the most. Raises Mistake."""
    if not isinstance(need, list | tuple) or len(need) != 2:
        raise Mistake(f"hand_odds() needs a selection and a number in [ ], not {described(need)}", _HINT)
    selection, wanted = need[0], typed(need[1])
    span = key_span(wanted)
    if span is None or span.low < 0 or span.low % 1 or (span.high or 0) % 1:
        hint = "write 2 for at least two cards, '2-4' in quotes for a range, or '0-0' for none"
        raise Mistake(f"hand_odds() cannot look for {described(wanted)} cards", hint)
    return selection, int(span.low), None if is_number(wanted) or span.high is None else int(span.high)


def hand_odds(draw: Value, needs: Sequence[Need], among: Collection[Card]) -> float:
    """The chance that `draw` cards from `among` meet every need. Raises Mistake."""
    if not is_number(draw) or draw < 0 or draw % 1:
        raise Mistake(f"hand_odds() needs the number of cards to draw first, not {described(draw)}", _HINT)
    if not needs:
        raise Mistake("hand_odds() needs something to look for", _HINT)
    draw, total = int(draw), sum(card.count for card in among)
    if draw > total:
        message = f"hand_odds() cannot draw {plural(draw, 'card')} among {total:,}"
        raise Mistake(message, "draw fewer, or widen `among`")
    spend(len(among) * len(needs) / 20 + draw**2 / 10)
    binding = []
    for need in needs:
        cards = need.cards.intersection(among)
        reach = min(draw, sum(card.count for card in cards))
        if need.fewest > reach:
            return 0.0
        most = need.most if need.most is not None and need.most < reach else None
        if need.fewest or most is not None:
            binding.append(Need(cards, need.fewest, most))
    ways, rest = [1] + [0] * draw, total
    for linked in _linked(binding):
        cards = frozenset().union(*(need.cards for need in linked))
        rest -= sum(card.count for card in cards)
        more = _ways(linked, cards, draw)
        spend(draw**2 / 10)
        ways = [sum(ways[n] * more[size - n] for n in range(size + 1)) for size in range(draw + 1)]
    hands = sum(count * math.comb(rest, draw - size) for size, count in enumerate(ways) if count)
    return float(Fraction(hands, math.comb(total, draw)))


def _linked(needs: list[Need]) -> Iterator[list[Need]]:
    """Splits the needs into groups that share no card, each of which can be counted alone."""
    while needs:
        group, needs = needs[:1], needs[1:]
        for member in group:  # which grows as it is walked
            group += [need for need in needs if not need.cards.isdisjoint(member.cards)]
            needs = [need for need in needs if need.cards.isdisjoint(member.cards)]
        yield group


def _ways(needs: list[Need], cards: frozenset[Card], draw: int) -> list[int]:
    """For each number of these cards up to `draw`, the ways to pick that many so that every need is met.

    The needs are taken in turn. Once all of a need's cards are in, the picks that fail it are dropped.
    """
    *others, first = sorted(needs, key=lambda need: need.cells)
    # The first need takes no axis: while only its cards are in, a pick's size is its count.
    picks = _Picks(others, sum(card.count for card in cards), draw)
    picks.add(first.cards, draw if first.most is None else first.most)
    picks.tables[: first.fewest] = [0] * first.fewest
    left = cards - first.cards
    for need in reversed(others):
        picks.add(left & need.cards, draw)
        picks.close_last_axis()
        left -= need.cards
    return picks.tables


class _Picks:
    """Counts the ways to pick cards from those that were added so far.

    Each size of pick has a table with one axis a need, whose cells count the picks that hold so many cards of
    each need. A table is packed into one integer, so that adding a card to every pick is a shift.
    """

    def __init__(self, needs: list[Need], total: int, draw: int) -> None:
        self.needs, self.tables = list(needs), [1] + [0] * draw
        self.strides = [math.comb(total, min(draw, total // 2)).bit_length() // 8 + 1]  # in bytes
        for need in needs:
            self.strides.append(self.strides[-1] * need.cells)
        if (size := self.strides[-1]) * (draw + 1) > _MOST_BYTES:
            raise OverLimit(
                "hand_odds() is over its limit with these needs", "ask for fewer or smaller numbers"
            )
        # The last cells of each axis. A further card leaves a pick there, or spoils it where there is a most.
        self.edges = [
            int.from_bytes((bytes(outer - inner) + b"\xff" * inner) * (size // outer), "little")
            for inner, outer in pairwise(self.strides)
        ]

    def add(self, cards: frozenset[Card], largest: int) -> None:
        kinds: Counter[tuple[int, ...]] = Counter()
        for card in cards:
            kinds[tuple(axis for axis, need in enumerate(self.needs) if card in need.cards)] += card.count
        for axes, copies in sorted(kinds.items()):
            choices = [math.comb(copies, taken) for taken in range(min(copies, largest) + 1)]
            for size in reversed(range(largest)):
                table = self.tables[size]
                for taken in range(1, min(copies, largest - size) + 1):
                    if not (table := self._with_one_more(table, axes)):
                        break
                    self.tables[size + taken] += choices[taken] * table

    def _with_one_more(self, table: int, axes: tuple[int, ...]) -> int:
        spend(0.2 + table.bit_length() / 8 * (len(axes) + 1) / _BYTES_A_STEP)
        for axis in axes:
            edge = table & self.edges[axis]
            table = ((table ^ edge) << 8 * self.strides[axis]) + (
                edge if self.needs[axis].most is None else 0
            )
        return table

    def close_last_axis(self) -> None:
        need = self.needs.pop()
        bits, met = 8 * self.strides[len(self.needs)], range(need.fewest, need.cells)
        self.tables = [sum((table >> bits * n) & ((1 << bits) - 1) for n in met) for table in self.tables]
