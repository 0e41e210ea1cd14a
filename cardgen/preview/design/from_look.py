"""Turns the look that a theme gives a deck into layers to start from."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from cardgen.assets.themes import template_file
from cardgen.faces.templates import FaceTemplates
from cardgen.faces.themed.contents import Contents
from cardgen.faces.themed.design import Design, Rect
from cardgen.faces.themed.figures import Placed
from cardgen.faces.themed.layout import Layout
from cardgen.model.card import Card
from cardgen.preview.design.field_layers import Entry, FieldLayers, box, expression_for, quote, reference
from cardgen.preview.design.from_token import is_token, token_ground, token_words
from cardgen.preview.design.theme_colors import THEME_COLORS
from cardgen.source.files import read_text


def _design(templates: FaceTemplates, card: Card) -> Design:
    """What the card's template asks of `look.layout`."""
    asked: dict[str, Any] = {}
    name = templates.template_of(card.fields)
    text = read_text(template_file(templates.deck, templates.theme.placed, name))
    call = re.search(r"look\.layout\((.*?)\)", text)
    for key, value in re.findall(r'(\w+)=("[^"]*"|[\w.]+)', call[1] if call else ""):
        with suppress(ValueError, SyntaxError):
            asked[key] = ast.literal_eval(value.replace("true", "True"))
    return replace(Design.of(asked), half=False)


def _text_length(contents: Contents) -> int:
    return sum(len(item.text) for item in contents.body)


class Look:
    """One layout serves all the `cards`, since one file will draw them."""

    def __init__(self, templates: FaceTemplates, cards: Sequence[Card], design: Design | None = None) -> None:
        self.deck, first = templates.deck, cards[0]
        self.shape = first.shape
        self.is_token = is_token(first)
        self.colors = THEME_COLORS.get(templates.theme.name, THEME_COLORS["classic"])
        self.alike = [templates.alike.contents(card, card.fields) for card in cards]
        if not any(each.at("title") for each in self.alike):  # the theme then heads a card with its type
            self.alike = [
                each.with_items(title=each.at("band")[:1], band=each.at("band")[1:]) for each in self.alike
            ]
        self.fields = FieldLayers(templates.placement, self.alike)
        self.design = design or _design(templates, first)
        self.canvas = templates.alike.canvas(
            first.size.turned() if first.landscape else first.size, self.design
        )
        self.layout = Layout(self.canvas, self.design, self.alike)
        if not self.layout.is_roomy:  # a text far longer than the rest must not take the others' art
            lengths = {each: _text_length(each) for each in self.alike}
            most = 2.2 * sorted(lengths.values())[len(lengths) // 2]
            short = [
                e if lengths[e] <= most else e.with_items(text=[], list=[], flavor=[]) for e in self.alike
            ]
            if templates.placement.long_text != "error" and any(each.body for each in short):
                self.layout = Layout(self.canvas, self.design, short)
        fullest = max(self.alike, key=_text_length)
        self.boxes = self.layout.boxes_for(fullest)

    def _text_size(self) -> float:
        """The largest that three cards in four can keep. The others shrink by themselves."""
        words, size = self.boxes.words, self.canvas.points(self.design.text)
        usual = sorted(self.alike, key=_text_length)
        while (
            size > self.boxes.size
            and self.layout.need(usual[(len(usual) - 1) * 3 // 4], size, words.width) > words.height
        ):
            size -= 0.5
        return max(size, self.boxes.size)

    def _shape(self, name: str, place: Rect | str | None) -> list[Entry]:
        if not place or name not in self.colors:
            return []
        sides = place if isinstance(place, str) else box(place)
        return [{"name": name, "shape": "rectangle", "box": sides, **self.colors[name]}]

    @cached_property
    def art_field(self) -> str | None:
        return self.fields.first_at("art")

    def layers(self) -> list[Entry]:
        if self.is_token:
            return [
                *token_ground(
                    self.canvas, self.shape, self.art_field and expression_for(self.deck, self.art_field)
                ),
                *self.printed(),
            ]
        panel, window, behind = self.boxes.panel, self.boxes.art, self.design.art == "behind"
        edge = Rect(panel.left - 0.4, panel.top - 0.4, panel.width + 0.8, panel.height + 0.8)
        art = [] if behind else self._shape("window", window)
        art += self._emblem(window) if window else []
        if self.art_field and window:
            image: Entry = {"name": "art", "image": expression_for(self.deck, self.art_field)}
            image |= {"box": "bleed" if behind else box(window), **self.colors.get("picture", {})}
            art.append(image | ({} if behind else {"radius": [2.2, 2.2, 0, 0]}))
        plate = self._shape("panel", panel)
        under = [*art, *plate] if behind else [*plate, *art]
        return [*self._shape("ground", "bleed"), *under, *self._shape("edge", edge), *self.printed()]

    def _emblem(self, window: Rect) -> list[Entry]:
        side = min((window.height - 2.6) * 0.86, window.width * 0.66)
        if side < 7 or all(each.at("art") for each in self.alike):
            return []
        disc = Rect(
            window.left + (window.width - side) / 2, window.top + (window.height - 1.3 - side) / 2, side, side
        )
        own = self.fields.first_at("icon")
        icon = f"{reference(self.deck, own)} | icon or " if own else ""
        wordless = not self.layout.has_words and all("value" in each.fields for each in self.alike)
        last = f"{quote(self.design.icon)} | icon" if self.design.icon else "(name or '')[:1]"
        entry: Entry = {
            "name": "emblem",
            "text": f"{{{{ {icon}{'value' if wordless else f'look.fitting_icon or {last}'} }}}}",
            "box": box(disc),
        }
        entry |= {
            "font": "title",
            "size": round(side * (1.6 if "fill" in self.colors["emblem"] else 2.2)),
            "bold": True,
            "line_height": 1,
            "decor": True,
        }
        entry |= {
            "align": "center",
            "valign": "middle",
            "radius": round(side / 2, 1),
            **self.colors["emblem"],
        }
        return [
            entry | ({"when": f"{reference(self.deck, self.art_field)} is none"} if self.art_field else {})
        ]

    def _line(self, place: str, rect: Rect | None, size: float, **style: Any) -> list[Entry]:
        if not (rect and (text := self.fields.line(place))):
            return []
        usual = {"font": "narrow", "size": size, "line_height": 1, "align": "center", "valign": "middle"}
        return [{"name": place, "text": text, "box": box(rect), **usual, **style}]

    def printed(self) -> list[Entry]:
        """The layers that print the fields."""
        if self.is_token:
            return [token_words(self.canvas, self.shape, self.fields)]
        layout, boxes, canvas, colors = self.layout, self.boxes, self.canvas, self.colors
        left, right = (bool(layout.badges.width[f"top-{side}"]) for side in ("left", "right"))
        head = {"align": "center" if left == right else "left", **colors["head"]}
        under = layout.title and layout.title._replace(
            top=layout.title.bottom - 0.3, height=layout.subtitle_height + 0.6
        )
        font = self.design.title_font if "title" not in self.deck.spec.fonts else ""
        dark = colors["words"]["color"] == "white"
        entries = [
            *self._band(),
            *self._shape("strip", boxes.strip),
            *self._figures(
                "stats",
                lambda placed: self.fields.stat(placed, colors["words"]["color"], "tint" if dark else "deep"),
            ),
        ]
        size = self._text_size()
        if paragraphs := self.fields.paragraphs(size, "#d6d3d1" if dark else "#57534e"):
            words: Entry = {"name": "words", "box": box(boxes.words), "size": size, **colors["words"]}
            words |= {"font": "title", "bold": True} if self.design.bold else {}
            words |= {"align": "center" if layout.is_centred else "left", "valign": "middle"}
            entries.append(
                words
                | (
                    paragraphs[0]
                    if len(paragraphs) == 1 and "repeat" not in paragraphs[0]
                    else {"stack": "down", "group": paragraphs}
                )
            )
        takes_color = colors["badge"]["fill"] != "white"
        return [
            *entries,
            *self._line("title", layout.title, layout.title_size, font=font or "title", bold=True, **head),
            *self._line("subtitle", under, canvas.points(7.5), italic=True, **head),
            *self._line("footer", layout.foot, canvas.points(6), **colors["head"]),
            *self._figures("badges", lambda placed: self.fields.badge(placed, colors["badge"], takes_color)),
        ]

    def _band(self) -> list[Entry]:
        if (row := self.boxes.band) is None:
            return []
        side = row.height * 1.24
        gem = self.fields.first_at("gem")
        size, room = self.canvas.points(8), row.width - 2 * (side + 0.6) * bool(gem)
        widest = max(
            (self.canvas.narrow.width(text, size) * 1.08 for text in self.layout.band_texts), default=0
        )
        width = min(max(widest + 1.8 * row.height, row.width * 0.45), room)
        band = row._replace(left=row.left + (row.width - width) / 2, width=width)
        style = {"bold": True, "capitals": True, "letter_spacing": 0.04, "radius": 9, **self.colors["band"]}
        entries = self._line("band", band, size, **style)
        if gem:
            mark: Entry = {"name": gem, "icon": self.fields.by_value(gem, "icon", "gem")}
            mark |= {"box": box(Rect(row.right - side, row.top + (row.height - side) / 2, side, side))}
            mark |= {"color": self.fields.by_value(gem, "color", "gem") or "deep", "fill": "#fffcf5"}
            mark |= {"stroke": {"color": "shade", "width": 0.4}, "radius": 9, "padding": 0.7}
            entries.append(mark | self.fields.condition(gem))
        return entries

    def _figures(self, part: str, make: Callable[[Placed], Entry]) -> list[Entry]:
        """Each field has one box. Where the types place it apart, it has one for each, under `when`."""
        found: dict[tuple[str, str], tuple[Placed, dict[str | None, None]]] = {}
        merged = self.alike[0].with_items(
            **{
                place: self.fields.all_at(place)
                for place in {place for each in self.alike for place in each.items}
            }
        )
        strip = self.boxes.strip
        for kind in dict.fromkeys(each.card.type for each in self.alike):
            own = [each for each in self.alike if each.card.type == kind]
            has = {
                (place, item.field) for each in own for place, items in each.items.items() for item in items
            }
            whole = merged.with_items(
                **{p: [i for i in items if (p, i.field) in has] for p, items in merged.items.items()}
            )
            if part == "badges":
                figures = list(self.layout.badges.placed(whole, self.layout.frame))
            else:
                figures = list(self.layout.stats(strip.width).placed(whole, strip)) if strip else []
                # A type may have far more figures than any one card, and they then need to close up.
                if strip and any(each.rect.top < strip.top - 0.1 for each in figures):
                    return [self.fields.running(merged.at("stats"), strip, self.colors["words"]["color"])]
            for placed in figures:
                found.setdefault((placed.item.field, str(box(placed.rect))), (placed, {}))[1][kind] = None
        entries = []
        for (name, _), (placed, kinds) in found.items():
            entry = make(placed)
            if any(other == name and set(theirs) != set(kinds) for (other, _), (_, theirs) in found.items()):
                typed = f"type in [{', '.join('none' if kind is None else quote(kind) for kind in kinds)}]"
                entry["when"] = " and ".join(filter(None, (typed, entry.get("when"))))
                entry["name"] += f" of {next(iter(kinds))}"
            entries.append(entry)
        return entries
