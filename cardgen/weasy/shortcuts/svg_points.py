"""Reads a point of an SVG path as two plain numbers, before trying what else it could be."""

from __future__ import annotations

from typing import Any

from weasyprint.svg import SVG

from cardgen.weasy.patches.switch import Function, shortcut_for


@shortcut_for(SVG, "point")
def _plain_point(usual: Function, svg: Any, x: Any, y: Any, font_size: float) -> Any:
    try:
        return float(x), float(y)
    except (TypeError, ValueError):
        return usual(svg, x, y, font_size)
