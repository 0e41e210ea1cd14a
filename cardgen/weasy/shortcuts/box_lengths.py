"""Works out a box's margins, size and corners once for all the faces' boxes that have its style."""

from __future__ import annotations

from typing import Any

from weasyprint.formatting_structure.boxes import BlockBox
from weasyprint.layout import absolute, background, block

from cardgen.weasy.patches.switch import Function, kept_styles, shortcut_for
from cardgen.weasy.shortcuts.line_constants import LENGTHS

_CORNERS = [f"border_{end}_{side}_radius" for end in ("top", "bottom") for side in ("left", "right")]
_SQUARE = dict.fromkeys(_CORNERS, (0, 0))


def _lengths(usual: Function, box: Any, container: Any) -> None:
    # Flex and grid layout change their items' styles, and a collapsed border is not the style's.
    is_plain = type(box) is BlockBox and not (box.is_flex_item or box.is_grid_item)
    if not is_plain or kept_styles() is None or box.style["border_collapse"] == "collapse":
        usual(box, container)
        return
    size = container if type(container) is tuple else (container.width, container.height)
    last = vars(box.style).get("cardgen_block")
    if last and last[0] == size:
        vars(box).update(last[1])
    else:
        usual(box, container)
        box.style.cardgen_block = size, {name: getattr(box, name) for name in LENGTHS}


shortcut_for(absolute, "resolve_percentages")(_lengths)
shortcut_for(block, "resolve_percentages")(_lengths)


@shortcut_for(background, "resolve_radii_percentages")
def _corners(usual: Function, box: Any) -> None:
    known = vars(box.style)
    if "cardgen_is_square" not in known:
        known["cardgen_is_square"] = all((0, "px") in box.style[corner] for corner in _CORNERS)
    if known["cardgen_is_square"]:
        vars(getattr(box, "_box", box)).update(_SQUARE)  # an absolute box is held by a placeholder
    else:
        usual(box)
