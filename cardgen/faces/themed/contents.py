"""Sorts a card's items into the parts of its design."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from cardgen.assets import icon_words
from cardgen.model.card import Card
from cardgen.model.keywords import Keyword
from cardgen.model.typed import Value
from cardgen.placement.items import Item, Items, items_of
from cardgen.placement.placement import Placement
from cardgen.text.keywords import keywords_in, with_reminders


def joined(items: list[Item]) -> str:
    """The items as one line of card text, for measuring."""
    return " · ".join(" ".join(filter(None, ("{i}" * bool(i.icon), i.label, i.text))) for i in items)


@dataclass(frozen=True, eq=False)
class Contents:
    card: Card
    fields: Mapping[str, Value]
    items: Items
    fitting_icon: str | None  # for a card with no art and no icon of its own
    mark: str = ""  # its number, or which part of a long text it is

    def at(self, place: str) -> list[Item]:
        return self.items.get(place, [])

    @cached_property
    def body(self) -> list[Item]:
        """What the text box holds, from the top."""
        keywords = [item for item in self.at("list") if item.kind == "keyword"]
        listed = [item for item in self.at("list") if item.kind != "keyword"]
        flavor = [item._replace(kind="flavor") for item in self.at("flavor")]
        return [*keywords, *self.at("text"), *listed, *flavor]

    @property
    def icon(self) -> str | None:
        return next((item.icon for item in self.at("icon") if item.icon), None)

    def corner(self, place: str) -> list[Item]:
        """An index stands first, at the top left and upside down at the bottom right."""
        indices = self.at("corners") if place in ("top-left", "bottom-right") else []
        return [*(item._replace(kind="index") for item in indices), *self.at(place)]

    def with_items(self, **places: list[Item]) -> Contents:
        return replace(self, items={**self.items, **places})

    def reminded(self, keywords: tuple[Keyword, ...]) -> Contents:
        """A copy with the reminder of each keyword after the line that first has it."""
        texts = [item.text for place in ("list", "text") for item in self.at(place)]
        if not (waiting := keywords_in(texts, keywords) if keywords else []):
            return self
        places = {
            place: [
                item._replace(text=with_reminders(item.text, waiting, keywords)) for item in self.at(place)
            ]
            for place in ("list", "text")
        }
        return self.with_items(**places)


def _fitting_icon(placement: Placement, card: Card, items: Items) -> str | None:
    written = placement.original(card).fields
    names = [item.field for place in ("title", "color", "band", "subtitle") for item in items.get(place, ())]
    phrases = (str(written[name]) for name in dict.fromkeys(names) if name in written)
    return next(filter(None, (icon_words.icon_for(phrase, placement.lang) for phrase in phrases)), None)


def contents_of(placement: Placement, card: Card, fields: Mapping[str, Value], mark: str = "") -> Contents:
    items = items_of(placement, card, fields)
    pictured = "art" in items or any(item.icon for item in items.get("icon", ()))
    return Contents(card, fields, items, None if pictured else _fitting_icon(placement, card, items), mark)
