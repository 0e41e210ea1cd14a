"""Every check should test something.

A check tests nothing if its `for_each` selects no card, or if its `when` is never true. An entry of
`composition` tests nothing if no card has its value, which often means that the capitals differ.

A check that is there to keep something out of the deck gets no warning. Write it with a figure of 0, or with
`that: false`. An edition also gets no warning for a check that it inherits, if that check tests something in
the base deck.

```yaml
players: 2-4
cards:
  - {name: Raid, value: 2, tags: [Free]}
composition:
  tags:
    free: 0-2  # warning: no card has 'free' as its `tags`, so this counts nothing
    banned: 0
checks:
  - {for_each: value > 5, that: text is not none}  # warning: `for_each` selects no card
  - {when: players > 4, that: copies() >= 100}  # warning: `when` is never true
  - {for_each: value > 9, that: false}
```
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from cardgen.checks.breakdown import Share, declared_shares, items_of
from cardgen.checks.dealing import counts_to_try, player_counts
from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.near_misses import near_misses
from cardgen.checks.wording import player_words, some
from cardgen.model.deck import Deck
from cardgen.model.expressions.expression import compiled
from cardgen.model.typed import shown
from cardgen.problems import Mistake, Problem, nearest, quoted

_GUARD = "to forbid such cards, write `that: false`"


def check(subject: DeckToCheck) -> Iterator[Problem]:
    if not subject.whole:
        return
    if idle := list(_idle_checks(subject)):
        # A slip in a word is the cause, and the `reference` rule says so.
        slips = {problem.position for problem in near_misses(subject.deck)}
        yield from (problem for problem in idle if problem.position not in slips)
    yield from _idle_steps(subject)
    for within, name, found in declared_shares(subject.deck):
        yield from _idle_counts(subject.deck, within, name, found)


def _idle_checks(subject: DeckToCheck) -> Iterator[Problem]:
    deck = subject.deck
    for run in subject.runs:
        spec = deck.spec.checks[run.index]
        if run.ran or not run.finished or spec.that.strip().lower() == "false":
            continue
        if spec.for_each is not None and not run.selected:
            hint = f"correct the selection, or remove the check; {_GUARD}"
            with suppress(Mistake):
                if unprinted := deck.evaluator.select(spec.for_each, counts_to_try(deck)[0]):
                    hint = f"it selects only {some([card.label for card in unprinted])}, with `count: 0`"
            message = "`for_each` selects no card, so this check tests nothing"
            yield Problem("empty-check", message, deck.where("checks", run.index, "for_each"), hint)
        else:
            message = "`when` is never true, so this check tests nothing"
            hint = _when_hint(deck, spec.when or "", "check") + (f"; {_GUARD}" if run.selected else "")
            yield Problem("empty-check", message, deck.where("checks", run.index, "when"), hint)


def _when_hint(deck: Deck, when: str, noun: str) -> str:
    hint = f"correct it, or remove the {noun}"
    if deck.players is None or "players" not in compiled(when).names:
        return hint
    tried = f"it was tried for {player_words(player_counts(deck))}"
    if deck.players.high is None:
        return f"{tried}; to try more, give `players` an upper end, as in {deck.players.low}-8"
    return f"{tried}; {hint}"


def _idle_steps(subject: DeckToCheck) -> Iterator[Problem]:
    """Reports the steps that no player count reaches.

    A step whose `when` names a value is a variant that is switched off, and is left alone.
    """
    deck = subject.deck
    if deck.players is None or deck.players.high is None:
        return
    for index, step in enumerate(deck.spec.setup):
        with suppress(Mistake):  # which the `setup` rule reports
            if step.when is None or list(compiled(step.when).names) != ["players"]:
                continue
            if not any(deck.evaluator.evaluate(step.when, players=count) for count in player_counts(deck)):
                message = "`when` is never true, so this step is never tried"
                hint = _when_hint(deck, step.when, "step")
                yield Problem("empty-check", message, deck.where("setup", index, "when"), hint)


def _idle_counts(deck: Deck, within: Share, name: str, found: list[Share]) -> Iterator[Problem]:
    vocabulary = deck.evaluator.vocabulary
    field = vocabulary.field(name)
    if within.wants_equal(name):
        if within.cards and len(values := [share.value for share in found if share.value]) < 2:
            have = f"only {quoted(values[0])}" if values else "no value"
            message = f"`{field}` has {have} here, so `equal` compares nothing"
            position = deck.where("composition", *within.path, name)
            yield Problem("empty-check", message, position, "correct the cards, or remove this entry")
        return
    # One that fails is an error already, and so is a type or pile that does not exist.
    empty = [share for share in found if share.spec and not share.cards and not share.excess]
    if not empty or field in vocabulary.groups:
        return
    known = {shown(item).casefold(): shown(item) for card in deck.cards for item in items_of(card, field)}
    for number, share in enumerate(empty):
        if deck.evaluator.select({field: share.value}):
            continue
        other_case = known.get(share.value.casefold())
        figure = share.spec and share.spec.total
        if figure and figure.high == 0 and not other_case:
            continue
        close = other_case or (nearest(share.value, list(known.values())[:500]) if number < 20 else None)
        hint = f"did you mean {close}?" if close else "remove this entry, or write 0 to keep such cards out"
        message = f"no card has {quoted(share.value)} as its `{field}`, so this counts nothing"
        yield Problem("empty-check", message, deck.where("composition", *share.path, key=True), hint)
