"""Two cards should differ in more than their `id` and `count`.

Such a pair is usually a card that was pasted and never edited. If you want two copies, keep one card and
raise its `count`. A value that you repeat within one `each` list gets no warning.

```yaml
cards:
  - {name: Raid, value: 2}
  - {name: Raid, value: 2}  # warning: 'Raid' is the same as the card on line 2
```
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.wording import line_of
from cardgen.model.card import Card
from cardgen.problems import Problem

_NOT_PRINTED = ("id", "count", "lint", "provisional")


def printed_fields(card: Card) -> frozenset[tuple[str, str]]:
    return frozenset((key, repr(value)) for key, value in card.fields.items() if key not in _NOT_PRINTED)


def check(subject: DeckToCheck) -> Iterator[Problem]:
    if subject.unread:
        return
    firsts: dict[Hashable, Card] = {}
    for card in subject.deck.printed:
        fields = printed_fields(card)
        first = firsts.setdefault((fields, repr(card.back)), card)
        if fields and first.position != card.position:
            message = f"{card.label} is the same as the card on {line_of(first.position, card.position)}"
            hint = f"keep one, with `count: {first.count + card.count}`, or make them differ"
            yield Problem("duplicate-card", message, card.position, hint, card=card.id)
