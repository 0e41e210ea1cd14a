"""Keeps what WeasyPrint works out again for every line, though a style's lines all share it."""

from __future__ import annotations

from typing import Any

import weasyprint.draw
from weasyprint.css import AnonymousStyle
from weasyprint.formatting_structure.boxes import LineBox, TextBox
from weasyprint.layout import background, inline

from cardgen.weasy.patches.switch import Function, shortcut_for

_SIDES = ("top", "right", "bottom", "left")
LENGTHS = [f"{kind}_{side}" for kind in ("margin", "padding") for side in _SIDES]
LENGTHS += [f"border_{side}_width" for side in _SIDES]
LENGTHS += [f"{bound}{side}" for bound in ("", "min_", "max_") for side in ("width", "height")]


def _is_bare(box: Any) -> bool:
    """Says whether a box is a line or a run of text that no rule can style."""
    return type(box) in (LineBox, TextBox) and type(box.style) is AnonymousStyle


@shortcut_for(background, "layout_box_backgrounds")
def _no_background(usual: Function, page: Any, box: Any, get_image: Any, *rest: Any, **named: Any) -> None:
    if not _is_bare(box):
        usual(page, box, get_image, *rest, **named)
        return
    box.background = None
    for child in box.children:
        background.layout_box_backgrounds(page, child, get_image)


@shortcut_for(weasyprint.draw, "draw_border")
def _no_border(usual: Function, stream: Any, box: Any) -> None:
    if not _is_bare(box):
        usual(stream, box)


@shortcut_for(inline, "strut")
def _line_height(usual: Function, style: Any) -> Any:
    known = vars(style)
    if "cardgen_strut" not in known:
        known["cardgen_strut"] = usual(style)
    return known["cardgen_strut"]


@shortcut_for(inline, "resolve_percentages")
def _lengths(usual: Function, box: Any, container: Any) -> None:
    """No rule can give a line or a run of text a margin or a size, so its container does not matter."""
    is_bare = _is_bare(box)
    if is_bare and (known := vars(box.style).get("cardgen_lengths")):
        vars(box).update(known)
        return
    usual(box, container)
    if is_bare:
        box.style.cardgen_lengths = {name: getattr(box, name) for name in LENGTHS}


@shortcut_for(inline, "avoid_collisions")
def _room(usual: Function, context: Any, line: Any, container: Any, outer: bool) -> Any:
    """With no float about, a line has its container's whole width."""
    if context.excluded_shapes or outer or container.style["direction"] != "ltr":
        return usual(context, line, container, outer=outer)
    left = container.content_box_x()
    # The sums are WeasyPrint's own, so that they are rounded alike.
    return left, line.position_y + line.margin_top - line.margin_top, left + container.width - left
