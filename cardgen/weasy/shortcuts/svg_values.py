"""Reads the points, lengths and colours of an SVG drawing without parsing each one in full."""

from __future__ import annotations

import copy
from functools import lru_cache
from typing import Any

import weasyprint.svg
from weasyprint.svg import SVG

from cardgen.weasy.patches.switch import Function, shortcut_for


@shortcut_for(SVG, "point")
def _plain_point(usual: Function, svg: Any, x: Any, y: Any, font_size: float) -> Any:
    try:
        return float(x), float(y)
    except (TypeError, ValueError):
        return usual(svg, x, y, font_size)


@lru_cache(maxsize=256, typed=True)
def _parsed(usual: Function, *given: Any) -> Any:
    return usual(*given)


shortcut_for(weasyprint.svg, "size")(_parsed)
shortcut_for(weasyprint.svg, "normalize")(_parsed)


@shortcut_for(weasyprint.svg, "color")
def _color(usual: Function, text: str) -> Any:
    return copy.copy(_parsed(usual, text))  # the caller changes its opacity
