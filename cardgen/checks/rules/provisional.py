"""A note says how many cards are marked `provisional`.

Mark a card as `provisional` while its wording or numbers are only a stand-in. If you set this rule to `error`
under `lint`, the deck cannot be built until no such card is left.

```yaml
cards:
  - {name: Raid, count: 3}
  - {name: Feint, provisional: true}  # note: 1 of 4 cards is provisional
```
"""

from __future__ import annotations

from collections.abc import Iterator

from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.problems import Problem, plural


def check(subject: DeckToCheck) -> Iterator[Problem]:
    deck = subject.deck
    cards = [card for card in deck.printed if card.provisional and card.lint.get("provisional") != "off"]
    if cards and subject.can_count():
        copies = sum(card.count for card in cards)
        message = f"{copies:,} of {plural(deck.copies, 'card')} {'is' if copies == 1 else 'are'} provisional"
        yield Problem("provisional", message, cards[0].where("provisional"))
