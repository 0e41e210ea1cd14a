"""The field names, types and piles that a deck knows, whatever case they are typed in."""

from __future__ import annotations

from collections.abc import Iterable

from cardgen.model.card import BUILT_IN
from cardgen.model.expressions.sandbox import UnknownName
from cardgen.model.spec.kinds import folded_key
from cardgen.problems import Mistake, quoted, suggest


class Words:
    """Remembers each word in its first spelling."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self._spellings: dict[str, str] = {}
        self._exact: set[str] = set()
        for word in words:
            self._exact.add(word)
            self._spellings.setdefault(self.fold(word), word)

    @staticmethod
    def fold(word: str) -> str:
        return word.strip().casefold()

    def get(self, word: str) -> str | None:
        return word if word in self._exact else self._spellings.get(self.fold(word))

    def add(self, word: str) -> str:
        if (known := self.get(word)) is None:
            known = self._spellings[self.fold(word)] = str(word)
            self._exact.add(known)
        return known

    def all(self) -> list[str]:
        return list(self._spellings.values())


class FieldNames(Words):
    @staticmethod
    def fold(word: str) -> str:
        return folded_key(word) or word


class Vocabulary:
    def __init__(self, fields: Iterable[str], types: Iterable[str], piles: Iterable[str]) -> None:
        self.fields = FieldNames(BUILT_IN)
        for field in fields:
            self.fields.add(field)
        self.groups = {"type": Words(types), "pile": Words(piles)}

    def field(self, name: str) -> str:
        """The field's own spelling. Raises Mistake where no card has it and `fields` does not declare it."""
        if (known := self.fields.get(name)) is None:
            message = f"no card has a field {quoted(name)}"
            raise UnknownName(message, suggest(name, self.fields.all()), "reference")
        return known

    def group(self, field: str, word: str) -> str:
        """A type's or pile's own spelling. Raises Mistake where there is none such."""
        words = self.groups[field]
        if (known := words.get(word)) is None:
            hint = suggest(word, words.all()) or f"no card has a `{field}`"
            raise Mistake(f"there is no {field} {quoted(word)}", hint, "reference")
        return known
