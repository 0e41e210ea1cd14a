"""Turns a colour as it is typed into #rrggbb. Decks, card lists and templates all use this one parser."""

from __future__ import annotations

import re
from functools import lru_cache

from cardgen.problems import Mistake, nearest, quoted

_COMMON = "black white red darkred crimson orange gold yellow green darkgreen olive teal navy blue darkblue"
_COMMON += " lightblue skyblue purple indigo violet magenta pink brown grey silver turquoise"


def parse_color(text: str) -> str:
    """Reads a colour as #rrggbb. Raises Mistake."""
    if color := given_color(text):
        return color
    close = nearest(text.lower().replace(" ", ""), _COMMON.split())
    hint = f"did you mean {close}?" if close else 'use a CSS name such as teal, or a quoted "#b45309"'
    raise Mistake(f"{quoted(text)} is not a colour", hint, "schema")


def given_color(text: object) -> str | None:
    """A colour as #rrggbb, or None where it is absent or wrong. The checks report a wrong one."""
    return _parsed(text.strip().lower()) if isinstance(text, str) else None


def as_hex(channels: list[float]) -> str:
    """Red, green and blue, each from 0 to 255, as #rrggbb."""
    return "#" + "".join(f"{round(channel):02x}" for channel in channels)


@lru_cache(maxsize=1024)
def _parsed(word: str) -> str | None:
    if re.fullmatch(r"#?[0-9a-f]{6}", word):
        return "#" + word.removeprefix("#")
    if re.fullmatch(r"[a-z ]+", word):
        word = word.replace(" ", "")
    if not re.fullmatch(r"[#\w(),.%/ -]{1,80}", word):
        return None
    from tinycss2 import color4

    try:
        color = color4.parse_color(word)
        if not isinstance(color, color4.Color):
            return None
        channels = [min(max(c or 0, 0), 1) for c in color.to("srgb").coordinates]
        # Paper is white, so that is what shows through.
        return as_hex([255 * (c * color.alpha + 1 - color.alpha) for c in channels])
    except (NotImplementedError, ValueError):  # tinycss2 cannot convert `oklch(…)`, and trips on `color()`
        return None
