"""Turns each card into the markup of its front and back, by the template that each side has."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from markupsafe import Markup

from cardgen.assets import colors
from cardgen.assets.focus import ART_FIELDS, crop_css, fits_art_field
from cardgen.assets.placeholder import placeholder
from cardgen.assets.store import AssetStore
from cardgen.faces.face import FaceOptions
from cardgen.faces.finished.choosing import FinishedFaces
from cardgen.faces.kit import Faults, Kit
from cardgen.faces.markup import FaceMarkup
from cardgen.faces.scope import Deferred, Later, Named, color_variables, unit
from cardgen.faces.style import PLACED
from cardgen.faces.themed.alike import Alike
from cardgen.faces.themed.playing_card import playing_card
from cardgen.faces.themed.view import View
from cardgen.model.card import BUILT_IN, Card
from cardgen.model.colors import given_color
from cardgen.model.deck import Deck
from cardgen.model.measures import MM, Size, safe_inset
from cardgen.model.typed import Value, shown
from cardgen.placement.placement import placement_of
from cardgen.problems import DeckError, Mistake
from cardgen.source.values import Map
from cardgen.support.cache import digest
from cardgen.text.keywords import keywords_in, with_reminders
from cardgen.text.labels import direction, label
from cardgen.text.widths import reads_leftward

_ANSWER = "answer"  # the template for what is printed on a back alone


@dataclass(frozen=True)
class Drawing:
    """One way to draw a card with the template of its front."""

    fields: Mapping[str, Value]
    side: str = "front"
    sections: tuple[int, int | None] = (0, None)  # the summaries that a rule card carries
    part: str = ""  # which part of a long text it is, as in 1/2
    answer: bool = False  # it shows the fields of the `back` place
    reminders: bool = True
    as_released: bool = False  # by the built-in theme's design of release 1.0, which has more room for text


class FaceTemplates:
    def __init__(self, deck: Deck, options: FaceOptions) -> None:
        """Raises DeckError where the theme is missing."""
        self.deck, self.options, self.placement = deck, options, placement_of(deck)
        self.store = AssetStore(deck, options.dpi, options.cache)
        self._faults, self.theme = Faults(self.store), self.placement.theme
        self.problems = self._faults.problems
        try:
            self.theme.folder  # noqa: B018 (it raises now, before any work)
        except Mistake as mistake:
            raise DeckError(mistake.at(deck.where("theme"))) from None
        self.alike = Alike(self.placement, self.store.cache)
        self.finished = FinishedFaces(self.store, options)
        self.kits: dict[bool, Kit] = {}
        self._backs: dict[object, FaceMarkup] = {}
        self.template_of = self.placement.template_of

    def kit(self, placed: bool) -> Kit:
        if placed not in self.kits:
            self.kits[placed] = Kit(
                self.theme, placed, self._faults, self.options.low_ink, self.options.bleed
            )
        return self.kits[placed]

    @cached_property
    def summaries(self) -> list[dict[str, Markup]]:
        from cardgen.text.summaries import summaries

        return [{"title": title, "body": body} for title, body in summaries(self.deck, self.kit(False).icons)]

    def front(self, card: Card) -> FaceMarkup:
        return self.drawn(card, Drawing(card.fields))

    def sample(self, card: Card) -> FaceMarkup | None:
        """A face with the card's styles and one word, whatever its template. None for a finished picture."""
        if self.template_of(card.fields) == "face":
            return None
        kit = self.kit(self.placement.is_themed(card))
        attributes = self._attributes(card, card.fields, card.size, colors.deck_color(self.deck))
        return self._marked_up(card, kit, attributes, "Aa", card.size, "")

    def print_key(self, card: Card, front: FaceMarkup | None = None) -> str:
        """The front's key. An answer on the back counts too, since it is printed in every layout."""
        key = (front or self.front(card)).key
        return digest(key, back.key) if self.has_answer(card) and (back := self.back(card)) else key

    def has_answer(self, card: Card) -> bool:
        return card.back is not None and bool(self.placement.for_back(card))

    def back(self, card: Card) -> FaceMarkup | None:
        if card.back is None:
            return None
        if not set(self.placement.for_back(card)) <= self.placement.on_back(card):
            return self.drawn(card, Drawing(card.fields, "back", answer=True))
        return self.plain_back(card)

    def plain_back(self, card: Card) -> FaceMarkup | None:
        """The back that the deck gives the card, whatever is to be printed there instead."""
        if card.back is None:
            return None
        if card.piece and not card.back:
            return self.front(card)
        if card.piece and "face" not in card.fields and {"template", "face"}.isdisjoint(card.back):
            # A piece's back is its front, with the changes that `back` gives.
            source = card.source.overlaid(card.back_source)
            return self._as_front(card, Drawing({**card.fields, **card.back}, "back"), source, card.extras)
        template = "face" if "face" in card.back else card.back.get("template", "back")
        if template in ("front", "rules", self.deck.spec.template) or self.theme.knows_places(template):
            fields = {**card.back, "landscape": False}
            fields["template"] = (self.deck.spec.template or "front") if template == "front" else template
            extras = tuple(name for name in card.back if name not in BUILT_IN)
            return self._as_front(card, Drawing(fields, "back"), card.back_source, extras)
        # With one pile, its name on every back would say nothing.
        pile = card.pile if len(self.deck.piles) > 1 else None
        if template == "back" and self.theme.is_built_in:
            # A built-in back never shows the card, so alike backs need not be drawn to be told alike.
            alike = (repr(card.back), pile, card.size, card.shape)
            if alike not in self._backs:
                self._backs[alike] = self._as_back(card, card.back, template, pile)
            return self._backs[alike]
        return self._as_back(card, card.back, template, pile)

    def _as_back(
        self, card: Card, fields: Mapping[str, Value], template: str, pile: str | None
    ) -> FaceMarkup:
        kit = self.kit(False)
        color = given_color(fields.get("color")) or colors.deck_color(self.deck)
        back = kit.scopes.printable(fields, partial(self._picture, card, card.back_source, card.size))
        front = kit.scopes.printable(card.fields, partial(self._picture, card, card.source, card.size))
        look = kit.scopes.look(card, {**fields, "pile": pile}, (), card.size, color, side="back", sections=[])
        names = kit.scopes.names(back if template == "face" else front, back, look)
        attributes = self._attributes(card, fields, card.size, color, side="back")
        markup, file = kit.run(card, template, names, card.size, card.back_source)
        marked_up = self._marked_up(card, kit, attributes, _cropped(markup, fields, back), card.size, file)
        return self.finished.of(card, fields, marked_up)

    def drawn(self, card: Card, drawing: Drawing) -> FaceMarkup:
        extras = () if drawing.side == "back" and drawing.sections[0] else card.extras
        return self._as_front(card, drawing, card.source, extras)

    def _as_front(self, card: Card, drawing: Drawing, source: Map, extras: tuple[str, ...]) -> FaceMarkup:
        fields, side, sections = drawing.fields, drawing.side, slice(*drawing.sections)
        template = _ANSWER if drawing.answer else self.template_of(fields)
        kit = self.kit(drawing.answer or (self.theme.knows_places(template) and not drawing.as_released))
        size = card.size.turned() if fields.get("landscape") else card.size
        own_color = given_color(fields.get("color")) if source is not card.source else None
        color = own_color or self.placement.color(card)
        ready = fields if kit.placed else self._for_own_template(fields, drawing)
        ready = kit.scopes.printable(ready, partial(self._picture, card, source, size))

        def look() -> Named:
            shown_extras = [n for n in extras if not (n in ART_FIELDS and fits_art_field(n, fields.get(n)))]
            more = self._places(card, drawing, kit, source, size, color)
            more |= {"side": side, "sections": Later(lambda: self.summaries[sections]), "part": drawing.part}
            more |= {"first": not sections.start, "last": sections.stop is None}
            return kit.scopes.look(card, fields, shown_extras, size, color, **more)

        data = {"side": side, "type": fields.get("type"), "pile": fields.get("pile")}
        attributes = self._attributes(card, fields, size, color, **data)
        names = kit.scopes.names(ready, ready if side == "back" else None, Deferred(look))
        markup, file = kit.run(card, template, names, size, source)
        markup = markup if kit.placed else _cropped(markup, fields, ready)
        if side == "back" and size != card.size:
            markup, size = _turned(markup, size), card.size
            attributes = (attributes[0], self._attributes(card, fields, size, color)[1], *attributes[2:])
        return self.finished.of(card, fields, self._marked_up(card, kit, attributes, markup, size, file))

    def _for_own_template(self, fields: Mapping[str, Value], drawing: Drawing) -> Mapping[str, Value]:
        """A template that knows no places gets reminders in its text, and the part's number in its name."""
        changed = dict(fields)
        if drawing.reminders and self.deck.keywords and "text" in fields:
            waiting = keywords_in([fields["text"]], self.deck.keywords)
            changed["text"] = with_reminders(fields["text"], waiting, self.deck.keywords)
        if drawing.part:
            marked = "name" if "name" in fields else "text"
            changed[marked] = f"{changed.get(marked, '')} ({drawing.part})"
        return changed

    def _places(
        self, card: Card, drawing: Drawing, kit: Kit, source: Map, size: Size, color: str
    ) -> dict[str, Value]:
        """The names of `look` that tell where the fields go. Each is worked out only if it is asked for."""

        def view() -> View:
            contents = self.alike.contents(card, drawing.fields, drawing.part)
            find = partial(self._placed_picture, card, source, size)
            side = "back" if drawing.answer else "front"
            return View(
                self.alike,
                kit.icons,
                contents,
                size,
                color,
                self.options.bleed,
                find,
                bool(drawing.part),
                side,
            )

        def layout(**asked: Value) -> Value:
            return view().layout(**asked)

        return {
            "layout": layout,
            "places": Later(lambda: view().places()),
            "playing_card": Later(lambda: playing_card(view())),
            "fitting_icon": Later(lambda: view().fitting_icon()),
            "number": Later(lambda: self.alike.number(card)),
            "answer_label": label(self.deck, "answer"),
        }

    def _marked_up(
        self,
        card: Card,
        kit: Kit,
        attributes: tuple[tuple[str, str], ...],
        markup: str,
        size: Size,
        file: str,
    ) -> FaceMarkup:
        attributes += ((PLACED, ""),) * kit.placed
        key = digest(kit.styles.key, repr(attributes), markup)
        return FaceMarkup(key, attributes, markup, size, card.shape, file, kit.placed)

    def _attributes(
        self, card: Card, fields: Mapping[str, Value], size: Size, color: str, **data: str | None
    ) -> tuple[tuple[str, str], ...]:
        style = _card_style(size, self.options.bleed, color)
        attributes = {"class": "card", "style": style, "lang": self.deck.lang, "data-shape": card.shape}
        leftward = reads_leftward(fields)
        attributes["dir"] = direction(self.deck.lang) if leftward is None else "rtl" if leftward else "ltr"
        attributes |= {f"data-{name}": value for name, value in data.items() if value}
        if size.width > size.height:
            attributes["data-landscape"] = ""
        if self.options.low_ink:
            attributes["data-low-ink"] = ""
        return tuple(attributes.items())

    def _picture(self, card: Card, source: Map, size: Size, name: str) -> str:
        field = "face" if source.get("face") == name or "image" not in source else "image"
        find = partial(self.store.picture, size=size)
        return self._faults.or_placeholder(card, source.value_position(field), find, name)

    def _placed_picture(
        self, card: Card, source: Map, size: Size, field: str, name: str
    ) -> tuple[str, tuple[float, float] | None] | None:
        position = source.value_position(field)

        def find(name: str) -> str:
            path = self.placement.find_picture(name, position)
            return self.store.picture(os.path.relpath(path, self.deck.folders[0]), size)

        if field == "image":
            address = self._picture(card, source, size, name)
        elif any(choice.name == field and choice.guessed for choice in self.placement.choices(card)):
            try:
                address = find(name)
            except Mistake:
                return None  # the deck did not ask for it, so `places` only notes that it is missing
        else:
            address = self._faults.or_placeholder(card, position, find, name)
        is_missing = address == self.store.add(placeholder(name), "svg")
        return address, None if is_missing else self.store.proportions(address)


@lru_cache(maxsize=256)
def _card_style(size: Size, bleed: int, color: str) -> str:
    width, height = f"{size.width / MM:g}mm", f"{size.height / MM:g}mm"
    return (
        f"width:{width};height:{height};--width:{width};--height:{height};--unit:{unit(size):.4f}mm;"
        f"--bleed:{bleed / MM:g}mm;--safe:{safe_inset(size) / MM:g}mm;" + color_variables(color)
    )


def _cropped(markup: str, fields: Mapping[str, Value], ready: Mapping[str, Value]) -> str:
    """Gives `image_focus` and `image_fit` to the art, wherever a template has put it."""
    if "image" not in ready or not (css := crop_css(fields)):
        return markup

    def styled(tag: re.Match[str]) -> str:
        if ' style="' in tag[0]:
            return re.sub(r'( style="[^"]*)"', rf'\1;{css}"', tag[0], count=1)
        return tag[0].replace("<img", f'<img style="{css}"', 1)

    return re.sub(rf'<img[^<>]* src="{re.escape(shown(ready["image"]))}"[^<>]*>', styled, markup)


def _turned(markup: str, size: Size) -> str:
    """A landscape design on a back, which is always upright. Its top meets the top of the front."""
    width, height = (f"{side / MM:g}mm" for side in (size.width, size.height))
    style = (
        f"position:absolute;left:{height};top:0;width:{width};height:{height};--width:{width};"
        f"--height:{height}"
    )
    return f'<div style="{style};transform-origin:0 0;transform:rotate(90deg)">{markup}</div>'
