"""Turns a face's markup into a tree of its own, and that tree back into HTML."""

from __future__ import annotations

import re
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element

from cardgen import limits
from cardgen.assets.markup_safety import bound_drawing, disarm, local_name, remove
from cardgen.assets.styles import scoped
from cardgen.faces.markup import FaceMarkup
from cardgen.faces.parsing import parse_face
from cardgen.problems import Mistake
from cardgen.support.cache import digest

SVG = "{http://www.w3.org/2000/svg}svg"
_VOID = {"area", "br", "col", "hr", "img", "input", "wbr"}
_MOST_ELEMENTS = 5_000
_NAME = re.compile(r"[\w:-]+")


class FaceTree:
    """One face's markup as a tree of elements.

    Each face is parsed alone, so that a tag left open cannot swallow the next.
    """

    def __init__(self, marked_up: FaceMarkup) -> None:
        """Parses the markup and makes it safe. Raises Mistake for markup past a limit."""
        self.marked_up = marked_up
        if marked_up.markup.count("<") > 2 * _MOST_ELEMENTS:
            raise Mistake(f"its markup is over the limit of {_MOST_ELEMENTS:,} elements")
        self.card = parse_face(marked_up.markup)
        self.card.tag, self.card.attrib = "div", dict(marked_up.attributes)
        level, depth = [self.card], 0
        while level and depth < limits.NESTING:
            level, depth = [child for element in level for child in element], depth + 1
        if level:
            raise Mistake(f"its markup nests past the limit of {limits.NESTING} levels")
        self.removed = tuple(dict.fromkeys(disarm(self.card)))
        for svg in self.card.iter(SVG):
            if "data-icon" not in svg.attrib:
                bound_drawing(svg)
        self.css = self._own_css()

    def _own_css(self) -> str:
        """Takes out the template's <style>, and confines it to the faces that have the same."""
        texts = []
        for parent in list(self.card.iter()) if "<style" in self.marked_up.markup.lower() else ():
            previous = None
            for child in list(parent):
                if child.tag == "style":
                    texts.append(child.text or "")
                    remove(parent, child, previous)
                else:
                    previous = child
        if not texts:
            return ""
        self.card.set("data-style", name := digest(*texts)[:10])
        return scoped("\n".join(texts), f'[data-style="{name}"]')

    def html(self) -> str:
        pieces: list[str] = []
        _write(self.card, pieces)
        if self.css:
            pieces.insert(-1, f"<style>{self.css}</style>")
        html = "".join(pieces)
        # A page holds many faces, and a drawing's gradient must not be taken for its namesake on another.
        names = {name for svg in self.card.iter(SVG) for part in svg.iter() if (name := part.get("id"))}
        for name in sorted(names):
            if f"url(#{name})" in html or f'href="#{name}"' in html:
                pattern = rf'(url\(#|href="#| id="){re.escape(name)}(?=[")])'
                html = re.sub(pattern, rf"\g<0>-{self.marked_up.key[:8]}", html)
        return html


@lru_cache(maxsize=512)
def _tags(name: str, *attributes: tuple[str, str]) -> tuple[str, str]:
    """An element's start tag and its end tag. Most are the same from face to face."""
    tag, pairs = name.rpartition("}")[2], ((key.rpartition("}")[2], value) for key, value in attributes)
    written = "".join(f' {key}="{escape(value)}"' for key, value in pairs if _NAME.fullmatch(key))
    return f"<{tag}{written}>", "" if local_name(tag) in _VOID else f"</{tag}>"


def _write(element: Element, pieces: list[str]) -> None:
    start, end = _tags(element.tag, *element.attrib.items())
    pieces.append(start + escape(element.text, quote=False) if element.text else start)
    for child in element:
        _write(child, pieces)
        if child.tail:
            pieces.append(escape(child.tail, quote=False))
    pieces.append(end)
