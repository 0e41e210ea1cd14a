"""A thing should be shown either by its icon or by its name, and not by each on different cards.

The rule looks at amounts, such as "2 coins" on one card and "2 {coin}" on another. An icon stands for its own
name, and for the name of any field that has it as its `icon`. A word right beside its icon is left alone.

```yaml
cards:
  - {name: Mine, text: "Gain 2 {coin}."}
  - {name: Toll, text: "Pay 1 {coin}."}
  - {name: Loot, text: Gain 3 coins.}  # warning: 'coins' is a word here, but 2 other cards use {coin}
```
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from cardgen.assets import icon_words
from cardgen.assets.icons import Icons, without_number
from cardgen.checks.proofreading.passages import HIDDEN, Spot
from cardgen.checks.proofreading.proof import Proof
from cardgen.model.card import Card
from cardgen.problems import Problem, plural, quoted

_AMOUNT = re.compile(r"(?:\d|\bX|\b(?:a|an|one|two|three|four|five))[*_]* [*_]*$", re.IGNORECASE)
_NUMBER = re.compile(r"(?:\d|\bX)[*_]* ?[*_]*$")


def check(proof: Proof) -> Iterator[Problem]:
    icons = Icons(proof.deck)
    having: dict[str, set[Card]] = {}
    counted: set[str] = set()  # the icons that stand for a word, and do not merely decorate one
    for passage in proof.running_text:
        if passage.card and passage.kind == "text" and (icons.own or "{" in passage.text):
            for start, end, token, known in icons.tokens(passage.text):
                name = without_number(token)
                after = passage.text[end : end + 40].strip(" *").lower()
                if known and not after.startswith(tuple(_words_for(proof, name))):
                    having.setdefault(name, set()).add(passage.card)
                    before = passage.text[max(0, start - 12) : start]
                    if name != token or _NUMBER.search(before) or _AMOUNT.search(before):
                        counted.add(name)
    meanings = {word: name for name in having for word in _words_for(proof, name)}
    for word in proof.word_counts if counted else ():
        if (icon := icon_words.icon_named(word, proof.lang or "en")) in counted:
            meanings.setdefault(word.lower(), icon or "")
    found: dict[str, list[Spot]] = {}
    for word, spots in proof.spots([word for word in proof.word_counts if word.lower() in meanings]).items():
        found.setdefault(meanings[word.lower()], []).extend(filter(_is_amount, spots))
    for name, spots in found.items():
        token = f"{{{name}}}" if name[0].isalnum() else name
        for word in dict.fromkeys(spot.text for spot in spots):
            cards = plural(len(having[name]), "other card uses", "other cards use")
            message, hint = f"{quoted(word)} is a word here, but {cards} {token}", f"write {token} here too"
            yield from proof.report([s for s in spots if s.text == word], message, hint, rule="word-for-icon")


def _words_for(proof: Proof, icon: str) -> list[str]:
    spec = proof.deck.spec
    drawn = {icon, spec.icons.get(icon, icon)}
    fields = [(name, field) for name, field in spec.fields.items() if field and field.icon in drawn]
    names = [icon.strip("[]{}<>():@"), *(name for name, _ in fields), *(f.label or "" for _, f in fields)]
    words = [name.lower() for name in names if len(name) > 2 and name.isalpha()]
    return [form for word in words for form in (word, f"{word}s", f"{word}es", word.removesuffix("s"))]


def _is_amount(spot: Spot) -> bool:
    passage, start, end = spot
    after = passage.prose[end : end + 8]
    beside_icon = after.lstrip(" *(").startswith(HIDDEN)
    is_compound = re.match(r"-| (?:card|token|pile|deck)| [A-Z]", after)
    is_counted = _AMOUNT.search(passage.prose, max(0, start - 12), start)
    return bool(passage.card and passage.kind == "text" and is_counted and not (beside_icon or is_compound))
