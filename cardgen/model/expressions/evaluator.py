"""Evaluates a deck's expressions and selections against its values, tables, formulas and cards."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import TypeVar, cast

from cardgen.model.card import TABLE_END, TABLE_START, Card
from cardgen.model.expressions import functions
from cardgen.model.expressions.budget import Account, OverLimit, allow, budget, spend, weight
from cardgen.model.expressions.card_functions import CardFunctions
from cardgen.model.expressions.expression import CALLED, Expression, compiled, pieces
from cardgen.model.expressions.operations import FILTERS, bounded_range, described
from cardgen.model.expressions.sandbox import Record, UnknownName
from cardgen.model.expressions.selections import CardIndex, selection_key
from cardgen.model.expressions.vocabulary import Vocabulary
from cardgen.model.spec.deck import DeckSpec, TableSpec
from cardgen.model.typed import Value, shown, typed
from cardgen.problems import Mistake, nearest, quoted, suggest

_FIRST_FUNCTIONS = ("copies", "distinct", "total", "odds", "lookup", "table", "min", "max", "range")
# Release 1.0 let a deck use these names, so its own value, formula or field wins.
_LATER_FUNCTIONS = (*functions.SUMMARIES, "hand_odds", "pieces")
FUNCTIONS = (*_FIRST_FUNCTIONS, *_LATER_FUNCTIONS)
RESERVED = (*_FIRST_FUNCTIONS, "players", "card", "deck")
# These need nothing of the deck.
PLAIN_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "min": partial(functions.extreme, min),
    "max": partial(functions.extreme, max),
    "range": bounded_range,
}
# A formula costs Python about ten frames, and must be refused well before Python's own limit.
_DEEPEST_FORMULA = 32
_ANY_COUNT = "any"
_MAPPING_METHODS = ("items", "keys", "values", "get")
# What other languages call as a function is a filter here.
_AS_FILTER = {"len": "length", "str": "string", "floor": "round(0, 'floor')", "ceil": "round(0, 'ceil')"}

T = TypeVar("T")


class CardsNotReady(Exception):
    """An expression counts cards while the cards are still being read."""


class CardRecord(Record):
    """`card` in an expression or a template."""

    __slots__ = ("fields", "vocabulary")

    def __init__(self, fields: Mapping[str, Value], vocabulary: Vocabulary) -> None:
        self.fields, self.vocabulary = fields, vocabulary

    def field(self, name: str) -> Value:
        name = self.vocabulary.field(name)
        return self.fields.get(name, () if name == "tags" else None)


class Evaluator:
    """Evaluates a deck's expressions and selections.

    Every method raises Mistake for a fault in what the designer wrote.
    """

    def __init__(self, spec: DeckSpec, vocabulary: Vocabulary) -> None:
        self.spec, self.vocabulary = spec, vocabulary
        self.used: set[tuple[str, str]] = set()  # such as ("values", "hand_size"), for finding the unused
        self._cards: Sequence[Card] | None = None
        # Counts the uses of `players`. Work that leaves it unchanged holds for every player count.
        self.players_asked = 0
        self._results: dict[Hashable, object] = {}
        self._all_pieces: Sequence[Card] = ()
        self._indexes: dict[bool, CardIndex] = {}  # of the cards, and of the pieces
        self._depth = 0
        self.account = Account()

    def set_cards(self, cards: Sequence[Card], pieces: Sequence[Card] = ()) -> None:
        self._cards, self._all_pieces, self._results, self._indexes = cards, pieces, {}, {}

    @property
    def cards(self) -> Sequence[Card]:
        if self._cards is None:
            raise CardsNotReady
        return self._cards

    def among(self, pieces: bool) -> Sequence[Card]:
        """The deck's pieces, or else its cards."""
        cards = self.cards
        return self._all_pieces if pieces else cards

    def evaluate(
        self,
        expression: str | Expression,
        card: Mapping[str, Value] | None = None,
        players: int | None = None,
        arguments: Mapping[str, Value] | None = None,
    ) -> Value:
        """Works out one expression.

        `card` is a card's fields. Without a number of `players`, that name gives the range as typed.
        """
        ready = compiled(str(expression)) if isinstance(expression, str) else expression
        with self.account.charged():
            spend(5 + ready.size / 2)
            self.check_names(ready, card is not None, arguments)
            return ready.run(partial(self.find, card=card, players=players, arguments=arguments))

    def check_names(self, ready: Expression, on_card: bool, arguments: Mapping[str, Value] | None) -> None:
        """Checks that each name in an expression exists.

        Runs nothing, so that it also finds a slip on the untaken side of an `or`.
        """
        for name in ready.calls:
            self.function(name)
        for name in ready.names:
            formula = self.spec.formulas.get(name)
            if not (on_card and self.vocabulary.fields.get(name)) and (formula is None or formula.args):
                self.find(name, {} if on_card else None, None, arguments)
        for name, part in ready.parts:
            value = self.spec.values.get(name)
            hidden = name in (arguments or ()) or (on_card and self.vocabulary.fields.get(name))
            if isinstance(value, dict) and not hidden and part not in (*value, *_MAPPING_METHODS):
                message = f"the value {quoted(name)} has no {quoted(part)}"
                raise UnknownName(message, suggest(part, value), "reference")
        if on_card:
            for name in ready.card_fields:
                self.vocabulary.field(name)
            for name, word in ready.compared:
                if name in self.vocabulary.groups and self._cards is not None:
                    self._exact_group(name, word)

    def fill(self, text: str, card: Mapping[str, Value] | None = None) -> str:
        """Text with each `{{ }}` replaced by its value."""
        filled = []
        with budget():
            for _, piece, is_expression in pieces(text):
                filled.append(self.printed(self.evaluate(piece, card)) if is_expression else piece)
        return "".join(filled)

    @staticmethod
    def printed(value: Value) -> str:
        if callable(value) or isinstance(value, Record):
            raise Mistake("this is not a value that can be printed", "name a field, or call the function")
        allow(weight(value))
        return shown(list(value) if isinstance(value, range) else value)

    def find(
        self,
        name: str,
        card: Mapping[str, Value] | None = None,
        players: int | None = None,
        arguments: Mapping[str, Value] | None = None,
    ) -> Value:
        """The value of a name: an argument, the card's field, one of `values`, `players` or a formula."""
        if name.startswith(CALLED):
            return self.function(name.removeprefix(CALLED), players)
        if arguments and name in arguments:
            return arguments[name]
        field = None if card is None else self.vocabulary.fields.get(name)
        if card is not None and field is not None and field in card:
            return card[field]
        if name in self.spec.values:
            self.used.add(("values", name))
            return self.spec.values[name]
        if card is not None and name == "card":
            return CardRecord(card, self.vocabulary)
        if field is not None:
            return () if field == "tags" else None
        if name == "players":
            self.players_asked += 1
            if players is None and self.spec.players is None:
                raise Mistake("the deck does not say how many players it takes", "add `players: 2-4`")
            return typed(str(self.spec.players)) if players is None else players
        if name in self.spec.formulas and not self.spec.formulas[name].args:
            return self._formula(name, players)
        if name in FUNCTIONS or name in self.spec.formulas:
            raise Mistake(f"{quoted(name)} is a function", f"call it, as in {name}(…)")
        known = [*self.spec.values, *(arguments or ()), "players"]
        known += self.vocabulary.fields.all() if card is not None else []
        close = nearest(name, known)
        hint = f"did you mean {close}?" if close else "define it under `values`, or put quotes round a word"
        if any(words.get(name) for words in self.vocabulary.groups.values()):
            hint = f"put quotes round a word, as in '{name}'"
        elif card is None and (name == "card" or self.vocabulary.fields.get(name)):
            hint = "there is no card here: use `for_each`, or a function such as total('value')"
            hint += "" if name == "card" else f"; to name the field, write '{name}' in quotes"
        elif name == "deck":
            hint = "only a template sees `deck`; put what text needs under `values`"
        raise UnknownName(f"{quoted(name)} is not defined", hint, "reference")

    def is_built_in(self, name: str) -> bool:
        """Whether a call of this name reaches one of cardgen's functions."""
        return name in _FIRST_FUNCTIONS or (name in _LATER_FUNCTIONS and name not in self.spec.formulas)

    def template_functions(self) -> list[str]:
        """A template's fields and functions share their names, so there a field hides a later function."""
        later = (name for name in _LATER_FUNCTIONS if not self.vocabulary.fields.get(name))
        return [*_FIRST_FUNCTIONS, *later, *self.spec.formulas]

    def function(self, name: str, players: int | None = None) -> Callable[..., Value]:
        if self.is_built_in(name):
            if name in PLAIN_FUNCTIONS:
                return PLAIN_FUNCTIONS[name]
            if name in ("lookup", "table"):
                return partial(functions.call, name, self._lookup if name == "lookup" else self._table)
            return partial(functions.call, name, CardFunctions(self, players).named(name))
        if name in self.spec.formulas:
            self.used.add(("formulas", name))
            return partial(self._formula, name, players)
        hint = suggest(name, [*FUNCTIONS, *self.spec.formulas])
        if name == "count":
            hint = "count cards with copies()"
        elif name in FILTERS or name in _AS_FILTER:
            hint = f"write it as a filter, as in `value | {_AS_FILTER.get(name, name)}`"
        raise UnknownName(f"there is no function or formula {quoted(name)}", hint, "reference")

    def select(self, selection: Value, players: int | None = None, pieces: bool = False) -> list[Card]:
        """The cards, or `pieces`, that match a mapping of fields or an expression, with a count of 0 too."""
        if selection is None or isinstance(selection, Mapping):
            fields = selection or {}
            return self.cached(
                ("select", pieces, selection_key(fields)), players, lambda: self._matching(fields, pieces)
            )
        if isinstance(selection, str):
            passing = partial(self._passing, selection, players, pieces)
            return self.cached(("select", pieces, str(selection)), players, passing)
        hint = "write copies(type='attack'), or copies(\"value > 2\")"
        raise Mistake(f"{described(selection)} is not a selection", hint)

    def cached(self, key: Hashable, players: int | None, work: Callable[[], T]) -> T:
        """Does the work once, or once for each player count where it turns out to ask for `players`."""
        if (key, _ANY_COUNT) in self._results:
            return cast(T, self._results[key, _ANY_COUNT])
        if (key, players) not in self._results:
            asked, result = self.players_asked, work()
            self._results[key, _ANY_COUNT if asked == self.players_asked else players] = result
            return result
        self.players_asked += 1
        return cast(T, self._results[key, players])

    def _matching(self, fields: Mapping[str, Value], pieces: bool) -> list[Card]:
        if pieces not in self._indexes:
            self._indexes[pieces] = CardIndex(self.among(pieces), self.vocabulary)
        with self.account.charged(apart=True):
            found = self._indexes[pieces].matching(fields)
            spend(len(found) / 10)
        return found

    def refuse_bare_group(self, test: str) -> None:
        """Refuses `attack` where `type='attack'` was meant."""
        for field, words in self.vocabulary.groups.items():
            if words.get(test) and not self.vocabulary.fields.get(test):
                hint = f"write {field}='{test}' in a call, or {{{field}: {test}}} after `from` or `for_each`"
                raise Mistake(f"{quoted(test)} is a {field}, not a selection", hint, "reference")

    def _passing(self, test: str, players: int | None, pieces: bool) -> list[Card]:
        self.refuse_bare_group(test)
        found = []
        with self._deeper(f"the selection {quoted(test)}"):
            for card in self.among(pieces):
                # A plain test on a large deck must not use up the allowance of the expression that holds it.
                with self.account.charged(apart=True):
                    if self.evaluate(test, card.fields, players):
                        found.append(card)
        return found

    def _exact_group(self, field: str, word: str) -> None:
        if (known := self.vocabulary.group(field, word)) != word:
            raise Mistake(f"there is no {field} {quoted(word)}", f"did you mean {known}?", "reference")

    def _deeper(self, what: str) -> _Depth:
        if self._depth >= _DEEPEST_FORMULA:
            message = f"{what} calls itself past the limit of {_DEEPEST_FORMULA} levels"
            raise OverLimit(message, "write it so that it does not call itself")
        return _Depth(self)

    def _lookup(
        self, /, table: str, key: Value, column: Value = None, default: Value = functions.NO_DEFAULT
    ) -> Value:
        return functions.lookup(table, self.table_named(table), key, column, default)

    def _table(self, /, name: str) -> str:
        self.table_named(name)
        return f"{TABLE_START}{name}{TABLE_END}"

    def table_named(self, name: str) -> TableSpec:
        if name not in self.spec.tables:
            hint = suggest(shown(name), self.spec.tables) or "add it under `tables`"
            raise Mistake(f"there is no table {quoted(name)}", hint, "reference")
        self.used.add(("tables", name))
        return self.spec.tables[name]

    def _formula(self, name: str, players: int | None, /, *given: Value, **named: Value) -> Value:
        self.used.add(("formulas", name))
        formula = self.spec.formulas[name]
        arguments = dict(zip(formula.args, given, strict=False)) | named
        if len(given) + len(named) != len(formula.args) or set(arguments) != set(formula.args):
            message = f"{name}() takes {len(formula.args)} and was given {len(given) + len(named)} arguments"
            raise Mistake(message, f"call it as {name}({', '.join(formula.args)})")
        spend(10)
        with self._deeper(f"the formula {quoted(name)}"):
            return self.evaluate(formula.is_, None, players, arguments)


class _Depth:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator

    def __enter__(self) -> None:
        self.evaluator._depth += 1

    def __exit__(self, *_: object) -> None:
        self.evaluator._depth -= 1
