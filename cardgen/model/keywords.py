"""A deck's keywords, and where they stand in a text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cardgen.source.values import Scalar

# Chinese, Japanese and Thai put no spaces between words, and Korean joins its particles to them.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7af\uf900-\ufaff\uff66-\uff9f"
_LETTER = f"[^\\W_{_UNSPACED}]"


@dataclass(frozen=True, eq=False)
class Keyword:
    name: Scalar
    reminder: Scalar  # with its `{{ }}` evaluated; it may be empty
    icon: str | None
    color: str | None
    key: str  # its name under `keywords`, which a card that is not yet translated still prints


def find_keywords(text: str, keywords: tuple[Keyword, ...]) -> Iterator[tuple[int, int, Keyword]]:
    """The start and end of each keyword that stands in the text as a whole word."""
    if keywords:
        pattern, by_group = _pattern(keywords)
        for found in pattern.finditer(text):
            yield found.start(), found.end(), by_group[(found.lastindex or 1) - 1]


@lru_cache(maxsize=8)
def _pattern(keywords: tuple[Keyword, ...]) -> tuple[re.Pattern[str], Sequence[Keyword]]:
    spellings = {keyword.key: keyword for keyword in keywords} | {str(k.name): k for k in keywords}
    longest_first = sorted((word for word in spellings if word.strip()), key=len, reverse=True)
    pattern = "|".join(map(_whole_word, longest_first)) or "(?!)"
    return re.compile(pattern), [spellings[word] for word in longest_first]


def _whole_word(word: str) -> str:
    """Case does not matter, except in a keyword of capitals alone: OR is not every `or`."""
    word = word.strip()
    spelt = "[ \u00a0]+".join(map(re.escape, word.split()))
    before = f"(?<!{_LETTER})" if re.match(_LETTER, word[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, word[-1]) else ""
    return f"{before}({spelt if word.isupper() else f'(?i:{spelt})'}){after}"
