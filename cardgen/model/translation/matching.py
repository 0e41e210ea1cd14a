"""Turns a deck's strings and a translation's entries into pairs, and says which are missing or outdated."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from cardgen.model.translation.file import Entry, Translation
from cardgen.model.translation.strings import Key, String, kind
from cardgen.source.values import Scalar

State = Literal["translated", "inherited", "outdated", "missing", "optional"]


@dataclass(frozen=True)
class Pair:
    string: String
    state: State
    entry: Entry | None  # where its translation is, be that outdated; else a blank entry, if there is one


@dataclass(frozen=True)
class Matched:
    translation: Translation
    pairs: tuple[Pair, ...]
    spare: tuple[Entry, ...]  # those that no string uses

    def having(self, *states: State) -> list[Pair]:
        return [pair for pair in self.pairs if pair.state in states]

    def texts(self) -> dict[Key, Scalar]:
        """What to print in place of each string. Never an outdated one, which may state an old rule."""
        shared: dict[Key, Scalar] = {}
        own: dict[Key, Scalar] = {}
        for pair in self.having("translated", "inherited"):
            if pair.entry and (text := pair.entry.translated) is not None:
                text = text.rewritten(text) if pair.string.literal else text
                shared.update(dict.fromkeys(pair.string.members, text))
                own[pair.string.key] = text
        return shared | own


class _Index:
    def __init__(self, translation: Translation, originals: dict[Key, str]) -> None:
        self.by_key: dict[Key, list[Entry]] = defaultdict(list)
        self.blank = {entry.key: entry for entry in translation.entries if entry.translated is None}
        self.moved: dict[tuple[Key, str | None], Entry] = {}
        done = [entry for entry in translation.entries if entry.translated is not None]
        for entry in sorted(done, key=lambda entry: (entry.unused, entry.key[0] != "shared")):
            self.by_key[entry.key].append(entry)
            if originals.get(entry.key) != entry.made_from:
                self.moved.setdefault((kind(entry.key), entry.made_from), entry)

    def exact(self, string: String) -> Entry | None:
        return next((e for e in self.by_key.get(string.key, ()) if e.made_from in (None, string.text)), None)

    def current(self, string: String) -> Entry | None:
        """Finds the up-to-date translation of a string.

        A renamed card or a reordered list has other keys, but its strings are known by their originals.
        """
        return self.exact(string) or self.moved.get((kind(string.key), string.text))


def match(strings: Sequence[String], own: Translation, bases: Sequence[Translation] = ()) -> Matched:
    """Pairs the deck's strings with their translations.

    `bases` are the translations of the decks that this one extends, the nearest first.
    """
    strings = [*strings, *_fixed_words(strings, [own, *bases])]
    # One card may have a translation of its own for a string that it shares.
    members = [replace(s, key=key, members=(), needed=False) for s in strings for key in s.members]
    originals = {string.key: string.text for string in (*strings, *members)}
    index, *inherited = (_Index(translation, originals) for translation in (own, *bases))

    found = [index.current(string) for string in strings] + [index.exact(member) for member in members]
    used = set(found)
    pairs: list[Pair] = []
    for string, entry in zip([*strings, *members], found, strict=True):
        is_member = len(pairs) >= len(strings)
        pairs.append(
            Pair(string, "translated", entry) if entry else _rest(string, is_member, index, inherited, used)
        )
    wanted = [*pairs[: len(strings)], *(pair for pair in pairs[len(strings) :] if pair.entry)]
    used.update(pair.entry for pair in wanted)
    return Matched(own, tuple(wanted), tuple(entry for entry in own.entries if entry not in used))


def _rest(
    string: String, is_member: bool, index: _Index, inherited: Sequence[_Index], used: set[Entry | None]
) -> Pair:
    for base in inherited:
        if entry := base.exact(string) if is_member else base.current(string):
            return Pair(string, "inherited", entry)
    if stale := next((entry for entry in index.by_key.get(string.key, ()) if entry not in used), None):
        return Pair(string, "outdated", stale)
    return Pair(string, "missing" if string.needed else "optional", index.blank.get(string.key))


def _fixed_words(strings: Sequence[String], translations: Sequence[Translation]) -> list[String]:
    """Finds the entries for cardgen's own words.

    A translation may replace cardgen's own words, such as `contents`, though the deck does not.
    """
    known = {string.key for string in strings}
    words = {
        entry.key: String(entry.key, entry.made_from or "", needed=False)
        for translation in reversed(translations)
        for entry in translation.entries
        if entry.key[0] == "labels" and len(entry.key) == 2 and entry.key not in known
    }
    return list(words.values())
