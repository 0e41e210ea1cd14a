"""A word or a space should not be typed twice in a row.

Words that are often doubled on purpose are left alone, such as "had had", "very very" and names like "Hungry
Hungry Hipsters". So are the spaces that line up a table.

```yaml
cards:
  - {name: Raid, text: Draw the the top card.}  # warning: 'the the' has a word twice
  - {name: Feint, text: Draw two  cards.}  # warning: there are 2 spaces after 'two'
```
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from cardgen.checks.proofreading.passages import Passage, Spot
from cardgen.checks.proofreading.proof import Proof
from cardgen.problems import Problem, quoted

_TWICE = re.compile(r"(?<![\w'’-])([^\W\d_]{1,40})( +| *\n *)(\1)(?![\w'’-])((?: \1\b)*)", re.IGNORECASE)
_SPACES = re.compile(r"(?<=\S) {2,}(?=\S)")
_LINED_UP = re.compile(r".*\||\s*(?:[-*+>]|\d+[.)]) {2}")
# The words that are often doubled on purpose.
_MEANT = {
    "en": "had that very so no ha ho he hee bye knock yum nom tick bang boom chop there now well blah la tut "
    "really far many long big bad hush tsk choo beep pew",
    "de": "die der das den dem sie ihr",
    "fr": "nous vous très",
    "nl": "dat die je het zijn",
    "es": "muy",
    "it": "piano",
}


def check(proof: Proof) -> Iterator[Problem]:
    meant = {*_MEANT.get(proof.lang, "").split(), *proof.spellings}
    doubled: dict[str, list[Spot]] = {}
    for passage in proof.running_text:
        if any(a == b for a, b in pairwise(map(str.lower, passage.words))):
            for spot in _doubled_words(passage):
                words = spot.text.lower().split()
                if meant.isdisjoint([words[0], " ".join(words)]):
                    doubled.setdefault(" ".join(spot.text.split()), []).append(spot)
    for pair, spots in doubled.items():
        yield from proof.report(spots, f"{quoted(pair)} has a word twice", "take one out", rule="doubled")
    yield from _doubled_spaces(proof)


def _doubled_words(passage: Passage) -> Iterator[Spot]:
    for found in _TWICE.finditer(passage.prose):
        _, gap, second, more = found.groups()
        # On a card a new line is a new thought, and a capital starts a name.
        parted = "\n" in gap and passage.kind != "rules"
        if not (more or parted or second[0].isupper() or second[0] > "\u2e7f"):
            yield Spot(passage, *found.span())


def _doubled_spaces(proof: Proof) -> Iterator[Problem]:
    spots = [
        Spot(passage, *found.span())
        for passage in proof.passages
        if "  " in passage.text
        for found in _SPACES.finditer(passage.prose)
        if not _LINED_UP.match(passage.text, passage.text.rfind("\n", 0, found.start()) + 1)
    ]
    after_stops = [spot for spot in spots if spot.passage.text[spot.start - 1] in ".!?"]
    # Some people were taught to type two after every sentence.
    if after_stops and len(after_stops) * 2 >= sum(p.text.count(". ") for p in proof.running_text) > 2:
        spots = [spot for spot in spots if spot.passage.text[spot.start - 1] not in ".!?"]
    by_message: dict[str, list[Spot]] = {}
    for passage, start, end in spots:
        word = passage.text[max(0, start - 30) : start].split()[-1]
        message = f"there are {end - start} spaces after {quoted(word)}"
        by_message.setdefault(message, []).append(Spot(passage, start - len(word), end))
    for message, places in by_message.items():
        yield from proof.report(places, message, "keep one space", rule="doubled")
