"""Turns a series of draws from shuffled cards into the fewest and the most that a selection can have left.

Draws whose selections overlap compete for the same cards. The most that they can take from some cards,
under any shuffle, is a maximum flow from the draws to those cards.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Mapping
from itertools import pairwise
from typing import TypeAlias

from cardgen.model.expressions.budget import spend

# A lot is the cards that no draw tells apart. A selection is a set of lots.
Lots: TypeAlias = frozenset[int]


class RemainingCards:
    def __init__(self, copies: Mapping[int, int]) -> None:
        """`copies` gives the size of each lot."""
        self._copies = copies
        self._drawn: Counter[Lots] = Counter()
        self._emptied: Lots = frozenset()

    def take(self, lots: Lots, amount: int) -> None:
        """Draws cards blindly from these lots. The amount is at most `fewest(lots)`."""
        self._drawn[lots - self._emptied] += amount

    def take_all(self, lots: Lots) -> None:
        self._emptied |= lots

    def fewest(self, lots: Lots) -> int:
        lots -= self._emptied
        return self._size(lots) - self._most_taken([(drawn & lots, n) for drawn, n in self._drawn.items()])

    def most(self, lots: Lots) -> int:
        lots -= self._emptied
        elsewhere = self._most_taken([(drawn - lots, n) for drawn, n in self._drawn.items()])
        return self._size(lots) - (self._drawn.total() - elsewhere)

    def _size(self, lots: Lots) -> int:
        return sum(self._copies[lot] for lot in lots)

    def _most_taken(self, draws: list[tuple[Lots, int]]) -> int:
        spend(sum(1 + len(lots) / 10 for lots, _ in draws))
        free = {lot: self._copies[lot] for lots, _ in draws for lot in lots}
        held: dict[int, Counter[int]] = {lot: Counter() for lot in free}  # by lot, then by draw
        taken = 0
        for draw, (_, wanted) in enumerate(draws):
            while wanted and (path := _path_to_free_cards(draw, draws, free, held)):
                # Along the path each draw takes from its lot, and the next one gives as many back to it.
                swaps = [(lot, giver) for (_, lot), (giver, _) in pairwise(path)]
                amount = min(wanted, free[path[-1][1]], *(held[lot][giver] for lot, giver in swaps))
                for taker, lot in path:
                    held[lot][taker] += amount
                for lot, giver in swaps:
                    held[lot][giver] -= amount
                free[path[-1][1]] -= amount
                wanted -= amount
                taken += amount
        return taken


def _path_to_free_cards(
    start: int, draws: list[tuple[Lots, int]], free: dict[int, int], held: dict[int, Counter[int]]
) -> list[tuple[int, int]]:
    paths: dict[int, list[tuple[int, int]]] = {start: []}
    waiting = deque([start])
    while waiting:
        draw = waiting.popleft()
        for lot in draws[draw][0]:
            spend(0.5)
            if free[lot]:
                return [*paths[draw], (draw, lot)]
            for other, amount in held[lot].items():
                if amount and other not in paths:
                    paths[other] = [*paths[draw], (draw, lot)]
                    waiting.append(other)
    return []
