"""Turns an image layer or an icon layer into the markup that lies in its box."""

from __future__ import annotations

import re
from dataclasses import dataclass

from cardgen.assets.focus import crop_css
from cardgen.assets.placeholder import placeholder
from cardgen.faces.layers.card_layers import CardLayers
from cardgen.faces.layers.evaluating import Names, Slip, blaming
from cardgen.faces.layers.geometry import SHARES, Style, grown
from cardgen.faces.layers.painting import (
    Painter,
    border,
    element,
    mm,
    placed,
)
from cardgen.faces.layers.reading import Layer
from cardgen.faces.layers.resources import Resources
from cardgen.faces.themed.design import Rect
from cardgen.model.measures import Size
from cardgen.problems import Mistake

_FILLING = "position:absolute;left:0;top:0;width:100%;height:100%"


@dataclass
class Pictures:
    layers: CardLayers
    size: Size  # of the face
    resources: Resources
    painter: Painter

    def inline_icon(self, layer: Layer, key: str, names: Names, style: Style) -> str:
        """The icon that `key` names, as it would stand in a line of text."""
        if key not in style:
            return ""
        with blaming(layer, key, names):
            return str(self.resources.icon(style[key], not style.get("color"), key in layer.varying))

    def icon(self, layer: Layer, names: Names, style: Style, box: Rect) -> str:
        if not (icon := self.inline_icon(layer, "icon", names, style)):
            return ""
        edge = border(style)
        room = grown(Rect(-edge, -edge, *box[2:]), *(-side - edge for side in style.get("padding", (0, 0))))
        side = min(room.width, room.height)
        left = room.left + (room.width - side) * SHARES[style.get("align", "center")]
        square = Rect(
            left, room.top + (room.height - side) * SHARES[style.get("valign", "middle")], side, side
        )
        css = [f"color:{self.painter.color(style['color'])}"] if "color" in style else []
        under = self.painter.under_icon(icon, square, {**style, "shadow": None} if "fill" in style else style)
        if icon.startswith("<span"):  # a number on an icon, which is measured in em
            return element("div", [placed(square), f"font-size:{mm(side / 1.38)};line-height:1", *css], icon)
        own = re.match(r'<[^<>]* style="([^"]*)"', icon)
        icon = icon.replace(f' style="{own[1]}"', "", 1) if own else icon
        styled = ";".join([placed(square), *([own[1]] if own else []), *css])
        return under + re.sub(r"^<\w+", lambda tag: f'{tag[0]} style="{styled}"', icon)

    def picture(self, layer: Layer, names: Names, style: Style, box: Rect) -> str:
        if "image" not in style:
            return ""
        store, printed = self.resources.store, self.layers.printed(layer)
        cell = self.layers.card.where(printed[0]) if printed else None
        address, color = style["image"], self.painter.color(style["color"]) if "color" in style else None
        if color and printed == ["image"] and address.endswith(".svg") and address in store.assets:
            address = str(self.layers.card.fields["image"])  # its file, which has yet to be coloured
        try:
            if address not in store.assets:
                address = self.resources.picture(address, self.size, layer.file.parent, cell, color)
        except Mistake as mistake:
            self.layers.report(Slip(mistake, layer.source.value_position("image")))
            address = store.add(placeholder(style["image"]), "svg")
        crop = {
            "image_fit": style.get("fit", "cover"),
            "image_focus": None if self.layers.is_art(layer) else "center",
        }
        if "focus" in style:
            crop["image_focus"] = " ".join(f"{share:.1%}" for share in style["focus"])
        crop |= {
            key: self.layers.card.fields[key]
            for key in crop
            if self.layers.is_art(layer) and key in self.layers.card.fields
        }
        sized = min(box.width, box.height) > 0
        css = crop_css(crop, store.proportions(address), box[2:] if sized else None) or "object-fit:cover"
        # This crop knows the box, so it wins over the one that any template's art is given afterwards.
        css = css.replace(";", "!important;") + "!important"
        return f'<img src="{address}" style="{_FILLING};{css}" alt="">'
