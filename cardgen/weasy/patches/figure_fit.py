"""Makes a figure of the rules a little smaller where that lets it end its column.

WeasyPrint moves an unbreakable box to the next column, and leaves a gap nearly as tall as the box.
"""

from __future__ import annotations

from typing import Any

from weasyprint.css.properties import Dimension
from weasyprint.layout import block

from cardgen.weasy.patches.switch import Function, instead_of

_SCALES = (0.9, 0.8, 0.7)
_FOOT = 60  # px; more room than this is kept free only while columns are being evened out


@instead_of(block, "block_level_layout")
def _fitted(usual: Function, context: Any, box: Any, bottom_space: float, *rest: Any, **named: Any) -> Any:
    marked = box.element is not None and "data-figure" in box.element.attrib
    if not marked or bottom_space > _FOOT or len(rest) < 6:
        return usual(context, box, bottom_space, *rest, **named)
    top, margins = box.position_y, rest[5] if rest[5] is not None else []
    margins_before = list(margins)
    result = usual(context, box, bottom_space, *rest, **named)
    drawings = (b for b in box.descendants() if b.element is not None and "data-drawing" in b.element.attrib)
    if result[0] is not None or (drawing := next(drawings, None)) is None:
        return result
    style = drawing.style
    given = {key: style[key] for key in ("width", "max_width") if isinstance(style[key], Dimension)}
    try:
        for scale in _SCALES:
            for key, length in given.items():
                style[key] = Dimension(length.value * scale, length.unit)
            box.position_y, margins[:] = top, margins_before
            if (result := usual(context, box, bottom_space, *rest, **named))[0] is not None:
                break
    finally:
        style.update(given)
    return result
