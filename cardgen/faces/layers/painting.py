"""Turns a layer's parsed values into CSS, and its polygons and outlined icons into SVG."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

from cardgen.assets import colors
from cardgen.faces.layers.geometry import Point, Style
from cardgen.faces.layers.values import CARD_COLORS, CLEAR, Edge, Fill
from cardgen.faces.scope import color_variables
from cardgen.faces.themed.design import Rect
from cardgen.support.cache import digest

TEXT_SIZE = 9.0
PT = 25.4 / 72
LINE = 0.3  # mm, of a stroke that gives no width
_SHADOW = 0.6
_ICON_PATH = re.compile(
    r'<svg class="icon" data-icon=[^<>]*"0 0 24 24"[^<>]*><path [^<>]*d="([^"]*)"/></svg>'
)


def mm(length: float) -> str:
    return f"{round(length, 3):g}mm"


def element(tag: str, css: Iterable[str], inner: str = "", more: str = "") -> str:
    return f'<{tag} style="{";".join(css)}"{more}>{inner}</{tag}>'


def placed(box: Rect) -> str:
    sides = (f"{name}:{mm(length)}" for name, length in zip(box._fields, box, strict=True))
    return f"position:absolute;box-sizing:border-box;{';'.join(sides)}"


def shadow_offset(shadow: Edge, usual: float = _SHADOW) -> Point:
    width = usual if shadow.width is None else shadow.width
    return shadow.offset or (width, width)


def border(style: Style) -> float:
    """The width of the stroke, or 0 where there is none."""
    stroke: Edge | None = style.get("stroke")
    return 0 if not stroke else LINE if stroke.width is None else stroke.width


def settle_paint(style: dict[str, Any]) -> None:
    """Gives a shape the fill or stroke that it lacks, in its `color` or else in the card's."""
    if style.get("shape") == "line":
        color = style["fill"].colors[0] if "fill" in style else style.get("color", "card")
        style["stroke"] = style.get("stroke") or Edge(color)
    elif "fill" not in style and ("color" in style or not style.get("stroke")):
        style["fill"] = Fill((style.get("color", "card"),))


def reaches_bleed(style: Style) -> bool:
    flat = not any(style.get(key) for key in ("rotate", "stroke", "radius"))
    return flat and style.get("shape") == "rectangle"


class Painter:
    def __init__(self, card_color: str, low_ink: bool) -> None:
        shades = (pair.partition(":")[2] for pair in color_variables(card_color).split(";"))
        self._own, self.low_ink = dict(zip(CARD_COLORS, shades, strict=True)), low_ink

    def color(self, color: str) -> str:
        return self._own.get(color, color)

    def _stops(self, fill: Fill) -> list[str]:
        """A fade keeps its hue to the end, where a clear white would turn it grey on the way."""
        given = list(map(self.color, fill.colors))
        hue = next((color for color in given if color != CLEAR), CLEAR)
        return [hue[:7] + "00" if color == CLEAR else (hue := color) for color in given]

    def box(self, style: Style) -> Iterator[str]:
        """The fill, stroke and corners."""
        if fill := style.get("fill"):
            stops = ",".join(self._stops(fill))
            gradient = "radial-gradient(" if fill.radial else f"linear-gradient({fill.angle:g}deg,"
            # The colour under a gradient is what --low-ink draws its outline in.
            under = stops[:7] if self.low_ink and re.fullmatch(r"(#\w{6},?)+", stops) else ""
            yield (
                f"background:{gradient}{stops}) no-repeat {under}"
                if len(fill.colors) > 1
                else f"background:{stops}"
            )
        if stroke := style.get("stroke"):
            line = "dashed" if stroke.dashed else "solid"
            yield f"border:{mm(border(style))} {line} {self.color(stroke.color)}"
        if style.get("shape") == "circle":
            yield "border-radius:50%"
        elif radius := style.get("radius"):
            yield f"border-radius:{' '.join(map(mm, radius))}"

    def box_shadow(self, style: Style) -> Iterator[str]:
        if shadow := style.get("shadow"):
            lengths = " ".join(map(mm, (*shadow_offset(shadow), shadow.blur)))
            yield f"box-shadow:{lengths} {self.color(shadow.color)}"

    def whole(self, style: Style) -> Iterator[str]:
        """The rotation and opacity, which apply to a layer as a whole."""
        if style.get("rotate"):
            yield f"transform:rotate({style['rotate']:g}deg)"
        if "opacity" in style:
            yield f"opacity:{style['opacity']:g}"

    def lettering(self, style: Style) -> Iterator[str]:
        """All but the font and its size."""
        words = {
            "bold": ("font-weight", "400", "700"),
            "italic": ("font-style", "normal", "italic;font-synthesis:style"),
            "capitals": ("text-transform", "none", "uppercase"),
            "wrap": ("white-space", "nowrap", "normal"),
        }
        yield from (f"{name}:{both[style[key]]}" for key, (name, *both) in words.items() if key in style)
        if "color" in style:
            yield f"color:{self.color(style['color'])}"
        if "align" in style:
            yield f"text-align:{style['align']}"
        if "line_height" in style:
            yield f"line-height:{style['line_height']:g}"
        if "letter_spacing" in style:
            yield f"letter-spacing:{style['letter_spacing']:g}em"
        if outline := style.get("outline"):
            width = "0.18em" if outline.width is None else mm(2 * outline.width)  # half lies under the letter
            yield f"-webkit-text-stroke:{width} {self.color(outline.color)};paint-order:stroke"
        if (shadow := style.get("shadow")) and "fill" not in style:
            offset = shadow_offset(shadow, style.get("size", TEXT_SIZE) * PT * (0.14 if outline else 0.07))
            yield f"text-shadow:{' '.join(map(mm, (*offset, shadow.blur)))} {self.color(shadow.color)}"

    def polygon(self, points: list[Point], style: Style) -> str:
        """An <svg> to lie in the layer's box. It is larger than the shape, to hold its stroke and shadow."""
        closed = style["shape"] != "line"
        fill, stroke, shadow = style.get("fill") if closed else None, style.get("stroke"), style.get("shadow")
        width = border(style)
        offset = shadow_offset(shadow) if shadow else (0, 0)
        margin = width + max(map(abs, offset)) + 0.3
        xs, ys = zip(*points, strict=True)
        bounds = Rect.between(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)
        if self.low_ink:
            return self._hollow(
                points, closed, stroke.color if stroke else fill.colors[0] if fill else "card"
            )
        path = f'<path d="{_path(points, closed)}" stroke-linejoin="round" stroke-width="{width:g}"'
        parts = []
        if shadow:
            color = self.color(shadow.color)
            paint = _paint("fill", color) if fill else f'fill="none" {_paint("stroke", color)}'
            parts.append(f'{path} {paint} transform="translate({offset[0]:g} {offset[1]:g})"/>')
        paint = _paint("fill", self.color(fill.colors[0])) if fill else 'fill="none"'
        if fill and len(fill.colors) > 1:
            name = "g" + digest(repr((fill, self._stops(fill))))[:8]
            parts.append(self._gradient(fill, name))
            paint = f'fill="url(#{name})"'
        if stroke:
            paint += " " + _paint("stroke", self.color(stroke.color))
            paint += f' stroke-dasharray="{3 * width:g} {2 * width:g}"' * stroke.dashed
        view = " ".join(f"{round(side, 3):g}" for side in bounds)
        return f'<svg viewBox="{view}" style="{placed(bounds)}">{"".join(parts)}{path} {paint}/></svg>'

    def _hollow(self, points: list[Point], closed: bool, color: str) -> str:
        """Its sides as thin bars, since --low-ink would fade an SVG until it could not be seen."""
        plain = self.color(color)[:7]
        ink = "#555555" if colors.luminance(plain) > 0.7 else colors.on_white(plain)
        bars = []
        for (x, y), (next_x, next_y) in zip(points, points[1:] + points[:1] * closed, strict=False):
            bar = placed(Rect(x, y - 0.1, math.hypot(next_x - x, next_y - y), 0.2))
            turn = f"transform-origin:0 50%;transform:rotate({math.atan2(next_y - y, next_x - x):.4f}rad)"
            bars.append(f'<div style="{bar};border-top:0.2mm solid {ink};{turn}"></div>')
        return "".join(bars)

    def _gradient(self, fill: Fill, name: str) -> str:
        given = self._stops(fill)
        stops = "".join(
            f'<stop offset="{at / (len(given) - 1):.3f}" stop-color="{color[:7]}" '
            f'stop-opacity="{_alpha(color)}"/>'
            for at, color in enumerate(given)
        )
        if fill.radial:
            return f'<defs><radialGradient id="{name}">{stops}</radialGradient></defs>'
        x, y = math.sin(math.radians(fill.angle)) / 2, -math.cos(math.radians(fill.angle)) / 2
        ends = f'x1="{0.5 - x:.3f}" y1="{0.5 - y:.3f}" x2="{0.5 + x:.3f}" y2="{0.5 + y:.3f}"'
        return f'<defs><linearGradient id="{name}" {ends}>{stops}</linearGradient></defs>'

    def under_icon(self, icon: str, box: Rect, style: Style) -> str:
        """The outline and shadow of a built-in icon, which is one path."""
        outline, shadow, side = style.get("outline"), style.get("shadow"), min(box.width, box.height)
        if not (outline or shadow) or self.low_ink or not side or not (found := _ICON_PATH.fullmatch(icon)):
            return ""
        scale = 24 / side
        width = 0 if not outline else 2.2 if outline.width is None else 2 * outline.width * scale
        x, y = (length * scale for length in shadow_offset(shadow, side / 16)) if shadow else (0, 0)
        margin = width + max(abs(x), abs(y))
        paths = [
            f'<path d="{found[1]}" {_paint("fill", self.color(edge.color))} stroke-linejoin="round" '
            + (f'{_paint("stroke", self.color(edge.color))} stroke-width="{width:.2f}" ' if width else "")
            + f'transform="translate({move})"/>'
            for edge, move in ((shadow, f"{x:.2f} {y:.2f}"), (outline, "0 0"))
            if edge
        ]
        whole = side + 2 * margin / scale
        at = Rect(box.left + (box.width - whole) / 2, box.top + (box.height - whole) / 2, whole, whole)
        view = f"{-margin:.2f} {-margin:.2f} {24 + 2 * margin:.2f} {24 + 2 * margin:.2f}"
        return f'<svg viewBox="{view}" style="{placed(at)}">{"".join(paths)}</svg>'


def _path(points: list[Point], closed: bool) -> str:
    return "M" + "L".join(f"{round(x, 3):g} {round(y, 3):g}" for x, y in points) + "Z" * closed


def _alpha(color: str) -> str:
    return f"{int(color[7:] or 'ff', 16) / 255:.2g}"


def _paint(name: str, color: str) -> str:
    return f'{name}="{color[:7]}" {name}-opacity="{_alpha(color)}"'
