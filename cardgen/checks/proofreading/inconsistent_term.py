"""One term should be spelt and capitalised in one way.

This rule finds a word that is written both with and without a hyphen, or in both British and American
spelling. It finds a term that has a capital in one place and none in a like place. It also finds a value of a
field, such as a faction, that is nearly the same as a commoner one. The warning is at the rarer form.

```yaml
cards:
  - {name: Raid, text: Deal 2 damage. Reroll a die.}
  - {name: Siege, text: Deal 3 damage. Reroll two dice.}
  - {name: Feint, text: Deal 1 Damage.}  # warning: 'Damage' is written 'damage' in 2 other places
  - {name: Luck, text: Re-roll all dice.}  # warning: 'Re-roll' is written 'Reroll' in 2 other places
```
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from cardgen.checks.proofreading.languages import american
from cardgen.checks.proofreading.passages import HIDDEN, WORD, Spot
from cardgen.checks.proofreading.proof import Proof
from cardgen.checks.proofreading.slips import slip_between
from cardgen.checks.proofreading.word_list import word_list
from cardgen.checks.wording import line_of
from cardgen.problems import Problem, plural, quoted

_HYPHENATED = re.compile(r"(?<![\w-])[^\W\d_]{1,30}-[^\W\d_]{1,30}(?![\w-])")
_WORD_BEFORE = re.compile(rf"([\w'’]+|{HIDDEN})[ \n*_]+$")
_WORD_AFTER = re.compile(r"[ \n*_]+([\w'’]+)")
_OF_CARD = re.compile(r"\**(?:(?:,| or| and) \w+){0,4}\**\scards?\b")
# With a hyphen, each of these is another word: `re-sign` is not `resign`.
_TWO_WORDS = {
    "recover",
    "recreate",
    "reform",
    "resign",
    "resent",
    "resort",
    "release",
    "relay",
    "coop",
    "remark",
}
_ALSO_BRITISH = {"meter", "meters", "license", "licenses", "timber", "eager", "dialog"}
_MOST_VALUES = 40  # of a field whose values are categories


def check(proof: Proof) -> Iterator[Problem]:
    seen: set[Spot] = set()
    for forms in (*_values(proof), *_spellings(proof), *_capitals(proof)):
        usual, *others = sorted(forms, key=len, reverse=True)
        for spots in others:
            if spots[0].text.lower() not in proof.spellings and spots[0] not in seen:
                seen.add(spots[0])
                typed, where = quoted(spots[0].text), line_of(proof.where(usual[0]), proof.where(spots[0]))
                message = f"{typed} is written {quoted(usual[0].text)} in {plural(len(usual), 'other place')}"
                hint = f"write it in one way; the other is on {where}"
                yield from proof.report(spots, message, hint, rule="inconsistent-term")
    for name, spots in _misnamed(proof).items():
        message = f"{quoted(spots[0].text)} is written {quoted(name)} where it is named"
        yield from proof.report(spots, message, "write it in one way", rule="inconsistent-term")


def _spellings(proof: Proof) -> Iterator[Sequence[list[Spot]]]:
    """`re-roll` beside `reroll`, and `colour` beside `color`."""
    typed: dict[str, list[str]] = {}
    for word in proof.word_counts:
        typed.setdefault(word.lower(), []).append(word)
    hyphenated: dict[str, list[Spot]] = {}
    for passage in proof.running_text:
        for found in _HYPHENATED.finditer(passage.prose) if "-" in passage.prose else ():
            if (joined := found[0].lower().replace("-", "")) in typed and joined not in _TWO_WORDS:
                hyphenated.setdefault(joined, []).append(Spot(passage, *found.span()))
    british = {word: other for word in typed if (other := american(word)) != word and other in typed}
    british = {w: other for w, other in british.items() if proof.lang == "en" and other not in _ALSO_BRITISH}
    spots = proof.spots([form for w in (*hyphenated, *british, *british.values()) for form in typed[w]])

    def places(word: str) -> list[Spot]:
        return [spot for form in typed[word] for spot in spots[form]]

    yield from ((places(word), found) for word, found in hyphenated.items())
    # `filled` is not British for `filed`.
    ranks = word_list("en").ranks if british else {}
    for word, other in british.items():
        if other in word_list("en") and (len(word) > 7 or "ll" not in word or word not in ranks):
            yield places(other), places(word)


def _misnamed(proof: Proof) -> dict[str, list[Spot]]:
    """`Fire Ball` in a text, where the card or keyword is `Fireball`, and the other way round."""
    names: dict[str, dict[str, str]] = {}
    for name in proof.names:
        if name.replace(" ", "").replace("-", "").isalpha() and 6 < len(name) < 40:
            names.setdefault(re.sub("[ -]", "", name.lower()), {})[name.lower()] = name
    found: dict[str, list[Spot]] = {}
    for passage in proof.running_text if names else ():
        words = [word.lower() for word in passage.words]
        pairs = map(str.__add__, words, words[1:])
        for joined in sorted(names.keys() & {*words, *pairs}):
            for term in re.finditer(rf"\b{'[ -]?'.join(joined)}\b", passage.prose, re.IGNORECASE):
                # In small letters, `fire ball` may be no name at all.
                if (
                    term[0].lower() not in names[joined]
                    and term[0][0].isupper()
                    and (term[0].istitle() or " " not in term[0])
                ):
                    found.setdefault(min(names[joined].values()), []).append(Spot(passage, *term.span()))
    return found


def _capitals(proof: Proof) -> Iterator[Sequence[list[Spot]]]:
    """The uses of each word that stands both with and without a capital.

    `attack` may be a verb and `Attack` a card, so two uses count only after the same word.
    """
    counts = proof.word_counts
    both = [word for word in counts if word.istitle() and len(word) > 2 and word.lower() in counts]
    spots = proof.spots([*both, *map(str.lower, both)]) if proof.lang != "de" else {}
    for word in both if spots else ():
        capital = _by_setting([spot for spot in spots[word] if _is_lone_capital(spot)])
        small = _by_setting(spots[word.lower()]) if capital else {}
        settings = [setting for setting in capital if setting in small]
        forms = [
            list(dict.fromkeys(s for setting in settings for s in by[setting])) for by in (small, capital)
        ]
        if settings and (len(forms[0]) != len(forms[1]) or "#" in settings):
            yield forms


def _is_lone_capital(spot: Spot) -> bool:
    """False at the start of a sentence, and within a longer name."""
    passage, start, end = spot
    if passage.starts_sentence(start):
        return False
    before = _WORD_BEFORE.search(passage.prose, max(0, start - 30), start)
    after = _WORD_AFTER.match(passage.prose, end)
    named_before = before and before[1].istitle() and not passage.starts_sentence(before.start())
    return not (named_before or (after and after[1].istitle() and "\n" not in after[0]))


def _by_setting(spots: list[Spot]) -> dict[str, list[Spot]]:
    """Groups the uses by the word before, for which every number is the same."""
    settings: dict[str, list[Spot]] = {}
    for spot in spots:
        passage = spot.passage
        if passage.kind in ("text", "rules") and (
            before := _WORD_BEFORE.search(passage.prose, max(0, spot.start - 30), spot.start)
        ):
            setting = "#" if before[1].isdigit() else before[1].lower()
            # `An Attack card` is not `an attack`.
            settings.setdefault(setting + " card" * bool(_OF_CARD.match(passage.prose, spot.end)), []).append(
                spot
            )
    return settings


def _values(proof: Proof) -> Iterator[Sequence[list[Spot]]]:
    """`ember` or `Embre` in a column that otherwise says `Ember`."""
    fields: dict[str, dict[str, list[Spot]]] = {}
    for passage in proof.passages:
        if passage.card and passage.kind in ("name", "label") and passage.field != "name":
            spots = fields.setdefault(passage.field, {}).setdefault(str(passage.text), [])
            spots.append(Spot(passage, 0, len(passage.text)))
    for values in fields.values():
        times = Counter({value: len(spots) for value, spots in values.items()})
        if len(values) > _MOST_VALUES:
            continue
        for value in values:
            like = (other for other, count in times.most_common() if count > times[value])
            if usual := next((other for other in like if _is_variant(value, other, times)), None):
                yield values[usual], values[value]


def _is_variant(value: str, usual: str, times: Counter[str]) -> bool:
    a, b = (re.sub(r"[\s_-]", "", text.lower()) for text in (value, usual))
    is_rare = times[value] == 1 and times[usual] > 2 and len(b) > 3 and a.isalpha() and b.isalpha()
    words = [len(word) for word in WORD.findall(usual)]
    return a == b or (is_rare and min(words) > 2 and a[0] == b[0] and slip_between(a, b) is not None)
