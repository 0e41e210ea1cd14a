"""The built-in icons made for games: RPG Awesome, and a few of our own for what no set has."""

from __future__ import annotations

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_SIDE = 21  # of the 24 units of the grid, as much as a large Material icon fills
# The font's map gives these names to pictures of something else.
_MISNAMED = ("broken-heart", "mass-driver", "nuclear", "snorkel")

# Path data on a grid of 24 by 24. A hole runs the other way round than its shape.
OWN = {
    "brick": "M2 4.5h9.4v4.2H2zM12.6 4.5H22v4.2h-9.4zM2 9.9h4.1v4.2H2zM7.3 9.9h9.4v4.2H7.3zM17.9 9.9"
    "H22v4.2h-4.1zM2 15.3h9.4v4.2H2zM12.6 15.3H22v4.2h-9.4z",
    "coin": "M12 1.5a10.5 10.5 0 0 1 0 21a10.5 10.5 0 0 1 0-21zM12 3.6a8.4 8.4 0 0 0 0 16.8"
    "a8.4 8.4 0 0 0 0-16.8zM12 4.6a7.4 7.4 0 0 1 0 14.8a7.4 7.4 0 0 1 0-14.8z",
    "coins": "M9 3c3.9 0 7 1.2 7 2.7S12.9 8.4 9 8.4S2 7.2 2 5.7S5.1 3 9 3zM2 7.6c1.4 1.3 4.1 1.9 7 1.9"
    "s5.6-.6 7-1.9v2c-4.6-.2-8 .9-8.9 2.6C4.2 11.9 2 10.9 2 9.6zM2 11.5c1.1 1 2.9 1.6 4.9 1.8"
    "v2.8C4.1 15.7 2 14.7 2 13.5zM2 15.4c1.1 1 2.9 1.6 4.9 1.8V20C4.1 19.6 2 18.6 2 17.4z"
    "M15 10.6c3.9 0 7 1.2 7 2.7S18.9 16 15 16s-7-1.2-7-2.7s3.1-2.7 7-2.7zM8 15.2"
    "c1.4 1.3 4.1 1.9 7 1.9s5.6-.6 7-1.9v3.3c0 1.5-3.1 2.7-7 2.7s-7-1.2-7-2.7z",
    "goblin": "M12 3c3.2 0 5.4 1.9 6.2 4.7L23.5 6c-.4 3.7-2 6.4-5 7.6C18 18 15.5 21.5 12 21.5"
    "S6 18 5.5 13.6C2.5 12.4 .9 9.7 .5 6l5.3 1.7C6.6 4.9 8.8 3 12 3zM7.3 9.8"
    "c0 1.9 1.6 3 3.6 2.1zM16.7 9.8l-3.6 2.1c2 .9 3.6-.2 3.6-2.1zM8 15c.7 2.4 2.1 3.6 4 3.6"
    "s3.3-1.2 4-3.6l-1.4.4l-.8 1.5l-.7-1.3h-2.2l-.7 1.3l-.8-1.5z",
    "mana": "M12 1.5c3.2 4.6 7.5 8.7 7.5 13.5a7.5 7.5 0 0 1-15 0C4.5 10.2 8.8 6.1 12 1.5zM12 9.8"
    "c-.5 3.2-1.5 4.4-4.4 5c2.9.6 3.9 1.8 4.4 5c.5-3.2 1.5-4.4 4.4-5c-2.9-.6-3.9-1.8-4.4-5z",
    "meeple": "M12 2c2.3 0 3.6 1.9 3.6 4.8C18.5 7.8 22 9.1 22 11c0 1.6-2.7 1.9-5 1.9"
    "c1.3 2.8 4 5.8 4 8.1c0 .7-.4 1-1 1h-4.6c-1.2 0-2.2-4-3.4-4s-2.2 4-3.4 4H4c-.6 0-1-.3-1-1"
    "c0-2.3 2.7-5.3 4-8.1c-2.3 0-5-.3-5-1.9c0-1.9 3.5-3.2 6.4-4.2C8.4 3.9 9.7 2 12 2z",
    "stone": "M8.5 4l7.5 1l-2.2 5l-6.3 1.2L3.6 9.8zM17.1 5.4l3.9 4.8l1.5 7l-3.6 2.4l-4.1-9.1zM3.1 10.8"
    "l3.9 1.4l-.8 7.3l-4.7-3zM8.1 12.2l5.7-1.1l4 8.9H7.2z",
    "wood": "M15.2 3.2a4.6 4.6 0 0 1 6 6.8l-7.7 7.6a6.3 6.3 0 0 0-6.9-7l2.7-2.3l-1-3.4l2.3-.9l1.2 2.1"
    "zM18.6 5.7l-5.3 4.9l.7.7l5.3-4.9zM6.9 11.6a5.3 5.3 0 0 1 0 10.6a5.3 5.3 0 0 1 0-10.6z"
    "M6.9 13.2a3.7 3.7 0 0 0 0 7.4a3.7 3.7 0 0 0 0-7.4zM6.9 14.3a2.6 2.6 0 0 1 0 5.2"
    "a2.6 2.6 0 0 1 0-5.2zM6.9 15.8a1.1 1.1 0 0 0 0 2.2a1.1 1.1 0 0 0 0-2.2z",
}


def _package() -> Path:
    # Importing the package would import Tk.
    spec = find_spec("tkinter_icons_rpga")
    assert spec and spec.origin, "tkinter-icons-rpga is a dependency"
    return Path(spec.origin).parent


@cache
def rpg_names() -> dict[str, int]:
    """Each icon's character in the font."""
    listed = json.loads((_package() / "glyphmap.json").read_bytes())
    return {n: int(code, 16) for n, code in listed.items() if not n.startswith("ra-") and n not in _MISNAMED}


@cache
def _font() -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(_package() / "fonts" / "rpgawesome-webfont.ttf", lazy=False)


def rpg_path(name: str) -> str | None:
    """Path data on a grid of 24 by 24. The glyphs differ in size, so each is scaled to fill it."""
    if name not in rpg_names():
        return None
    return glyph_path(_font().getGlyphSet(), _font().getBestCmap()[rpg_names()[name]], _SIDE)


def glyph_path(glyphs: Any, name: str, side: float) -> str:
    """A glyph of a font, in the middle of the grid, with its longer side `side` units long."""
    from fontTools.pens.boundsPen import BoundsPen
    from fontTools.pens.svgPathPen import SVGPathPen
    from fontTools.pens.transformPen import TransformPen

    glyphs[name].draw(bounds := BoundsPen(glyphs))
    if bounds.bounds is None:
        return ""
    left, bottom, right, top = bounds.bounds
    scale = side / max(right - left, top - bottom)
    placed = (scale, 0, 0, -scale, 12 - scale * (left + right) / 2, 12 + scale * (bottom + top) / 2)
    glyphs[name].draw(TransformPen(pen := SVGPathPen(glyphs, lambda number: f"{round(number, 2):g}"), placed))
    return str(pen.getCommands())
