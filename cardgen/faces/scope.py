"""Turns a card into what its template sees: `card`, `back`, `deck`, `look`, and the deck's own names."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any

from markupsafe import Markup

from cardgen.assets import colors
from cardgen.assets.icons import Icons
from cardgen.model.card import Card
from cardgen.model.colors import given_color
from cardgen.model.deck import Deck
from cardgen.model.expressions.budget import allow
from cardgen.model.expressions.evaluator import CardRecord
from cardgen.model.expressions.sandbox import Record, UnknownName
from cardgen.model.measures import MM, Size
from cardgen.model.typed import Value, shown, typed
from cardgen.problems import quoted, suggest
from cardgen.text.card_text import card_html, plain_text
from cardgen.text.labels import counted, label
from cardgen.text.widths import columns_of

POKER_WIDTH = 63_500


class Named(Record):
    """A record with fixed names. A value that is a `Later` is worked out only if the template asks."""

    __slots__ = ("name", "values")

    def __init__(self, name: str, values: dict[str, Value]) -> None:
        self.name, self.values = name, values

    def field(self, name: str) -> Value:
        if name not in self.values:
            raise UnknownName(f"`{self.name}` has no {quoted(name)}", suggest(name, self.values))
        if isinstance(value := self.values[name], Later):
            value = self.values[name] = value.work_out()
        return value


class Deferred(Record):
    """A record that is made only if the template looks into it."""

    __slots__ = ("_make", "_record")

    def __init__(self, make: Callable[[], Record]) -> None:
        self._make = make
        self._record: Record | None = None

    def field(self, name: str) -> Value:
        self._record = self._record or self._make()
        return self._record.field(name)


class Later:
    __slots__ = ("work_out",)

    def __init__(self, work_out: Callable[[], Value]) -> None:
        self.work_out = work_out


def unit(size: Size) -> float:
    """A millimetre on a poker card, and in proportion on any other. Themes measure in it."""
    short, long = sorted((size.width, size.height))
    return min(short, long * 0.8) / POKER_WIDTH


@lru_cache(maxsize=256)
def _palette(color: str) -> dict[str, str]:
    return {
        "color": color,
        "ink": colors.ink_on(color),
        "deep": colors.on_white(color),
        "shade": colors.on_white(colors.mix(color, "#000000", 0.35)),
        "glow": colors.mix(color, "#ffffff", 0.18),
        "tint": colors.mix(color, "#ffffff", 0.74),
        "wash": colors.mix(color, "#ffffff", 0.88),
    }


def color_variables(color: str) -> str:
    return ";".join(f"--{name}:{value}" for name, value in _palette(color).items())


class Scopes:
    def __init__(self, deck: Deck, icons: Icons, low_ink: bool) -> None:
        self.deck, self.icons, self.low_ink = deck, icons, low_ink
        self.vocabulary = deck.evaluator.vocabulary
        self.field_labels = {self.vocabulary.fields.add(k): v.label for k, v in deck.spec.fields.items() if v}

    def rich(self, value: Value) -> Markup:
        if isinstance(value, Markup):
            return value
        allow(len(text := shown(value)))
        allow(len(html := card_html(text, self.deck, self.icons)))
        return html

    def icon(self, name: Value) -> Markup:
        return (self.icons.html(shown(name)) if name is not None else None) or Markup()

    @cached_property
    def shared(self) -> dict[str, Value]:
        deck = self.deck
        players = None if deck.players is None else typed(str(deck.players))
        about = {
            "title": deck.title,
            "subtitle": deck.subtitle,
            "version": deck.version,
            "credits": [str(line) for line in deck.credits],
            "lang": deck.lang,
            "players": players,
            "color": colors.deck_color(deck),
            "icon": deck.spec.icon,
            "types": dict(deck.types),
            "piles": dict(deck.piles),
            "values": deck.spec.values,
            "copies": deck.copies,
        }
        names: dict[str, Value] = dict.fromkeys(self.vocabulary.fields.all())
        names |= {name: deck.evaluator.function(name) for name in deck.evaluator.template_functions()}
        return names | {"tags": (), "players": players, **deck.spec.values, "deck": Named("deck", about)}

    def printable(self, fields: Mapping[str, Value], picture: Callable[[str], str]) -> dict[str, Value]:
        """Prepares fields for a template.

        Text is formatted, and what could break out of an attribute is replaced by what it stands for.
        """
        ready = dict(fields)
        for name in ("text", "flavor"):
            if name in ready:
                ready[name] = card_html(ready[name], self.deck, self.icons, keywords=name == "text")
        for name in ("image", "face"):
            if name in ready:
                ready[name] = picture(ready[name])
        if "color" in ready:
            color = given_color(ready["color"])
            ready["color"] = ready["color"] if color and ready["color"].isalpha() else color
        return ready

    def names(self, card: dict[str, Value], back: dict[str, Value] | None, look: Record) -> dict[str, Any]:
        names = self.shared | card
        names |= {"card": CardRecord(card, self.vocabulary), "deck": self.shared["deck"], "look": look}
        names["back"] = None if back is None else CardRecord(back, self.vocabulary)
        return names

    def look(
        self,
        card: Card,
        fields: Mapping[str, Value],
        extras: Iterable[str],
        size: Size,
        color: str,
        **more: Value,
    ) -> Named:
        deck = self.deck
        listed = [(self._label(name), shown(fields[name])) for name in extras if name in fields]
        listed = [(name, text) for name, text in listed if text]
        kind, pile = fields.get("type"), fields.get("pile")
        return Named(
            "look",
            {
                "color": color,
                "width": size.width / MM,
                "height": size.height / MM,
                "shape": card.shape,
                "token": card.shape != "rectangle" or max(size.width, size.height) < 42 * MM,
                "low_ink": self.low_ink,
                "type_label": deck.types.get(kind or "", kind),
                "pile_label": deck.piles.get(pile or "", pile),
                "type_number": colors.group_number(deck, kind or pile or ""),
                "extras": Later(lambda: [self._extra(*pair) for pair in listed]),
                "room": Later(lambda: self._room(fields, listed, size)),
                "players": deck.players and counted(deck, deck.players, "player"),
                "continued": label(deck, "continued"),
                **more,
            },
        )

    def _extra(self, name: str, text: str) -> dict[str, Value]:
        return {"label": name, "value": self.rich(text), "short": _is_short(name, text)}

    def _label(self, name: str) -> str:
        return self.field_labels.get(name) or name[:1].upper() + name[1:].replace("_", " ")

    def _room(self, fields: Mapping[str, Value], extras: list[tuple[str, str]], size: Size) -> float:
        """About what share of the card's height its words would take, at a comfortable size."""
        scale = max(unit(size), 0.66)  # text stops shrinking with the card, at about 6 pt
        across = (size.width / MM / scale - 12) / 1.62
        texts = [plain_text(fields.get(name, ""), self.deck) for name in ("text", "flavor")]
        stats = "   ".join(": ".join(extra) for extra in extras if _is_short(*extra))
        long = [": ".join(extra) for extra in extras if not _is_short(*extra)]
        lines = [line for text in [*texts, stats, *long] for line in text.splitlines()]
        rows = sum(math.ceil(columns_of(line) / across) or 0.4 for line in lines) + 0.5 * all(texts)
        return rows * 4.3 * scale / (size.height / MM)


def _is_short(name: str, text: str) -> bool:
    """Says whether a field is short. Short fields share a line, as a row of figures."""
    return columns_of(name + text) <= 20 and "\n" not in text
