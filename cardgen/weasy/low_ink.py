"""Rewrites a laid-out face with outlines in place of its fills. Importing this loads WeasyPrint.

It works from the colours that the boxes came to have, so it needs no help from a template.
"""

from __future__ import annotations

from typing import Any

from weasyprint.formatting_structure import boxes

from cardgen.assets import colors
from cardgen.weasy.inline_style import add_style
from cardgen.weasy.measure import PX, Box, children

_LINE = "0.2mm"
_THICK = 600 / PX  # a border wider than 0.6 mm is a fill in all but name
_LARGE_ICON = 7_000 / PX
_FADED = 0.22
_SIDES = ("top", "right", "bottom", "left")


def _hex(color: Any) -> str:
    return "#" + "".join(f"{round(255 * min(max(c or 0, 0), 1)):02x}" for c in color.to("srgb").coordinates)


def _dark(color: Any) -> str:
    """Darkens a colour until it reads on white. Pale ink stood on a fill that is now gone."""
    plain = _hex(color)
    return "#333333" if colors.luminance(plain) > 0.7 else colors.on_white(plain)


def thin_out(box: Box, bounds: tuple[float, float], seen: set[int] | None = None, above: str = "") -> None:
    """Restyles a box and its children to use little ink.

    `bounds` is the card's size in px. `above` is the text colour that the box would inherit.
    """
    seen = set() if seen is None else seen
    element, ink = box.element, above
    if element is not None and box.element_tag == element.tag and id(element) not in seen:
        seen.add(id(element))
        ink = _dark(box.style["color"])
        changes = [f"color:{ink}"] * (ink != above or ink != _hex(box.style["color"]))
        changes += _picture(box) if isinstance(box, boxes.ReplacedBox) else []
        changes += _fills(box, bounds)
        # Dark text needs no shadow, and an outline that set it off from the art is best white.
        changes += ["text-shadow:none"] * bool(box.style["__cg_text_shadow"])
        if box.style["__cg_text_stroke"] and colors.luminance(_hex(box.style["color"])) > 0.7:
            changes.append("-webkit-text-stroke-color:#fff;paint-order:stroke")
        if changes:
            add_style(element, ";".join(changes))
    for child in children(box) if isinstance(box, boxes.ParentBox) else ():
        if not isinstance(child, boxes.TextBox):
            thin_out(child, bounds, seen, ink)


def _picture(box: Box) -> list[str]:
    if min(box.width, box.height) < _LARGE_ICON and "icon" in box.element.get("class", ""):
        return []
    if "data-icon" in box.element.attrib:
        box.element.set("class", box.element.get("class", "") + " hollow")
        return []
    return [f"opacity:{_FADED * box.style['opacity']:.2f}"]


def _fills(box: Box, bounds: tuple[float, float]) -> list[str]:
    changes, edge = [], None
    if box.background is not None and (
        box.background.color.alpha or any(x.image for x in box.background.layers)
    ):
        # White takes no ink, and still hides what the fill hid.
        changes.append("background:#fff" if box.background.color.alpha == 1 else "background:none")
        edge = _dark(box.background.color) if box.background.color.alpha else None
    for side in _SIDES:
        if box.style[f"border_{side}_width"] > _THICK and box.style[f"border_{side}_style"] == "solid":
            changes.append(f"border-{side}-color:transparent")
            edge = edge or "#555555"
        elif box.style[f"border_{side}_width"]:
            color = box.style[f"border_{side}_color"]
            if color != "currentcolor" and color.alpha:
                changes.append(f"border-{side}-color:{_dark(color)}")
                edge = None if side == "top" else edge
    whole_card = box.border_width() >= bounds[0] - 1 and box.border_height() >= bounds[1] - 1
    if edge and not whole_card and not isinstance(box, boxes.InlineBox):
        changes.append(f"box-shadow:inset 0 0 0 {_LINE} {edge}")  # unlike a border, it moves nothing
    elif box.style["box_shadow"]:
        changes.append("box-shadow:none")
    return changes
