"""Turns a face's markup into elements, as a browser would.

Nearly all markup is tidy: common tags, each one closed, with quoted attributes. That is read here, fifteen
times faster than by the HTML parser, which gets whatever needs its rules for mending.
"""

from __future__ import annotations

import re
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, SubElement

_SVG = "{http://www.w3.org/2000/svg}"
_INLINE = {"span", "b", "i", "em", "strong", "small", "s", "u", "sub", "sup", "br", "img", "svg"}
_INLINE_ONLY = {"p", "li", "h1", "h2", "h3", "h4"}  # a block that starts in one of these may end it
_BLOCKS = {"div", "ul", "ol", *_INLINE_ONLY}
_SHAPES = {"path", "g", "circle", "rect", "line", "polygon", "ellipse"}
_TAG = re.compile(r"(<[^<>]*>)")
_ATTRIBUTE = re.compile(r'[ \n]+(viewBox|[a-z][a-z0-9-]*)(?:="([^"]*)")?')
_START = re.compile(rf"<([a-z][a-z0-9]*)((?:{_ATTRIBUTE.pattern})*)[ \n]*(/?)>")
_UNTIDY = re.compile(r"[\0\r]|&(?!(?:amp|lt|gt|quot|nbsp|#34|#39);)")
# In SVG the parser gives some names their capitals back, and none of these.
_SVG_NAMES = re.compile(
    r"viewBox|.*-.*|d|class|style|role|fill|stroke|id|[cr]?[xy][12]?|r|width|height|points|opacity|transform"
)


def parse_face(markup: str) -> Element:
    """An element that holds the markup."""
    if (tidy := parse_tidy(markup)) is not None:
        return tidy
    from tinyhtml5.parser import HTMLParser

    return HTMLParser(namespace_html_elements=False).parse_fragment(markup)  # type: ignore[no-any-return]


def parse_tidy(markup: str) -> Element | None:
    """None where the markup is not tidy."""
    if _UNTIDY.search(markup):
        return None
    pieces = _TAG.split(markup)
    if any("<" in text for text in pieces[::2]):
        return None
    holder = Element("DOCUMENT_FRAGMENT")
    holder.text = unescape(pieces[0]) or None
    elements, names = [holder], [""]
    for tag, text in zip(pieces[1::2], pieces[2::2], strict=True):
        if tag == f"</{names[-1]}>" and names.pop():
            elements.pop().tail = unescape(text) or None
            continue
        start = _start_tag(tag, "svg" in names)
        if start is None or (start[0] in _BLOCKS and not _INLINE_ONLY.isdisjoint(names)):
            return None
        name, qualified, attributes, is_empty = start
        element = SubElement(elements[-1], qualified, attributes)
        if is_empty:
            element.tail = unescape(text) or None
        else:
            element.text = unescape(text) or None
            elements.append(element)
            names.append(name)
    return holder if names == [""] else None


@lru_cache(maxsize=512)
def _start_tag(tag: str, within_svg: bool) -> tuple[str, str, dict[str, str], bool] | None:
    """Its name, that with its namespace, its attributes, and whether the tag is the whole element."""
    if not (match := _START.fullmatch(tag)):
        return None
    name, closes_itself = match[1], bool(match[5])
    pairs = _ATTRIBUTE.findall(match[2])
    attributes = {key: unescape(value) for key, value in pairs}
    if len(attributes) < len(pairs) or name not in (_SHAPES if within_svg else _INLINE | _BLOCKS):
        return None
    if within_svg or name == "svg":
        is_plain = all(map(_SVG_NAMES.fullmatch, attributes))
        return (name, _SVG + name, attributes, closes_itself) if is_plain else None
    return None if "viewBox" in attributes else (name, name, attributes, name in ("br", "img"))
