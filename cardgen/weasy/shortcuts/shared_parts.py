"""Lays out once each part that faces share, such as a frame, a badge or a line that names a type.

A part is a box that is placed on the card with `position: absolute`, so that nothing beside it can move it.
Where a face has only parts, those that are new are laid out on the page of the first face with the same
style. Each face then gets a page that is put together from copies.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

import weasyprint.document
from weasyprint.anchors import gather_anchors
from weasyprint.formatting_structure import boxes

from cardgen.weasy.measure import Box
from cardgen.weasy.patches.switch import Function, kept_styles, shortcut_for

_MOST_KEPT = 300  # parts, of about 30 kB each
_PICTURES = ("border_image_source", "mask_border_source")


@dataclass
class _Part:
    """One part before layout. Parts with equal looks come out the same."""

    box: Box
    look: Hashable
    boxes: list[Box]  # they hold on to the styles, whose ids are in the look
    has_pictures: bool  # a picture belongs to one batch

    @classmethod
    def of(cls, box: Box, card: Box) -> _Part | None:
        """None for a box whose place or content depends on more than itself and its card."""
        within = list(box.descendants())
        if box.style["position"] != "absolute" or any(map(_needs_its_page, within)):
            return None
        return cls(box, (id(card.style), *map(_look, within)), within, any(map(_has_picture, within)))


def _needs_its_page(box: Box) -> bool:
    is_plain = box.style["position"] in ("static", "relative", "absolute")
    is_cut_short = box.style["max_lines"] != "none"  # each drawing adds an ellipsis to its last line
    return bool(box.missing_link or isinstance(box, boxes.TableBox) or is_cut_short or not is_plain)


def _look(box: Box) -> tuple[object, ...]:
    styles = id(box.style), id(box.first_letter_style), id(box.first_line_style)
    content = getattr(box, "text", None), getattr(box, "replacement", None), box.trailing_collapsible_space
    return type(box), box.element_tag, len(box.children), styles, content


def _has_picture(box: Box) -> bool:
    if isinstance(box, boxes.ReplacedBox) and not getattr(box.replacement, "is_icon", False):
        return True
    style = box.style
    if "cardgen_pictured" not in vars(style):
        sources = [*style["background_image"], *(style[name] for name in _PICTURES)]
        style.cardgen_pictured = any(kind == "url" for kind, _ in sources)
    return bool(style.cardgen_pictured)


def _parts_of(card: Box) -> list[_Part] | None:
    """None for a face that has anything but parts."""
    parts = [_Part.of(child, card) for child in card.children] if type(card) is boxes.BlockBox else [None]
    return list(filter(None, parts)) if all(parts) else None


def _copied(box: Box, elements: dict[Element, Element]) -> Box:
    """A laid-out box for another face, which names that face's elements."""
    box = getattr(box, "_box", box)
    copy = box.copy()
    copy.element, copy.cardgen_original = elements[box.element], box
    copy.children = [_copied(child, elements) for child in box.children]
    return copy


def _page_of(card: Box, parts: list[Box], model: Box) -> Box:
    """A page like the model, for this card."""
    page = box = model.copy()
    for _ in ("html", "body", "card"):
        box.children = [box.children[0].copy()]
        box = box.children[0]
    box.element, box.children = card.element, parts
    return page


@shortcut_for(weasyprint.document, "layout_document")
def _pages(usual: Function, html: Any, root: Box, context: Any) -> Iterable[Box]:
    styles = kept_styles()
    cards = list(root.children[0].children) if styles is not None and len(root.children) == 1 else []
    if styles is None or context.footnotes or not cards or any("::" in card.element_tag for card in cards):
        return usual(html, root, context)  # type: ignore[no-any-return]
    kept: dict[Hashable, tuple[_Part, Box]] = styles.setdefault("parts", {})
    parts = {card: _parts_of(card) for card in cards}
    # By a card's style, the first face that has it, and the new parts that its page is to hold.
    hosts: dict[int, tuple[Box, list[_Part]]] = {}
    looks = set(kept)
    for card, own in parts.items():
        if own is not None:
            new = hosts.setdefault(id(card.style), (card, []))[1]
            for part in own:
                if part.look not in looks:
                    looks.add(part.look)
                    new.append(part)
    for host, new in hosts.values():
        host.children = [part.box for part in new]
    paged = [card for card in cards if parts[card] is None or hosts[id(card.style)][0] is card]
    root.children[0].children = paged
    laid_out = list(usual(html, root, context))
    if len(laid_out) != len(paged):  # a face has broken over pages, and the caller will try each alone
        return laid_out if len(cards) == 1 else []
    pages = dict(zip(paged, laid_out, strict=True))
    for host, _ in hosts.values():
        gather_anchors(pages[host], {}, [], [], {None: []})  # it also works out each box's transform
        pages[host].cardgen_is_gathered = True
    known = dict(kept)
    for host, new in hosts.values():
        placed = pages[host].children[0].children[0].children[0].children
        known |= {part.look: (part, box) for part, box in zip(new, placed, strict=True)}

    def page(card: Box, own: list[_Part]) -> Box:
        copies = []
        for part in own:
            first, box = known[part.look]
            elements = {old.element: new.element for old, new in zip(first.boxes, part.boxes, strict=True)}
            copies.append(_copied(box, elements))
            if not part.has_pictures:
                kept[part.look] = kept.pop(part.look, (first, box))  # the latest last
        return _page_of(card, copies, pages[hosts[id(card.style)][0]])

    made = [pages[card] if own is None else page(card, own) for card, own in parts.items()]
    for look in list(kept)[:-_MOST_KEPT]:
        del kept[look]
    return made


@shortcut_for(weasyprint.document, "gather_anchors")
def _gathered_once(usual: Function, page: Box, *found: Any) -> None:
    if not hasattr(page, "cardgen_is_gathered"):
        usual(page, *found)
