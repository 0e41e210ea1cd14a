"""Turns WeasyPrint's boxes for one face into where its text and art lie. Importing this loads WeasyPrint."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from weasyprint.formatting_structure import boxes
from weasyprint.layout.replaced import replacedbox_layout

from cardgen.checks.measurements import Spill
from cardgen.model.measures import INCH, Shape, Size, outline, safe_inset
from cardgen.weasy.overlap import Letters, first_overlap

Box = Any
_INLINE = (boxes.LineBox, boxes.InlineBox)
_FAINT = 0.5  # opacity
PX = INCH / 96  # micrometres in a CSS pixel
_SLACK = 0.5  # px; what rounding leaves, and no eye sees
_SAFE_SLACK = 1.0  # a letter's ink starts a little inside its box
# How far letters reach above and below the baseline, in em. A line's own box says more about its leading.
_ASCENT, _DESCENT = 0.70, 0.19


class Ink(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    words: str
    letters: Letters | None = None  # None for faint text, which may lie under other text


@dataclass
class Tight:
    """A `data-fit` box whose text is too large for it."""

    box: Box
    width: float
    height: float
    needed_width: float
    needed_height: float
    spill: Spill


@dataclass
class Survey:
    spills: list[Spill] = field(default_factory=list)
    tight: list[Tight] = field(default_factory=list)
    images: list[tuple[Any, float]] = field(default_factory=list)  # each with its drawn width in px
    text: list[str] = field(default_factory=list)
    overlap: tuple[str, ...] = ()


def card_box(page: Any) -> Box:
    box = page._page_box
    while box.element is None or box.element.get("class") != "card":
        box = box.children[0]
    return box


def children(box: Box) -> Iterator[Box]:
    for child in box.children:
        yield getattr(child, "_box", child)  # an absolute box is held by a placeholder


def marks(box: Box) -> tuple[bool, bool]:
    """Whether the box's element has `data-fit`, and whether it has `data-decor`."""
    return "data-fit" in box.element.attrib, "data-decor" in box.element.attrib


def survey(page: Any, size: Size, shape: Shape) -> Survey:
    card = card_box(page)
    found = Survey()
    x, y = card.border_box_x(), card.border_box_y()
    inks = _inks(card, found, y + size.height / PX, card)
    if not found.spills and not found.tight:
        for edge, inset, slack in (("card", 0, _SLACK), ("safe", safe_inset(size), _SAFE_SLACK)):
            edges = _edges(shape, size, inset)
            beyond, words = max(((_outside(ink, edges, x, y), ink.words) for ink in inks), default=(0, ""))
            if beyond > slack:
                found.spills.append(Spill(words, _mm(beyond), edge))
                break
        found.overlap = first_overlap([ink.letters for ink in inks if ink.letters])
    return found


def _mm(pixels: float) -> float:
    return round(pixels * PX / 1000, 2)


@lru_cache(maxsize=64)
def _edges(shape: Shape, size: Size, inset: int) -> list[tuple[float, float, float]]:
    """Each side of the outline as its outward normal and its distance along that, in px."""
    points = [(x / PX, y / PX) for x, y in outline(shape, size, -inset)][:: 5 if shape == "round" else 1]
    edges = []
    for (x, y), (next_x, next_y) in zip(points, points[1:] + points[:1], strict=True):
        length = math.hypot(next_x - x, next_y - y)
        across, down = (next_y - y) / length, (x - next_x) / length
        edges.append((across, down, across * x + down * y))
    return edges


def _outside(ink: Ink, edges: list[tuple[float, float, float]], x: float, y: float) -> float:
    return max(
        across * ((ink.right if across > 0 else ink.left) - x)
        + down * ((ink.bottom if down > 0 else ink.top) - y)
        - far
        for across, down, far in edges
    )


def _letters(box: Box, paragraph: int) -> Letters | None:
    size, baseline = box.style["font_size"], box.position_y + box.baseline
    left, right = box.position_x + 0.2 * size, box.position_x + box.width - 0.2 * size
    if not paragraph or box.style["color"].alpha < _FAINT or left >= right:
        return None
    top, bottom = baseline - 0.55 * size, baseline - 0.05 * size
    return Letters(
        ((left, top), (right, top), (right, bottom), (left, bottom)), box.text.strip(), size, paragraph
    )


def _inks(
    box: Box, found: Survey, card_bottom: float, card: Box, decor: bool = False, paragraph: int = 1
) -> list[Ink]:
    """The text within a box, in the coordinates of the box's parent. `paragraph` is 0 within a faint box."""
    if isinstance(box, boxes.TextBox):
        found.text.append(box.text)
        if decor or not box.text.strip() or box.style["visibility"] != "visible":
            return []
        size, baseline = box.style["font_size"], box.position_y + box.baseline
        top, bottom = baseline - _ASCENT * size, baseline + _DESCENT * size
        return [
            Ink(box.position_x, top, box.position_x + box.width, bottom, box.text, _letters(box, paragraph))
        ]
    decor = decor or (box.element is not None and "data-decor" in box.element.attrib)
    for layer in box.background.layers if box.background and not decor else ():
        if layer.image is not None and isinstance(layer.size, tuple | list):
            found.images.append((layer.image, layer.size[0]))
    if isinstance(box, boxes.ReplacedBox):
        if box.width > 0 and box.height > 0 and not decor:
            found.images.append((box.replacement, replacedbox_layout(box)[0]))
        return []
    if not isinstance(box, boxes.ParentBox):
        return []
    if paragraph and not isinstance(box, _INLINE):
        paragraph = id(box) if box.style["opacity"] >= _FAINT else 0
    inks_of = _part_inks if box is card else _inks
    inks = [
        ink for child in children(box) for ink in inks_of(child, found, card_bottom, card, decor, paragraph)
    ]
    if inks and box is not card and not isinstance(box, _INLINE):
        _judge(box, inks, found, card_bottom, card)
    if inks and (matrix := box.transformation_matrix):
        return [_moved(ink, matrix) for ink in inks]
    return inks


def _part_inks(box: Box, found: Survey, card_bottom: float, *more: Any) -> list[Ink]:
    """As `_inks`, for a child of the card. A sound one that several faces share is measured once."""
    if (shared := getattr(box, "cardgen_shared", None)) is None:
        return _inks(box, found, card_bottom, *more)
    if known := shared.get(card_bottom):
        found.text += known[1]
        found.images += known[2]
        return known[0]  # type: ignore[no-any-return]
    texts, images = len(found.text), len(found.images)
    inks = _inks(box, found, card_bottom, *more)
    if not found.spills and not found.tight:
        shared[card_bottom] = inks, found.text[texts:], found.images[images:]
    return inks


def _moved(ink: Ink, matrix: Any) -> Ink:
    a, b, c, d, e, f = matrix.values  # its own `transform_point` takes ten times as long

    def moved(x: float, y: float) -> tuple[float, float]:
        return x * a + y * c + e, x * b + y * d + f

    xs, ys = zip(*(moved(x, y) for x in (ink.left, ink.right) for y in (ink.top, ink.bottom)), strict=True)
    letters = ink.letters and ink.letters._replace(corners=tuple(moved(*at) for at in ink.letters.corners))
    return Ink(min(xs), min(ys), max(xs), max(ys), ink.words, letters)


def _is_own_box(box: Box) -> bool:
    """Says whether a box is its element's own. Anonymous boxes and ::before carry their parent's element."""
    own = box.element is not None and box.element_tag == box.element.tag
    return own and type(box.style).__name__ != "AnonymousStyle"


def _judge(box: Box, inks: list[Ink], found: Survey, card_bottom: float, card: Box) -> None:
    style = box.style
    fits = _is_own_box(box) and "data-fit" in box.element.attrib
    clips = style["overflow"] != "visible"
    if not (
        fits
        or clips
        or style["height"] != "auto"
        or style["max_lines"] != "none"
        or box.is_absolutely_positioned()
    ):
        return
    left, top = box.content_box_x(), box.content_box_y()
    width, height = box.width, box.height
    if fits and not box.transformation_matrix and style["height"] == "auto":
        height = max(min(height, card_bottom - top), 1)
    elif not fits:
        left, top, width, height = (
            box.padding_box_x(),
            box.padding_box_y(),
            box.padding_width(),
            box.padding_height(),
        )
    wide = max(0, left - min(ink.left for ink in inks)) + max(
        0, max(ink.right for ink in inks) - left - width
    )
    tall = max(0, top - min(ink.top for ink in inks)) + max(0, max(ink.bottom for ink in inks) - top - height)
    sideways = wide > tall
    words = max(inks, key=lambda ink: ink.right - ink.left).words if sideways else inks[0].words
    if fits and max(wide, tall) > _SLACK:
        spill = Spill(words.strip(), _mm(max(wide, tall)), "fit", sideways, box.element.get("data-layer", ""))
        found.tight.append(Tight(box, width, height, width + wide, height + tall, spill))
    elif found.tight or fits:
        return
    elif style["max_lines"] != "none" and _is_own_box(box):
        written = "".join("".join(box.element.itertext()).split())
        if len("".join("".join(ink.words for ink in inks).split())) < len(written):
            found.spills.append(Spill(words.strip(), 0, "box"))
    elif clips and max(wide, tall) > _SLACK * 2:
        found.spills.append(Spill(words.strip(), _mm(max(wide, tall)), "box", sideways))
    elif height > 1 and tall > 0.5 * style["font_size"] and _flows_out(box, top + height):
        found.spills.append(Spill(inks[0].words.strip(), _mm(tall), "box"))


def _flows_out(box: Box, bottom: float) -> bool:
    """Whether lines in the box's own flow start below it. What is placed outside a box was put there."""
    for child in children(box):
        if isinstance(child, boxes.LineBox):
            if child.position_y + child.height / 2 > bottom and child is not box.children[0]:
                return True
            continue
        flows = isinstance(child, boxes.ParentBox) and child.is_in_normal_flow()
        if flows and not child.transformation_matrix and child.children:
            below = child.position_y > bottom
            if below or _flows_out(child, bottom):
                return True
    return False
