"""Finds the words that are one slip of the finger from another."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from typing import Literal

# A `usual` slip is one that typists and poor spellers make all the time, and inventors of names seldom.
Slip = Literal["usual", "other"]
_LONGEST = 30


def slip_between(typed: str, meant: str) -> Slip | None:
    """None unless one letter is added, dropped or changed, or two neighbours are swapped."""
    pairs = enumerate(zip(typed, meant, strict=False))
    same = next((at for at, (one, other) in pairs if one != other), min(len(typed), len(meant)))
    a, b = typed[same:], meant[same:]
    if a == b:
        return None
    if a[1:] == b or b[1:] == a:
        letter = max(a, b, key=len)[0]
        return "usual" if same and typed[same - 1] == letter else "other"
    if len(a) != len(b):
        return None
    if a[1:] == b[1:]:
        return "usual" if unaccented(a[0]) == unaccented(b[0]) else "other"
    return "usual" if a[2:] == b[2:] and a[:2] == b[1::-1] else None


def unaccented(word: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in word)


def _shortened(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


class NearWords:
    """Two words are one slip apart only if dropping at most a letter of each makes them the same."""

    def __init__(self, words: Iterable[str]) -> None:
        self._index: dict[str, list[str]] = {}
        for word in words:
            for key in _shortened(word) if len(word) <= _LONGEST else ():
                self._index.setdefault(key, []).append(word)

    def near(self, typed: str) -> list[tuple[str, Slip]]:
        keys = _shortened(typed) if len(typed) <= _LONGEST else ()
        words = sorted({word for key in keys for word in self._index.get(key, ())})
        return [(word, slip) for word in words if (slip := slip_between(typed, word))]
