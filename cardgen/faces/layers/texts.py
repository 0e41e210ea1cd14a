"""Turns a text layer, or a stack of them, into the markup that lies in its box."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from cardgen.faces.layers.card_layers import Seen
from cardgen.faces.layers.evaluating import Names, blaming
from cardgen.faces.layers.geometry import Style
from cardgen.faces.layers.painting import (
    PT,
    TEXT_SIZE,
    element,
    mm,
)
from cardgen.faces.layers.pictures import Pictures
from cardgen.faces.layers.reading import Layer
from cardgen.faces.themed.design import Rect
from cardgen.text.card_text import card_html

_WITHOUT_KEYWORDS = ("name", "flavor", "type", "pile")  # the fields in which a keyword is just a word
_VALIGN = {"top": "top:{}", "middle": "top:50%;transform:translateY(-50%)", "bottom": "bottom:{}"}


class Texts:
    def __init__(self, pictures: Pictures, card_box: Rect) -> None:
        self.layers, self.resources, self.painter = pictures.layers, pictures.resources, pictures.painter
        self.pictures, self.card_box = pictures, card_box
        self._font_faces: set[str] = set()

    def font_rules(self) -> str:
        """The @font-face rules of the texts that were drawn so far."""
        return "".join(sorted(self._font_faces))

    def _lettering(self, layer: Layer, style: Style) -> Iterator[str]:
        if "font" in style:
            with blaming(layer, "font", {}):
                family, rules = self.resources.font(style["font"])
            self._font_faces.add(rules)
            yield f"font-family:{family}"
        yield from self.painter.lettering(style)

    def words(self, layer: Layer, names: Names, style: Style, css: list[str]) -> str:
        """What a text or a stack holds. Its box's own styles are added to `css`."""
        size = style.get("size", TEXT_SIZE)
        across, down = map(mm, style.get("padding", (0, 0)))
        css += [f"padding:{down} {across}", f"font-size:{size:g}pt", "font-variant-numeric:lining-nums"]
        css += ["line-height:1.18", *self._lettering(layer, style)]
        inner = self._content(layer, names, style, size)
        valign = _VALIGN[style.get("valign", "top")].format(down)
        return inner and element("div", [f"position:absolute;left:{across};right:{across}", valign], inner)

    def _content(self, layer: Layer, names: Names, style: Style, size: float, inline: bool = False) -> str:
        if layer.kind == "icon":
            return self.pictures.inline_icon(layer, "icon", names, style)
        if layer.kind == "group":
            inline = inline or style.get("stack") == "across"
            parts = self.layers.each(layer.children, lambda child: self._stacked(child, names, size, inline))
            gap = f"{style['gap'] / PT / size:.3f}em" if "gap" in style else "0.35em"
            if inline:
                return (f'<span style="padding-left:{gap}"></span>\u200b' if "gap" in style else " ").join(
                    parts
                )
            return f'<div style="height:{gap}"></div>'.join(parts)
        printed = self.layers.printed(layer)
        keywords = any(name not in _WITHOUT_KEYWORDS for name in printed)
        rich = partial(card_html, deck=self.resources.deck, icons=self.resources.icons, keywords=keywords)
        words = str(self.layers.evaluator.text(layer, names, rich))
        if not (words and "bullet" in style):
            return words
        color = [f"color:{self.painter.color(style['bullet_color'])}"] if "bullet_color" in style else []
        icon = self.pictures.inline_icon(
            layer, "bullet", names, {"bullet": style["bullet"], "color": color or None}
        )
        if inline or style.get("align", "left") not in ("left", "justify"):
            return f"{element('span', color, icon)} {words}"
        hung = element(
            "span",
            ["display:inline-block;width:1.4em;margin-inline-start:-1.4em;line-height:0", *color],
            icon,
        )
        return element("div", ["padding-inline-start:1.4em"], hung + words)

    def _stacked(self, layer: Layer, names: Names, outer: float, inline: bool) -> Iterator[str]:
        """Sizes are shares of the stack's, so that all its texts shrink together."""
        for own in self.layers.repeats(layer, names):
            if not self.layers.evaluator.holds(layer, own):
                continue
            style = self.layers.style(layer, own, {})
            size = style.get("size", outer)
            if inner := self._content(layer, own, style, size, inline):
                css = [*self._lettering(layer, style), *self.painter.box(style), *self.painter.whole(style)]
                css += [f"font-size:{size / outer:.4f}em"] * (size != outer)
                if padding := style.get("padding"):
                    css.append(f"padding:{mm(padding[1])} {mm(padding[0])}")
                self.layers.seen[layer] = Seen(Rect(0, 0, 0, 0), self.card_box, 0, True)
                yield element("span" if inline else "div", css, inner, self.layers.field_attribute(layer))
