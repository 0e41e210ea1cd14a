"""Words should be spelt correctly.

A word gets a warning only if it is one slip away from a common word or from one of the deck's own, so most
invented words pass. The names of your cards, types and keywords always count as correct, and so does any word
that you list under `spellings`. British and American spellings are both accepted.

There are word lists for English, German, French, Spanish, Italian, Portuguese and Dutch. If the deck has no
`lang`, cardgen tells the language from the text. For any other language, a note says that the spelling was
not checked.

```yaml
spellings: [glimmr]
cards:
  - {name: Grishnak, text: Deal 2 damge to a zorblat.}  # warning: 'damge' may be a slip for 'damage'
  - {name: Herald, text: Give Grishnack a glimmr.}  # warning: 'Grishnack' may be a slip for 'Grishnak'
```
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from cardgen.checks.proofreading.languages import WITH_WORD_LIST
from cardgen.checks.proofreading.passages import WORD, Passage, Spot
from cardgen.checks.proofreading.proof import Proof
from cardgen.checks.proofreading.slips import NearWords, Slip, unaccented
from cardgen.checks.proofreading.word_list import COMMON, word_list
from cardgen.problems import Problem, quoted

# By the typed word's length, how common the other must be. Nearly any short word is one slip from another.
_RANK_NEEDED = {3: 0, 4: 1_500, 5: 8_000}
_RANK_IN_THIN_LISTS = 4_000  # those of other languages, which lack many sound words
_VOWEL = re.compile("[aeiou]")
_HABIT = 3  # a word that is typed this often is most likely meant
_JOINED = re.compile(r"[\d_·@\\#]")


def check(proof: Proof) -> Iterator[Problem]:
    if not proof.word_counts:
        return
    if proof.lang not in WITH_WORD_LIST:
        yield _unchecked(
            proof, f"there is no word list for {quoted(proof.lang) if proof.lang else 'its language'}"
        )
        return
    speller = _Speller(proof)
    unknown = {word for word in proof.word_counts if not speller.knows(word)}
    strange = sum(proof.word_counts[word] for word in unknown if word.islower())
    if strange > 20 and strange > 0.35 * proof.word_counts.total():
        yield _unchecked(proof, f"much of the text is not in the language {quoted(proof.lang)}")
        return
    suspects = [word for word in sorted(unknown) if speller.meant(word, is_name=False)]
    for word, spots in proof.spots(suspects).items():
        spots = [spot for spot in spots if _stands_alone(spot) and not _is_foreign(spot.passage, unknown)]
        # German gives every noun a capital.
        inside = any(not spot.passage.starts_sentence(spot.start) for spot in spots)
        is_name = word[0].isupper() and not word.isupper() and inside and proof.lang != "de"
        if meant := speller.meant(word, is_name):
            typed = speller.stem(word)
            meant = meant.upper() if typed.isupper() else meant.capitalize() if typed[0].isupper() else meant
            message = f"{quoted(typed)} may be a slip for {quoted(meant)}"
            hint = f"correct it, or add {typed} to the deck's `spellings`"
            yield from proof.report(spots, message, hint, rule="misspelling")


def _unchecked(proof: Proof, reason: str) -> Problem:
    hint = f"set `lang` if it is one of: {', '.join(WITH_WORD_LIST)}"
    return Problem(
        "misspelling", f"spelling was not checked: {reason}", proof.deck.where("lang"), hint, "note"
    )


def _stands_alone(spot: Spot) -> bool:
    """False within a code such as 2nd, or a word that brackets or stars divide."""
    text, start, end = spot.passage.prose, spot.start, spot.end
    before, after = text[max(0, start - 3) : start], text[end : end + 3]
    divided = re.search(r"\w[(*.]{1,2}$", before) or re.match(r"[(*.]{1,2}\w|['’](?!\w)", after)
    return not (_JOINED.search(before[-1:] + after[:1]) or divided)


def _is_foreign(passage: Passage, unknown: set[str]) -> bool:
    strange = sum(word in unknown and word.islower() for word in passage.words)
    return strange >= 3 and strange > 0.4 * len(passage.words)


class _Speller:
    def __init__(self, proof: Proof) -> None:
        self.lang, self.words = proof.lang, word_list(proof.lang)
        self._shortest = 3 if self.lang == "en" else 5
        deck = proof.deck
        known = [*proof.names, *deck.spec.icons, *deck.evaluator.vocabulary.fields.all(), *deck.credits]
        self.named = {self.stem(word).lower() for name in proof.names for word in WORD.findall(name)}
        self.own = {word.lower() for name in known for word in WORD.findall(name)} | proof.spellings
        self.named |= proof.spellings
        self.used: Counter[str] = Counter()
        for word, times in proof.word_counts.items():
            self.used[self.stem(word).lower()] += times

    def stem(self, word: str) -> str:
        """Without the `'s` of English, or the `l'` of French."""
        parts = re.split("['’]", word)
        return parts[-1] if self.lang in ("fr", "it") else parts[0]

    def knows(self, word: str) -> bool:
        whole, stem = word.lower().replace("’", "'"), self.stem(word).lower()
        if len(stem) < 3 or whole in self.words or stem in self.named or stem in self.own:
            return True
        is_code = not (word.islower() or word[1:].islower()) and (len(word) < 5 or not word.isupper())
        forms = (stem.removesuffix(end) for end in ("s", "es", "ed", "d", "ing", "n", "en", "e"))
        invented = any(form in self.named and form not in self.words for form in forms)
        return (is_code and stem == whole) or invented or f"{stem}s" in self.named or self.words.allows(stem)

    @cached_property
    def _in_deck(self) -> NearWords:
        used = (word for word, times in self.used.items() if times >= _HABIT or self.words.allows(word))
        return NearWords({*self.named, *used})

    def meant(self, word: str, is_name: bool) -> str | None:
        """The word that was most likely meant. For what looks like a name, only one of the deck's own."""
        typed = self.stem(word).lower()
        if not is_name and (accented := self.words.with_accents(typed)):
            return accented
        found = [pair for pair in self._in_deck.near(typed) if self._fits_deck(typed, *pair, is_name)]
        if not is_name:
            found += [pair for pair in self.words.common.near(typed) if self._fits_list(typed, *pair)]

        def likelihood(pair: tuple[str, Slip]) -> tuple[object, ...]:
            other, slip = pair
            in_deck = self.used[other] + (other in self.named)
            # A dropped letter is the likeliest of the other slips.
            rank = (1 + self.words.ranks.get(other, COMMON)) * (1 if len(other) > len(typed) else 8)
            return slip == "usual", other[0] == typed[0], in_deck, -rank

        found = [pair for pair in found if not self._is_ending(typed, *pair)]
        # Every language borrows from English.
        if not found or (self.lang != "en" and typed in word_list("en").ranks):
            return None
        return max(found, key=likelihood)[0]

    def _fits_deck(self, typed: str, other: str, slip: Slip, is_name: bool) -> bool:
        if other == unaccented(typed) and other not in self.words:
            return False  # it is the other that has lost its accent
        is_term = other in self.named or self.used[other] > 1
        if is_name and (len(typed if other in self.named else other) < 5 or not (is_term or slip == "usual")):
            return False
        if slip == "usual":
            return len(other) > 2
        is_rarer = self.used[typed] < max(_HABIT, self.used[other])
        return is_rarer and len(typed) >= self._shortest and len(other) > 3

    def _fits_list(self, typed: str, other: str, slip: Slip) -> bool:
        rank = self.words.ranks[other]
        if slip == "usual":
            return len(typed) > 3 or rank < 300
        needed = _RANK_NEEDED.get(len(typed), COMMON) if self.lang == "en" else _RANK_IN_THIN_LISTS
        is_slip = self.used[typed] < _HABIT and len(typed) >= self._shortest and typed[0] == other[0]
        # Poor spellers repeat themselves, as with `seperate`.
        is_vowel = len(typed) == len(other) > 6 and _VOWEL.sub("a", typed) == _VOWEL.sub("a", other)
        return (is_slip or is_vowel) and rank < needed and "'" not in other[:-2]

    def _is_ending(self, typed: str, other: str, slip: Slip) -> bool:
        """Whether only an ending differs, since the lists of other languages lack many plurals."""
        at_end = other.startswith(typed) or (other.startswith(typed[:-1]) and len(other) <= len(typed))
        return self.lang != "en" and slip != "usual" and at_end and typed[-1] in "aeiosnmr"
