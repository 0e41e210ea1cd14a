"""Turns a deck's `setup` into the cards that each step takes at a player count, under the worst shuffle."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cardgen.checks.remaining_cards import Lots, RemainingCards
from cardgen.checks.wording import cards_of, one_line
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.expressions.operations import described
from cardgen.model.spec.deck import StepSpec
from cardgen.model.typed import is_number
from cardgen.problems import DeckError, Mistake, Problem, plural

ALL = "all"


@dataclass(frozen=True)
class Draw:
    """One step, carried out."""

    index: int  # in deck.spec.setup
    step: StepSpec
    cards: tuple[Card, ...]  # those that it draws on, whatever earlier steps took of them
    amount: int  # to each player for a deal, else on the table
    total: int  # taken in all
    left: int  # the fewest of its cards that can remain after it
    exact: bool = True  # false where `all` takes what the shuffle left; the amounts are then the fewest


@dataclass(frozen=True)
class SetUp:
    players: int | None
    draws: tuple[Draw, ...]  # skipped steps are absent, and so are all from the first that fails
    problems: tuple[Problem, ...]  # why steps fail; their messages do not name the player count
    piece_draws: tuple[Draw, ...] = ()  # the steps that take pieces, which are no part of a hand

    @property
    def all_draws(self) -> list[Draw]:
        """The draws of cards and of pieces, in the order of the steps."""
        return sorted([*self.draws, *self.piece_draws], key=lambda draw: draw.index)

    @property
    def problem(self) -> Problem | None:
        return self.problems[0] if self.problems else None


def player_counts(deck: Deck) -> list[int]:
    """The counts that must work: only the lowest of an open range, and none where the deck names none."""
    span = deck.players
    return [] if span is None else list(range(int(span.low), int(span.high or span.low) + 1))


def counts_to_try(deck: Deck) -> list[int | None]:
    """The `player_counts`, or a single None for a deck without `players`."""
    return [*player_counts(deck)] or [None]


def set_ups(deck: Deck) -> list[SetUp]:
    """Carries out the deck's `setup` for each number of players."""
    return list(map(Dealer(deck).set_up, counts_to_try(deck)))


def set_up(deck: Deck, players: int | None) -> SetUp:
    return Dealer(deck).set_up(players)


def action(step: StepSpec) -> str:
    return "place" if step.deal is None else "deal"


def source(step: StepSpec) -> str:
    return "pieces" if step.takes_pieces else "from"


def amount_of(step: StepSpec) -> str | None:
    """The step's expression, or None for `all`."""
    text = step.deal or step.place or ""
    return None if text.strip().lower() == ALL else text


@dataclass(frozen=True)
class _Order:
    """One step with its expressions worked out. An `amount` of None is all that is left."""

    index: int
    step: StepSpec
    cards: tuple[Card, ...]
    amount: int | None


class Dealer:
    """Carries out the set-up for one player count after another.

    Keeps what the player counts have in common, so that trying a hundred costs little more than one.
    """

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self._printed: dict[int, tuple[list[Card], tuple[Card, ...]]] = {}
        self._lots: dict[tuple[int, ...], tuple[Counter[int], dict[int, Lots]]] = {}

    def set_up(self, players: int | None) -> SetUp:
        orders: list[_Order] = []
        faults: list[Problem] = []
        try:
            for index in range(len(self.deck.spec.setup)):
                orders += self._order(index, players)
        except DeckError as error:
            faults += error.problems
        copies, lots_of = self._sorted_into_lots(orders)
        remaining, draws, failures = RemainingCards(copies), [], list[Problem]()
        unknown: Lots = frozenset()  # after a failed step, what is left of its cards cannot be told
        for order in orders:
            lots = lots_of[id(order.cards)]
            if lots & unknown:
                unknown |= lots
                continue
            hands = 1 if order.step.deal is None else players or 1
            try:
                with self._at(order.index, action(order.step)):
                    draw = (_all if order.amount is None else _some)(order, hands, remaining, lots)
            except DeckError as error:
                failures += error.problems
                unknown |= frozenset(copies) if failures[-1].rule == "limit" else lots
            if not failures:
                draws.append(draw)
        of_cards = tuple(draw for draw in draws if not draw.step.takes_pieces)
        of_pieces = tuple(draw for draw in draws if draw.step.takes_pieces)
        return SetUp(players, of_cards, (*failures, *faults), of_pieces)

    def _order(self, index: int, players: int | None) -> list[_Order]:
        """Works out one step for a player count. Nothing where the step is skipped."""
        step, evaluator = self.deck.spec.setup[index], self.deck.evaluator
        with self._at(index, "when"):
            if step.when is not None and not evaluator.evaluate(step.when, players=players):
                return []
        with self._at(index, source(step)):
            chosen = evaluator.select(step.selection, players, step.takes_pieces)
        if id(chosen) not in self._printed:
            self._printed[id(chosen)] = chosen, tuple(card for card in chosen if card.count)
        cards = self._printed[id(chosen)][1]
        with self._at(index, action(step)):
            if step.deal is not None and players is None:
                raise Mistake("a deal needs the number of players", "add `players: 2-4` to the deck", "setup")
            if step.deal is not None and players == 0:
                return []
            if (text := amount_of(step)) is None:
                return [_Order(index, step, cards, None)]
            amount = evaluator.evaluate(text, players=players)
            if not is_number(amount) or amount < 0 or amount % 1:
                origin = "" if text.strip() == described(amount) else f" (from `{one_line(text)}`)"
                fault = "negative" if is_number(amount) and amount < 0 else "not a whole number"
                message = (
                    f"cannot {action(step)} {described(amount)} {_noun(step)}s{origin}: the amount is {fault}"
                )
                raise Mistake(message, "use max(0, …) or //, or skip the step with `when`", "setup")
            return [_Order(index, step, cards, int(amount))]

    @contextmanager
    def _at(self, index: int, key: str) -> Iterator[None]:
        try:
            with self.deck.evaluator.account.charged():
                yield
        except Mistake as mistake:
            raise DeckError(mistake.at(self.deck.where("setup", index, key), "expression")) from None

    def _sorted_into_lots(self, orders: list[_Order]) -> tuple[Counter[int], dict[int, Lots]]:
        """The copies in each lot, and the lots of each selection.

        A lot is the cards that the same selections hold. Its number has one bit for each of those.
        """
        selections = {id(order.cards): order.cards for order in orders}
        if (key := tuple(selections)) not in self._lots:
            lot_of: Counter[Card] = Counter()
            for bit, cards in enumerate(selections.values()):
                lot_of.update(dict.fromkeys(cards, 1 << bit))
            copies: Counter[int] = Counter()
            for card, lot in lot_of.items():
                copies[lot] += card.count
            lots = {name: frozenset(lot for lot in copies if lot >> bit & 1) for bit, name in enumerate(key)}
            self._lots[key] = copies, lots
        return self._lots[key]


def _noun(step: StepSpec) -> str:
    return "piece" if step.takes_pieces else "card"


def _counted(count: int, step: StepSpec) -> str:
    return cards_of(count, step.selection, _noun(step))


def _some(order: _Order, hands: int, remaining: RemainingCards, lots: Lots) -> Draw:
    amount, fewest = order.amount or 0, remaining.fewest(lots)
    needed = amount * hands
    if needed > fewest:
        wanted = _counted(needed, order.step)
        start = f"dealing {amount:,} each needs {wanted}" if order.step.deal else f"the table needs {wanted}"
        if fewest == sum(card.count for card in order.cards):
            reason = f"the deck has {'only ' if fewest else ''}{fewest:,}"
        elif fewest == remaining.most(lots):
            reason = f"earlier steps leave {'only ' if fewest else ''}{fewest:,}"
        else:
            reason = f"after an unlucky shuffle earlier steps leave {'only ' if fewest else ''}{fewest:,}"
        hint = f"add {plural(needed - fewest, _noun(order.step))}, or take fewer"
        raise Mistake(f"{start}, but {reason}", hint, "setup")
    remaining.take(lots, needed)
    return Draw(order.index, order.step, order.cards, amount, needed, fewest - needed)


def _all(order: _Order, hands: int, remaining: RemainingCards, lots: Lots) -> Draw:
    fewest, most = remaining.fewest(lots), remaining.most(lots)
    if hands > 1 and fewest < most:
        cards = _counted(most, order.step)
        message = f"earlier steps leave from {fewest:,} to {cards}, which do not always deal evenly"
        raise Mistake(message, "move this step before those that draw on the same cards", "setup")
    if over := fewest % hands:
        verb = "does" if fewest == 1 else "do"
        hint = f"add {hands - over} or remove {over}, or deal a number such as {fewest} // players"
        raise Mistake(f"{_counted(fewest, order.step)} {verb} not deal evenly", hint, "setup")
    remaining.take_all(lots)
    return Draw(order.index, order.step, order.cards, fewest // hands, fewest, 0, fewest == most)
