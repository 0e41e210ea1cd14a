"""A keyword that stands on a card should be explained somewhere.

An entry under `keywords` is explained by its reminder, by the glossary, or by any mention in the rules. The
rule also looks for keywords that you have not declared. These are words that stand alone on a line of a
card's text, as in "Flying" or "Burn 2", and the items of a `keywords` column.

```yaml
keywords:
  Flying: Only flyers can block it.
  Guard:
cards:
  - {name: Wall, text: Guard}  # warning: the keyword 'Guard' is never explained
  - {name: Hawk, text: "Flying, Swift"}  # warning: the keyword 'Swift' is never explained
```
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from cardgen.checks.figures import role_in
from cardgen.checks.proofreading.passages import HIDDEN, Passage, Spot
from cardgen.checks.proofreading.proof import Proof
from cardgen.model.keywords import find_keywords
from cardgen.problems import Problem, quoted

_TERM = r"[^\W\d_]{3,20}(?:[ -][^\W\d_]{3,20})?"
_ITEM = re.compile(rf"[\s*_{HIDDEN}]*({_TERM})[*_]*(?: [+]?(?:\d+|X))?[\s*_{HIDDEN}]*")
_BOLD_START = re.compile(rf"^\*\*({_TERM})(?: \d+)?\.?\*\*(?=[.,]|\s*$| [A-Z])", re.MULTILINE)
_EXPLAINED = re.compile(rf"({_TERM})(?: \d+| X)?[*_]*(?: ?[*_]*\(|:| [-–—=] )")
# These are whole instructions, as in `Draw 2`.
_VERBS = """draw discard gain lose take pay deal heal move skip pass reverse score roll steal shuffle add play
win none nothing blank wild end stop reroll swap trash reveal choose repeat yes run start finish"""


def check(proof: Proof) -> Iterator[Problem]:
    deck = proof.deck
    texts = [p for p in proof.passages if p.card and (p.kind == "text" or _is_column(proof, p))]
    used: dict[str, list[Spot]] = {}
    if silent := tuple(keyword for keyword in deck.keywords if not keyword.reminder.strip()):
        for passage in texts:
            for start, end, keyword in find_keywords(passage.prose, silent):
                used.setdefault(keyword.name.lower(), []).append(Spot(passage, start, end))
    declared = {keyword.name.lower() for keyword in deck.keywords}
    known = {*declared, *(card.name.lower() for card in deck.cards), *proof.spellings}
    known |= {label.lower() for label in (*deck.types.values(), *deck.piles.values())}
    for passage in texts:
        for spot in _undeclared(proof, passage):
            if (word := spot.text.lower()) not in known:
                used.setdefault(word, []).append(spot)
    if not used:
        return
    explained = {str(term.term).lower() for term in deck.glossary}
    for passage in (passage for passage in texts if re.search("[(:–—=-]", passage.prose)):
        for term in _EXPLAINED.findall(passage.prose.lower()):
            explained.update([term, term.split()[-1]])
    prose = (p for p in proof.passages if p.kind == "rules" or not p.card or _is_aid(p))
    rules = " ".join(" ".join(str(passage.text) for passage in prose).lower().split())
    # A word alone on one card may be all that the card says, as in a party game.
    sure = bool(declared) or any(len(spots) > 1 for spots in used.values())
    for word, spots in used.items():
        plain = word in declared or _is_column(proof, spots[0].passage) or declared or len(spots) > 1
        if sure and plain and word not in explained and not re.search(rf"(?<!\w){re.escape(word)}", rules):
            name, cards = spots[0].text, len({spot.passage.card for spot in spots})
            message = f"the keyword {quoted(name)} is never explained"
            message += f", and {cards:,} cards have it" if cards > 1 else ""
            hint = f"give it a reminder under `keywords`, as in `{name}: What it does.`"
            first = [spot for spot in spots if proof.wants("unexplained-keyword", spot.passage.card)][:1]
            yield from proof.report(first, message, hint, rule="unexplained-keyword")


def _is_column(proof: Proof, passage: Passage) -> bool:
    """Whether it is in a column of keywords. Traits only sort cards into kinds, so they do not count."""
    return passage.field != "traits" and role_in(proof.deck, passage.field) == "keywords"


def _is_aid(passage: Passage) -> bool:
    return passage.card is not None and passage.card.fields.get("template") in ("aid", "rules")


def _undeclared(proof: Proof, passage: Passage) -> Iterator[Spot]:
    is_column, text = _is_column(proof, passage), passage.prose
    if not is_column and passage.field != "text" and role_in(proof.deck, passage.field) != "text":
        return
    spots = [Spot(passage, *found.span(1)) for found in _BOLD_START.finditer(text) if found.end() < len(text)]
    for line in re.finditer(r"^[^.\n]{3,80}(?=\.|$)", text, re.MULTILINE):
        parts = list(re.finditer("[^,;]+", line[0]))
        items = [_ITEM.fullmatch(text, line.start() + p.start(), line.start() + p.end()) for p in parts]
        found = [Spot(passage, *item.span(1)) for item in items if item]
        # With a full stop, two words are most likely a short sentence.
        is_sentence = text[line.end() :][:1] == "." and any(not s.text.istitle() for s in found[:1])
        if len(found) == len(parts) and not is_sentence and (is_column or line[0].strip("*_ ")[:1].isupper()):
            spots += found
    yield from (spot for spot in dict.fromkeys(spots) if spot.text.split()[0].lower() not in _VERBS.split())
