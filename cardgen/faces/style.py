"""Gathers the style sheets of a deck's faces: the base, the theme's, the fonts and the deck's own."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from cardgen.assets.fonts import deck_fonts
from cardgen.assets.icons import ICON_CSS
from cardgen.assets.store import AssetStore
from cardgen.assets.styles import StyleSheet, scoped
from cardgen.assets.themes import Theme
from cardgen.model.measures import Size
from cardgen.problems import Mistake, Problem
from cardgen.support.cache import Cache, digest
from cardgen.support.shipped_files import shipped

PLACED = "data-places"  # marks a face that prints its fields in their places

# What a browser needs besides, to show a face as WeasyPrint draws it.
_FOR_BROWSERS = """
.card { print-color-adjust: exact; -webkit-print-color-adjust: exact;
  font-synthesis: none; isolation: isolate; text-size-adjust: none; -webkit-text-size-adjust: none }
.card .hollow path { fill: none; stroke: currentColor; stroke-width: 0.35; stroke-linejoin: round }
"""


@dataclass(frozen=True)
class Styles:
    sheets: list[StyleSheet]
    key: str  # part of each face's key


def face_styles(theme: Theme, placed: bool, store: AssetStore, problems: list[Problem]) -> Styles:
    """Those for the designs that know the places, or else those for any other template."""
    deck = theme.deck
    sizes = [card.size.turned() if card.landscape else card.size for card in deck.cards or deck.pieces]
    largest = Size(max(size.width for size in sizes), max(size.height for size in sizes))
    base = shipped("templates") / "cards" / "base.css"
    themed = store.style_sheets((theme.placed if placed else theme.own)[0] / "theme.css", largest, problems)
    if placed and not theme.has_places:  # its rules are for other markup, but its colours and fonts hold
        for sheet in store.style_sheets(theme.folder / "theme.css", largest, problems):
            themed.append(StyleSheet(sheet.file, "".join(re.findall(r":root\s*\{[^{}]*\}", sheet.css))))
    own: list[StyleSheet] = []
    for name in deck.spec.css:
        with suppress(Mistake):  # `references` reports it
            own += store.style_sheets(deck.find(name), largest, problems)
    fonts = deck_fonts(deck, store, "".join(sheet.css for sheet in [*themed, *own]))
    sheets = [
        StyleSheet(str(deck.path), f"{fonts.defaults}\n{ICON_CSS}"),
        *store.style_sheets(base, largest, problems),
        *themed,
        StyleSheet(str(deck.path), fonts.chosen),
        *own,
    ]
    key = digest(*(sheet.css for sheet in sheets))
    if fonts.made_up:  # it follows from the fonts, and so need not change the key
        sheets.insert(1, StyleSheet(str(deck.path), fonts.made_up))
    return Styles(sheets, key)


def page_css(own: Sequence[StyleSheet], placed: Sequence[StyleSheet], cache: Cache) -> str:
    """Confines the faces' style sheets to `.card`, and each set of them to its own faces.

    For a page that shows faces among other things, which the deck's CSS must not reach.
    """
    scopes = (f".card:not([{PLACED}])" if placed else ".card", own), (f".card[{PLACED}]", placed)
    pairs = [(sheet.css, scope) for scope, sheets in scopes for sheet in sheets]
    key = f"page css {pairs}"
    if (known := cache.get(key)) is None:
        cache.put(key, known := "\n".join(scoped(*pair) for pair in pairs).encode())
    return known.decode() + _FOR_BROWSERS
