"""Gathers the style sheets of a deck's faces: the base, the theme's, the fonts and the deck's own."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cardgen.assets.fonts import deck_fonts
from cardgen.assets.icons import ICON_CSS
from cardgen.assets.store import AssetStore
from cardgen.assets.styles import StyleSheet, scoped
from cardgen.model.deck import Deck
from cardgen.model.measures import Size
from cardgen.problems import Mistake, Problem
from cardgen.support.cache import Cache
from cardgen.support.shipped_files import shipped

# What a browser needs besides, to show a face as WeasyPrint draws it.
_FOR_BROWSERS = """
.card { print-color-adjust: exact; -webkit-print-color-adjust: exact;
  font-synthesis: none; isolation: isolate; text-size-adjust: none; -webkit-text-size-adjust: none }
.card .hollow path { fill: none; stroke: currentColor; stroke-width: 0.35; stroke-linejoin: round }
"""


def style_sheets(
    deck: Deck, store: AssetStore, folders: Sequence[Path], problems: list[Problem]
) -> list[StyleSheet]:
    sizes = [card.size.turned() if card.landscape else card.size for card in deck.cards]
    largest = Size(max(size.width for size in sizes), max(size.height for size in sizes))
    base = shipped("templates") / "cards" / "base.css"
    theme = store.style_sheets(folders[0] / "theme.css", largest, problems)
    own: list[StyleSheet] = []
    for name in deck.spec.css:
        with suppress(Mistake):  # `references` reports it
            own += store.style_sheets(deck.find(name), largest, problems)
    fonts = deck_fonts(deck, store, "".join(sheet.css for sheet in [*theme, *own]))
    return [
        StyleSheet(str(deck.path), f"{fonts.defaults}\n{ICON_CSS}"),
        *store.style_sheets(base, largest, problems),
        *theme,
        StyleSheet(str(deck.path), fonts.chosen),
        *own,
    ]


def page_css(sheets: Sequence[StyleSheet], cache: Cache) -> str:
    """Confines the faces' style sheets to `.card`.

    For a page that shows faces among other things, which the deck's CSS must not reach.
    """
    css = "\n".join(sheet.css for sheet in sheets)
    key = f"page css {css}"
    if (known := cache.get(key)) is None:
        cache.put(key, known := "\n".join(scoped(sheet.css, ".card") for sheet in sheets).encode())
    return known.decode() + _FOR_BROWSERS
