"""No two cards may have the same `id`, and neither may two sections of the rules.

If you give no `id`, cardgen makes one from the name, and adds a number where two would be the same. An `id`
that you type is never changed, so you must keep those different yourself.

```yaml
cards:
  - {id: raid, name: Raid}
  - {id: raid, name: Night Raid}  # error: the id 'raid' is already that of 'Raid' (line 2)
```
"""

from __future__ import annotations

from collections.abc import Iterator

from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.wording import line_of
from cardgen.problems import Position, Problem, quoted


def check(subject: DeckToCheck) -> Iterator[Problem]:
    deck = subject.deck
    yield from _repeats([(card.id, card.label, card.where("id")) for card in deck.cards_and_pieces])
    yield from _repeats([(s.id, f"the section {quoted(s.title)}", s.position) for s in deck.sections()])


def _repeats(things: list[tuple[str, str, Position]]) -> Iterator[Problem]:
    firsts: dict[str, tuple[str, Position]] = {}
    for name, label, position in things:
        if name not in firsts:
            firsts[name] = label, position
        elif firsts[name][1] == position:
            hint = 'leave `id` out, or build it from a field, as in "raid-{{ suit }}"'
            yield Problem("duplicate-id", f"several cards get the id {quoted(name)} here", position, hint)
        else:
            owner, first = firsts[name]
            message = f"the id {quoted(name)} is already that of {owner} ({line_of(first, position)})"
            yield Problem("duplicate-id", message, position, "change one of them")
