"""Every type, pile and value that the deck declares should be used.

A type or pile is used if a card has it. A value is used if any text, expression or template of the deck names
it. An edition gets no warning for what it inherits through `extends`.

```yaml
values: {hand_size: 5}  # warning: nothing uses the value 'hand_size'
types:
  attack: {color: darkred}
  defence: {color: navy}  # warning: no card has the type 'defence'
cards: [{name: Raid, type: attack}]
```
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from pathlib import Path

from cardgen.checks.deck_to_check import DeckToCheck, expressions, words_in
from cardgen.checks.own_templates import own_templates
from cardgen.problems import Problem, quoted


def check(subject: DeckToCheck) -> Iterator[Problem]:
    if not subject.whole:
        return
    deck = subject.deck
    values = {name for name in deck.spec.values if ("values", name) not in deck.evaluator.used}
    reasons = (check.why for check in deck.spec.checks if check.why and "{{" in check.why)
    for text in itertools.chain(expressions(deck), reasons, own_templates(deck)) if values else ():
        values -= words_in(text)
    unused = {
        "types": deck.spec.types.keys() - {card.type for card in deck.cards_and_pieces},
        "piles": deck.spec.piles.keys() - {card.pile for card in deck.cards_and_pieces},
        "values": values,
    }
    for key, names in unused.items():
        for name in sorted(names):
            position = deck.where(key, name, key=True)
            if Path(position.file) != deck.path:
                continue
            if key == "values":
                hint = f"use it, as in {{{{ {name} }}}}, or remove it"
                yield Problem("unused", f"nothing uses the value {quoted(name)}", position, hint)
            else:
                hint = f"give a card `{key[:-1]}: {name}`, or remove it"
                yield Problem("unused", f"no card has the {key[:-1]} {quoted(name)}", position, hint)
