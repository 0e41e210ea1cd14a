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
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardgen.checks.deck_to_check import DeckToCheck, expressions, words_in
from cardgen.model.deck import Deck
from cardgen.problems import DeckError, Mistake, Problem, quoted
from cardgen.source.files import read_text

_TEMPLATES = (".html", ".htm", ".j2", ".jinja", ".jinja2", ".svg", ".yaml", ".yml")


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


def own_templates(deck: Deck) -> Iterator[str]:
    """The text of the deck's own templates, of those that they name in turn, and of its theme folder."""
    faces = [fields for card in deck.cards_and_pieces for fields in (card.fields, card.back or {})]
    waiting = {name for name in (deck.spec.template, *(f.get("template") for f in faces)) if name}
    for folder in deck.folders:
        if deck.root.holds(theme := folder / deck.spec.theme) and os.path.isdir(theme):
            waiting.update(f"{deck.spec.theme}/{path.name}" for path in theme.glob("*.html"))
    seen = set()
    while waiting:
        seen.add(name := waiting.pop())
        # A template that cannot be read is another rule's to report.
        with suppress(Mistake, DeckError):
            yield (text := read_text(deck.find(name)))
            named = [word for word in words_in(text) if word.lower().endswith(_TEMPLATES)]
            beside = [os.path.normpath(Path(name).parent / word) for word in named]
            waiting |= {*named, *beside} - seen
