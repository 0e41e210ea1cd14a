"""The words of one language, from the lists that come with pyspellchecker."""

from __future__ import annotations

import re
from functools import cached_property, lru_cache

from cardgen.checks.proofreading.languages import HOBBY_WORDS, VERB_ENDINGS, american
from cardgen.checks.proofreading.slips import NearWords, unaccented

COMMON = 25_000
# Ways to make an English word from another. None changes it, so `stoped` and `useing` are not made.
_MADE_FROM = [
    re.compile(pattern)
    for pattern in (
        r"(?:un|re|non|pre|mis|anti|multi|sub|co|de)(.{4,})",
        r"(.{3,}(?:[^sxzhyo]|[^cs]h))s",
        r"(.{2,}(?:ch|sh|ss|x))es",
        r"(.{3,}e)d",
        r"(.{2,}[^aeiou][^aeiouy])(?:ed|ing|er)",
        r"(.{4,})(?:less|like|ness|folk|kin|ish)",
    )
]


class WordList:
    def __init__(self, lang: str) -> None:
        from spellchecker import SpellChecker

        self.lang = lang
        self._times: dict[str, int] = SpellChecker(language=lang).word_frequency.dictionary
        self._times |= {
            word: max(1_000, self._times.get(word, 0)) for word in HOBBY_WORDS.get(lang, "").split()
        }

    def __contains__(self, word: str) -> bool:
        return word in self._times

    @cached_property
    def ranks(self) -> dict[str, int]:
        """The place of each common word, from the commonest."""
        rarest = min(self._times.values())  # which the list gives every word that it has not counted
        counted = (word for word, times in self._times.items() if times > rarest)
        common = sorted(counted, key=self._times.__getitem__, reverse=True)[:COMMON]
        return {word: rank for rank, word in enumerate(common)}

    @cached_property
    def common(self) -> NearWords:
        return NearWords(self.ranks)

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        return {unaccented(word): word for word in reversed(self.ranks) if not word.isascii()}

    def with_accents(self, word: str) -> str | None:
        """The common word that differs from this one in its accents alone."""
        for ending in ("", "s", "e", "es") if self.lang != "en" else ():
            if word.endswith(ending) and (
                found := self._by_letters.get(unaccented(word.removesuffix(ending)))
            ):
                return found + ending if found + ending != word else None
        return None

    def allows(self, word: str) -> bool:
        """Whether a word in lower case is listed, or is made in a regular way from listed words."""
        if word in self or word.replace("ss", "ß") in self or word.replace("œ", "oe") in self:
            return True
        if self.lang in ("fr", "es", "pt") and word.endswith("s") and word[-2:] != "ss" and word[:-1] in self:
            return True
        if self.lang == "en":
            if american(word) in self:
                return True
            made = (pattern.fullmatch(word) for pattern in _MADE_FROM)
            if any(found and found[1] in self for found in made):
                # `untill` is not made from `till`.
                return not any(slip == "usual" for _, slip in self.common.near(word))
        if self.lang in VERB_ENDINGS:
            endings, infinitives = VERB_ENDINGS[self.lang]
            stems = (word[: -len(ending)] for ending in endings.split() if word.endswith(ending))
            if any(unaccented(stem) + end in self for stem in stems for end in infinitives.split()):
                return True
        return self.lang in ("en", "de", "nl") and len(word) < 40 and self._is_compound(word)

    def _is_compound(self, word: str) -> bool:
        known = self.ranks if self.lang == "en" else self._times
        for at in range(4, len(word) - 3):
            head, tail = word[:at], word[at:]
            joined = self.lang != "en" and head[-1] in "sn" and head[:-1] in known
            if tail in known and (head in known or joined):
                return True
        return False


@lru_cache(maxsize=3)
def word_list(lang: str) -> WordList:
    return WordList(lang)
