"""Turns a finished face into the boxes of its words and pictures. Importing this loads WeasyPrint."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tinyhtml5.parser import HTMLParser
from weasyprint.formatting_structure import boxes

from cardgen.model.measures import BLEED, Size
from cardgen.weasy.fetcher import Fetcher
from cardgen.weasy.library import own_layout
from cardgen.weasy.measure import PX, Box, card_box, children
from cardgen.weasy.shortcuts.shared_parts import own_boxes
from cardgen.weasy.typesetter import Typesetter

Edges = tuple[float, float, float, float]
# Its kind (`text`, `icon`, `picture` or `box`), its words, name or address, its `data-field`, and its edges.
Found = tuple[str, str, str, Edges]

_STYLE = re.compile(r"<style>(.*)</style>(?=</div>$)", re.DOTALL)
_ASCENT, _DESCENT = 0.78, 0.2  # in em


def face_parts(html: str, css: str, assets: Mapping[str, Callable[[], bytes]], size: Size) -> list[Found]:
    """Lays out a face's fitted markup once more. Edges are shares of the trim, from its top left corner."""
    own_css = "".join(_STYLE.findall(html))
    card = HTMLParser(namespace_html_elements=False).parse_fragment(_STYLE.sub("", html))[0]
    with own_layout():
        document = Typesetter([css], BLEED, assets).render([card], [own_css], Fetcher(assets), {}, [])
    own_boxes(document.pages[0])
    box = card_box(document.pages[0])
    x, y, width, height = box.border_box_x(), box.border_box_y(), size.width / PX, size.height / PX
    found = []
    for kind, value, field, (left, top, right, bottom) in _parts(box, ""):
        shares = ((left - x) / width, (top - y) / height, (right - x) / width, (bottom - y) / height)
        left, top, right, bottom = (round(min(max(share, 0), 1), 4) for share in shares)
        if left < right and top < bottom:
            found.append((kind, value, field, (left, top, right, bottom)))
    return found


def _parts(box: Box, field: str, ornament: bool = False) -> Iterator[Found]:
    if box.style["visibility"] != "visible":
        return
    if isinstance(box, boxes.TextBox):
        size, baseline = box.style["font_size"], box.position_y + box.baseline
        left, right = box.position_x, box.position_x + box.width
        if box.text.strip():
            yield (
                "text",
                box.text,
                field,
                (left, baseline - _ASCENT * size, right, baseline + _DESCENT * size),
            )
        return
    attributes = {} if box.element is None else box.element.attrib
    classes = attributes.get("class", "").split()
    marked = attributes.get("data-field", "").strip()
    ornament = ornament or "cg-ornament" in classes or "data-decor" in attributes
    left, top = box.border_box_x(), box.border_box_y()
    edges = (left, top, left + box.border_width(), top + box.border_height())
    found: list[Found] = []
    if isinstance(box, boxes.ReplacedBox):
        if "icon" in classes:
            found = [
                ("icon", attributes.get("data-icon") or attributes.get("alt", ""), marked or field, edges)
            ]
        elif marked or field or not ornament:
            found = [("picture", attributes.get("src", ""), marked or field, edges)]
    elif isinstance(box, boxes.ParentBox):
        found = [part for child in children(box) for part in _parts(child, marked or field, ornament)]
        if box.style["overflow"] != "visible":
            found = [(*part[:3], _within(part[3], edges)) for part in found]
        if marked and marked != field and not found:
            found = [("box", "", marked, edges)]
    matrix = box.transformation_matrix
    yield from ((*part[:3], _moved(part[3], matrix) if matrix else part[3]) for part in found)


def _within(inner: Edges, outer: Edges) -> Edges:
    return max(inner[0], outer[0]), max(inner[1], outer[1]), min(inner[2], outer[2]), min(inner[3], outer[3])


def _moved(edges: Edges, matrix: Any) -> Edges:
    xs, ys = zip(*(matrix.transform_point(x, y) for x in edges[::2] for y in edges[1::2]), strict=True)
    return min(xs), min(ys), max(xs), max(ys)
