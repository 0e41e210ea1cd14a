"""Every step of `setup` must succeed, for every number of players and however the cards are shuffled.

It is an error if a pile runs out, if a deal of `all` does not divide evenly among the players, or if an
amount is negative. When several steps draw on the same cards, cardgen assumes the unluckiest shuffle.

If `players` is an open range such as `2+`, only the lowest number has to work. A note then tells you the most
players that the deck has enough cards for.

```yaml
players: 2-5
cards:
  - {name: Soup, type: food, count: 12}
setup:
  - {deal: all, from: {type: food}}  # error: 5 players: 12 food cards do not deal evenly
```
"""

from __future__ import annotations

from collections.abc import Iterator

from cardgen import limits
from cardgen.checks.dealing import Dealer, action, amount_of, counts_to_try, source
from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.expression_errors import check_expression, check_selection
from cardgen.checks.per_count import with_counts
from cardgen.checks.wording import player_words
from cardgen.model.deck import Deck
from cardgen.problems import Mistake, Problem, plural


def check(subject: DeckToCheck) -> Iterator[Problem]:
    deck = subject.deck
    written = [part for step in deck.spec.setup for part in (amount_of(step), step.selection, step.when)]
    if not deck.spec.setup or not subject.can_run(*written):
        return
    if slips := list(_slips(deck)):
        yield from slips
        return
    dealer = Dealer(deck)
    found: list[tuple[int | None, Problem]] = []
    for players in counts_to_try(deck):
        problems = dealer.set_up(players).problems
        if limit := next((problem for problem in problems if problem.rule == "limit"), None):
            yield from (*with_counts(found), limit)
            return
        found += [(players, problem) for problem in problems]
    yield from with_counts(found)
    if not found and deck.players and deck.players.high is None:
        yield _seats(dealer, int(deck.players.low))


def _slips(deck: Deck) -> Iterator[Problem]:
    for index, step in enumerate(deck.spec.setup):
        parts = {action(step): amount_of(step), source(step): step.selection, "when": step.when}
        for key, part in parts.items():
            try:
                if part is not None:
                    (check_selection if key == source(step) else check_expression)(deck.evaluator, part)
            except Mistake as mistake:
                yield mistake.at(deck.where("setup", index, key), "expression")


def _seats(dealer: Dealer, lowest: int) -> Problem:
    """The note that says how many players an open range such as `2+` has enough cards for."""
    failures: dict[int, Problem] = {}
    most, whole = lowest, True
    for players in range(lowest + 1, limits.PLAYERS + 1):
        problem = dealer.set_up(players).problem
        if problem is None:
            most = players
        elif problem.rule != "limit":
            failures[players] = problem
        # Only a note is at stake, so the search leaves most of the allowance to the checks.
        if (problem and problem.rule == "limit") or dealer.deck.evaluator.account.share_spent > 0.25:
            whole = False
            break
    bound = "up to" if whole and most < limits.PLAYERS else "at least"
    message = f"the deck seats {bound} {plural(most, 'player')}"
    if gaps := [players for players in failures if players < most]:
        message += f", but not {player_words(gaps)}"
    hint = f"with {most + 1}, {failures[most + 1].message}" if most + 1 in failures else ""
    return Problem("setup", message, dealer.deck.where("players"), hint, "note")
