"""Turns the layers of a file into the markup of one face: a box for each layer and each repeat of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from cardgen.faces.layers.card_layers import BY_REPEAT, CardLayers, Seen
from cardgen.faces.layers.evaluating import Names
from cardgen.faces.layers.geometry import Frame, Style, corners, grown, repeated
from cardgen.faces.layers.keys import INHERITED
from cardgen.faces.layers.painting import Painter, border, element, placed, reaches_bleed, settle_paint
from cardgen.faces.layers.pictures import Pictures
from cardgen.faces.layers.reading import Layer, plain
from cardgen.faces.layers.resources import Resources
from cardgen.faces.layers.texts import Texts
from cardgen.faces.themed.design import Rect
from cardgen.model.measures import Size


class Drawing:
    def __init__(
        self, layers: CardLayers, size: Size, bleed: int, resources: Resources, painter: Painter
    ) -> None:
        self.layers, self.seen, self.painter = layers, layers.seen, painter
        self.frame = Frame.of(size, bleed)
        self.pictures = Pictures(layers, size, resources, painter)
        self.texts = Texts(self.pictures, self.frame.card)

    def markup(self, layers: Iterable[Layer], names: Names) -> str:
        body = self._all(layers, names, {}, None, self.frame.card)
        rules = self.texts.font_rules()
        return f"<style>{rules}</style>" * bool(rules) + body

    def _all(
        self, layers: Iterable[Layer], names: Names, handed: Style, group: Rect | None, origin: Rect
    ) -> str:
        return "".join(
            self.layers.each(layers, lambda layer: self._boxed(layer, names, handed, group, origin))
        )

    def _boxed(
        self, layer: Layer, names: Names, handed: Style, group: Rect | None, origin: Rect
    ) -> Iterator[str]:
        """The layer's box is measured from `group`, and its markup lies in `origin`."""
        within, is_row = group or self.frame.card, layer.source.get("repeat") is not None
        usual = group or (self.frame.safe if layer.kind == "text" or "stack" in layer.source else within)
        if "box" not in layer.varying:
            box = self.frame.box(layer.fixed["box"], within) if "box" in layer.fixed else usual
            self.seen.setdefault(layer, Seen(box, within, layer.fixed.get("rotate", 0), False))
        repeats = self.layers.repeats(layer, names)
        for at, own in enumerate(repeats):
            if is_row and not self.layers.evaluator.holds(layer, own):
                continue
            style = self.layers.style(layer, own, handed)
            box = whole = self.frame.box(style["box"], within) if "box" in style else usual
            if is_row and not BY_REPEAT.search(str(plain(layer.varying.get("box")))):
                box = repeated(whole, len(repeats), style, layer.kind not in ("text", "group"), within)[at]
            if markup := self._drawn_in(layer, own, style, box, origin):
                if layer not in self.seen or not self.seen[layer].drawn:
                    art = markup if layer.kind == "image" and self.layers.is_art(layer) else ""
                    self.seen[layer] = Seen(whole, within, 0 if is_row else style.get("rotate", 0), True, art)
                yield markup

    def _drawn_in(self, layer: Layer, names: Names, style: dict[str, Any], box: Rect, origin: Rect) -> str:
        painter, more = self.painter, self.layers.field_attribute(layer)
        if layer.kind in ("shape", "image") and "outline" in style:
            style.setdefault("stroke", style["outline"])
        if layer.kind == "shape":
            settle_paint(style)
        if reaches_bleed(style) and "repeat" not in layer.source and self.layers.card.shape == "rectangle":
            box = self.frame.bled(box)
        css = [*painter.box(style), *painter.whole(style)]
        if layer.kind == "text" or "stack" in style:
            inner = self.texts.words(layer, names, style, css)
            more += f' data-layer="{layer.mark}"' + (" data-decor" if style.get("decor") else " data-fit")
        elif layer.kind == "group":
            # The shadow of a filled group is its box's, and not that of the layers in it.
            handed = {
                key: style[key]
                for key in INHERITED
                if key in style and not (key == "shadow" and "fill" in style)
            }
            inside = grown(box, -border(style), -border(style))
            padded = grown(box, *(-side for side in style.get("padding", (0, 0))))
            inner = self._all(layer.children, names, handed, padded, inside)
            css += ["overflow:hidden"] * style.get("clip", False)
        elif layer.kind == "image":
            inner = self.pictures.picture(layer, names, style, box)
            css += ["overflow:hidden"] * ("radius" in style)
        elif layer.kind == "icon":
            inner = self.pictures.icon(layer, names, style, box)
        elif style.get("shape") in ("hex", "line", "polygon"):
            inner, css = painter.polygon(corners(style, box), style), list(painter.whole(style))
        else:
            inner = ""
        is_box = style.get("shape") in ("rectangle", "circle")
        if not (inner or is_box or (layer.kind == "group" and "stack" not in style and "fill" in style)):
            return ""
        if is_box or layer.kind == "image" or (layer.kind != "shape" and "fill" in style):
            css += painter.box_shadow(style)
        # What reaches past the bleed would lie on the next card of a web page.
        cut = origin is self.frame.card and not self.frame.holds(box) and " data-fit" not in more + inner
        start = self.frame.bleed if cut else origin
        at = box._replace(left=box.left - start.left, top=box.top - start.top)
        markup = element("div", [placed(at), *css], inner, more)
        return element("div", [placed(self.frame.bleed), "overflow:hidden"], markup) if cut else markup
