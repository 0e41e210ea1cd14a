"""Turns the cards in the box and the cards in the deck into what to print and what to take out.

Cards match by their looks, so ids, order and the deck's version count for nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from cardgen.reprint.manifest import PrintedCard

Reason = Literal["new", "changed", "more copies", "removed", "fewer copies"]


@dataclass(frozen=True)
class Change:
    id: str
    name: str
    copies: int
    reason: Reason


@dataclass(frozen=True)
class Reprint:
    since: str
    put_in: tuple[Change, ...]
    take_out: tuple[Change, ...]


def compare(since: str, old: Sequence[PrintedCard], new: Sequence[PrintedCard], backs: bool) -> Reprint:
    """Works out which copies to put in the box and which to take out.

    With `backs`, a card whose back differs is another card.
    """

    def look(card: PrintedCard) -> tuple[str, str | None]:
        return card.front, card.back if backs else None

    spare = [card.count for card in old]
    needed = [card.count for card in new]
    # A card first claims its own earlier copies, so that the lists name the card that really differs.
    for key in (lambda card: (look(card), card.id), look):
        boxed = defaultdict(list)
        for number in reversed(range(len(old))):
            boxed[key(old[number])].append(number)
        for number, card in enumerate(new):
            matches = boxed[key(card)]
            while needed[number] and matches:
                reused = min(needed[number], spare[matches[-1]])
                needed[number] -= reused
                spare[matches[-1]] -= reused
                if not spare[matches[-1]]:
                    matches.pop()

    def changes(
        cards: Sequence[PrintedCard],
        left: list[int],
        others: Sequence[PrintedCard],
        others_left: list[int],
        reasons: tuple[Reason, Reason],
    ) -> tuple[Change, ...]:
        looks = set(map(look, others))
        unmatched = [other for other, copies in zip(others, others_left, strict=True) if copies]
        ids, names = {other.id for other in unmatched}, {other.name for other in unmatched} - {""}

        def reason(card: PrintedCard) -> Reason:
            if look(card) in looks:
                return reasons[0]
            return "changed" if card.id in ids or card.name in names else reasons[1]

        return tuple(Change(c.id, c.name, n, reason(c)) for c, n in zip(cards, left, strict=True) if n)

    return Reprint(
        since,
        changes(new, needed, old, spare, ("more copies", "new")),
        changes(old, spare, new, needed, ("fewer copies", "removed")),
    )
