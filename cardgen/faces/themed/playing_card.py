"""Turns a card into what the `pips` template draws."""

from __future__ import annotations

import zlib
from typing import Any

from cardgen.assets import colors
from cardgen.assets.icons import is_picture
from cardgen.faces.themed.design import Design, Rect
from cardgen.faces.themed.metrics import PT
from cardgen.faces.themed.pips import MOST_PIPS, pip_points
from cardgen.faces.themed.view import View
from cardgen.model.typed import is_number, shown
from cardgen.placement.color_words import named_color
from cardgen.placement.items import Item, icon_in_cell
from cardgen.placement.suits import classic_suit

_ACES = ("a", "ace", "as", "ass")
_SHAPES = ("circle", "triangle", "square", "rhombus", "hexagon", "star", "heart", "pentagon")
_COURTS = {
    "k": "chess-king",
    "q": "chess-queen",
    "d": "chess-queen",
    "j": "chess-knight",
    "b": "chess-knight",
}
_NOT_LISTED = ("color", "art", "icon", "back", "footer")


def _suit(view: View, name: str) -> tuple[str, str]:
    """The suit's icon and colour. One that suggests no icon gets a shape of its own."""
    placement, card = view.placement, view.contents.card
    word = shown(placement.original(card).fields.get(name))
    choice = next((choice for choice in placement.choices(card) if choice.name == name), None)
    given = "color" in card.fields or (choice and not choice.guessed and choice.colors)
    if word not in placement.icons.own and (classic := classic_suit(word)):
        return classic[0], view.color if given else classic[1]
    icon = None if named_color(word) else icon_in_cell(placement, word)
    suits = sorted(next((column.texts for column in placement.columns if column.name == name), ()))
    number = suits.index(word) if word in suits else zlib.crc32(word.encode())
    return icon or (choice and choice.icon) or _SHAPES[number % len(_SHAPES)], view.color


def playing_card(view: View) -> dict[str, Any]:
    contents, canvas = view.contents, view.alike.canvas(view.size, Design())
    choices = view.placement.choices(contents.card)
    suit_name = next((c.name for c in choices if c.name == "suit" or c.role == "suit"), "type")
    rank_name = "value" if "value" in contents.fields else "rank"
    rank, scale = contents.fields.get(rank_name), canvas.unit
    icon, color = (
        _suit(view, suit_name) if suit_name in contents.fields else (contents.icon or "star", view.color)
    )
    index = shown(rank) if len(shown(rank)) <= 3 else shown(rank)[0]
    count = 1 if shown(rank).lower() in _ACES else -1
    if rank is not None and is_number(rank) and rank % 1 == 0:
        count = int(rank)

    places = (items for place, items in contents.items.items() if place not in _NOT_LISTED)
    told = (suit_name, rank_name) if index == shown(rank) else (suit_name,)
    others = list(
        {
            item.field + item.text: item for items in places for item in items if item.field not in told
        }.values()
    )
    others += [*contents.at("footer"), *([Item("number", contents.mark)] if contents.mark else [])]
    edge, size = canvas.safe + 9.5 * scale, canvas.points(7.5)
    lines = sum(
        canvas.body.lines(f"{item.label} {item.text}", size, canvas.width - 2 * edge) for item in others
    )
    caption = min(lines * size * PT * 1.25 + 1, canvas.height / 2) if others else 0
    top = canvas.safe + 3 * scale
    field = Rect.between(
        edge, top, canvas.width - edge, canvas.height - max(top, canvas.safe + caption + scale)
    )
    side = min(field.width / (2.9 if count < 12 else 3.2), field.height / (4.4 if count < 12 else 5.4))
    side = min(field.width, field.height) * 0.9 if count == 1 else side
    art = next((item for item in contents.at("art") if item.field != suit_name), None)
    is_court = bool(art or (contents.icon and suit_name in contents.fields)) or not 0 <= count <= MOST_PIPS
    pips = [
        {
            "style": Rect(
                field.left + x * (field.width - side), field.top + y * (field.height - side), side, side
            ).css(),
            "turned": y > 0.5,
        }
        for x, y in ([] if is_court else pip_points(count))
    ]
    court = contents.icon or (None if is_number(rank) else _COURTS.get(index.lower()[:1], "crown"))
    corner = Rect(canvas.safe, canvas.safe, 8.6 * scale, 17 * scale)
    far = corner._replace(left=canvas.width - corner.right, top=canvas.height - corner.bottom)
    index_size = canvas.points(22 if len(index) == 1 else 19 if len(index) == 2 else 14)
    words = Rect(edge, canvas.height - canvas.safe - caption, field.width, caption)
    return {
        "color": colors.on_white(color),
        "rank": {"field": rank_name, "value": view.rich(index)},
        "suit": {"field": suit_name, "icon": view.icon(icon, suit_name if is_picture(icon) else None)},
        "indices": [corner.css(index_size), far.css(index_size)],
        "pips": pips,
        "court": is_court
        and {
            "style": field.css(canvas.points(56)),
            "icon": view.icon(court),
            **(view.picture(art, field) if art else {}),
        },
        "words": others and {"style": words.css(size), "entries": list(map(view.entry, others))},
    }
