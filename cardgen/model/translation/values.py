"""Text that prints in translation and computes as its original, and the evaluator that keeps it so."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cardgen.model.card import Card
from cardgen.model.expressions.evaluator import PLAIN_FUNCTIONS, Evaluator
from cardgen.model.expressions.functions import lookup
from cardgen.model.spec.deck import DeckSpec
from cardgen.model.typed import Value


class Translated(str):
    """Translated text that still equals its original.

    `Sonne` on the card, for which `suit == 'Sun'` still holds.
    """

    original: Value

    def __new__(cls, text: str, original: Value) -> Translated:
        made = str.__new__(cls, text)
        made.original = original
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return Translated, (str(self), self.original)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Translated):
            return bool(self.original == other.original and str(self) == str(other))
        return str.__eq__(self, other) is True or bool(self.original == other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __contains__(self, part: object) -> bool:
        return isinstance(part, str) and (part in str(self) or part in self.original)

    def __bool__(self) -> bool:
        return bool(self.original)

    __hash__ = str.__hash__


def paired(new: Value, old: Value) -> Value:
    """`new`, in which each text that differs remembers the one in `old`."""
    if isinstance(new, tuple) and isinstance(old, tuple) and len(new) == len(old):
        return tuple(map(paired, new, old))
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: paired(value, old.get(key)) for key, value in new.items()}
    if isinstance(old, str) and new is not None and str(new) != str(old):
        return Translated(str(new), old)
    return old if isinstance(old, str) and new is not None else new


def untranslated(value: Value) -> Value:
    if isinstance(value, list | tuple):
        return tuple(map(untranslated, value))
    if isinstance(value, dict):
        return {key: untranslated(item) for key, item in value.items()}
    return value.original if isinstance(value, Translated) else value


class TranslatedEvaluator(Evaluator):
    """Evaluates the expressions of a translated deck.

    Names give translated text, while all that selects or counts asks the original deck.
    """

    def __init__(self, spec: DeckSpec, original: Evaluator) -> None:
        super().__init__(spec, original.vocabulary)
        self.original, self.used = original, original.used
        self._twins: dict[Card, Card] = {}

    def set_cards(self, cards: Sequence[Card], pieces: Sequence[Card] = ()) -> None:
        super().set_cards(cards, pieces)
        originals = [*self.original.cards, *self.original.among(pieces=True)]
        self._twins = dict(zip(originals, [*cards, *pieces], strict=True))

    def select(self, selection: Value, players: int | None = None, pieces: bool = False) -> list[Card]:
        return [self._twins[card] for card in self.original.select(untranslated(selection), players, pieces)]

    def function(self, name: str, players: int | None = None) -> Callable[..., Value]:
        if self.is_built_in(name) and name not in PLAIN_FUNCTIONS:
            return partial(self._ask_original, name, players)
        return super().function(name, players)

    def _ask_original(self, name: str, players: int | None, /, *given: Value, **named: Value) -> Value:
        given, named = untranslated(given), untranslated(named)
        answer = self.original.function(name, players)(*given, **named)
        if name != "lookup" or not isinstance(answer, str | tuple | dict):
            return answer
        call = dict(zip(("table", "key", "column"), given, strict=False)) | named
        return self._cell(call["table"], call["key"], call.get("column"), answer)

    def _cell(self, name: str, key: Value, column: Value, answer: Value) -> Value:
        table = self.original.spec.tables[name]
        # The same table with each row's number in its cells shows which row the key finds.
        rows = tuple((*row[:1], number) if row else () for number, row in enumerate(table.rows))
        numbered = table.model_copy(update={"columns": ("key", "row"), "rows": rows})
        found = lookup(name, numbered, key, "row", None)
        if found is None:
            return answer
        return self.spec.tables[name].rows[found][1 if column is None else table.columns.index(str(column))]
