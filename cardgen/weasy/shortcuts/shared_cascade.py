"""Matches the style sheets once for all the faces whose markup differs only in its words."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any
from xml.etree.ElementTree import Element

import weasyprint.document

from cardgen.weasy.patches.switch import Function, kept_styles, shortcut_for


def _shape(card: Element) -> Hashable:
    """All that a selector can tell of a face."""
    return tuple((each.tag, len(each), not each.text, *each.attrib.items()) for each in card.iter())


@shortcut_for(weasyprint.document, "get_all_computed_styles")
def _cascade(usual: Function, html: Any, *args: Any) -> Any:
    if (kept := kept_styles()) is None:
        return usual(html, *args)
    body = html.etree_element[0]
    shapes = {card: (html.etree_element.get("lang"), _shape(card)) for card in body}
    new = {shape: card for card, shape in shapes.items() if shape not in kept}
    body[:] = new.values()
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
    for card, shape in shapes.items():
        for element, styles in zip(card.iter(), kept[shape], strict=True):
            for pseudo, style in styles:
                computed[element, pseudo] = style
    return style_for
