"""Takes out of HTML and SVG whatever could run code, or load anything but the deck's own assets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from cardgen import limits
from cardgen.problems import Mistake

_REFUSED = {
    *("script", "iframe", "frame", "frameset", "object", "embed", "applet", "link", "meta", "base", "form"),
    *("audio", "video", "source", "track", "noscript", "template", "foreignobject", "set", "animate"),
    *("xmp", "plaintext", "noembed", "noframes", "textarea", "math"),
}
_ADDRESSES = {"src", "href", "background", "poster", "data"}
_DROPPED = {"srcset", "ping", "action", "formaction", "rel", "base", "srcdoc"}
OWN_ADDRESS = re.compile(r"#|assets/[\w.-]+(#[\w-]*)?$|data:(image|font|application)/", re.IGNORECASE)


@lru_cache(maxsize=512)
def local_name(name: object) -> str:
    return name.rpartition("}")[2].rpartition(":")[2].lower() if isinstance(name, str) else ""


def disarm(element: Element) -> Iterator[str]:
    """Takes scripts and other active content out of the tree, and yields a name for each thing taken."""
    for name, value in list(element.attrib.items()):
        local = local_name(name)
        linking = local_name(element.tag) == "a" and local in ("href", "rel")
        foreign = local in _ADDRESSES and not OWN_ADDRESS.match(value.strip())
        if linking or foreign or local in _DROPPED or local.startswith("on"):
            del element.attrib[name]
            if value.strip() and not (linking and "attachment" not in value.lower()):
                yield f'{local}="{value[:60]}"'
    previous = None
    for child in list(element):
        if local_name(child.tag) in _REFUSED or not isinstance(child.tag, str):
            if isinstance(child.tag, str):
                yield f"<{local_name(child.tag)}>"
            remove(element, child, previous)
        else:
            previous = child
            yield from disarm(child)


def remove(parent: Element, child: Element, previous: Element | None) -> None:
    """Takes a child out of its parent, and keeps the text that follows the child."""
    if previous is None:
        parent.text = (parent.text or "") + (child.tail or "")
    else:
        previous.tail = (previous.tail or "") + (child.tail or "")
    parent.remove(child)


def bound_drawing(svg: Element) -> None:
    """Checks how large an SVG grows when its references are followed.

    Raises Mistake where references multiply a small drawing past any use, or go round in a ring.
    """
    named = {name: element for element in svg.iter() if (name := element.get("id"))}
    sizes: dict[Element, int] = {}

    def size(element: Element, depth: int) -> int:
        if depth > limits.NESTING:
            message = f"this drawing nests or refers to itself past the limit of {limits.NESTING} levels"
            raise Mistake(message, "flatten it in your drawing program", "limit")
        if element not in sizes:
            found = (re.findall(r"(?:^|url\(['\"]?)#([^)'\"]+)", value) for value in element.attrib.values())
            used = [named[name] for names in found for name in names if name in named]
            sizes[element] = 1 + sum(size(part, depth + 1) for part in [*element, *used])
        return sizes[element]

    if size(svg, 0) > limits.STEPS:
        message = f"this drawing expands past the limit of {limits.STEPS:,} shapes"
        raise Mistake(message, "simplify it, or save it as a PNG", "limit")
