"""Works out the chance of having drawn a card of some kind by each turn."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.expressions.functions import odds
from cardgen.problems import Mistake, UsageError, nearest, plural, quoted
from cardgen.reports.hands import Hand, Pool


@dataclass(frozen=True)
class Turns:
    last: int = 6
    draw: int = 1  # cards in each turn, the first too
    find: Sequence[str] = ()  # names or expressions, to follow in place of the hand's own kinds


USUAL_TURNS = Turns()


@dataclass(frozen=True)
class Row:
    value: str | None
    label: str
    copies: int
    chances: tuple[float, ...]  # of at least one: in the opening hand, and then by each turn


@dataclass(frozen=True)
class ByTurn:
    source: str
    among: int
    field: str | None  # None for the cards of `--find`
    draw: int
    seen: tuple[int, ...]  # the cards drawn so far
    rows: tuple[Row, ...]
    exact: bool

    @property
    def title(self) -> str:
        return f"At least one by each turn, from {self.source}"

    @property
    def detail(self) -> str:
        parts = [f"by {self.field}" if self.field else "", f"{plural(self.seen[0], 'card')} at the start"]
        return ", ".join(
            filter(None, [*parts, f"then {self.draw:,} a turn", "" if self.exact else "estimated"])
        )

    def record(self) -> dict[str, Any]:
        record = {
            "from": self.source,
            **{key: getattr(self, key) for key in ("among", "field", "draw", "seen")},
        }
        return record | {"exact": self.exact, "odds": list(map(asdict, self.rows))}


def by_turn(deck: Deck, hands: Sequence[Hand], pools: Sequence[Pool], turns: Turns) -> tuple[ByTurn, ...]:
    """One table for each pile, for the fewest players. Raises UsageError.

    What other players draw unseen from the same pile does not change the chances.
    """
    if turns.find:
        return tuple(_found(deck, pools, turns))
    firsts = {(hand.source, hand.field): hand for hand in reversed(hands)}
    return tuple(
        _table(
            h.source,
            h.among,
            h.size,
            h.field,
            [(c.value, c.label, c.copies) for c in h.chances],
            h.exact,
            turns,
        )
        for h in hands
        # A pile that is dealt out has nothing left to draw.
        if firsts[h.source, h.field] is h and h.size * max(h.players[:1] or [1]) < h.among
    )


def _found(deck: Deck, pools: Sequence[Pool], turns: Turns) -> Iterator[ByTurn]:
    sought = {text: _cards(deck, text) for text in turns.find}
    firsts = {pool.source: pool for pool in reversed(pools)}
    dealt = {card for pool in pools for card in pool.cards}
    sources = list(reversed(firsts.values()))
    if any(dealt.isdisjoint(cards) for cards in sought.values()):
        rest = tuple(card for card in deck.printed if card not in dealt)
        sources.append(Pool("the cards that are not dealt" if dealt else "the deck", rest, 0))
    for pool in sources:
        left = {text: pool.left_of(cards) for text, cards in sought.items()}
        if kinds := [(text, text, copies) for text, (copies, _) in left.items() if copies]:
            yield _table(
                pool.source, pool.among, pool.size, None, kinds, all(e for _, e in left.values()), turns
            )


def _cards(deck: Deck, text: str) -> list[Card]:
    word = text.strip().casefold()
    cards = [c for c in deck.printed if word in (c.name.casefold(), c.id, (c.type or "").casefold())]
    try:
        cards = cards or [card for card in deck.evaluator.select(text) if card.count]
    except Mistake as mistake:
        close = nearest(text, [card.name for card in deck.printed[:2000]])
        hint = f"did you mean {close}?" if close else mistake.hint
        raise UsageError(
            f"--find {quoted(text)} is no card's name, and as an expression: {mistake.message}; {hint}"
        ) from None
    if not cards:
        raise UsageError(
            f"--find {quoted(text)} selects no card; `cardgen list` shows the cards and their fields"
        )
    return cards


def _table(
    source: str,
    among: int,
    hand: int,
    field: str | None,
    kinds: Sequence[tuple[str | None, str, int]],
    exact: bool,
    turns: Turns,
) -> ByTurn:
    seen = tuple(min(among, hand + turn * turns.draw) for turn in range(turns.last + 1))
    rows = (Row(value, label, n, tuple(odds(n, among, drawn) for drawn in seen)) for value, label, n in kinds)
    return ByTurn(source, among, field, turns.draw, seen, tuple(rows), exact)
