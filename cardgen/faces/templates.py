"""Runs a deck's templates, turning each card into the markup of its front and back."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from cardgen.assets import colors
from cardgen.assets.icons import Icons
from cardgen.assets.missing_art import MissingArt
from cardgen.assets.placeholder import placeholder
from cardgen.assets.store import AssetStore
from cardgen.assets.themes import built_in_themes, template_file, theme_folders
from cardgen.faces.addresses import with_assets
from cardgen.faces.face import FaceOptions
from cardgen.faces.markup import FaceMarkup
from cardgen.faces.scope import Later, Scopes, color_variables, reads_leftward, unit
from cardgen.faces.style import style_sheets
from cardgen.model.card import BUILT_IN, TABLE_START, Card
from cardgen.model.colors import given_color, parse_color
from cardgen.model.deck import Deck
from cardgen.model.expressions.sandbox import Sandbox, guarded
from cardgen.model.measures import MM, Size, safe_inset
from cardgen.model.typed import Value
from cardgen.problems import DeckError, Mistake, Position, Problem, suggest
from cardgen.source.files import read_text
from cardgen.source.values import Map
from cardgen.support.cache import digest
from cardgen.support.pauses import pause
from cardgen.text.card_text import TABLE
from cardgen.text.labels import direction
from cardgen.text.tables import table_html

_BROKEN = '<div class="cg-fault">template error</div>'


def _mixed(color: str, other: str, share: float) -> str:
    return colors.mix(parse_color(color), parse_color(other), min(max(share, 0), 1))


class FaceTemplates:
    def __init__(self, deck: Deck, options: FaceOptions) -> None:
        """Loads the deck's theme and style sheets. Raises DeckError where the theme is missing."""
        self.deck, self.options = deck, options
        self.problems: list[Problem] = []
        self.store = AssetStore(deck, options.dpi, options.cache)
        try:
            self.folders = theme_folders(deck)
        except Mistake as mistake:
            raise DeckError(mistake.at(deck.where("theme"))) from None
        self.sheets = style_sheets(deck, self.store, self.folders, self.problems)
        self.style_key = digest(*(sheet.css for sheet in self.sheets))
        self.icons = Icons(deck, self.store)
        self.scopes = Scopes(deck, self.icons, options.low_ink)
        self._built_in = self.folders[0] in built_in_themes().values()
        self._backs: dict[object, FaceMarkup] = {}
        self._art = MissingArt(deck)
        self._files: set[str] = set()
        self._faults: set[object] = set()
        self._broken: set[str] = set()
        self.jinja = Sandbox(jinja2.FunctionLoader(self._source), autoescape=True)
        self.jinja.filters |= {"rich": self.scopes.rich, "icon": self.scopes.icon}
        self.jinja.filters["mix"] = _mixed

    def _source(self, name: str) -> tuple[str, str, None]:
        path = template_file(self.deck, self.folders, name)
        self._files.add(str(path))
        return read_text(path), str(path), None

    @cached_property
    def summaries(self) -> list[dict[str, Markup]]:
        from cardgen.text.summaries import summaries

        return [{"title": title, "body": body} for title, body in summaries(self.deck, self.icons)]

    def template_of(self, fields: Mapping[str, Value]) -> str:
        return (
            "face" if "face" in fields else str(fields.get("template") or self.deck.spec.template or "front")
        )

    def front(self, card: Card, sections: slice = slice(None)) -> FaceMarkup:
        """Runs the template of a card's front.

        `sections` are the summaries that a rule card carries on this side.
        """
        return self._as_front(card, card.fields, card.source, card.extras, sections)

    def back(self, card: Card) -> FaceMarkup | None:
        if card.back is None:
            return None
        template = "face" if "face" in card.back else card.back.get("template", "back")
        if template in ("front", "rules") or template == self.deck.spec.template:
            fields = {**card.back, "landscape": False}
            fields["template"] = (self.deck.spec.template or "front") if template == "front" else template
            extras = [name for name in card.back if name not in BUILT_IN]
            return self._as_front(card, fields, card.back_source, tuple(extras), slice(None), "back")
        # With one pile, its name on every back would say nothing.
        pile = card.pile if len(self.deck.piles) > 1 else None
        if template == "back" and self._built_in:
            # A built-in back never shows the card, so alike backs need not be drawn to be told alike.
            alike = (repr(card.back), pile, card.size, card.shape)
            if alike not in self._backs:
                self._backs[alike] = self._as_back(card, card.back, template, pile)
            return self._backs[alike]
        return self._as_back(card, card.back, template, pile)

    def _as_back(
        self, card: Card, fields: Mapping[str, Value], template: str, pile: str | None
    ) -> FaceMarkup:
        color = given_color(fields.get("color")) or colors.deck_color(self.deck)
        back = self.scopes.printable(fields, partial(self._picture, card, card.back_source, card.size))
        front = self.scopes.printable(card.fields, partial(self._picture, card, card.source, card.size))
        look = self.scopes.look(
            card, {**fields, "pile": pile}, (), card.size, color, side="back", sections=[]
        )
        names = self.scopes.names(back if template == "face" else front, back, look)
        attributes = self._attributes(card, fields, card.size, color, side="back")
        return self._design(card, template, names, attributes, card.size, card.back_source)

    def continuation(self, card: Card, sections: slice) -> FaceMarkup:
        return self._as_front(card, {**card.fields, "landscape": False}, card.source, (), sections, "back")

    def _as_front(
        self,
        card: Card,
        fields: Mapping[str, Value],
        source: Map,
        extras: tuple[str, ...],
        sections: slice,
        side: str = "front",
    ) -> FaceMarkup:
        size = card.size.turned() if fields.get("landscape") else card.size
        color = given_color(fields.get("color")) or colors.card_color(self.deck, card)
        ready = self.scopes.printable(fields, partial(self._picture, card, source, size))
        more: dict[str, Value] = {"side": side, "sections": Later(lambda: self.summaries[sections])}
        more |= {"first": not sections.start, "last": sections.stop is None}
        look = self.scopes.look(card, fields, extras, size, color, **more)
        data = {"side": side, "type": fields.get("type"), "pile": fields.get("pile")}
        attributes = self._attributes(card, fields, size, color, **data)
        names = self.scopes.names(ready, ready if side == "back" else None, look)
        return self._design(card, self.template_of(fields), names, attributes, size, source)

    def _attributes(
        self, card: Card, fields: Mapping[str, Value], size: Size, color: str, **data: str | None
    ) -> tuple[tuple[str, str], ...]:
        width, height = f"{size.width / MM:g}mm", f"{size.height / MM:g}mm"
        style = (
            f"width:{width};height:{height};--width:{width};--height:{height};--unit:{unit(size):.4f}mm;"
            f"--bleed:{self.options.bleed / MM:g}mm;--safe:{safe_inset(size) / MM:g}mm;"
            + color_variables(color)
        )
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
        return self._or_placeholder(
            card, source.value_position(field), partial(self.store.picture, size=size), name
        )

    def _or_placeholder(self, card: Card, position: Position, find: Callable[[str], str], name: str) -> str:
        try:
            return find(name)
        except Mistake as mistake:
            self._report(self._art.problem(mistake, card, position), (position, name))
            return self.store.add(placeholder(name), "svg")

    def _report(self, problem: Problem, fault: object) -> None:
        """Notes a template's fault. A fault that many cards share is reported for the first."""
        if problem.rule == "limit":
            raise DeckError(problem)
        if fault not in self._faults:
            self._faults.add(fault)
            self.problems.append(problem)

    def _design(
        self,
        card: Card,
        template: str,
        names: dict[str, Value],
        attributes: tuple[tuple[str, str], ...],
        size: Size,
        source: Map,
    ) -> FaceMarkup:
        pause()
        file, markup = str(self.deck.path), _BROKEN
        try:
            with guarded():
                if template not in self._broken:
                    self._broken.add(template)
                    compiled = self.jinja.get_template(template)
                    self._broken.remove(template)
                    file = str(compiled.filename)
                    markup = self._finished(card, compiled.render(names), size, Path(file).parent)
        except DeckError as error:
            if error.problems[0].rule == "limit":
                raise
            self._report(error.problems[0], error.problems[0].position)
        except Mistake as mistake:
            named = source.value_position("template") if "template" in source else self.deck.where("template")
            self._template_fault(mistake, card, named, names)
        key = digest(self.style_key, repr(attributes), markup)
        return FaceMarkup(key, attributes, markup, size, card.shape, file)

    def _finished(self, card: Card, markup: str, size: Size, folder: Path) -> str:
        if TABLE_START in markup:
            tables = {str(escape(name)): name for name in self.deck.spec.tables}
            markup = TABLE.sub(lambda m: table_html(self.deck, tables.get(m[1], m[1]), self.icons), markup)
        find = partial(self.store.address, size=size, folders=[folder, self.folders[0]])
        return with_assets(markup.strip(), partial(self._or_placeholder, card, card.position, find))

    def _template_fault(
        self, mistake: Mistake, card: Card, named: Position, names: Mapping[str, Value]
    ) -> None:
        # Jinja rewrites a traceback so that its frames point into the templates.
        cause = mistake.__cause__ or mistake
        frames = [
            frame for frame in traceback.extract_tb(cause.__traceback__) if frame.filename in self._files
        ]
        if not frames:
            self._report(mistake.at(named, "template"), named)
            return
        position = Position(frames[-1].filename, frames[-1].lineno or 1)
        hint = mistake.hint
        if isinstance(cause, jinja2.UndefinedError) and (word := str(cause).split("'")[1:2]):
            hint = suggest(word[0], names) if str(cause).endswith("undefined") else hint
        message = (
            str(mistake) if isinstance(cause, jinja2.TemplateSyntaxError) else f"{card.label}: {mistake}"
        )
        rule = mistake.rule if mistake.rule in ("limit", "outside-root") else "template"
        self._report(Problem(rule or "template", message, position, hint), position)
