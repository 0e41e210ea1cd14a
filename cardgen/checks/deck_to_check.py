"""A deck as the rules see it: with what failed to be read, so that one fault is not reported twice."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.problems import Position, Problem
from cardgen.source.values import Map, Seq


@dataclass
class CheckRun:
    """What one entry of `checks` was tried on."""

    index: int
    finished: bool = False  # false where a fault in it, or in the deck, stopped it
    selected: bool = False  # its `for_each` gave a card
    ran: bool = False  # its `that` was worked out
    cards: set[Card] = field(default_factory=set)  # those that it ran on: all, without `for_each`


class DeckToCheck:
    def __init__(self, deck: Deck, reading: Iterable[Problem] = ()) -> None:
        """Wraps a deck for the rules. `reading` holds the problems that loading the deck showed."""
        self.deck = deck
        faults = {problem.position for problem in reading if problem.level == "error"}
        self._fault_lines = {(position.file, position.line) for position in faults}
        self.whole = deck.complete and not faults
        failed = [
            (name, card.where(name))
            for card in (deck.cards_and_pieces if faults else ())
            for name in card.source
            if (name not in card.fields or name == "count") and card.where(name) in faults
        ]
        self.unread = {name for name, _ in failed}  # the fields that some card should have, and lacks
        if "type" in self.unread:
            defaults = (key for fields in deck.spec.types.values() for key in fields or ())
            self.unread.update(filter(None, map(deck.evaluator.vocabulary.fields.get, defaults)))
        self.broken: set[str] = set()  # the tables and formulas that a rule has found fault with
        self.runs: list[CheckRun] = []  # filled by the `check` rule
        other_faults = faults - {position for _, position in failed}
        self.has_every_card = deck.complete or not other_faults or _all_written_out(deck)

    def has_fault_under(self, position: Position) -> bool:
        """Whether reading failed on this line or just below it, as it does where a key is misspelt."""
        return any((position.file, position.line + down) in self._fault_lines for down in range(3))

    def can_count(self, *written: object) -> bool:
        """Whether the cards can be trusted for these field names, expressions or selections."""
        if not self.deck.complete or "count" in self.unread:
            return False
        fields = self.deck.evaluator.vocabulary.fields
        return not self.unread or self.unread.isdisjoint(map(fields.get, self._reached(written)))

    def can_run(self, *written: object) -> bool:
        """Whether these expressions can also do without every table and formula that is broken."""
        return self.can_count(*written) and not (self.broken and self.broken & self._reached(written))

    def _reached(self, written: Iterable[object]) -> set[str]:
        words: set[str] = set()
        waiting, formulas = [str(text) for text in written if text is not None], self.deck.spec.formulas
        while waiting:
            new = words_in(waiting.pop()) - words
            words |= new
            waiting += [formulas[word].is_ for word in new if word in formulas]
        return words


def words_in(text: str) -> set[str]:
    """Every name that an expression could be using, those in its strings too."""
    return {*re.findall(r"\w+", text), *re.findall(r"""(?<=['"])[^'"]{1,100}(?=['"])""", text)}


def _all_written_out(deck: Deck) -> bool:
    entries = deck.tree.get("cards")
    return isinstance(entries, Seq) and all(
        isinstance(entry, Map) and {"from", "each"}.isdisjoint(map(str.lower, entry)) for entry in entries
    )


def expressions(deck: Deck) -> Iterator[str]:
    """The expressions that stand bare, outside `{{ }}`."""
    spec = deck.spec
    written = [(step.deal, step.place, step.selection, step.when) for step in spec.setup]
    written += [(check.that, None, check.for_each, check.when) for check in spec.checks]
    yield from (formula.is_ for formula in spec.formulas.values())
    yield from (part for texts in written for part in texts if isinstance(part, str))
