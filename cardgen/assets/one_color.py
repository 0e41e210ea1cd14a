"""Turns a drawing into inline SVG, which takes the text's colour if the drawing has only one."""

from __future__ import annotations

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

from cardgen.assets.markup_safety import bound_drawing, disarm, local_name
from cardgen.model.colors import given_color
from cardgen.support.cache import digest

_PAINTS = ("fill", "stroke")
_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use"}
_GROUPS = {"svg", "g", "defs", "symbol", "clippath"}
_UNSEEN = {"title", "desc", "metadata", "namedview", "style"}
# An icon of a set may have several colours, and then needs these too.
_SHADING = {"lineargradient", "radialgradient", "stop", "mask"}
_STYLED = re.compile(r"(fill|stroke|clip|stop)(-[a-z]+)?|opacity|display")
_NO_PAINT = ("none", "transparent", "inherit")


def _declarations(css: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in css.split(";"))
    styled = {name.strip().lower(): value.strip() for name, _, value in pairs}
    return {name: value for name, value in styled.items() if _STYLED.fullmatch(name)}


def _flatten_styles(svg: Element) -> None:
    """Writes styles as attributes, since a style sheet within a page would reach the whole page."""
    css = "".join(part.text or "" for part in svg.iter() if local_name(part.tag) == "style")
    rules = [
        ({selector.strip() for selector in selectors.split(",")}, _declarations(body))
        for selectors, _, body in (rule.partition("{") for rule in css[:20_000].split("}"))
    ]
    for element in svg.iter():
        names = {local_name(element.tag), f"#{element.get('id')}"}
        names |= {f".{name}" for name in element.attrib.pop("class", "").split()}
        for selectors, declarations in rules:
            if selectors & names:
                element.attrib.update(declarations)
        element.attrib.update(_declarations(element.attrib.pop("style", "")))


def _paints(element: Element, fill: str = "black") -> set[str]:
    tag = local_name(element.tag)
    if tag in _UNSEEN or tag == "clippath":
        return set()
    if tag not in _SHAPES | _GROUPS:
        return {"a picture", "or a gradient"}
    fill = element.get("fill", fill)
    used = {element.get("stroke", "none"), fill if tag in _SHAPES and tag != "line" else "none"}
    own = {given_color(paint) or paint.lower() for paint in used if paint.lower() not in _NO_PAINT}
    return own.union(*(_paints(child, fill) for child in element))


def parse_drawing(data: bytes) -> Element | None:
    """Raises Mistake for a drawing past a limit, and gives None for one that is not whole."""
    try:
        svg = ElementTree.fromstring(data)
    except ElementTree.ParseError:
        return None
    bound_drawing(svg)
    list(disarm(svg))
    _flatten_styles(svg)
    return svg


def only_color(svg: Element) -> str | None:
    """The drawing's one paint, or None where it has several.

    A known colour is given as #rrggbb. Any other paint, such as `currentcolor`, is given in lower case.
    """
    paints = _paints(svg)
    return paints.pop() if len(paints) == 1 and "(" not in min(paints) else None


def is_neutral(color: str) -> bool:
    """Black, white or grey, which nobody chose for the icon's own sake."""
    if not re.fullmatch("#(?:[0-9a-f]{2})+", color):
        return color == "currentcolor"
    channels = bytes.fromhex(color[1:])
    return max(channels) - min(channels) < 24


def inline_svg(svg: Element, name: str, style: str, recolor: bool) -> Markup:
    size = [re.match(r"[\d.]*", svg.get(side, ""))[0] or "24" for side in ("width", "height")]  # type: ignore[index]
    kept = {key: value for key, value in svg.attrib.items() if _STYLED.fullmatch(key)}
    view = svg.get("viewBox") or f"0 0 {size[0]} {size[1]}"
    group = Element("g", {"fill": "currentColor", **kept} if recolor else kept)
    group.extend(svg)
    body = _written(group, recolor)
    # Two icons on one page may give their parts the same id.
    body = re.sub(r'( id="|url\(#|href="#)', rf"\1i{digest(body)[:6]}", body)
    styled = Markup(' style="{}"').format(style) if style else ""
    opening = Markup('<svg class="icon" role="img" aria-label="{}" viewBox="{}"{}>').format(
        name, view, styled
    )
    return opening + Markup(f"{body}</svg>")


def _written(element: Element, recolor: bool) -> str:
    tag = element.tag.rpartition("}")[2]
    if tag.lower() not in (_SHAPES | _GROUPS | _SHADING) - {"svg"}:
        return ""
    attributes = ""
    for key, value in element.attrib.items():
        key = "href" if local_name(key) == "href" else key
        if recolor and key in _PAINTS and value.lower() not in _NO_PAINT:
            value = "currentColor"
        outside = re.search(r"(?i)url\((?!#)|\\", value) or (key == "href" and not value.startswith("#"))
        if re.fullmatch(r"[\w-]+", key) and not outside:
            attributes += f' {key}="{escape(value)}"'
    return f"<{tag}{attributes}>{''.join(_written(child, recolor) for child in element)}</{tag}>"
