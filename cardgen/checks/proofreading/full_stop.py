"""A card's text should end with a full stop if the same text on like cards does.

Like cards are those of one type. At least three quarters of them must end with a full stop, so a deck that
never uses one gets no warning. A last line that is a list item, a keyword or the source of a quotation needs
none.

```yaml
cards:
  - {name: Raid, text: Draw two cards.}
  - {name: Feint, text: Discard a card.}
  - {name: Siege, text: Take another turn.}
  - {name: Scout, text: Look at a hand}  # warning: the `text` of 'Scout' has no full stop
```
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from cardgen.checks.proofreading.passages import HIDDEN, WORD, Passage, Spot
from cardgen.checks.proofreading.proof import Proof
from cardgen.problems import Problem
from cardgen.text.keywords import without_keywords

_STOPS = ".。।"
_NO_SENTENCE = re.compile(r"[*_]*(?:[-–—•~+]|\* |\d+[.)] |#|\|)")
_FEWEST = 2
_SHARE = 0.75


def check(proof: Proof) -> Iterator[Problem]:
    fields: dict[str, dict[str | None, list[tuple[Passage, str]]]] = {}
    for passage in proof.running_text:
        is_whole = passage.card and isinstance(passage.card.fields.get(passage.field, ""), str)
        if passage.card and is_whole and (ending := _ending(proof, passage)):
            fields.setdefault(passage.field, {}).setdefault(passage.card.type, []).append((passage, ending))
    for field, types in fields.items():
        everyone = [entry for group in types.values() for entry in group]
        usual = _habit(everyone)
        for group in types.values():
            stopped, with_icons = _habit(group) if len({str(p.text) for p, _ in group}) > 3 else usual
            for passage, ending in group if stopped else ():
                if (ending == "word" or (ending == "icon" and with_icons)) and passage.card:
                    end = len(passage.text.rstrip())
                    spot = Spot(passage, end - len(passage.text.split()[-1]), end)
                    message = f"the `{field}` of {passage.card.label} has no full stop at its end"
                    hint = f"add one, as on {stopped:,} like cards"
                    yield from proof.report([spot], message, hint, rule="full-stop")


def _habit(group: list[tuple[Passage, str]]) -> tuple[int, bool]:
    """How many texts end with a stop, or 0 where that is not the rule; and whether an icon gets one too."""
    endings = list({str(passage.text): ending for passage, ending in group}.values())
    after_icon, bare_icon = endings.count("icon and stop"), endings.count("icon")
    stopped = endings.count("stop") + after_icon
    is_rule = stopped >= _FEWEST and stopped >= _SHARE * (stopped + endings.count("word"))
    return stopped if is_rule else 0, bare_icon <= max(1, after_icon / 2)


def _ending(proof: Proof, passage: Passage) -> str | None:
    """`stop`, `icon and stop`, `word` or `icon`. None where the last line is no sentence."""
    line = passage.prose.rstrip().rpartition("\n")[2].strip()
    bare = line.rstrip("*_\"'”’»“)] \u00a0")
    if not bare or bare.endswith("..") or _NO_SENTENCE.match(line):
        return None
    if bare[-1] in _STOPS:
        return "icon and stop" if bare[-2:-1] == HIDDEN else "stop"
    if passage.text.rstrip().endswith(">") or re.search(r"[.!?\"”] *[-–—~] ?\w[^.]{0,40}$", bare):
        return None
    last = without_keywords(re.split(r"[.!?] ", bare)[-1], proof.deck.keywords)
    words = WORD.findall(last)
    if not any(word.islower() for word in words) or len(last.split()) < 3:
        return None
    return "word" if bare[-1].isalnum() else "icon" if bare[-1] == HIDDEN else None
