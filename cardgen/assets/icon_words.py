"""Finds the icon that clearly fits a word or a short phrase, such as a column's header or a card's name."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

_MOST_WORDS = 6  # a longer text is a sentence, which no single word of it stands for
_NOUN_FIRST = ("fr", "es", "it", "pt")  # "Dragon de feu", but "Fire Dragon"
_JOINS_WORDS = ("de", "nl")  # "Feuerdrache"
# What follows one of these only describes what came before: "Sword of the Moon".
_OF = re.compile(r" (?:of|from|in|with|to|for|des|der|von|van|aus) ")
_UNSPACED = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_KATAKANA = re.compile("[\u30a1-\u30fc]")
_ENDINGS = {
    "en": (("ies", "y"), ("s", ""), ("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("sses", "ss")),
    "de": (("en", ""), ("e", ""), ("er", ""), ("n", ""), ("s", ""), ("in", "")),
    "fr": (("s", ""), ("x", "")),
    "es": (("s", ""), ("es", "")),
    "it": (("i", "o"), ("i", "e"), ("e", "a")),
    "pt": (("s", ""), ("es", "")),
    "nl": (("en", ""), ("s", "")),
    "ru": (("ы", ""), ("и", ""), ("а", ""), ("ы", "а"), ("и", "а")),
}
# English words of the table that mean something else, and are common, in another language.
_NOT_ENGLISH_IN = {
    "de": ("war", "die", "hut", "rock", "bat", "herb", "ass"),
    "fr": ("car", "chat", "pie", "ale", "four", "coin", "store", "rose", "bat", "train"),
    "es": ("pie", "mine", "dice", "pub"),
    "it": ("dice", "cane", "ale"),
    "nl": ("war", "die", "ham", "hut"),
}


@dataclass(frozen=True)
class Entry:
    icon: str
    color: str | None  # the usual one, for a thing that has one: gold for a coin
    lang: str
    mark: str  # as explained at the head of icon_words.txt


def _plain(text: str) -> str:
    """Lower case, with no accents, and with one space between words."""
    text = re.sub("(?<=[a-z])(?=[A-Z])", " ", text).casefold().replace("œ", "oe")
    text = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"['’]s\b", "", text)))


@cache
def table() -> dict[str, list[Entry]]:
    entries: dict[str, list[Entry]] = {}
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        head, _, languages = line.partition(": ")
        icon, _, color = head.partition(" ")
        for lang, *words in map(str.split, f"en {languages}".split("|")):
            for word in words:
                mark = word[0] if word[0] in "=~!" else ""
                word = word.lstrip("=~!")
                word = word.replace("_", " ") if word.isascii() else _plain(word)
                entries.setdefault(word, []).append(Entry(icon, color or None, lang, mark))
    return entries


def _entry(word: str, lang: str) -> Entry | None:
    """The word's meaning in `lang`, else in English, else in any language where it cannot be mistaken."""
    known = table()
    found = list(known.get(word, ()))
    for language in dict.fromkeys((lang, "en")):
        for ending, instead in _ENDINGS.get(language, ()):
            if word.endswith(ending) and len(stem := word[: -len(ending)] + instead) > 2:
                found += [entry for entry in known.get(stem, ()) if entry.lang == language]
    if word in _NOT_ENGLISH_IN.get(lang, ()):
        found = [entry for entry in found if entry.lang != "en"]
    # A short foreign word is too often an abbreviation or a name.
    safe = len(word) > 3 or not word.isascii()
    found = [entry for entry in found if entry.lang in (lang, "en") or (safe and entry.mark != "!")]
    return min(found, key=lambda entry: (entry.lang != lang, entry.lang != "en"), default=None)


def _in_compound(word: str, lang: str) -> Entry | None:
    """The last part of a compound names the thing: a Feuerdrache is a dragon, and an icewolf a wolf."""
    for cut in range(3, len(word) - 3):
        first, last = _entry(word[:cut], lang), _entry(word[cut:], lang)
        if last and last.mark != "=" and (first or (lang in _JOINS_WORDS and last.lang == lang)):
            return last
    for cut in range(len(word) - 4, 3, -1):
        first = _entry(word[:cut], lang)
        if first and not first.mark and first.lang == lang and (lang in _JOINS_WORDS or first.color):
            return first
    return None


def _unspaced(text: str) -> Iterator[Entry]:
    """The words in Japanese, from the last, where the noun stands."""
    for end in range(len(text), 0, -1):
        for start in range(max(end - 8, 0), end):
            # A short word in katakana is a part of many longer ones: a master (マスター) is no star (スター).
            inside = end - start < 4 and _KATAKANA.match(text[start])
            if inside and _KATAKANA.search(text[max(start - 1, 0) : start] + text[end : end + 1]):
                continue
            yield from (entry for entry in table().get(text[start:end], ()) if entry.lang == "ja")


def _candidates(text: str, lang: str) -> Iterator[Entry]:
    """What the words of a phrase mean, the word that names the thing first."""
    for part in _OF.split(text):
        words = part.split()
        found = []
        while words:
            for length in (3, 2, 1):
                if entry := _entry(" ".join(words[:length]), lang):
                    break
            if entry := entry or _in_compound(words[0], lang):
                found.append(entry)
            del words[:length]
        noun_first = lang in _NOUN_FIRST or any(entry.lang in _NOUN_FIRST for entry in found)
        yield from found if noun_first else reversed(found)


@lru_cache(maxsize=4096)
def meaning(phrase: str, lang: str = "en") -> Entry | None:
    """The icon for a phrase, with its usual colour."""
    text, lang = _plain(phrase[:200]), lang.partition("-")[0].lower()
    if whole := _entry(text, lang):
        return whole
    if _UNSPACED.search(text):
        found = list(_unspaced(text)) if len(text) <= 2 * _MOST_WORDS else []
    else:
        found = list(_candidates(text, lang)) if text.count(" ") < _MOST_WORDS else []
    found = [entry for entry in found if entry.mark != "="]
    return min(found, key=lambda entry: entry.mark == "~", default=None)


def icon_for(phrase: str, lang: str = "en") -> str | None:
    """The name of a built-in icon that clearly fits: `heart` for "HP", `dragon` for "Ember Dragon"."""
    return entry.icon if (entry := meaning(phrase, lang)) else None


def color_for(phrase: str, lang: str = "en") -> str | None:
    """The colour that players expect of a thing, such as gold for "Cost". White text reads on it."""
    return entry.color if (entry := meaning(phrase, lang)) else None


def icon_named(word: str, lang: str = "en") -> str | None:
    """The icon for one whole entry of the table, as in `{wood}`. No part of a longer name counts."""
    entry = None if re.search(r"\d", word) else _entry(_plain(word), lang.partition("-")[0].lower())
    return entry.icon if entry else None


def hobby_icon(word: str) -> str | None:
    """The icon for one of the hobby's own words, which `{vp}` and `{mana}` draw. They all have a colour."""
    entry = next((e for e in table().get(word.lower().replace("-", " "), ()) if e.lang == "en"), None)
    return entry.icon if entry and entry.color else None


@lru_cache(maxsize=256)
def color_of_icon(icon: str) -> str | None:
    """The usual colour of an icon, by its own name or by the hobby's word for it."""
    drawn = (entry for entries in table().values() for entry in entries if entry.icon == icon)
    return next((entry.color for entry in drawn), None) or (hobby_icon(icon) and color_for(icon))


def language_of(phrases: Iterable[str], lang: str = "en") -> str:
    """The language that most of these words are in, or `lang`. A bare list does not say which it is in."""
    votes = Counter({lang: 1})
    for word in {word for phrase in phrases for word in _plain(phrase[:200]).split()}:
        votes.update(list(dict.fromkeys(entry.lang for entry in table().get(word, ()))))
    return votes.most_common(1)[0][0]
