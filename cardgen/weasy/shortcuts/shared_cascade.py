"""Matches the style sheets once for all the faces whose markup differs only in its words."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any
from xml.etree.ElementTree import Element

import weasyprint.document
from weasyprint.css.targets import TargetCollector

from cardgen.weasy.patches.switch import Function, kept_styles, shortcut_for

_MOST_ELEMENTS = 20_000  # in the shapes that are kept; one drawing may have thousands

_Shape = tuple[Hashable, ...]


def _shape(card: Element) -> _Shape:
    """All that a selector can tell of a face: its elements, their nesting and their attributes."""
    return tuple((each.tag, len(each), not each.text, *each.attrib.items()) for each in card.iter())


@shortcut_for(weasyprint.document, "get_all_computed_styles")
def _cascade(usual: Function, html: Any, *args: Any) -> Any:
    if (styles := kept_styles()) is None:
        return usual(html, *args)
    # By language and shape, each element's styles: its own, and those of its ::before and the like.
    kept: dict[tuple[str, _Shape], list[list[tuple[str | None, Any]]]] = styles.setdefault("shapes", {})
    body = html.etree_element[0]
    shapes = {card: (html.etree_element.get("lang"), _shape(card)) for card in body}
    new = {shape: card for card, shape in shapes.items() if shape not in kept}
    body[:] = new.values()  # WeasyPrint sees one face of each new shape
    try:
        style_for = usual(html, *args)
    finally:
        body[:] = shapes
    computed = style_for.get_computed_styles()
    by_element: dict[Element, list[tuple[str | None, Any]]] = {}
    for (element, pseudo), style in computed.items():
        by_element.setdefault(element, []).append((pseudo, style))
    for shape, card in new.items():
        kept[shape] = [by_element[element] for element in card.iter()]
    targets = next(arg for arg in args if isinstance(arg, TargetCollector))
    for card, shape in shapes.items():
        for element, own in zip(card.iter(), kept[shape], strict=True):
            for pseudo, style in own:
                computed[element, pseudo] = style
                # WeasyPrint notes an id, for `target-text()`, only while it makes a new style.
                if style["anchor"] and style["anchor"] not in targets.target_lookup_items:
                    targets.collect_anchor(style["anchor"])
    if sum(map(len, kept.values())) > _MOST_ELEMENTS:
        kept.clear()
    return style_for
