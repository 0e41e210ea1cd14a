"""Turns an SVG file into one that stands alone, with the files that it names written into it."""

from __future__ import annotations

import base64
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from cardgen.assets.markup_safety import bound_drawing, disarm, local_name
from cardgen.assets.styles import with_addresses
from cardgen.assets.svg_features import undrawable
from cardgen.problems import Mistake, quoted

_SVG = "http://www.w3.org/2000/svg"
_FLAT = 0.44772  # of a radius, from a corner to the points that steer its quarter circle


def data_address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def svg_proportions(data: bytes) -> tuple[float, float] | None:
    opening = data[: data.find(b">")].decode(errors="replace")
    sides = [re.search(rf'\s{name}="([\d.]+)[a-z]*"', opening) for name in ("width", "height")]
    view = re.search(r'viewBox="\S+[ ,]+\S+[ ,]+([\d.]+)[ ,]+([\d.]+)', opening)
    numbers = [side[1] for side in sides if side] if all(sides) else view.groups() if view else ()
    with suppress(ValueError):
        width, height = map(float, numbers)
        return (width, height) if width and height else None
    return None


def standalone_svg(path: Path, data: bytes, embed: Callable[[str], str]) -> tuple[bytes, list[str]]:
    """Rewrites an SVG file so that it needs no other file, and names its parts that cannot be drawn.

    `embed` turns an address into a data: one. Raises Mistake.
    """
    try:
        svg = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        message = f"{quoted(path.name)} is not a whole SVG drawing: {error}"
        raise Mistake(message, "save it again as plain SVG", "missing-file") from None
    if local_name(svg.tag) != "svg":
        raise Mistake(f"{quoted(path.name)} is not an SVG drawing", "save it as plain SVG", "missing-file")
    if svg.tag == "svg":
        svg.set("xmlns", _SVG)
    bound_drawing(svg)
    lost = undrawable(svg)
    for element in svg.iter():
        tag = local_name(element.tag)
        if tag == "style":
            element.text = with_addresses(element.text or "", embed)
        for name, value in element.attrib.items():
            if local_name(name) == "href" and tag != "a" and not value.startswith(("#", "data:")):
                element.set(name, embed(value))
            elif "(" in value and local_name(name) not in ("d", "transform", "href"):
                element.set(name, with_addresses(value, embed))
    # Nothing that this takes out would have been drawn.
    list(disarm(svg))
    # Prefixes are global, and importing WeasyPrint takes the empty one, which would rename the asset.
    ElementTree.register_namespace("", _SVG)
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    return ElementTree.tostring(svg, encoding="utf-8"), lost


def with_even_corners(data: bytes) -> bytes:
    """Rewrites each rounded <rect> as a path, since WeasyPrint draws two of its corners too flat."""
    svg = ElementTree.fromstring(data)
    boxes = [box for box in svg.iter(f"{{{_SVG}}}rect") if box.get("rx") or box.get("ry")]
    if not boxes or any("rect" in (style.text or "") for style in svg.iter(f"{{{_SVG}}}style")):
        return data
    for box in boxes:
        box.attrib.setdefault("rx", box.get("ry", "0"))
        box.attrib.setdefault("ry", box.get("rx", "0"))
        names = ("x", "y", "width", "height", "rx", "ry")
        x, y, width, height, rx, ry = (float(box.get(name, "0").lower().replace("px", "")) for name in names)
        rx, ry = min(rx, width / 2), min(ry, height / 2)
        if min(rx, ry) > 0:
            # Curves, and not arcs, whose points all lie in the box, so that a gradient is fitted as before.
            a, b, right, bottom = rx * _FLAT, ry * _FLAT, x + width, y + height
            path = (
                f"M{x + rx} {y}H{right - rx}C{right - a} {y} {right} {y + b} {right} {y + ry}"
                f"V{bottom - ry}C{right} {bottom - b} {right - a} {bottom} {right - rx} {bottom}"
                f"H{x + rx}C{x + a} {bottom} {x} {bottom - b} {x} {bottom - ry}"
                f"V{y + ry}C{x} {y + b} {x + a} {y} {x + rx} {y}Z"
            )
            box.tag = f"{{{_SVG}}}path"
            box.attrib = {name: value for name, value in box.items() if name not in names} | {"d": path}
    return ElementTree.tostring(svg, encoding="utf-8")  # type: ignore[no-any-return]
