"""A deck as the proofreading rules see it: its passages, its language and its own names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from cardgen.checks.levels import level_asked
from cardgen.checks.proofreading.languages import language_of
from cardgen.checks.proofreading.passages import WORD, Passage, Spot, passages
from cardgen.checks.wording import line_of, some
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.translation.paths import translation_files
from cardgen.problems import DeckError, Position, Problem
from cardgen.source.files import read_text

_MOST_APART = 5  # places of one slip that each get a warning; more share one


class Proof:
    """One deck's text for all the rules. With `everything`, each applies unless `lint` turns it off."""

    def __init__(self, deck: Deck, everything: bool) -> None:
        self.deck, self.everything = deck, everything
        self._lines: dict[str, list[str]] = {}

    def wants(self, rule: str, card: Card | None) -> bool:
        level = level_asked(self.deck, card.lint if card else {}, rule)
        return level != "off" and (self.everything or level is not None)

    @cached_property
    def passages(self) -> list[Passage]:
        """The text to proofread. In a translation, that leaves out what is still in the original language."""
        found = passages(self.deck)
        if not self.deck.original:
            return found
        files = set(translation_files(self.deck.files, self.deck.lang))
        return [p for p in found if p.kind == "name" or Path(p.text.position.file) in files]

    @cached_property
    def running_text(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.kind != "name"]

    @cached_property
    def word_counts(self) -> Counter[str]:
        """Of the running text, as typed."""
        counts: Counter[str] = Counter()
        for passage in self.running_text:
            counts.update(passage.words)
        return counts

    @cached_property
    def lang(self) -> str:
        if self.deck.original or "lang" in self.deck.tree:
            return re.split("[-_]", self.deck.lang)[0].lower()
        return language_of(self.word_counts + Counter(word for name in self.names for word in name.split()))

    @cached_property
    def terms(self) -> list[str]:
        """The words that the game gives a meaning: its keywords and its glossary."""
        deck = self.deck
        return [*(str(keyword.name) for keyword in deck.keywords), *(str(t.term) for t in deck.glossary)]

    @cached_property
    def names(self) -> list[str]:
        deck = self.deck
        labels = (spec.label for spec in deck.spec.fields.values() if spec and spec.label)
        named = (str(passage.text) for passage in self.passages if passage.kind == "name")
        groups = (*deck.types.values(), *deck.piles.values())
        unprinted = (card.name for card in deck.cards if not card.count)
        return list(dict.fromkeys([deck.title, *self.terms, *groups, *labels, *named, *unprinted]))

    @cached_property
    def spellings(self) -> set[str]:
        return {word.lower() for entry in self.deck.spec.spellings for word in (entry, *WORD.findall(entry))}

    def spots(self, words: Collection[str]) -> dict[str, list[Spot]]:
        """Where each of these words stands in the running text, just as it is typed."""
        found: dict[str, list[Spot]] = {word: [] for word in words}
        for passage in self.running_text:
            if not found.keys().isdisjoint(passage.words):
                for word in WORD.finditer(passage.prose):
                    if word[0] in found:
                        found[word[0]].append(Spot(passage, *word.span()))
        return found

    def report(self, spots: Iterable[Spot], message: str, hint: str, *, rule: str) -> Iterator[Problem]:
        """Warns of one slip, at each of its few places or at the first of many."""
        wanted = (spot for spot in spots if self.wants(rule, spot.passage.card))
        # The cards of one type or `each` share their text.
        once: dict[tuple[Position, int], Spot] = {}
        for spot in wanted:
            once.setdefault((spot.passage.text.position, spot.start), spot)
        places = list(once.values())
        if len(places) > _MOST_APART:
            first = self.where(places[0])
            others = some([line_of(self.where(spot), first) for spot in places[1:4]])
            message, hint = f"{message} ({len(places):,} times)", f"{hint}; the next are on {others}"
            places = places[:1]
        for spot in places:
            card = spot.passage.card
            yield Problem(rule, message, self.where(spot), hint, "warning", card.id if card else None)

    def where(self, spot: Spot) -> Position:
        """Finds the words in the file itself, since quoting, folding and `{{ }}` all move them."""
        text, sought = spot.passage.text, spot.text
        file, line, column = text.position
        first = max(line - 1, 0)
        lines = self._lines_of(file)[first : first + len(text) // 20 + 2 * text.count("\n") + 3]
        stretch, at = "\n".join(lines), column - 2
        for _ in range(text.count(sought, 0, spot.start) + 1):
            if (at := stretch.find(sought, at + 1)) < 0 or at > column + 2 * len(text) + 20 * len(lines):
                return text.at(spot.start)
        return Position(file, first + 1 + stretch.count("\n", 0, at), at - stretch.rfind("\n", 0, at))

    def _lines_of(self, file: str) -> list[str]:
        if file not in self._lines:
            self._lines[file] = []
            with suppress(DeckError):
                if file.lower().endswith((".yaml", ".yml", ".md", ".json")):
                    self._lines[file] = re.split("\r\n|[\r\n]", read_text(Path(file)))
        return self._lines[file]
