"""Finds the files, colours and icons that a deck names and that are not there, without drawing anything."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from cardgen.assets.fonts import font_files
from cardgen.assets.icon_search import nearest_icon
from cardgen.assets.icon_sets import read_set
from cardgen.assets.icons import Icons, is_picture
from cardgen.assets.missing_art import MissingArt, names_art
from cardgen.assets.themes import Theme, template_file
from cardgen.model.card import Card
from cardgen.model.colors import parse_color
from cardgen.model.deck import Deck
from cardgen.model.spec.places import NO_ICON, PlaceSpec
from cardgen.model.typed import Value
from cardgen.problems import Mistake, Position, Problem, nearest, quoted
from cardgen.source.values import Map

_MOST_SUGGESTIONS = 20  # each costs a search of every icon


# The kind of thing, its name, and its place in the deck.
_Named = tuple[str, str | None, tuple[str | int, ...]]


def _named_by_place(place: PlaceSpec | None, path: tuple[str, ...]) -> Iterator[_Named]:
    if place:
        yield "icon", None if place.icon == NO_ICON else place.icon, (*path, "icon")
        yield "color", place.color, (*path, "color")
        yield from (("color", color, (*path, "colors", value)) for value, color in place.colors.items())


def asset_problems(deck: Deck) -> list[Problem]:
    return list(dict.fromkeys(_References(deck).problems()))


class _References:
    def __init__(self, deck: Deck) -> None:
        self.deck, self.icons, self.art = deck, Icons(deck), MissingArt(deck)
        self.tests: dict[str, Callable[[str], object]] = {
            "color": parse_color,
            "icon": self._icon,
            "image": deck.find,
            "face": deck.find,
            "css": deck.find,
            "icon set": partial(read_set, deck),
            "font": partial(font_files, deck),
            "theme": lambda _: Theme(deck).folder,
            "template": self._template,
        }
        self._results: dict[tuple[str, str], Mistake | None] = {}
        self._suggested = 0

    def problems(self) -> Iterator[Problem]:
        deck, spec = self.deck, self.deck.spec
        named: list[_Named] = [
            (key, getattr(spec, key), (key,)) for key in ("theme", "template", "color", "icon")
        ]
        named += [("css", name, ("css", index)) for index, name in enumerate(spec.css)]
        for key, names in spec.fonts.items():
            named += [("font", name, ("fonts", key, index)) for index, name in enumerate(names)]
        named += [("icon set", name, ("icon_sets", index)) for index, name in enumerate(spec.icon_sets)]
        named += [("color", own.color, ("icons", key, "color")) for key, own in spec.icons.items()]
        for field, declared in spec.fields.items():
            typed = {("types", kind): place for kind, place in declared.types.items()} if declared else {}
            for below, place in [((), declared), *typed.items()]:
                named += _named_by_place(place, ("fields", field, *below))
        for word, keyword in spec.keywords.items():
            named += [(key, getattr(keyword, key), ("keywords", word, key)) for key in ("icon", "color")]
        for kind, name, path in named:
            if name is not None and (mistake := self._fault(kind, name)):
                yield mistake.at(deck.where(*path))
        yield from self._uncredited()
        for key, target in spec.icons.items():
            try:
                self._drawable(target)
            except Mistake as mistake:
                yield mistake.at(deck.where("icons", key))
        seen: set[Position] = set()
        for card in deck.cards_and_pieces:
            for fields, source in ((card.fields, card.source), (card.back or {}, card.back_source)):
                yield from self._of_side(card, fields, source, seen)

    def _uncredited(self) -> Iterator[Problem]:
        for index, name in enumerate(self.deck.spec.icon_sets):
            if not self._fault("icon set", name) and not read_set(self.deck, name).credit:
                message = f"{quoted(name)} does not say who made its icons, so the rules cannot credit them"
                hint = "put the set's info.json beside it, or add a line to `credits`"
                yield Problem("unknown-icon", message, self.deck.where("icon_sets", index), hint, "note")

    def _of_side(
        self, card: Card, fields: Mapping[str, Value], source: Map, seen: set[Position]
    ) -> Iterator[Problem]:
        for key in ("color", "icon", "image", "face", "template"):
            if key in fields and (mistake := self._fault(key, fields[key])):
                if mistake.rule == "missing-file" and key != "template" and not card.count:
                    continue  # it is not printed, so its art may come later
                position = source.value_position(key)
                # What a type or a pile gives to many cards is reported once.
                if position not in seen or fields[key] != source.get(key):
                    seen.add(position)
                    if names_art(key, fields[key]):
                        yield self.art.problem(mistake, card, position)
                    else:
                        yield mistake.at(position, card=card.id)
        for key in ("text", "flavor"):
            for _, _, name, known in self.icons.tokens(fields.get(key, "")):
                if not known:
                    message = f"{card.label}: {{{name}}} is not an icon, so it prints as typed"
                    position = source.value_position(key)
                    yield Problem(
                        "unknown-icon", message, position, self._icon_hint(name), "warning", card.id
                    )

    def _fault(self, kind: str, name: str) -> Mistake | None:
        if (kind, name) not in self._results:
            try:
                self.tests[kind](name)
                self._results[kind, name] = None
            except Mistake as mistake:
                self._results[kind, name] = mistake
        return self._results[kind, name]

    def _template(self, name: str) -> None:
        if self._fault("theme", self.deck.spec.theme) is None:
            template_file(self.deck, Theme(self.deck).own, name)

    def _icon(self, name: str) -> None:
        if not self.icons.knows(name):
            self._drawable(name)

    def _drawable(self, target: str) -> None:
        if is_picture(target):
            self.deck.find(target)
        elif not self.icons.is_built_in(target):
            raise Mistake(f"there is no icon {quoted(target)}", self._icon_hint(target), "unknown-icon")

    def _icon_hint(self, name: str) -> str:
        self._suggested += 1
        close = nearest(name, self.icons.own)
        if not close and self._suggested <= _MOST_SUGGESTIONS:
            within = self.icons.sets.get(name.lower().partition(":")[0])
            close = nearest(name, within.names()) if within else nearest_icon(name)
        advice = "search with `cardgen icons WORD`, or give the name a picture under `icons`"
        return f"did you mean {close}? Else {advice}" if close else advice
