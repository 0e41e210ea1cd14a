"""Turns a card's contents and layout into what its template sees: `look.places` and `look.layout`."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from cardgen.assets import colors
from cardgen.assets.focus import crop_css
from cardgen.assets.icons import Icons, is_picture
from cardgen.faces.themed.alike import Alike
from cardgen.faces.themed.contents import Contents, joined
from cardgen.faces.themed.design import Design, Rect
from cardgen.faces.themed.figures import Placed
from cardgen.faces.themed.layout import Boxes, Layout
from cardgen.faces.themed.patterns import pattern
from cardgen.model.expressions.budget import allow
from cardgen.model.measures import MM, Size
from cardgen.model.spec.places import PLACES
from cardgen.placement.items import Item
from cardgen.placement.placement import Placement
from cardgen.source.values import Scalar
from cardgen.text.card_text import card_html
from cardgen.text.keywords import with_keywords

Data = dict[str, Any]
_LETTER = Markup(
    '<svg class="icon" data-icon="letter" aria-hidden="true" viewBox="0 0 24 24"><path '
    'fill="currentColor" d="{}"/></svg>'
)
# From a field and the name of a file: its address and its size in pixels, or None for one that is left out.
FindPicture = Callable[[str, str], tuple[str, tuple[float, float] | None] | None]


@dataclass(frozen=True)
class View:
    alike: Alike
    icons: Icons
    contents: Contents
    size: Size
    color: str
    bleed: int
    find: FindPicture
    is_part: bool = False
    side: str = "front"  # or `back`, for what is printed on the back alone

    @property
    def placement(self) -> Placement:
        return self.alike.placement

    def rich(self, text: str, keywords: bool = False) -> Markup:
        allow(len(html := card_html(text, self.alike.deck, self.icons, keywords)))
        return html

    def icon(self, name: str | None, field: str | None = None, colored: bool = False) -> Markup:
        """`field` names the column that a picture's name came from, beside whose list it may lie."""
        if name and field not in (None, "icon") and is_picture(name):
            found = self.find(str(field), name)
            name = found and found[0]
        return (self.icons.html(name, colored) if name else None) or Markup()

    def picture(self, item: Item, box: Rect) -> Data:
        address, pixels = self.find(item.field, item.text) or (None, None)
        return {
            "image": address,
            "field": item.field,
            "crop": crop_css(self.contents.fields, pixels, box[2:]),
        }

    @property
    def _is_aid(self) -> bool:
        return self.placement.template_of(self.contents.fields) == "aid"

    def _markdown(self, item: Item) -> Markup:
        from cardgen.text.rule_html import RuleHtml

        deck, text = self.alike.deck, re.sub(r"(?<=\S)\n(?=\S)", "  \n", item.text)
        html = RuleHtml(deck, self.icons).blocks(Scalar(text, self.contents.card.where("text")))
        # An item that starts with an icon is a line of the key, and needs no bullet.
        keyed = re.sub(r'<li>(?=(<p>)?<(svg|img) class="icon")', '<li class="cg-key">', str(html))
        allow(len(keyed))
        return with_keywords(Markup(keyed), deck.keywords, self.icons)

    def entry(self, item: Item) -> Data:
        icon, color = self.icon(item.icon, item.field if item.icon == item.text else None), item.color
        has_keywords = item.kind in ("text", "keyword", "item", "option") and item in self.contents.body
        return {
            "field": item.field,
            "kind": item.kind,
            "label": self.rich(item.label),
            "emoji": item.has_emoji_label,
            "value": self.rich(item.text, has_keywords) if item.pips is None else icon * item.pips,
            "icon": icon if item.pips is None else Markup(),
            "pips": item.pips is not None,
            "markdown": self._markdown(item) if item.field == "text" and self._is_aid else None,
            "color": color,
            "colors": f"--own:{color};--on-own:{colors.ink_on(color)};--own-deep:{colors.on_white(color)}"
            if color
            else "",
        }

    def places(self) -> Data:
        """Each place's entries. A picture's entry has its address under `image`."""
        places = {place.replace("-", "_"): list(map(self.entry, self.contents.at(place))) for place in PLACES}
        whole = Rect(0, 0, self.size.width / MM, self.size.height / MM)
        for entry, item in zip(places["art"], self.contents.at("art"), strict=True):
            entry |= self.picture(item, whole)
        return places

    def fitting_icon(self) -> Markup:
        return self.icon(self.contents.fitting_icon)

    def layout(self, end: str = "front", **asked: Any) -> Data:
        view = "back" if self.side == "back" else "other" if end == "other" else "front"
        contents, layout = self.alike.arranged(self.contents, self.size, Design.of(asked), view, self.is_part)
        return _Drawn(View(**{**vars(self), "contents": contents}), layout).parts()


class _Drawn:
    def __init__(self, view: View, layout: Layout) -> None:
        self.view, self.layout, self.contents, self.canvas = view, layout, view.contents, layout.canvas
        self.boxes: Boxes = layout.boxes_for(view.contents)

    def _box(self, rect: Rect | None, size: float, items: list[Item], **more: Any) -> Data | None:
        if not (rect and items):
            return None
        return {"style": rect.css(size), "entries": list(map(self.view.entry, items)), **more}

    def _figure(self, placed: Placed) -> Data:
        entry = self.view.entry(placed.item)
        upright = placed.corner.startswith("top") or placed.item.kind == "index"
        turned = placed.item.kind == "index" and placed.corner.startswith("bottom")
        style = f"{placed.rect.css(placed.size)};{entry['colors']}"
        return entry | {"style": style, "place": placed.corner, "upright": upright, "turned": turned}

    def parts(self) -> Data:
        layout, contents, boxes, canvas = self.layout, self.contents, self.boxes, self.canvas
        title, badges = layout.title, layout.badges.width
        under = title and title._replace(top=title.bottom - 0.3, height=layout.subtitle_height + 0.6)
        sides = [bool(badges["top-left"]), bool(badges["top-right"])]
        align = "center" if sides[0] == sides[1] else "right" if canvas.leftward else "left"
        foot = [*contents.at("footer"), *([Item("number", contents.mark)] if contents.mark else [])]
        has_plate = bool(contents.body or boxes.band or boxes.strip) or layout.design.art != "behind"
        cells = layout.stats(boxes.strip.width).placed(contents, boxes.strip) if boxes.strip else ()
        return {
            "title": self._box(title, layout.title_size, contents.at("title"), align=align),
            "subtitle": self._box(under, canvas.points(7.5), contents.at("subtitle"), align=align),
            "panel": has_plate and {"style": boxes.panel.css()},
            "art": self._art(),
            **self._band(),
            "strip": boxes.strip and contents.at("stats") and {"style": boxes.strip.css()},
            "stats": list(map(self._figure, cells)),
            "words": self._box(boxes.words, boxes.size, contents.body, centered=layout.is_centred),
            "foot": self._box(layout.foot, canvas.points(6), foot),
            "badges": list(map(self._figure, layout.badges.placed(contents, layout.frame))),
        }

    def _band(self) -> Data:
        row, contents, canvas = self.boxes.band, self.contents, self.canvas
        if row is None:
            return {"band": None, "marks": []}
        shows_icon = self.layout.design.art == "none" or not self.boxes.art or contents.at("art")
        ends = [
            [item for item in contents.at("icon") if item.icon][:1] if shows_icon else [],
            contents.at("gem")[:1],
        ]
        side = row.height * 1.24
        room, size = row.width - 2 * (side + 0.6) * self.layout.has_marks, canvas.points(8)
        texts = self.layout.band_texts
        widest = max(
            (canvas.narrow.width(text, size) + 0.04 * size * len(text) / 2.83 for text in texts), default=0
        )
        while widest + row.height > room and size > 6:
            widest, size = widest * (size - 0.5) / size, size - 0.5
        width = min(max(widest + 1.8 * row.height, row.width * 0.45), room)
        band = row._replace(left=row.left + (row.width - width) / 2, width=width)
        marks = []
        for items, left in zip(
            ends[:: -1 if canvas.leftward else 1], (row.left, row.right - side), strict=True
        ):
            box = Rect(left, row.top + (row.height - side) / 2, side, side)
            for item in items:
                entry = self.view.entry(item)
                marks.append(entry | {"style": f"{box.css()};{entry['colors']}", "words": item.text})
        return {"band": self._box(band, max(size, 6), contents.at("band")), "marks": marks}

    def _art(self) -> Data | None:
        window, contents, view, canvas = self.boxes.art, self.contents, self.view, self.canvas
        behind, bleed = self.layout.design.art == "behind", view.bleed / MM
        whole = Rect(-bleed, -bleed, canvas.width + 2 * bleed, canvas.height + 2 * bleed)
        number = colors.group_number(view.alike.deck, contents.card.type or contents.card.pile or "")
        if not (contents.card.type or contents.card.pile):
            number = view.placement.color_number(contents.card)
        if window is None:
            side = max(whole.width, whole.height)
            square = Rect((whole.width - side) / 2, (whole.height - side) / 2, side, side)
            return {"pattern": pattern(number, square.css())}
        frame = whole if behind else window
        art = {"style": frame.css(), "fills": window.height >= self.boxes.panel.height - 0.1}
        art["beside"] = art["fills"] and window.width < self.boxes.panel.width
        if contents.at("art") and (found := view.picture(contents.at("art")[0], frame))["image"]:
            return art | found
        # The band lies over the window's foot, and badges over its sides.
        over = self.boxes.band.height / 2 if self.boxes.band and not behind and not art["beside"] else 0
        x, y = (
            window.left + window.width / 2 - frame.left,
            window.top + (window.height - over / 2) / 2 - frame.top,
        )
        reach = 2 * max(x, y, frame.width - x, frame.height - y)
        art["pattern"] = pattern(number, Rect(x - reach / 2, y - reach / 2, reach, reach).css())
        side = min((window.height - over) * 0.86, window.width * (0.8 if art["beside"] else 0.66))
        if side < 7 * canvas.unit:
            return art
        return art | self._emblem(Rect(x - side / 2, y - side / 2, side, side), window, frame)

    def _emblem(self, disc: Rect, window: Rect, frame: Rect) -> Data:
        """A large icon, or else the card's number, its name or its first letter."""
        contents, view, font = self.contents, self.view, self.canvas.title
        own = next((item for item in contents.at("icon") if item.icon), None)
        if own and (icon := view.icon(own.icon, own.field)):
            return {
                "emblem": {"style": disc.css(), "icon": icon, "field": own.field, "is_file": "<img" in icon}
            }
        value = next(
            (item for items in contents.items.values() for item in items if item.field == "value"), None
        )
        wordless, title = not self.layout.has_words, joined(contents.at("title"))
        if not (value and wordless) and contents.fitting_icon:
            return {"emblem": {"style": disc.css(), "icon": view.fitting_icon()}}
        if wordless and not value and title:
            box = Rect(window.left - frame.left + 3, disc.top, window.width - 6, disc.height)
            size = min(26 * self.canvas.unit, (box.width - 4) / max(font.widest_word(title, 1), 0.1))
            return {"name": {"style": box.css(max(round(size), 6)), "value": view.rich(title)}}
        if value and wordless:
            size = min(disc.height * 1.85, disc.width * 0.68 / max(font.width(value.text, 1), 0.01))
            return {"emblem": {"style": disc.css(max(round(size), 6)), "letters": view.rich(value.text)}}
        # The letter is a shape, so that a search of the PDF finds only the card's words.
        path = font.outline(next((c.upper()[0] for c in title if c.isalpha()), " "))
        return {
            "emblem": {
                "style": disc.css(),
                "icon": _LETTER.format(path) if path else view.icon("star-four-points"),
            }
        }
