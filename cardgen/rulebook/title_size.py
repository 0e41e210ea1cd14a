"""Turns a game's title into the share of full size at which it fits the title block, in its own font."""

from __future__ import annotations

import json
from pathlib import Path

from cardgen.assets.fonts import font_file
from cardgen.model.deck import Deck
from cardgen.support.cache import Cache, digest

_LINE = 6.5  # ems, at full size, in the narrowest title block
_THEME_WIDTH = 1.2  # a theme's own title font may be this much wider than the default


def title_scale(deck: Deck, cache: Cache) -> float:
    """Works out how much to shrink the game's title.

    No word is broken, and a long title stays within about three lines.
    """
    font = font_file(deck, "title", bold=True)
    key = digest("title widths", font.read_bytes(), deck.title)
    if (stored := cache.get(key)) is None:
        cache.put(key, stored := json.dumps(_word_widths(font, deck.title)).encode())
    allowance = 1 if "title" in map(str.lower, deck.spec.fonts) else _THEME_WIDTH
    widths: list[float] = [max(width * allowance, 0.1) for width in json.loads(stored)] or [1]
    whole = sum(widths) + 0.25 * len(widths)
    return float(round(max(0.25, min(1, _LINE / max(widths), (2 * _LINE / whole) ** 0.6)), 2))


def _word_widths(path: Path, title: str) -> list[float]:
    from fontTools.ttLib import TTFont

    with TTFont(path, lazy=True, fontNumber=0) as font:
        glyphs, advances, em = font.getBestCmap() or {}, font["hmtx"], font["head"].unitsPerEm

        def width(character: str) -> float:
            if glyph := glyphs.get(ord(character)):
                return float(advances[glyph][0] / em)
            return 1 if character >= "\u2e80" else 0.6  # another font draws it, square or not

        return [sum(map(width, word)) for word in title.split()]
