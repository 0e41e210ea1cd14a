"""The functions of the expression language that select cards, such as `copies()` and `hand_odds()`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Protocol, TypeVar

from cardgen.model.card import Card
from cardgen.model.expressions import functions
from cardgen.model.expressions.budget import Account, spend
from cardgen.model.expressions.hand_odds import Need, hand_odds, need_parts
from cardgen.model.expressions.selections import selection_key
from cardgen.model.expressions.vocabulary import Vocabulary
from cardgen.model.typed import Value, shown

T = TypeVar("T")


class Selector(Protocol):
    """What these functions need of the Evaluator."""

    vocabulary: Vocabulary
    account: Account

    def select(self, selection: Value, players: int | None = None, pieces: bool = False) -> list[Card]: ...

    def cached(self, key: Hashable, players: int | None, work: Callable[[], T]) -> T: ...


class CardFunctions:
    """The functions for one player count. Each takes the arguments that a designer gives it.

    Parameters before a `/` leave their names free for card fields, as in `total('cost', name='Raid')`.
    """

    def __init__(self, selector: Selector, players: int | None) -> None:
        self.selector, self.players = selector, players

    def named(self, name: str) -> Callable[..., Value]:
        if name in functions.SUMMARIES:
            return partial(self.summary, name)
        function: Callable[..., Value] = getattr(self, name)
        return function

    def copies(self, selection: Value = None, /, **fields: Value) -> int:
        return self._measured("copies", selection, fields, functions.copies)

    def pieces(self, selection: Value = None, /, **fields: Value) -> int:
        return self._measured("pieces", selection, fields, functions.copies, pieces=True)

    def distinct(self, name: str, selection: Value = None, /, **fields: Value) -> int:
        field = self.selector.vocabulary.field(shown(name))
        return self._measured(("distinct", field), selection, fields, partial(functions.distinct, field))

    def total(self, name: str, selection: Value = None, /, **fields: Value) -> Value:
        field = self.selector.vocabulary.field(shown(name))
        return self._measured(("total", field), selection, fields, partial(functions.total, field))

    def summary(self, kind: str, name: str, selection: Value = None, /, **fields: Value) -> Value:
        field = self.selector.vocabulary.field(shown(name))
        return self._measured((kind, field), selection, fields, partial(functions.summary, kind, field))

    def odds(self, /, hits: int, among: int | None = None, draw: int = 1, at_least: int = 1) -> float:
        return functions.odds(hits, self.copies() if among is None else among, draw, at_least)

    def hand_odds(self, draw: Value, /, *needs: Value, among: Value = None) -> float:
        selector, players = self.selector, self.players

        def work() -> float:
            sought = [
                Need(frozenset(selector.select(cards, players)), fewest, most)
                for cards, fewest, most in map(need_parts, needs)
            ]
            pool = selector.select(among, players)
            with selector.account.charged(apart=True):
                return hand_odds(draw, sought, pool)

        return selector.cached(("hand_odds", selection_key([draw, needs, among])), players, work)

    def _measured(
        self,
        what: Hashable,
        selection: Value,
        fields: Mapping[str, Value],
        measure: Callable[[list[Card]], T],
        pieces: bool = False,
    ) -> T:
        """One figure of the selected cards. It is cached, since a check may ask for it on every card."""
        selector, players = self.selector, self.players

        def work() -> T:
            cards = selector.select(fields, players, pieces)
            if selection is not None:
                others = set(selector.select(selection, players, pieces))
                cards = [card for card in cards if card in others]
            with selector.account.charged(apart=True):
                spend(len(cards) / 2)
                return measure([card for card in cards if card.count])

        return selector.cached((what, selection_key(selection), selection_key(fields)), players, work)
