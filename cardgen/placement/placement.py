"""A whole deck's choices: each card's template, its colour, and the place of each of its fields."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

from cardgen.assets import colors, icon_words
from cardgen.assets.focus import ART_FIELDS, fits_art_field
from cardgen.assets.icons import Icons, is_picture
from cardgen.assets.themes import Theme
from cardgen.model.card import BUILT_IN, Card
from cardgen.model.colors import given_color
from cardgen.model.deck import Deck
from cardgen.model.spec.places import PlaceSpec
from cardgen.model.typed import Value, shown
from cardgen.placement.choice import Choice
from cardgen.placement.choosing import Setting, asks_a_question, choose
from cardgen.placement.color_words import group_colors
from cardgen.placement.columns import Column
from cardgen.placement.completing import completed, told_apart
from cardgen.placement.kinds import kind_of
from cardgen.problems import DeckError, Mistake, Position
from cardgen.source.files import read_text
from cardgen.text.labels import direction
from cardgen.text.widths import reads_leftward

_NEVER_PRINTED = {
    "size",
    "shape",
    "template",
    "landscape",
    "face",
    "back",
    "provisional",
    "lint",
    "value_label",
}
ART_FOLDERS = ("", "images", "img", "art")
_ICON_NAME = re.compile(r"[a-z0-9]+([-_:][a-z0-9]+)*")


@lru_cache(maxsize=4)
def placement_of(deck: Deck) -> Placement:
    return Placement(deck)


class Placement:
    """The choices for one deck. A translation has those of the deck as it was written."""

    def __init__(self, deck: Deck) -> None:
        self.deck, self.written = deck, deck.original or deck
        self.theme, self.icons = Theme(deck), Icons(deck)
        self._originals = dict(zip(deck.cards_and_pieces, self.written.cards_and_pieces, strict=True))
        add = deck.evaluator.vocabulary.fields.add
        self._specs = {add(name): spec for name, spec in deck.spec.fields.items() if spec}
        self._choices: dict[tuple[str | None, bool], tuple[Choice, ...]] = {}
        self._back_words: dict[str, set[str]] = {}

    def original(self, card: Card) -> Card:
        return self._originals.get(card, card)

    def find_picture(self, name: str, position: Position) -> Path:
        """The picture that a designer's own field names. It may lie beside its list. Raises Mistake."""
        beside = [Path(position.file).parent / folder for folder in ART_FOLDERS]
        return self.deck.root.find(name, [*self.deck.folders, *beside])

    def _has_file(self, card: Card, name: str) -> bool:
        with suppress(Mistake):
            return bool(self.find_picture(shown(card.fields[name]), card.where(name)))
        return False

    def _column(self, name: str, having: Sequence[Card], cards: int) -> Column:
        listed, values = self.deck.columns.get(name), tuple(card.fields[name] for card in having)
        own = name not in BUILT_IN
        words = {value for value in values if isinstance(value, str)} if own else set()
        named = len(words) > 1 and all(isinstance(v, str) and _ICON_NAME.fullmatch(v) for v in values)
        return Column(
            name,
            (listed and listed.header) or name,
            values,
            cards,
            printed=not own or any(name in card.extras and name not in self.on_back(card) for card in having),
            formula=bool(listed and listed.formula) and not icon_words.icon_named(name),
            listed=listed is not None,
            names_icons=named and all(map(self.icons.knows, words)),
            has_files=not any(map(is_picture, words)) or any(self._has_file(card, name) for card in having),
        )

    @cached_property
    def columns(self) -> list[Column]:
        """The columns in the order of print: that of a bare list, or else of `fields` and then the cards."""
        having: defaultdict[str, list[Card]] = defaultdict(list)
        sizes: defaultdict[str | None, int] = defaultdict(int)
        for card in self.written.cards_and_pieces:
            sizes[card.type] += 1
            for name, value in card.fields.items():
                if name not in _NEVER_PRINTED and not (name in ART_FIELDS and fits_art_field(name, value)):
                    having[name].append(card)
        placed = [name for name, spec in self._specs.items() if name not in BUILT_IN or spec.show]
        first = [name for name in ("name", "type", "pile", "value", "text") if name not in placed]
        order = [*first[:4], *self.deck.columns] if self.deck.bare else [*first, *placed]
        # A type that never has the field does not count as leaving it blank.
        return [
            self._column(
                name, having[name], sum(sizes[kind] for kind in {card.type for card in having[name]})
            )
            for name in dict.fromkeys([*order, *self.deck.columns, *having])
            if having.get(name)
        ]

    @cached_property
    def lang(self) -> str:
        """The language of the deck's words, which a bare list does not state."""
        if "lang" in self.written.tree:
            return self.written.lang
        names = (card.name for card in self.written.cards[:60])
        return icon_words.language_of([*(column.header for column in self.columns), *names])

    @cached_property
    def leftward(self) -> bool:
        votes = [reads_leftward(card.fields) for card in self.deck.cards[:50]]
        return direction(self.deck.lang) == "rtl" or votes.count(True) > votes.count(False)

    @cached_property
    def _setting(self) -> Setting:
        given = (spec.show for spec in self._specs.values() if isinstance(spec.show, tuple))
        return Setting(False, self.leftward, frozenset(place for places in given for place in places))

    @cached_property
    def guessed_template(self) -> str | None:
        if not self.deck.bare:
            return None
        return kind_of(self.columns, self._chosen(None, asks_a_question(self.columns)))

    def template_of(self, fields: Mapping[str, Value]) -> str:
        if "face" in fields:
            return "face"
        return str(fields.get("template") or self.deck.spec.template or self.guessed_template or "front")

    def is_themed(self, card: Card) -> bool:
        """Whether a design that knows the places draws the card's front."""
        return self.theme.knows_places(self.template_of(card.fields))

    def choices(self, card: Card) -> tuple[Choice, ...]:
        return self._chosen(card.type, self.template_of(card.fields) == "question")

    def choices_for(self, kind: str | None) -> tuple[Choice, ...]:
        """The choices of a type, or with None those that hold where a type has none of its own."""
        return self._chosen(kind, self.template_of({}) == "question")

    def lone_choice(self, name: str) -> Choice:
        """The choice for a field that only a card's second front has."""
        column = Column(name, name, (), 1)
        usual = choose([column])[0].places if name in BUILT_IN else ("text",)
        return completed(Choice(name, usual, guessed=True), column, self._spec(name, None), self.lang)

    def _chosen(self, kind: str | None, asks: bool) -> tuple[Choice, ...]:
        if (kind, asks) not in self._choices:
            columns = [self._for_type(column, kind) for column in self.columns]
            specs = [self._spec(column.name, kind) for column in columns]
            # What the deck has placed or hidden takes no part in the choosing.
            open_ = [
                replace(column, printed=False, values=()) if spec.show is not None else column
                for column, spec in zip(columns, specs, strict=True)
            ]
            choices = choose(open_, replace(self._setting, asks=asks))
            triples = zip(choices, columns, specs, strict=True)
            self._choices[kind, asks] = told_apart([completed(*triple, self.lang) for triple in triples])
        return self._choices[kind, asks]

    def _for_type(self, column: Column, kind: str | None) -> Column:
        """A column of numbers on one type and words on another is a different thing on each."""
        if kind is None or column.name in BUILT_IN or column.holds not in ("phrases", "sentences", "lists"):
            return column
        values = tuple(card.fields[column.name] for card in self._by_type[kind] if column.name in card.fields)
        narrowed = replace(column, values=values, cards=len(self._by_type[kind]))
        return narrowed if narrowed.holds == "figures" and len(values) > 1 else column

    @cached_property
    def _by_type(self) -> Mapping[str | None, list[Card]]:
        groups = defaultdict(list)
        for card in self.written.cards_and_pieces:
            groups[card.type].append(card)
        return groups

    def _spec(self, name: str, kind: str | None) -> PlaceSpec:
        if (spec := self._specs.get(name)) is None:
            return PlaceSpec()
        if name in BUILT_IN and isinstance(spec.show, bool):
            spec = spec.model_copy(update={"show": None})
        own = next((s for t, s in spec.types.items() if s and t.casefold() == (kind or "").casefold()), None)
        return (
            spec.model_copy(update={key: getattr(own, key) for key in own.model_fields_set}) if own else spec
        )

    def on_back(self, card: Card) -> frozenset[str]:
        """The fields that the card's own back prints, by `{{ }}` or in its template."""
        template = str((card.back or {}).get("template", ""))
        if "." in template and template not in self._back_words:
            self._back_words[template] = set()
            with suppress(Mistake, DeckError):
                printed = " ".join(re.findall(r"\{\{(.*?)\}\}", read_text(self.deck.find(template))))
                self._back_words[template] = set(re.findall(r"(?:card\.|(?<![\w.]))(\w+)", printed))
        return card.on_back | self._back_words.get(template, frozenset())

    def for_back(self, card: Card) -> list[str]:
        """The card's fields that are printed on its back alone."""
        if not self._has_back_place:
            return []
        return [c.name for c in self.choices(card) if "back" in c.places and shown(card.fields.get(c.name))]

    @cached_property
    def _has_back_place(self) -> bool:
        templates = {self.template_of(card.fields) for card in self.deck.cards_and_pieces}
        return "question" in templates or "back" in self._given_places

    @property
    def long_text(self) -> str:
        return self.deck.spec.long_text or ("next-card" if self.deck.bare else "error")

    @cached_property
    def _group_colors(self) -> dict[str, str]:
        return group_colors((name.lower() for name in colors.group_numbers(self.written)), {}, self.lang)

    def color(self, card: Card) -> str:
        """A deck's own template keeps the colours of release 1.0, unless `fields` gives others."""
        layered = self.template_of(card.fields).lower().endswith((".yaml", ".yml"))
        themed, fields = layered or self.is_themed(card), self.original(card).fields
        if not themed and "color" not in self._given_places:
            return colors.card_color(self.deck, card)
        giving = (c for c in self.choices(card) if "color" in c.places and c.name in fields)
        found = [
            (c.guessed, color)
            for c in giving
            if (color := c.colors.get(shown(fields[c.name]).strip().lower()))
        ]
        guessed, color = min(found, default=(True, None))
        is_word = any(c.name == "color" and c.colors for c in self.choices(card))
        if guessed and (not themed or (given_color(fields.get("color")) and not is_word)):
            return colors.card_color(self.deck, card)
        group = (card.type if self.deck.types else card.pile) or ""
        return color or self._group_colors.get(group.lower()) or self._plain_color

    @cached_property
    def _plain_color(self) -> str:
        """A deck with no colour has a dark back, which would make a dull front."""
        color = colors.deck_color(self.deck)
        return colors.PALETTE[0] if color == colors.NO_COLOR else color

    def color_number(self, card: Card) -> int:
        """Tells the card's faction or suit from the others, in a deck with no types."""
        fields = self.original(card).fields
        for choice in self.choices(card):
            if (
                "color" in choice.places
                and (key := shown(fields.get(choice.name)).strip().lower()) in choice.colors
            ):
                return list(choice.colors).index(key)
        return 0

    @cached_property
    def _given_places(self) -> frozenset[str]:
        """The places that the deck names under `fields`, for any field and any type."""
        specs = (each for spec in self._specs.values() for each in (spec, *spec.types.values()) if each)
        return frozenset(place for spec in specs if isinstance(spec.show, tuple) for place in spec.show)


def card_color(deck: Deck, card: Card) -> str:
    return placement_of(deck).color(card)
