"""Tells which SVG drawings WeasyPrint is known to draw right, and which parts nothing here can draw.

The lists name what works, so a feature that nobody has tried goes to resvg. Each entry has a test.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

_SVG, _XLINK = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}"
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_PLAIN, _SHARE, _ANY = rf"{_NUMBER}(?:px)?", rf"{_NUMBER}(?:px|%)?", r"(?s:.*)"
_COLOR = r"#[0-9a-f]{3}|#[0-9a-f]{6}|(?!context|inherit)[a-z]+|rgb\([\d\s,.%]+\)"
_LINK = r"url\(['\"]?#[\w.:-]+['\"]?\)"
_MOVES = r"(?:\s*(?:matrix|translate|scale|rotate)\s*\([-+\de.,\s]+\)\s*,?)*\s*"
_SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_GRADIENTS = ("linearGradient", "radialGradient")
_PAINT = ("fill", "stroke", "stroke-opacity", "opacity", "clip-path")
_UNDRAWN = ("title", "desc", "metadata")

# By element, its own attributes and their values.
_GRADIENT = {"gradientUnits": "userSpaceOnUse|objectBoundingBox", "spreadMethod": "pad"}
_ELEMENTS: dict[str, dict[str, str]] = {
    "svg": {
        **dict.fromkeys(("width", "height"), rf"{_NUMBER}(?:px|mm|cm|in|pt)?|100%"),
        **dict.fromkeys(("x", "y"), "0(?:px)?"),
        **dict.fromkeys(("viewBox", "version", "baseProfile", "xmlns", "overflow"), _ANY),
        "preserveAspectRatio": "xMidYMid(?: meet)?",
    },
    "g": {},
    "defs": {},
    "style": {"type": "text/css"},
    "path": {"d": _ANY},
    "rect": dict.fromkeys(("x", "y", "width", "height", "rx", "ry"), _SHARE),
    "circle": dict.fromkeys(("cx", "cy", "r"), _PLAIN),
    "ellipse": dict.fromkeys(("cx", "cy", "rx", "ry"), _PLAIN),
    "line": dict.fromkeys(("x1", "y1", "x2", "y2"), _PLAIN),
    "polyline": {"points": _ANY},
    "polygon": {"points": _ANY},
    "use": {"href": r"#.+", "x": _PLAIN, "y": _PLAIN},
    "image": {
        "href": r"data:image/(?:png|jpeg);base64,(?s:.*)",
        "preserveAspectRatio": "none",
        **dict.fromkeys(("x", "y", "width", "height"), _PLAIN),
    },
    "clipPath": {"clipPathUnits": "userSpaceOnUse"},
    "linearGradient": dict.fromkeys(("x1", "y1", "x2", "y2"), _SHARE) | _GRADIENT,
    "radialGradient": dict.fromkeys(("cx", "cy", "r"), _SHARE) | _GRADIENT,
    "stop": {"offset": _SHARE},
    "text": {"x": _PLAIN, "y": _PLAIN},
}
# As attributes or in CSS. Drawing programs write many of them with the value that changes nothing.
_PROPERTIES = {
    "fill": f"{_COLOR}|{_LINK}",
    **dict.fromkeys(("stroke", "color", "stop-color"), _COLOR),
    **dict.fromkeys(
        ("opacity", "fill-opacity", "stroke-opacity", "stop-opacity", "stroke-miterlimit"), _NUMBER
    ),
    **dict.fromkeys(("stroke-width", "stroke-dashoffset", "font-size"), _PLAIN),
    **dict.fromkeys(("fill-rule", "clip-rule"), "nonzero|evenodd"),
    "stroke-linecap": "butt|round|square",
    "stroke-linejoin": "miter|round|bevel",
    "stroke-dasharray": r"none|[\d\s,.]+",
    "display": "inline|block|none",
    "visibility": "visible",
    "clip-path": f"none|{_LINK}",
    "font-family": _ANY,
    "font-weight": "normal|bold|[1-9]00",
    "font-style": "normal|italic",
    "text-anchor": "start|middle|end",
    "paint-order": "normal|(?:markers )?fill(?: markers)?(?: stroke)?(?: markers)?",
    **dict.fromkeys(("mix-blend-mode", "font-variant", "font-stretch"), "normal"),
    **dict.fromkeys(
        ("filter", "mask", "marker", "marker-start", "marker-mid", "marker-end", "vector-effect"), "none"
    ),
    **dict.fromkeys(("isolation", "enable-background", "overflow", "line-height", "cursor"), _ANY),
    **dict.fromkeys(("shape-rendering", "text-rendering", "image-rendering", "color-rendering"), _ANY),
}
_INERT = re.compile(r"id|class|role|focusable|lang|(?:data|aria)-.*|-inkscape-.*|\{.*")
_SELECTORS = re.compile(r"[.#]?[\w-]+(?:\s*,\s*[.#]?[\w-]+)*")

_RESVG = {
    *_ELEMENTS,
    *_UNDRAWN,
    *("a", "switch", "symbol", "marker", "mask", "pattern", "filter", "tspan", "tref", "textPath", "view"),
    # A print shows a drawing before any animation.
    *("animate", "animateTransform", "animateMotion", "animateColor", "set", "mpath", "script"),
}
_NAMES = {"flowRoot": "flowed text", "meshgradient": "a mesh gradient", "foreignObject": "text in HTML"}


def tag_of(element: Element) -> str | None:
    """The element's SVG name, or None for notes and a drawing program's own data, which are never drawn."""
    name = element.tag.removeprefix(_SVG) if isinstance(element.tag, str) else "{"
    return None if name.startswith("{") or name in _UNDRAWN else name


def drawn_elements(element: Element) -> Iterator[tuple[str, Element]]:
    if tag := tag_of(element):
        yield tag, element
        for child in element:
            yield from drawn_elements(child)


def _declarations(css: str) -> Iterator[tuple[str, str]]:
    for part in filter(str.strip, css.split(";")):
        name, _, value = part.partition(":")
        yield name.strip(), value.strip()


def _matches(pattern: str | None, value: str) -> bool:
    return pattern is not None and (
        pattern == _ANY or bool(re.fullmatch(pattern, value.strip(), re.IGNORECASE))
    )


def _unknown_css(css: str) -> Iterator[str]:
    for name, value in _declarations(css):
        if not (_INERT.fullmatch(name) or _matches(_PROPERTIES.get(name), value)) or "!" in value:
            yield name


def _value(element: Element, name: str) -> str | None:
    return dict(_declarations(element.get("style", ""))).get(name, element.get(name))


def unknown_features(svg: Element) -> Iterator[str]:
    """Names each thing in the drawing that WeasyPrint is not known to draw right."""
    elements = list(drawn_elements(svg))
    named = {element.get("id"): element for _, element in elements}
    for tag, element in elements:
        if tag not in _ELEMENTS or (tag == "svg" and element is not svg):
            yield f"<{tag}>"
            continue
        for name, value in element.attrib.items():
            name = name.removeprefix(_XLINK)
            if name == "style":
                yield from _unknown_css(value)
            elif name == "transform":
                yield from [name] * (tag in ("svg", "clipPath") or not _matches(_MOVES, value))
            elif not (
                _INERT.fullmatch(name) or _matches(_ELEMENTS[tag].get(name) or _PROPERTIES.get(name), value)
            ):
                yield name
        yield from _unknown_uses(tag, element, named)
    yield from _unknown_paint(svg, {}, named, "".join(e.text or "" for tag, e in elements if tag == "style"))
    if any(tag == "clipPath" for tag, _ in elements) and any(
        "evenodd" in (_value(element, "clip-rule") or "")
        or (tag == "style" and "clip-" in (element.text or ""))
        for tag, element in elements
    ):
        yield "an even-odd clip"


def _unknown_uses(tag: str, element: Element, named: dict[str | None, Element]) -> Iterator[str]:
    """Features that are known one by one, but go wrong when they are put together so."""
    children = [child for child in element if tag_of(child)]
    if tag == "style":
        for rule in filter(str.strip, (element.text or "").split("}")):
            selectors, _, css = rule.partition("{")
            yield from _unknown_css(css) if _SELECTORS.fullmatch(selectors.strip()) else ["a CSS selector"]
    elif tag == "clipPath":
        if len(children) != 1 or tag_of(children[0]) not in _SHAPES or children[0].get("transform"):
            yield "a clip of several parts"
    elif tag == "text":
        if children or "url(" in repr(element.attrib) or _value(element, "stroke") not in (None, "none"):
            yield "styled text"
        elif (element.text or "") != " ".join((element.text or "").split()):
            yield "spaces in text"
    elif tag == "image" and not {"width", "height", "preserveAspectRatio"} <= set(element.attrib):
        yield "a picture that is fitted"
    elif tag in _GRADIENTS:
        colors, opacities = (
            {_value(stop, name) for stop in children} for name in ("stop-color", "stop-opacity")
        )
        if len(colors) > 1 and len(set(map(_share, opacities))) > 1:
            yield "a gradient that fades between colours"
    elif tag == "rect" and {"rx", "ry"} & set(element.attrib) and "%" in repr(element.attrib):
        yield "a rounded box in per cent"
    elif tag == "use":
        target = named.get(_href(element)[1:])
        if target is None or tag_of(target) not in (*_SHAPES, "g"):
            yield "<use> of that kind"


def _unknown_paint(
    element: Element, above: dict[str, str], named: dict[str | None, Element], css: str
) -> Iterator[str]:
    """Fills and strokes that go wrong on some shapes. They are inherited, so this follows the tree."""
    if (tag := tag_of(element)) is None or tag == "defs":
        return
    own = {name: value for name in _PAINT if (value := element.get(name))}
    own |= _from_style_sheet(element, tag, css) | dict(_declarations(element.get("style", "")))
    paint = above | own
    fill = paint.get("fill", "black")
    if _share(own.get("opacity")) < 1:
        paint["faded"] = "yes"
    # WeasyPrint clips a fade or a gradient to the path's box, and works that out wrong for these.
    if ("faded" in paint or "url(" in fill) and re.search(r"[sStT]|[zZ]\s*[a-y]", element.get("d", "")):
        yield "a faded or shaded path of that kind"
    if (tag == "text" and paint.get("stroke", "none") != "none") or (tag == "use" and "clip-path" in own):
        yield f"a stroke or a clip on <{tag}>"
    if (
        tag in _SHAPES
        and fill != "none"
        and paint.get("stroke", "none") != "none"
        and _share(paint.get("stroke-opacity")) < 1
    ):
        yield "a translucent stroke over a fill"
    if (link := re.match(r"url\(['\"]?#([^'\")]+)", fill)) and tag not in ("svg", "g", "use"):
        gradient = named.get(link[1])
        if gradient is None or tag_of(gradient) not in _GRADIENTS or tag == "text":
            yield "a fill of that kind"
        elif gradient.get("gradientUnits") != "userSpaceOnUse":
            if tag in ("circle", "ellipse") or re.search("[acqst]", element.get("d", "").lower()):
                yield "a gradient that is fitted to a curve"
            square = tag == "rect" and element.get("width") == element.get("height")
            if tag_of(gradient) == "radialGradient" and not square:
                yield "a round gradient that is stretched"
    linked = named.get(_href(element)[1:]) if tag == "use" else None
    for child in [*element, *([] if linked is None else [linked])]:
        yield from _unknown_paint(child, paint, named, css)


def _from_style_sheet(element: Element, tag: str, css: str) -> dict[str, str]:
    names = {tag, f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())}
    return {name: value for selectors, rule in _rules(css) if names & selectors for name, value in rule}


@lru_cache(maxsize=4)
def _rules(css: str) -> list[tuple[set[str], list[tuple[str, str]]]]:
    rules = (rule.partition("{") for rule in css.split("}"))
    return [
        ({each.strip() for each in start.split(",")}, list(_declarations(rest))) for start, _, rest in rules
    ]


def _share(value: str | None) -> float:
    return float(value) if value and re.fullmatch(_NUMBER, value.strip()) else 1


def _href(element: Element) -> str:
    return element.get("href") or element.get(f"{_XLINK}href") or ""


def undrawable(svg: Element) -> list[str]:
    """Names what resvg cannot draw either."""
    found = []

    def visit(element: Element, has_fallback: bool) -> None:
        if (tag := tag_of(element)) is None:
            return
        if not (tag in _RESVG or tag.startswith("fe")):
            empty = tag in ("flowRoot", "foreignObject") and not "".join(element.itertext()).strip()
            found.extend([_NAMES.get(tag, f"<{tag}>")] * (not (has_fallback or empty)))
            return
        if "var(--" in (repr(element.attrib) if tag != "style" else element.text or ""):
            found.append("CSS variables")
        for child in element:
            visit(child, tag == "switch" and child is not element[-1])

    visit(svg, False)
    return list(dict.fromkeys(found))
