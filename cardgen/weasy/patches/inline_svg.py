"""Makes inline SVG take the colour of the text round it, as in a browser. WeasyPrint draws it black."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint import html

from cardgen.weasy.patches.switch import Function, patched
from cardgen.weasy.pdf_pen import PdfPen

_SVG = "{http://www.w3.org/2000/svg}svg"
_OPACITY = re.compile(r"(?<![\w-])opacity\s*:[^;]*;?", re.IGNORECASE)
_GRID = 24
HOLLOW_STROKE = 0.35  # in units of the grid


@lru_cache(maxsize=1024)
def _operators(path: str) -> bytes:
    from fontTools.svgLib.path import parse_path

    parse_path(path, pen := PdfPen())
    return " ".join(pen.operators).encode()


@dataclass(frozen=True)
class IconImage:
    """Draws a built-in icon straight into the PDF.

    A built-in icon is one path, and drawing it as such is many times faster than as an SVG document.
    """

    operators: bytes
    color: Any
    hollow: bool
    is_icon = True

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[None, None, float]:
        return None, None, 1

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        side = min(width, height)
        stream.push_state()
        stream.transform(a=side / _GRID, d=side / _GRID, e=(width - side) / 2, f=(height - side) / 2)
        stream.set_color(self.color, stroke=self.hollow)
        stream.stream.append(self.operators)
        if self.hollow:
            stream.set_line_width(HOLLOW_STROKE)
            stream.set_line_join(1)
            stream.stroke()
        else:
            stream.fill()
        stream.pop_state()


def _colored(usual: Function, element: Element, box: Any, get_image: Any, base_url: str) -> Any:
    color = box.style["color"]
    if "data-icon" in element.attrib and len(element) == 1:
        hollow = "hollow" in element.get("class", "").split()
        # Parsed during layout, where a faulty path spoils only its own face.
        operators = _operators(element[0].get("d", ""))
        return [html.make_replaced_box(element, box, IconImage(operators, color, hollow))]
    red, green, blue = (round(255 * (c or 0)) for c in color.to("srgb").coordinates)
    drawn = Element(element.tag, {"color": f"rgb({red}, {green}, {blue})", **element.attrib})
    drawn.set("style", _OPACITY.sub("", element.get("style", "")))  # the box applies it already
    drawn.extend(element)
    made = usual(drawn, box, get_image, base_url)
    for replaced in made:
        replaced.element = element  # --low-ink restyles a box through its element
    return made


html.HTML_HANDLERS[_SVG] = patched(html.HTML_HANDLERS[_SVG], _colored)
