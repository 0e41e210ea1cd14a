"""Finds the cards that are alike, and the layout that each of them gets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from cardgen.assets.fonts import font_file, packaged_file
from cardgen.faces.scope import unit
from cardgen.faces.themed.contents import Contents, contents_of
from cardgen.faces.themed.design import Canvas, Design
from cardgen.faces.themed.layout import Layout
from cardgen.faces.themed.metrics import Font
from cardgen.model.card import Card
from cardgen.model.measures import MM, Size, safe_inset
from cardgen.model.typed import Value
from cardgen.placement.items import Item
from cardgen.placement.placement import Placement
from cardgen.support.cache import Cache

PART_SIZE = 8  # pt, of a text that goes on over several cards
_REPEATED = 180  # characters
_OTHER = {"other_name": "title", "other_text": "text"}


def _view(contents: Contents, design: Design, view: str) -> Contents:
    """What one side or end of a card shows: `front`, `other` for its other end, or `back` for its answer."""
    if contents.at("back") and not any(map(contents.at, ("text", "list", "art", "stats"))):
        contents = contents.with_items(title=[], text=list(contents.at("title")))  # a flash card's one word
    if view == "back":
        # The question is repeated, so that an answer which is printed as a card of its own can be matched.
        asked = [
            item._replace(kind="asked") for item in contents.at("text")[:1] if len(item.text) <= _REPEATED
        ]
        first, *rest = contents.at("back") or [Item("", "")]
        shown = {
            "title": contents.at("title"),
            "band": contents.at("band"),
            "text": [*asked, first],
            "flavor": rest,
        }
        if rest and first.label.isdigit():  # several questions, whose answers are of one rank
            shown |= {"text": [first, *rest], "flavor": []}
        contents = replace(contents, items=shown, fitting_icon=None)
    contents = (
        replace(contents, fitting_icon=contents.fitting_icon or design.icon) if design.icon else contents
    )
    if design.half:
        choices = {item.field: item for place in ("text", "stats") for item in contents.at(place)}
        other = {
            _OTHER[item.kind]: [item._replace(kind="text")]
            for item in choices.values()
            if item.kind in _OTHER
        }
        if view == "other":
            return replace(contents, items=other | {"band": contents.at("band")}, mark="")
        contents = contents.with_items(text=[item for item in contents.at("text") if item.kind not in _OTHER])
    if design.art == "window" and not contents.at("title") and (band := contents.at("band")):
        return contents.with_items(title=band[:1], band=band[1:])
    return contents


class Alike:
    """Cards are alike where they have the same type, template and size."""

    def __init__(self, placement: Placement, cache: Cache) -> None:
        self.placement, self.deck, self._cache = placement, placement.deck, cache
        self._fonts: dict[Path, Font] = {}
        self._contents: dict[Card, Contents] = {}
        self._layouts: dict[Hashable, list[Layout]] = {}

    def _key(self, card: Card) -> Hashable:
        return card.type or card.pile, self.placement.template_of(card.fields), card.size, card.landscape

    @cached_property
    def _groups(self) -> Mapping[Hashable, list[Card]]:
        groups = defaultdict(list)
        for card in self.deck.cards_and_pieces:
            groups[self._key(card)].append(card)
        return groups

    @cached_property
    def _numbers(self) -> dict[Card, str]:
        cards = self.deck.printed if self.deck.spec.numbered else ()
        return {card: f"{number}/{len(cards)}" for number, card in enumerate(cards, 1)}

    def number(self, card: Card) -> str:
        return self._numbers.get(card, "")

    def contents(self, card: Card, fields: Mapping[str, Value], part: str = "") -> Contents:
        if fields is not card.fields or part:
            return contents_of(
                self.placement, card, fields, " · ".join(filter(None, (self.number(card), part)))
            )
        if card not in self._contents:
            self._contents[card] = contents_of(self.placement, card, fields, self.number(card))
        return self._contents[card]

    def _font(self, file: Path) -> Font:
        if file not in self._fonts:
            self._fonts[file] = Font(file, self._cache)
        return self._fonts[file]

    def canvas(self, size: Size, design: Design) -> Canvas:
        deck = self.deck
        themes = "title" not in map(str.lower, deck.spec.fonts) and packaged_file(
            design.title_font, bold=True
        )
        files = (
            font_file(deck, "body"),
            themes or font_file(deck, "title", True),
            font_file(deck, "narrow", True),
        )
        body, title, narrow = map(self._font, files)
        lengths = (length / MM for length in (size.width, size.height, safe_inset(size)))
        return Canvas(*lengths, unit(size), body, title, narrow, self.placement.leftward)  # type: ignore[call-arg, arg-type]

    def _shared(self, card: Card, size: Size, design: Design, view: str) -> list[Layout]:
        key = self._key(card), size, design, view == "back"
        if key not in self._layouts:
            views = ("back",) if view == "back" else ("front", "other")[: 1 + design.half]
            cards = self._groups[self._key(card)]
            alike = [_view(self.contents(c, c.fields), design, each) for c in cards for each in views]
            self._layouts[key] = self._best(self.canvas(size, design), design, alike)
        return self._layouts[key]

    def _best(self, canvas: Canvas, design: Design, alike: Sequence[Contents]) -> list[Layout]:
        """One layout, with room for reminders if that costs little.

        Where the longest texts would make all the others hard to read, they have a second layout.
        """
        if self.deck.keywords:
            layout = Layout(canvas, design, [each.reminded(self.deck.keywords) for each in alike])
            if layout.is_roomy and layout.shared.size >= canvas.points(8.5):
                return [layout]
        layout = Layout(canvas, design, alike)
        if layout.is_roomy or len(alike) == 1:
            return [layout]
        # The others still count for the title, badges and figures.
        wordless = [each.with_items(text=[], list=[], flavor=[]) for each in alike]
        has_art = design.art == "window" or (layout.has_picture and design.art == "none")
        roomy = layout.boxes(22 * canvas.unit * has_art, canvas.points(8.5))
        tight = layout.boxes(8 * canvas.unit * (has_art and layout.has_picture), canvas.points(7))
        short, fitting = ([each for each in alike if layout.fits(each, boxes)] for boxes in (roomy, tight))
        tiers = [short, fitting] if 5 * len(short) >= 2 * len(alike) else [fitting]
        return [
            Layout(canvas, design, [*wordless, *tier]) for tier in tiers if any(each.body for each in tier)
        ]

    def arranged(
        self, contents: Contents, size: Size, design: Design, view: str, is_part: bool
    ) -> tuple[Contents, Layout]:
        """The card's contents, with reminders if they have room, and its layout."""
        card, own = contents.card, contents.fields is contents.card.fields
        contents = _view(contents, design, view)
        reminded = contents.reminded(self.deck.keywords)
        if own and not is_part:
            for layout in self._shared(card, size, design, view):
                for each in (reminded, contents):
                    if layout.fits(each, layout.shared):
                        return each, layout
        canvas = self.canvas(size, design)
        fixed = canvas.points(max(PART_SIZE, design.text / 2)) if is_part else None
        layout = Layout(canvas, replace(design, align="start") if is_part else design, [reminded], fixed)
        if reminded is contents or (layout.is_roomy and not is_part):
            return reminded, layout
        return contents, Layout(canvas, layout.design, [contents], fixed)
