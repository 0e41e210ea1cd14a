"""Turns the layers of a file into the markup of one face."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from markupsafe import escape

from cardgen.assets.focus import crop_css
from cardgen.assets.placeholder import placeholder
from cardgen.faces.layers.evaluating import Evaluator, Names, Slip, blaming
from cardgen.faces.layers.geometry import SHARES, Frame, Style, corners, grown, repeated
from cardgen.faces.layers.keys import INHERITED
from cardgen.faces.layers.painting import (
    PT,
    TEXT_SIZE,
    Painter,
    border,
    mm,
    placed,
    reaches_bleed,
    settle_paint,
)
from cardgen.faces.layers.reading import Layer, plain
from cardgen.faces.layers.resources import Resources
from cardgen.faces.themed.design import Rect
from cardgen.model.card import Card
from cardgen.model.measures import Size
from cardgen.model.typed import typed
from cardgen.problems import Mistake
from cardgen.source.values import Scalar
from cardgen.text.card_text import card_html

_MOST_DRAWN = 1_200
_UNKEYED = ("name", "flavor", "type", "pile")  # in which a keyword is just a word
_BY_REPEAT = re.compile(r"\b(index|item)\b")
_FILLING = "position:absolute;left:0;top:0;width:100%;height:100%"
_HANGING = {"top": "top:{}", "middle": "top:50%;transform:translateY(-50%)", "bottom": "bottom:{}"}


class Seen(NamedTuple):
    """Where a layer lies on a face, for the Design view."""

    box: Rect
    within: Rect  # the box that its own is measured from
    rotate: float
    drawn: bool
    art: str = ""  # the <img> of a picture that the card names


def _tag(tag: str, css: Iterable[str], inner: str = "", more: str = "") -> str:
    return f'<{tag} style="{";".join(css)}"{more}>{inner}</{tag}>'


@dataclass
class Drawing:
    card: Card
    size: Size
    frame: Frame
    evaluator: Evaluator
    resources: Resources
    painter: Painter
    report: Callable[[Slip], None]

    def __post_init__(self) -> None:
        self.seen: dict[Layer, Seen] = {}
        self._font_faces: dict[str, None] = {}
        self._drawn = 0

    def markup(self, layers: Iterable[Layer], names: Names) -> str:
        body = self._layers(layers, names, {}, None, self.frame.card)
        rules = "".join(sorted(self._font_faces))
        return f"<style>{rules}</style>" * bool(rules) + body

    def _each(self, layers: Iterable[Layer], draw: Callable[[Layer], Iterable[str]]) -> list[str]:
        """A layer with a slip is left out, so that the rest can still be seen."""
        parts: list[str] = []
        for layer in layers:
            try:
                parts += filter(None, draw(layer))
            except Slip as slip:
                self.report(slip)
        return parts

    def _style(self, layer: Layer, names: Names, handed: Style) -> dict[str, Any]:
        self._drawn += 1
        if self._drawn > _MOST_DRAWN:
            message = f"this draws more than the limit of {_MOST_DRAWN:,} layers on one card"
            raise Slip(Mistake(message, "repeat less", "limit"), layer.source.position)
        keys = (key for key in layer.varying if key not in ("text", "repeat"))
        found = {key: value for key in keys if (value := self.evaluator.value(layer, key, names)) is not None}
        wanted = handed if layer.kind in ("text", "group", "icon") else {}
        return {**wanted, **layer.fixed, **found}

    def _repeats(self, layer: Layer, names: Names) -> list[Names]:
        """The names that each repeat sees. `when` is asked first, unless it names `index` or `item`."""
        by_repeat = "repeat" in layer.source and _BY_REPEAT.search(layer.fixed.get("when", ""))
        if not by_repeat and not self.evaluator.holds(layer, names):
            return []
        if layer.source.get("repeat") is None:
            return [names]
        items = self.evaluator.value(layer, "repeat", names) or []
        position = layer.source.position
        values = (typed(Scalar(item, position)) if isinstance(item, str) else item for item in items)
        return [{**names, "index": index, "item": item} for index, item in enumerate(values, 1)]

    def _layers(
        self, layers: Iterable[Layer], names: Names, handed: Style, group: Rect | None, origin: Rect
    ) -> str:
        return "".join(self._each(layers, lambda layer: self._boxed(layer, names, handed, group, origin)))

    def _boxed(
        self, layer: Layer, names: Names, handed: Style, group: Rect | None, origin: Rect
    ) -> Iterator[str]:
        """The layer's box is measured from `group`, and its markup lies in `origin`."""
        within, is_row = group or self.frame.card, layer.source.get("repeat") is not None
        usual = group or (self.frame.safe if layer.kind == "text" or "stack" in layer.source else within)
        if "box" not in layer.varying:
            box = self.frame.box(layer.fixed["box"], within) if "box" in layer.fixed else usual
            self.seen.setdefault(layer, Seen(box, within, layer.fixed.get("rotate", 0), False))
        repeats = self._repeats(layer, names)
        for at, own in enumerate(repeats):
            if is_row and not self.evaluator.holds(layer, own):
                continue
            style = self._style(layer, own, handed)
            box = whole = self.frame.box(style["box"], within) if "box" in style else usual
            if is_row and not _BY_REPEAT.search(str(plain(layer.varying.get("box")))):
                box = repeated(whole, len(repeats), style, layer.kind not in ("text", "group"), within)[at]
            if markup := self._drawn_in(layer, own, style, box, origin):
                if layer not in self.seen or not self.seen[layer].drawn:
                    art = markup if layer.kind == "image" and self._is_art(layer) else ""
                    self.seen[layer] = Seen(whole, within, 0 if is_row else style.get("rotate", 0), True, art)
                yield markup

    def _drawn_in(self, layer: Layer, names: Names, style: dict[str, Any], box: Rect, origin: Rect) -> str:
        painter, more = self.painter, self._fields(layer)
        if layer.kind in ("shape", "image") and "outline" in style:
            style.setdefault("stroke", style["outline"])
        if layer.kind == "shape":
            settle_paint(style)
        if reaches_bleed(style) and "repeat" not in layer.source and self.card.shape == "rectangle":
            box = self.frame.bled(box)
        css = [*painter.box(style), *painter.whole(style)]
        if layer.kind == "text" or "stack" in style:
            inner = self._words(layer, names, style, css)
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
            inner = self._layers(layer.children, names, handed, padded, inside)
            css += ["overflow:hidden"] * style.get("clip", False)
        elif layer.kind == "image":
            inner = self._picture(layer, names, style, box)
            css += ["overflow:hidden"] * ("radius" in style)
        elif layer.kind == "icon":
            inner = self._icon(layer, names, style, box)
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
        markup = _tag("div", [placed(at), *css], inner, more)
        return _tag("div", [placed(self.frame.bleed), "overflow:hidden"], markup) if cut else markup

    def _printed(self, layer: Layer) -> list[str]:
        """The fields of the card that the layer prints."""
        sources = (layer.varying.get(key) for key in (layer.kind, "repeat"))
        with blaming(layer, layer.kind, {}):
            named = [name for text in sources if isinstance(text, str) for name in self.evaluator.named(text)]
        return [name for name in dict.fromkeys(named) if name in self.card.fields]

    def _is_art(self, layer: Layer) -> bool:
        """Whether a field gives the whole name of the picture, so that the card's own crop applies."""
        return bool(self._printed(layer)) and str(layer.source["image"]).strip().endswith("}}")

    def _fields(self, layer: Layer) -> str:
        printed = self._printed(layer)
        return f' data-field="{escape(" ".join(printed))}"' if printed else ""

    def _lettering(self, layer: Layer, style: Style) -> Iterator[str]:
        if "font" in style:
            with blaming(layer, "font", {}):
                family, rules = self.resources.font(style["font"])
            self._font_faces[rules] = None
            yield f"font-family:{family}"
        yield from self.painter.lettering(style)

    def _words(self, layer: Layer, names: Names, style: Style, css: list[str]) -> str:
        """What a text or a stack holds. Its box's own styles are added to `css`."""
        size = style.get("size", TEXT_SIZE)
        across, down = map(mm, style.get("padding", (0, 0)))
        css += [f"padding:{down} {across}", f"font-size:{size:g}pt", "font-variant-numeric:lining-nums"]
        css += ["line-height:1.18", *self._lettering(layer, style)]
        inner = self._content(layer, names, style, size)
        hanging = _HANGING[style.get("valign", "top")].format(down)
        return inner and _tag("div", [f"position:absolute;left:{across};right:{across}", hanging], inner)

    def _content(self, layer: Layer, names: Names, style: Style, size: float, inline: bool = False) -> str:
        if layer.kind == "icon":
            return self._icon_markup(layer, "icon", names, style)
        if layer.kind == "group":
            inline = inline or style.get("stack") == "across"
            parts = self._each(layer.children, lambda child: self._stacked(child, names, size, inline))
            gap = f"{style['gap'] / PT / size:.3f}em" if "gap" in style else "0.35em"
            if inline:
                return (f'<span style="padding-left:{gap}"></span>\u200b' if "gap" in style else " ").join(
                    parts
                )
            return f'<div style="height:{gap}"></div>'.join(parts)
        printed = self._printed(layer)
        keywords = any(name not in _UNKEYED for name in printed)
        rich = partial(card_html, deck=self.resources.deck, icons=self.resources.icons, keywords=keywords)
        words = str(self.evaluator.text(layer, names, rich))
        if not (words and "bullet" in style):
            return words
        color = [f"color:{self.painter.color(style['bullet_color'])}"] if "bullet_color" in style else []
        icon = self._icon_markup(layer, "bullet", names, {"bullet": style["bullet"], "color": color or None})
        if inline or style.get("align", "left") not in ("left", "justify"):
            return f"{_tag('span', color, icon)} {words}"
        hung = _tag(
            "span",
            ["display:inline-block;width:1.4em;margin-inline-start:-1.4em;line-height:0", *color],
            icon,
        )
        return _tag("div", ["padding-inline-start:1.4em"], hung + words)

    def _stacked(self, layer: Layer, names: Names, outer: float, inline: bool) -> Iterator[str]:
        """Sizes are shares of the stack's, so that all its texts shrink together."""
        for own in self._repeats(layer, names):
            if not self.evaluator.holds(layer, own):
                continue
            style = self._style(layer, own, {})
            size = style.get("size", outer)
            if inner := self._content(layer, own, style, size, inline):
                css = [*self._lettering(layer, style), *self.painter.box(style), *self.painter.whole(style)]
                css += [f"font-size:{size / outer:.4f}em"] * (size != outer)
                if padding := style.get("padding"):
                    css.append(f"padding:{mm(padding[1])} {mm(padding[0])}")
                self.seen[layer] = Seen(Rect(0, 0, 0, 0), self.frame.card, 0, True)
                yield _tag("span" if inline else "div", css, inner, self._fields(layer))

    def _icon_markup(self, layer: Layer, key: str, names: Names, style: Style) -> str:
        if key not in style:
            return ""
        with blaming(layer, key, names):
            return str(self.resources.icon(style[key], not style.get("color"), key in layer.varying))

    def _icon(self, layer: Layer, names: Names, style: Style, box: Rect) -> str:
        if not (icon := self._icon_markup(layer, "icon", names, style)):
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
            return _tag("div", [placed(square), f"font-size:{mm(side / 1.38)};line-height:1", *css], icon)
        own = re.match(r'<[^<>]* style="([^"]*)"', icon)
        icon = icon.replace(f' style="{own[1]}"', "", 1) if own else icon
        styled = ";".join([placed(square), *([own[1]] if own else []), *css])
        return under + re.sub(r"^<\w+", lambda tag: f'{tag[0]} style="{styled}"', icon)

    def _picture(self, layer: Layer, names: Names, style: Style, box: Rect) -> str:
        if "image" not in style:
            return ""
        store, printed = self.resources.store, self._printed(layer)
        cell = self.card.where(printed[0]) if printed else None
        address, color = style["image"], self.painter.color(style["color"]) if "color" in style else None
        if color and printed == ["image"] and address.endswith(".svg") and address in store.assets:
            address = str(self.card.fields["image"])  # its file, which has yet to be coloured
        try:
            if address not in store.assets:
                address = self.resources.picture(address, self.size, layer.file.parent, cell, color)
        except Mistake as mistake:
            self.report(Slip(mistake, layer.source.value_position("image")))
            address = store.add(placeholder(style["image"]), "svg")
        crop = {
            "image_fit": style.get("fit", "cover"),
            "image_focus": None if self._is_art(layer) else "center",
        }
        if "focus" in style:
            crop["image_focus"] = " ".join(f"{share:.1%}" for share in style["focus"])
        crop |= {
            key: self.card.fields[key] for key in crop if self._is_art(layer) and key in self.card.fields
        }
        sized = min(box.width, box.height) > 0
        css = crop_css(crop, store.proportions(address), box[2:] if sized else None) or "object-fit:cover"
        # This crop knows the box, so it wins over the one that any template's art is given afterwards.
        css = css.replace(";", "!important;") + "!important"
        return f'<img src="{address}" style="{_FILLING};{css}" alt="">'
