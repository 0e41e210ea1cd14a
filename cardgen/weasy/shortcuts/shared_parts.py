"""Lays out once each part that faces share, such as a frame, a badge or a line that names a type.

A part is a box that is placed on the card with `position: absolute`, so that nothing beside it can move it.
Faces that have only parts are grouped by the style of their `.card`. The first of a group is its host: only
that one gets a page from WeasyPrint, with all the group's new parts on it. Each face then gets a copy of that
page with its own parts. Their boxes may belong to the elements of an earlier face, until `own_boxes`.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

import weasyprint.document
from weasyprint.anchors import gather_anchors
from weasyprint.formatting_structure import boxes

from cardgen.weasy.measure import Box, card_box, children, marks
from cardgen.weasy.patches.switch import Function, kept_styles, shortcut_for

_MOST_KEPT = 300  # parts, of about 30 kB each
_PICTURES = ("border_image_source", "mask_border_source")
_PAGE_COUNTERS = {"page", "pages"}


@dataclass
class _Part:
    """One part before layout. Its `look` holds all that its layout depends on."""

    box: Box
    look: Hashable
    boxes: list[Box]  # they keep the styles alive, so that the ids in `look` stay theirs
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
    return type(box), box.element_tag, len(box.children), styles, content, marks(box)


def _has_picture(box: Box) -> bool:
    if isinstance(box, boxes.ReplacedBox) and not getattr(box.replacement, "is_icon", False):
        return True
    style = box.style
    if "cardgen_pictured" not in vars(style):
        sources = [*style["background_image"], *(style[name] for name in _PICTURES)]
        style.cardgen_pictured = any(kind == "url" for kind, _ in sources)
    return bool(style.cardgen_pictured)


def _has_columns(box: Box) -> bool:
    """Layout puts further boxes between such a box and its children."""
    return bool(box.style["column_count"] != "auto" or box.style["column_width"] != "auto")


def _parts_of(card: Box) -> list[_Part] | None:
    """None for a face that has anything but parts."""
    if type(card) is not boxes.BlockBox or _has_columns(card):
        return None
    parts = [_Part.of(child, card) for child in card.children]
    return list(filter(None, parts)) if all(parts) else None


def _needs_every_page(root: Box, context: Any) -> bool:
    """Says whether a face could look different if other faces had no page of their own."""
    if context.footnotes or len(root.children) != 1:
        return True
    body = root.children[0]
    if not body.children or any(card.element_tag != "div" for card in body.children):  # body::before
        return True
    # These show the height of <html> or <body>, which is smaller on the last page.
    for box in (root, body):
        style = box.style
        if style["transform"] or style["box_shadow"] or style["outline_style"] != "none" or _has_columns(box):
            return True
    return any(
        item.missing_target_counters or _PAGE_COUNTERS.intersection(item.missing_counters)
        for item in context.target_collector.counter_lookup_items.values()
    )


def _copied(box: Box, elements: dict[Element, Element]) -> Box:
    """A copy of a laid-out box for another face. `elements` gives that face's element for each box's."""
    copy = box.copy()
    copy.element, copy.children = elements[box.element], [_copied(each, elements) for each in children(box)]
    return copy


def own_boxes(page: Any) -> None:
    """Gives a face boxes that lead to its own elements. Call it before an element is read or restyled."""
    card = card_box(page)
    for number, (first, part) in enumerate(card.__dict__.pop("cardgen_parts", ())):
        elements = {old.element: new.element for old, new in zip(first.boxes, part.boxes, strict=True)}
        card.children[number] = _copied(card.children[number], elements)


def _mark_as_shared(box: Box) -> None:
    """Gives each box a place for what is measured and drawn of it. Copies of the box have the same one."""
    if not hasattr(box, "cardgen_shared"):
        box.cardgen_shared = {}
        for child in children(box):
            _mark_as_shared(child)


def _page_of(card: Box, placed: list[Box], parts: list[tuple[_Part, _Part]], model: Box) -> Box:
    """A copy of the page `model`, for this card. `parts` pairs each part that was placed with its own."""
    page = box = model.copy()
    for _ in ("html", "body", "card"):
        box.children = [box.children[0].copy()]
        box = box.children[0]
    box.element, box.children, box.cardgen_parts = card.element, placed, parts
    return page


@shortcut_for(weasyprint.document, "layout_document")
def _pages(usual: Function, html: Any, root: Box, context: Any) -> Iterable[Box]:
    if (styles := kept_styles()) is None or _needs_every_page(root, context):
        return usual(html, root, context)  # type: ignore[no-any-return]
    cards = list(root.children[0].children)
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
        placed = children(pages[host].children[0].children[0].children[0])
        known |= {part.look: (part, box) for part, box in zip(new, placed, strict=True)}

    def page(card: Box, own: list[_Part]) -> Box:
        placed, pairs = [], []
        for part in own:
            first, box = known[part.look]
            placed.append(box)
            pairs.append((first, part))
            if first is not part:
                _mark_as_shared(box)
            if not part.has_pictures:
                kept[part.look] = kept.pop(part.look, (first, box))  # the least recently used come first
        return _page_of(card, placed, pairs, pages[hosts[id(card.style)][0]])

    made = [pages[card] if own is None else page(card, own) for card, own in parts.items()]
    for look in list(kept)[:-_MOST_KEPT]:
        del kept[look]
    return made


@shortcut_for(weasyprint.document, "gather_anchors")
def _gathered_once(usual: Function, page: Box, *found: Any) -> None:
    """Skips a copied page, whose boxes have their transforms already. No face needs anchors or links."""
    if not hasattr(page, "cardgen_is_gathered"):
        usual(page, *found)
