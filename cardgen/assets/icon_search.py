"""Finds icons by the words in their names."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from cardgen.assets import icon_words
from cardgen.assets.built_in_icons import built_in_names
from cardgen.problems import nearest


def search(phrase: str, more: Iterable[str] = ()) -> list[str]:
    """The names that hold every word given, whole words and short names first. `more` are a deck's.

    The icon that the phrase means, as `heart` for "hit points", is among the first whatever its name.
    """
    words = re.findall(r"[^\W_]+", phrase.lower())
    names = dict.fromkeys([*more, *built_in_names()])
    found = [name for name in names if words and all(word in name.lower() for word in words)]

    def distance(name: str) -> tuple[bool, int, bool, str]:
        parts = name.lower().rpartition(":")[2].split("-")
        return not set(words) <= set(parts), len(parts), ":" in name, name

    found.sort(key=distance)
    exact = [name for name in found[:1] if name == "-".join(words)]
    return list(dict.fromkeys([*exact, *filter(None, [icon_words.icon_named(phrase)]), *found]))


@lru_cache(maxsize=256)
def nearest_icon(name: str) -> str | None:
    alike = [known for known in built_in_names() if known[0] == name[:1].lower()]
    return next(iter(search(name)), None) or nearest(name, alike)
