"""Works out where a layer, its repeats and the corners of its shape lie, in millimetres."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cardgen.faces.themed.design import Rect
from cardgen.model.measures import MM, Size, outline, safe_inset

Style = Mapping[str, Any]  # a layer's values for one card
Point = tuple[float, float]

SHARES = {"left": 0.0, "top": 0.0, "center": 0.5, "middle": 0.5, "justify": 0.5, "right": 1.0, "bottom": 1.0}
_AT_THE_CUT = 0.06


def grown(box: Rect, across: float, down: float) -> Rect:
    width, height = max(box.width + 2 * across, 0), max(box.height + 2 * down, 0)
    return Rect(box.left - across, box.top - down, width, height)


@dataclass(frozen=True)
class Frame:
    """The boxes that have names."""

    card: Rect
    safe: Rect
    bleed: Rect

    @staticmethod
    def of(size: Size, bleed: int) -> Frame:
        card, safe = Rect(0, 0, size.width / MM, size.height / MM), safe_inset(size) / MM
        return Frame(card, grown(card, -safe, -safe), grown(card, bleed / MM, bleed / MM))

    def box(self, given: Any, within: Rect) -> Rect:
        if isinstance(given, str):
            named: Rect = getattr(self, given)
            return named
        left, top, width, height = (side.of(within[2 + at % 2]) for at, side in enumerate(given))
        return Rect(within.left + left, within.top + top, width, height)

    def bled(self, box: Rect) -> Rect:
        """Moves each side that lies on the cut out into the bleed, or a drifting cut would show white."""
        sides = [(each.left, each.top, each.right, each.bottom) for each in (box, self.card, self.bleed)]
        moved = (far if abs(own - cut) < _AT_THE_CUT else own for own, cut, far in zip(*sides, strict=True))
        return Rect.between(*moved) if min(box.width, box.height) > 0.5 else box

    def holds(self, box: Rect) -> bool:
        edge = grown(self.bleed, 0.01, 0.01)
        return (
            edge.left <= box.left
            and edge.top <= box.top
            and box.right <= edge.right
            and box.bottom <= edge.bottom
        )


def repeated(box: Rect, count: int, style: Style, square: bool, within: Rect) -> list[Rect]:
    """Repeats stand `step` apart, or else share the box along its longer side."""
    if step := style.get("step"):
        across, down = step[0].of(within.width), step[1].of(within.height)
        return [box._replace(left=box.left + at * across, top=box.top + at * down) for at in range(count)]
    upright = box.height > box.width
    long, short = (box.height, box.width) if upright else (box.width, box.height)
    gap = min(style.get("gap", 0), long / max(count, 1))
    each = (long - gap * (count - 1)) / max(count, 1)
    each, thick = (min(each, short),) * 2 if square else (each, short)
    along = (long - each * count - gap * (count - 1)) * SHARES[
        style.get("valign" if upright else "align", "left")
    ]
    starts, aside = (along + at * (each + gap) for at in range(count)), (short - thick) / 2
    if upright:
        return [Rect(box.left + aside, box.top + start, thick, each) for start in starts]
    return [Rect(box.left + start, box.top + aside, each, thick) for start in starts]


def corners(style: Style, box: Rect) -> list[Point]:
    """Those of a hexagon, a polygon or a line, from the top left of its box."""
    if style["shape"] == "hex":
        size = Size(round(box.width * MM), round(box.height * MM))
        return [(x / MM, y / MM) for x, y in outline("hex", size)]
    if "points" in style:
        return [(x.of(box.width), y.of(box.height)) for x, y in style["points"]]
    if box.height > box.width:
        return [(box.width / 2, 0), (box.width / 2, box.height)]
    return [(0, box.height / 2), (box.width, box.height / 2)]
