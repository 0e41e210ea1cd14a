"""Turns icon names, and a deck's own tokens, into inline pictures."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from markupsafe import Markup

from cardgen.assets import colors, icon_words, one_color
from cardgen.assets.built_in_icons import RPG, built_in_path
from cardgen.assets.icon_sets import IconSet, icon_sets
from cardgen.assets.placeholder import placeholder
from cardgen.assets.store import PICTURE_SUFFIXES, AssetStore
from cardgen.model.colors import given_color
from cardgen.model.deck import Deck
from cardgen.model.measures import Size
from cardgen.problems import Mistake

ICON_CSS = ".icon { width: 1.15em; height: 1.15em; vertical-align: -0.22em; object-fit: contain }"
_NAME = r"[^\W_][\w-]{0,60}"
_NUMBERED = re.compile(r"(.+):([-+]?[0-9]{1,3}|X)")
_NUMBER_AT_END = re.compile(r":(?:[-+]?\d+|X)$")
_PICTURE_SIZE = Size(40_000, 40_000)  # an icon may stand in for a card's art
# Styled in place, since it must look the same in any template and in the rulebook.
_WITH_NUMBER = Markup(
    '<span class="cg-numbered" style="position:relative;display:inline-block;font-size:1.25em;line-height:1;'
    'color:{color};vertical-align:-0.04em">{icon}<b style="position:absolute;left:0;right:0;top:50%;'
    "margin-top:-0.5em;text-align:center;white-space:nowrap;font:700 {size}em/1 var(--font-narrow);"
    'color:{ink};-webkit-text-stroke:0.3em {color};paint-order:stroke">{number}</b></span>'
)


def is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_SUFFIXES)


def without_number(token: str) -> str:
    """The icon's name in a token that may put a number on it: `coin` for `coin:3`."""
    return _NUMBER_AT_END.sub("", token)


class Icons:
    """Finds and draws a deck's icons.

    Without a store it can tell which names are icons, but cannot draw those that are files.
    With `files_as_drawn`, a black or white SVG file stays so, as a deck's own templates expect.
    """

    def __init__(self, deck: Deck, store: AssetStore | None = None, files_as_drawn: bool = False) -> None:
        self.deck, self.own, self.store, self._files_as_drawn = deck, deck.spec.icons, store, files_as_drawn
        self.faults: dict[str, Mistake] = {}  # by name, for the pictures that could not be drawn
        self._drawn: dict[tuple[str, bool], Markup | None] = {}
        tokens = sorted(
            (key for key in self.own if key and not re.fullmatch(_NAME, key)), key=len, reverse=True
        )
        braced = rf"\{{({_NAME}(?::[-+\w][\w-]{{0,60}}){{0,2}})\}}"
        self._token = re.compile("|".join([*map(re.escape, tokens), braced]))

    @cached_property
    def sets(self) -> dict[str, IconSet]:
        return icon_sets(self.deck)

    def _from_set(self, name: str) -> bytes | None:
        prefix, _, own = name.lower().partition(":")
        return self.sets[prefix].svg(own) if own and prefix in self.sets else None

    def is_built_in(self, name: str) -> bool:
        """Whether the name is that of a built-in icon, or of one in the deck's sets."""
        return built_in_path(name) is not None or self._from_set(name) is not None

    def knows(self, name: str) -> bool:
        numbered = _NUMBERED.fullmatch(name)
        return name in self.own or self.is_built_in(name) or bool(numbered and self.knows(numbered[1]))

    def color_of(self, name: str) -> str | None:
        """The colour that the deck gives the icon."""
        return given_color(self.own[name].color) if name in self.own else None

    def tokens(self, text: str) -> Iterator[tuple[int, int, str, bool]]:
        """The start, end and name of each icon in a text, and whether it is a known one."""
        for found in self._token.finditer(text):
            name = found[1] or found[0]
            prefix, colon, _ = name.lower().partition(":")
            known = self.knows(name)
            # `{turn:end}` is plain text, unless it starts with the name of a set.
            if known or not colon or prefix in self.sets or prefix + colon == RPG:
                yield found.start(), found.end(), name, known

    def html(self, name: str, colored: bool = True) -> Markup | None:
        """Draws one icon as markup, or gives None for an unknown name, which `references` reports.

        Without `colored`, it takes the text's colour even if it has one of its own.
        """
        if (name, colored) not in self._drawn:
            drawn = self._draw(name, self.own.get(name, name), self.color_of(name) if colored else None)
            self._drawn[name, colored] = drawn or self._numbered(name)
        return self._drawn[name, colored]

    def _numbered(self, name: str) -> Markup | None:
        if not (found := _NUMBERED.fullmatch(name)) or not (icon := self.html(found[1], colored=False)):
            return None
        color = self.color_of(found[1]) or icon_words.color_for(found[1]) or "#57534e"
        size = 0.78 if len(found[2]) == 1 else 0.64
        return _WITH_NUMBER.format(
            icon=icon, number=found[2], color=color, ink=colors.ink_on(color), size=size
        )

    def _draw(self, name: str, target: str, color: str | None) -> Markup | None:
        style = f"color:{color}" if color else ""
        try:
            if is_picture(target) and self.store:
                return self._file(name, target, style, self.store)
            if (drawing := self._from_set(target)) is not None:
                if (svg := one_color.parse_drawing(drawing)) is None:
                    raise Mistake(f"the icon {target} is damaged", "download its set again", "missing-file")
                return one_color.inline_svg(svg, name, style, recolor=False)
        except Mistake as mistake:
            self.faults[name] = mistake
            return _image(self.store.add(placeholder(target), "svg"), name) if self.store else None
        if (path := built_in_path(target)) is None:
            return None
        return Markup(
            '<svg class="icon" data-icon="{0}" role="img" aria-label="{0}" viewBox="0 0 24 24"{2}>'
            '<path fill="currentColor" d="{1}"/></svg>'
        ).format(name, path, Markup(' style="{}"').format(style) if style else "")

    def _file(self, name: str, target: str, style: str, store: AssetStore) -> Markup:
        address = target if target in store.assets else store.picture(target, _PICTURE_SIZE)
        svg = one_color.parse_drawing(store.assets[address]()) if address.endswith(".svg") else None
        if svg is not None and (color := one_color.only_color(svg)):
            by_itself = one_color.is_neutral(color) and not self._files_as_drawn
            if by_itself or self.color_of(name):
                return one_color.inline_svg(svg, name, style, recolor=True)
        return _image(address, name)


def _image(address: str, name: str) -> Markup:
    return Markup('<img class="icon" src="{}" alt="{}">').format(address, name)
