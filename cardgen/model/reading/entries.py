"""Turns the entries under `cards` into one row a card, expanding `each` and `from`."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardgen import limits
from cardgen.model.card import BUILT_IN
from cardgen.model.expressions.vocabulary import Vocabulary, Words
from cardgen.model.reading.list_fields import settle
from cardgen.model.reading.validation import validate_part
from cardgen.model.spec.card_list import FromSpec, SourceSpec
from cardgen.problems import DeckError, Position, Problem, quoted
from cardgen.source.files import read_from
from cardgen.source.lists.card_list import CardList, ListedCards
from cardgen.source.lists.reading import Column, ListOptions
from cardgen.source.options import NO_OPTIONS, SourceOptions
from cardgen.source.root import Root
from cardgen.source.values import Map, Node, Scalar, Seq, dash_hint

_EACH_HINT = "write lists, as in `each: {suit: [Sun, Moon]}`, or a list of mappings"


@dataclass
class Row:
    fields: Map  # as written, before the type's defaults
    varied: frozenset[str] = frozenset()  # the keys of its `each`


class EntryReader:
    def __init__(self, root: Root, vocabulary: Vocabulary, problems: list[Problem]) -> None:
        self.root, self.vocabulary, self.problems = root, vocabulary, problems
        self.declared = set(vocabulary.fields.all())
        self.types = set(map(Words.fold, vocabulary.groups["type"].all()))  # that the deck declares
        self.complete = True
        self.columns: dict[str, Column] = {}
        self._found = self._values = 0
        self._slips: dict[str, str | None] = {}

    def rows(self, entries: Node, position: Position, key: str = "cards") -> list[Row]:
        one = key.removesuffix("s")
        if isinstance(entries, ListedCards):
            self._count_cards(len(entries), position)
            settle(entries.source, self.problems)
            return [Row(fields) for fields in self._list_rows(entries.source, Map(position))]
        if entries is not None and not isinstance(entries, Seq):
            hint = f"start each {one} with `- `, as in `- name: Ambush`"
            if isinstance(entries, Map) and next(iter(entries), "") in (*BUILT_IN, "from", "each"):
                position, hint = entries.position, dash_hint(entries)
            self._lost(f"`{key}` must be a list", position, hint)
            return []
        rows: list[Row] = []
        for entry in entries or ():
            if isinstance(entry, Map):
                rows += self._expand(self.named(entry))
            elif isinstance(entry, Scalar):
                self._lost(f"a {one} must be a mapping", entry.position, _as_mapping(entry))
            else:
                place = position if entry is None else entry.position
                self._lost(f"a {one} must be a mapping", place, "write `- name: …`, or remove the stray `-`")
        return rows

    def named(self, fields: Map, typed_by_hand: bool = True) -> Map:
        """A copy with each key in the deck's one spelling of it."""
        tidy = Map(fields.position)
        listed = typed_by_hand and "from" in fields
        for key, value in fields.items():
            position = fields.key_position(key)
            special = typed_by_hand and key.lower() in ("each", "from")
            name = key.lower() if special else self.vocabulary.fields.add(key)
            if name in tidy:
                lines = f"on lines {tidy.key_position(name).line} and {position.line}"
                message = f"{quoted(name)} is given twice, {lines}"
                self.problems.append(Problem("duplicate-key", message, position, "remove one of them"))
            if typed_by_hand and not special and name not in self.declared and (meant := self._slip(name)):
                hint = f"did you mean {meant}? To keep it as a field of your own, declare it under `fields`"
                message = f"{quoted(key)} is not a known field"
                self.problems.append(Problem("misspelt-field", message, position, hint, "warning"))
            if listed and name in FromSpec.model_fields and name not in self.declared:
                message = (
                    f"beside `from`, {quoted(key)} is a field of each card, and not an option of the list"
                )
                hint = f"write `from: {{file: …, {name}: …}}`; to keep the field, declare it under `fields`"
                self.problems.append(Problem("schema", message, position, hint))
            tidy[name], tidy.keys_at[name] = value, position
        return tidy

    def _slip(self, name: str) -> str | None:
        if name not in self._slips:
            known = [*BUILT_IN, "each", "from", *sorted(self.declared)]
            word = name.lower()
            self._slips[name] = next((k for k in known if word not in _WORDS and _one_slip(word, k)), None)
        return self._slips[name]

    def _expand(self, entry: Map) -> Iterator[Row]:
        listed = "from" in entry
        source_at, each_at = entry.key_position("from"), entry.key_position("each")
        source, each = entry.pop("from", None), entry.pop("each", None)
        bases = [entry]
        if listed:
            bases = self._listed(source, entry, source_at)
        if each is None:
            self._count_cards(len(bases), entry.position)
            self._count_values(sum(map(len, bases)), entry.position)
            yield from map(Row, bases)
            return
        variants = self._variants(each, each_at, len(bases))
        self._count_values(sum(map(len, bases)) * len(variants), each_at)
        for base, variant in itertools.product(bases, variants):
            fields = base.overlaid(variant)
            if listed or isinstance(each, Map):
                fields.position = base.position
            yield Row(fields, frozenset(variant))

    def _listed(self, source: Node, defaults: Map, position: Position) -> list[Map]:
        if not isinstance(source, Scalar | Map):
            self._lost("`from` must name a file", position, "write `from: cards.csv`")
            return []
        try:
            name, options, others = _named_list(source)
            lists = read_from(name, options, self.root, self.problems, others)
        except DeckError as error:
            if any(problem.rule == "limit" for problem in error.problems):
                raise
            self.problems.extend(error.problems)
            self.complete = False
            return []
        for cards in lists:
            settle(cards, self.problems)
        return [row for cards in lists for row in self._list_rows(cards, defaults)]

    def _list_rows(self, cards: CardList, defaults: Map) -> Iterator[Map]:
        """Turns the cards of a list into rows. A blank cell leaves the default that stands beside `from`."""
        names = [name for name in cards.columns if not name.startswith("back.")]
        respelt = [name for name in names if self.vocabulary.fields.add(name) != name]
        for name in names:
            self.columns.setdefault(self.vocabulary.fields.add(name), cards.columns[name][0])
        piles = self.vocabulary.groups["pile"]
        free = not piles.all()
        for index, row in enumerate(cards.rows):
            fields = defaults.overlaid(self.named(row, False) if respelt else row)
            if isinstance(under := defaults.get("back"), Map) and isinstance(over := row.get("back"), Map):
                fields["back"] = under.overlaid(over)
            if cards.piles and fields.get("pile") is None and (free or piles.get(cards.piles[index])):
                fields.put("pile", cards.piles[index])
            if fields.get("type") is None:
                if (title := cards.titles.get(index)) and (not self.types or Words.fold(title) in self.types):
                    fields.put("type", title)
                elif cards.alone and cards.typed_by_sheet:
                    fields.put("type", fields["pile"])
            yield fields

    def _variants(self, each: Node, position: Position, times: int) -> list[Map]:
        if isinstance(each, Seq) and each and all(isinstance(item, Map) for item in each):
            self._count_cards(len(each) * times, position)
            return [self.named(item, False) for item in each if isinstance(item, Map)]
        if not (isinstance(each, Map) and each):
            self._lost("`each` must be a mapping of lists, or a list of mappings", position, _EACH_HINT)
            return []
        each = self.named(each, False)
        lists = [value for value in each.values() if isinstance(value, Seq) and value]
        for key, value in each.items():
            if not (isinstance(value, Seq) and value):
                self._lost(f"{quoted(key)} needs a list of values", each.value_position(key), _EACH_HINT)
                return []
        cards = math.prod(map(len, lists)) * max(times, 1)
        self._count_cards(cards, position)
        self._count_values(cards * len(lists), position)
        variants = []
        for combination in itertools.product(*lists):
            variant = Map(position)
            variant.update(zip(each, combination, strict=True))
            variant.keys_at = each.keys_at
            variants.append(variant)
        return variants

    def _count_cards(self, cards: int, position: Position) -> None:
        self._found += cards
        if self._found > limits.DISTINCT_CARDS:
            message = f"this takes the deck over the limit of {limits.DISTINCT_CARDS:,} distinct cards"
            raise DeckError(
                Problem("limit", message, position, "split the deck, or shorten its `each` lists")
            )

    def _count_values(self, values: int, position: Position) -> None:
        self._values += values
        if self._values > limits.NODES:
            message = f"this takes the deck's cards over the limit of {limits.NODES:,} values"
            raise DeckError(
                Problem("limit", message, position, "make fewer cards, or give them fewer fields")
            )

    def _lost(self, message: str, position: Position, hint: str) -> None:
        """Reports an entry that gives no cards, which leaves the deck incomplete."""
        self.problems.append(Problem("schema", message, position, hint))
        self.complete = False


def _named_list(source: Scalar | Map) -> tuple[Scalar, ListOptions, SourceOptions]:
    """Splits a `from` into the file's name and the options for reading it. Raises DeckError."""
    if isinstance(source, Scalar):
        return source, ListOptions(), NO_OPTIONS
    spec = validate_part(SourceSpec, source)
    options: dict[str, Any] = dict(spec, rows=[(span.low, span.high) for span in spec.rows])
    others = spec.take_source_options(options)
    return Scalar(options.pop("file"), source.value_position("file")), ListOptions(**options), others


def _as_mapping(text: str) -> str:
    if pair := re.match(r"(\w+):(\S.*)", text.replace("\xa0", "")):
        return f"put a space after the colon: `- {pair[1]}: {pair[2][:40]}`"
    return f"write `- name: {text[:40]}`"


# Words of the hobby that happen to be one slip from a built-in field.
_WORDS = {"race", "pace", "fame", "game", "tile", "pack", "deck", "rack", "mount", "shade", "side", "hint"}
_WORDS |= {"line", "link", "list", "next", "mage", "favor", "file", "mile", "pike", "fate"}


def _one_slip(word: str, known: str) -> bool:
    """Whether two names differ by one letter added, dropped or changed, or by two swapped.

    A very short name is too like others to tell, and never counts.
    """
    if word == known or len(known) < 4 or abs(len(word) - len(known)) > 1 or word[-1:].isdigit():
        return False
    same = next((i for i, (a, b) in enumerate(zip(word, known, strict=False)) if a != b), None)
    if same is None:
        return True
    one, other = word[same:], known[same:]
    swapped = one[1:2] + one[:1] + one[2:]
    return one[1:] in (other, other[1:]) or one == other[1:] or swapped == other
