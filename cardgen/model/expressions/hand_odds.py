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
    """Raises Mistake."""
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

    For each number there is a table with one axis a need, whose cells count the picks that hold so many cards
    of each need. The table is packed into one integer, so that adding a card to every pick is a shift.
    """
    kinds: Counter[tuple[bool, ...]] = Counter()
    for card in cards:
        kinds[tuple(card in need.cards for need in needs)] += card.count
    total = kinds.total()
    lengths = [1 + (need.fewest if need.most is None else need.most) for need in needs]
    strides = [math.comb(total, min(draw, total // 2)).bit_length() // 8 + 1]  # in bytes
    for length in lengths:
        strides.append(strides[-1] * length)
    if strides[-1] * (draw + 1) > _MOST_BYTES:
        raise OverLimit("hand_odds() is over its limit with these needs", "ask for fewer or smaller numbers")
    # The last cells along each axis. A further card leaves a pick there, or spoils it where there is a most.
    edges = [
        int.from_bytes((bytes(outer - inner) + b"\xff" * inner) * (strides[-1] // outer), "little")
        for inner, outer in pairwise(strides)
    ]
    tables = [1] + [0] * draw
    for kind, copies in sorted(kinds.items()):
        axes = [axis for axis, holds in enumerate(kind) if holds]
        picks = [math.comb(copies, taken) for taken in range(min(copies, draw) + 1)]
        for size in reversed(range(draw)):
            table = tables[size]
            for taken in range(1, min(copies, draw - size) + 1):
                if not table:
                    break
                spend(0.2 + table.bit_length() / 8 * (len(axes) + 1) / _BYTES_A_STEP)
                for axis in axes:
                    edge = table & edges[axis]
                    table = ((table ^ edge) << 8 * strides[axis]) + (edge if needs[axis].most is None else 0)
                tables[size + taken] += picks[taken] * table
    for axis in reversed(range(len(needs))):
        bits, met = 8 * strides[axis], range(needs[axis].fewest, lengths[axis])
        tables = [sum((table >> bits * cell) & ((1 << bits) - 1) for cell in met) for table in tables]
    return tables
