"""Turns a card's fields into what stands in each place, still as card text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from cardgen.assets import icon_words
from cardgen.assets.icons import is_picture
from cardgen.model.card import BUILT_IN, Card
from cardgen.model.reading.card_fields import list_items
from cardgen.model.typed import Value, is_number, meaning, shown
from cardgen.placement.choice import Choice
from cardgen.placement.columns import NOTHING, as_flag
from cardgen.placement.completing import FIGURE_PLACES, rarity_rank
from cardgen.placement.headers import role_of
from cardgen.placement.placement import Placement

_MOST_PIPS = 10
_TICK = "{check-bold}"
# The mark's shape tells its values apart in grey.
_GEMS = ("circle", "triangle", "rhombus", "pentagon", "star", "hexagram", "square", "heart")


class Item(NamedTuple):
    field: str
    text: str
    label: str = ""
    icon: str | None = None
    color: str | None = None
    pips: int | None = None
    kind: str = "text"  # in a list: heading, keyword, option or item; or the other end's

    @property
    def has_emoji_label(self) -> bool:
        """Whether its label is a picture, which is then as large as an icon."""
        return 0 < len(self.label) <= 8 and not self.label.isascii() and not any(map(str.isalnum, self.label))


Items = Mapping[str, list[Item]]


def nested_text(value: Value) -> str:
    """Writes lists and mappings as lines, without another program's settings."""
    if isinstance(value, tuple):
        return "\n".join(filter(None, map(nested_text, value)))
    if not isinstance(value, dict):
        return shown(value)
    parts = {key.lower(): item for key, item in value.items() if role_of(key) not in ("layout", "icon")}
    title = shown(parts.pop("title", None))
    name, amount = shown(parts.pop("name", None)), nested_text(parts.pop("value", None))
    lines = [f"**{title}**" * bool(title), ": ".join(filter(None, (name, amount)))]
    for key, item in parts.items():
        plain = isinstance(item, tuple | dict) or role_of(key) == "text"
        if (text := nested_text(item)) and not is_picture(text):
            lines.append(text if plain else f"{key.replace('_', ' ').capitalize()}: {text}")
    return "\n".join(filter(None, lines))


def icon_color(placement: Placement, icon: str | None) -> str | None:
    """The deck's colour for an icon, or else the usual one, as gold is for a coin."""
    return icon and (placement.icons.color_of(icon) or icon_words.color_of_icon(icon))


def icon_in_cell(placement: Placement, text: str) -> str | None:
    """A cell may name an icon of another program's, whose words often fit one of ours."""
    name = text.strip().strip("{}")
    return (
        name if is_picture(name) or placement.icons.knows(name) else icon_words.icon_for(name, placement.lang)
    )


def _listed(choice: Choice, value: Value) -> Iterator[Item]:
    if choice.role in ("option", "item") and not isinstance(value, tuple):
        yield Item(choice.name, shown(value), choice.label, choice.icon, kind=choice.role)
        return
    texts = list(map(nested_text, value)) if isinstance(value, tuple) else list_items(nested_text(value))
    if choice.label:
        yield Item(choice.name, choice.label, kind="heading")
    kind = "keyword" if choice.role == "keywords" else "item"
    yield from (Item(choice.name, text, icon=choice.icon, color=choice.color, kind=kind) for text in texts)


def _placed(placement: Placement, choice: Choice, place: str, value: Value, written: str) -> Iterator[Item]:
    text, key = nested_text(value) if place in ("text", "back") else shown(value), written.strip().lower()
    if isinstance(value, tuple) and not any(isinstance(item, tuple | dict) for item in value):
        text = shown(value)
    color = choice.colors.get(key) or choice.color or icon_color(placement, choice.icon)
    if place == "list":
        yield from _listed(choice, value)
    elif place == "icon":
        yield Item(
            choice.name, text, icon=text if choice.name == "icon" else icon_in_cell(placement, written)
        )
    elif place == "gem":
        values = list(choice.colors)
        ranks = [rarity_rank(each) for each in values]
        rank = ranks[values.index(key)] if key in values and None not in ranks else None
        number = rank if rank is not None else values.index(key) if key in values else 0
        yield Item(choice.name, text, icon=choice.icon or _GEMS[number % len(_GEMS)], color=color)
    elif as_flag(value) and choice.label and place in ("band", "footer", "subtitle"):
        yield Item(choice.name, choice.label, icon=choice.icon)
    else:
        counted = choice.pips and is_number(value) and value % 1 == 0 and 0 <= value <= _MOST_PIPS
        icon = choice.icon or ("circle" if counted else None)
        label = choice.label if choice.label_with_icon or not choice.icon else ""
        ticked = place in FIGURE_PLACES and as_flag(value) and choice.label
        kind = choice.role if choice.role.startswith("other_") else "text"
        pips = int(value) if counted else None
        yield Item(choice.name, _TICK if ticked else text, label, icon, color, pips, kind)


def _is_blank(choice: Choice, value: Value) -> bool:
    if isinstance(value, str) and choice.name not in ("name", "value") and value.strip().lower() in NOTHING:
        return choice.guessed
    no = choice.places in (("stats",), ("band",)) and bool(choice.label) and as_flag(value) is False
    return no or value in ("", ()) or any(meaning(value) == meaning(blank) for blank in choice.blank)


def items_of(placement: Placement, card: Card, fields: Mapping[str, Value]) -> Items:
    """By place. `fields` are the card's, or those of one part of its long text, or of its second front."""
    deck, items = placement.deck, defaultdict[str, list[Item]](list)
    written, on_back = placement.original(card).fields, placement.on_back(card)
    choices = placement.choices(card)
    known = {choice.name for choice in choices}
    others = (name for name in fields if name not in known and name not in card.fields)
    for choice in (*choices, *map(placement.lone_choice, others)):
        name, value = choice.name, fields.get(choice.name)
        hidden = name not in BUILT_IN and name in card.fields and (name not in card.extras or name in on_back)
        if value is None or (choice.guessed and hidden and "back" not in choice.places):
            continue
        as_written = written.get(name, value) if value is card.fields.get(name) else value
        if _is_blank(choice, as_written):
            continue
        if name == "pile" and choice.guessed and "type" not in fields:
            choice = replace(choice, places=("band",))
        if name in ("type", "pile"):
            value = _with_icon_names((deck.types if name == "type" else deck.piles).get(value, value))
        for place in choice.places:
            items[place] += _placed(placement, choice, place, value, shown(as_written))
    if label := shown(fields.get("value_label")):
        for placed in items.values():
            placed[:] = [item._replace(label=label) if item.field == "value" else item for item in placed]
    return {place: placed for place, placed in items.items() if placed}


def _with_icon_names(label: str) -> str:
    """Restores the icon names in a type's label, which has gained capitals and spaces."""
    return re.sub(r"\{[^{}]*\}", lambda icon: icon[0].lower().replace(" ", "-"), label)
