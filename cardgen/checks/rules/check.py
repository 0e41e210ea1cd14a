"""Each statement under `checks` must be true, for every number of players.

When a check fails, the message gives the value of each of its parts, and then your `why`. A check with
`for_each` is reported at each card that fails it. A check must come out as true or false. Any other result,
such as a number, is an error even if the check's `level` is `warning`.

```yaml
cards:
  - {name: Raid, type: attack, count: 30}
  - {name: Siege, type: attack, value: 7}  # warning: on 'Siege', value is 7; expected at most 5
checks:
  - that: copies(type='attack') >= 34  # error: copies(type='attack') is 31; expected at least 34
    why: Attacks drive the game.
  - {for_each: value is number, that: value <= 5, level: warning}
```
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from cardgen.checks.dealing import counts_to_try
from cardgen.checks.deck_to_check import CheckRun, DeckToCheck
from cardgen.checks.explaining import explained
from cardgen.checks.expression_errors import check_expression, check_selection
from cardgen.checks.per_count import with_counts
from cardgen.checks.wording import line_of, one_line
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.expressions.budget import OverLimit
from cardgen.model.expressions.expression import compiled
from cardgen.model.expressions.operations import described
from cardgen.model.typed import Flag
from cardgen.problems import DeckError, Mistake, Position, Problem


def check(subject: DeckToCheck) -> Iterator[Problem]:
    for index, spec in enumerate(subject.deck.spec.checks):
        trial = _Trial(subject.deck, index)
        subject.runs.append(trial.record)
        try:
            if not subject.can_run(spec.that, spec.when, spec.for_each):
                trial.check_syntax()
            else:
                trial.check_names()
                trial.run()
        except DeckError as error:
            yield from (*with_counts(trial.found), *error.problems)
        else:
            yield from with_counts(trial.found)


class _Trial:
    """One check. A fault that ends it is raised as DeckError."""

    def __init__(self, deck: Deck, index: int) -> None:
        self.deck, self.evaluator, self.spec = deck, deck.evaluator, deck.spec.checks[index]
        self.where = partial(deck.where, "checks", index)
        self.found: list[tuple[int | None, Problem]] = []
        self.record = CheckRun(index)
        self._failed: set[Card] = set()
        self._texts = {key: text for key in ("that", "when") if (text := getattr(self.spec, key)) is not None}

    def _ended(self, mistake: Mistake, key: str) -> DeckError:
        return DeckError(mistake.at(self.where(key), "expression"))

    def check_syntax(self) -> None:
        for key, text in self._texts.items():
            try:
                compiled(text)
            except Mistake as mistake:
                raise self._ended(mistake, key) from None

    def check_names(self) -> None:
        key = "for_each"
        try:
            check_selection(self.evaluator, self.spec.for_each)
            for key in self._texts:
                check_expression(self.evaluator, self._texts[key], on_card=self.spec.for_each is not None)
        except Mistake as mistake:
            raise self._ended(mistake, key) from None

    def run(self) -> None:
        for players in counts_to_try(self.deck):
            asked = self.evaluator.players_asked
            problems = [problem for card in self._cards(players) if (problem := self._try(card, players))]
            varies = self.evaluator.players_asked != asked
            self.found += [(players if varies else None, problem) for problem in problems]
            if not varies:
                break
        self.record.finished = not any(problem.rule != "check" for _, problem in self.found)

    def _cards(self, players: int | None) -> list[Card | None]:
        if self.spec.for_each is None:
            return [None]
        try:
            cards = self.evaluator.select(self.spec.for_each, players)
        except Mistake as mistake:
            raise self._ended(mistake, "for_each") from None
        self.record.selected |= any(card.count for card in cards)
        # A card is reported once, at the first player count that it fails.
        return [card for card in cards if card.count and card not in self._failed]

    def _try(self, card: Card | None, players: int | None) -> Problem | None:
        evaluate = partial(self.evaluator.evaluate, card=card.fields if card else None, players=players)
        on_card, key = f"on {card.label}, " if card else "", "when"
        try:
            if self.spec.when is not None and not evaluate(self.spec.when):
                return None
            key, self.record.ran = "that", True
            self.record.cards.update([card] if card else self.deck.printed)
            result = evaluate(self.spec.that)
            if not isinstance(result, bool | Flag):
                hint = f"compare it with something, as in `{one_line(self.spec.that, 60)} > 0`"
                raise Mistake(f"this check gives {described(result)}, not true or false", hint, "check")
            if result:
                return None
            message = on_card + explained(self.spec.that, evaluate)
        except Mistake as mistake:
            if card or isinstance(mistake, OverLimit):
                mistake.message = on_card + mistake.message
                raise self._ended(mistake, key) from None
            return mistake.at(self.where(key), "expression")
        message += f". {one_line(self._why(card), 400)}" if self.spec.why else ""
        if card is None:
            hint = "change the cards, or the check if the design has changed"
            return Problem("check", message, self.where("that"), hint, self.spec.level)
        self._failed.add(card)
        position = self._field_at_fault(card)
        hint = f"the check is `{one_line(self.spec.that)}` ({line_of(self.where('that'), position)})"
        return Problem("check", message, position, hint, self.spec.level, card.id)

    def _why(self, card: Card | None) -> str:
        try:
            return self.evaluator.fill(self.spec.why or "", card.fields if card else None)
        except Mistake:
            return self.spec.why or ""  # the reason as it was typed still serves

    def _field_at_fault(self, card: Card) -> Position:
        that = compiled(self.spec.that)
        fields = map(self.evaluator.vocabulary.fields.get, [*that.card_fields, *that.names])
        return next((card.where(f) for f in fields if f is not None and f in card.source), card.position)
