"""One distinct card, with its defaults filled in and its expressions evaluated."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cardgen.model.measures import Shape, Size
from cardgen.model.typed import Value, as_typed, shown
from cardgen.problems import Position, plural, quoted
from cardgen.source.values import Map

# Each built-in field, and its line in the JSON Schema.
BUILT_IN = {
    "id": "A unique name; by default made from `name`.",
    "count": "The number of copies; 1 by default. With 0 the card is listed but not printed.",
    "name": "The card's title.",
    "type": "One of the deck's `types`, which gives the card its defaults.",
    "pile": "One of the deck's `piles`, which gives the card its back.",
    "text": "The rules text. It knows **bold**, *italic*, line breaks and {icon-name}.",
    "flavor": "The flavour text.",
    "value": "The corner number.",
    "value_label": "A word under the corner number.",
    "color": "The card's colour: a CSS name, or a quoted #rrggbb.",
    "icon": "A built-in icon, one of the deck's `icons`, or an image file.",
    "image": "The card's art: a PNG, JPEG, WebP or SVG file.",
    "tags": "Words to select the card by.",
    "size": "A named card size, or width x height.",
    "shape": "rectangle, round or hex.",
    "template": "One of the theme's templates, or a Jinja HTML file.",
    "landscape": "`true` turns the front on its side.",
    "face": "A finished picture of the whole card, in place of the template.",
    "back": "`none`, or a mapping of card fields for the back.",
    "provisional": "`true` where the card's wording, numbers or count are a stand-in.",
    "lint": "The level of any rule for this card: error, warning or off.",
}

# `table('sets')` leaves the table's name between these marks, and the text stage draws it.
TABLE_START, TABLE_END = "\ufff9", "\ufffb"


@dataclass(frozen=True, eq=False)
class Card:
    id: str
    count: int
    fields: Mapping[str, Value]  # only those that the card has; `id` and `count` are among them
    size: Size  # of its slot on the sheet, whether or not the front is landscape
    shape: Shape
    back: Mapping[str, Value] | None  # None for `back: none`; empty where the theme decides
    extras: tuple[str, ...]  # the designer's own fields that a theme should print
    source: Map  # the fields as written, defaults included, for their positions
    back_source: Map
    on_back: frozenset[str] = frozenset()  # the fields of the front that the back prints in `{{ }}`
    piece: bool = False  # a token, tile, standee or board; with an empty `back`, it is the same on both sides
    stands: bool = False  # a piece that is folded to stand up

    def __repr__(self) -> str:
        return (
            f"<{'Piece' if self.piece else 'Card'} {str(self.id)!r}: {plural(self.count, 'copy', 'copies')}>"
        )

    @property
    def name(self) -> str:
        return shown(self.fields.get("name"))

    @property
    def text(self) -> str:
        return shown(self.fields.get("text"))

    @property
    def type(self) -> str | None:
        return self.fields.get("type")

    @property
    def pile(self) -> str | None:
        return self.fields.get("pile")

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(self.fields.get("tags", ()))

    @property
    def landscape(self) -> bool:
        return bool(self.fields.get("landscape"))

    @property
    def provisional(self) -> bool:
        return bool(self.fields.get("provisional"))

    @property
    def lint(self) -> Mapping[str, str]:
        return dict(self.fields.get("lint", {}))

    @property
    def label(self) -> str:
        """How a message names the card."""
        return quoted(self.name or self.id)

    @property
    def position(self) -> Position:
        return self.source.position

    def where(self, field: str) -> Position:
        """Where a field's value was written, which may be the card's type. Else, where the card was."""
        return self.source.value_position(field)

    def as_typed(self) -> dict[str, Any]:
        """Plain data: `id`, `count` as a number, then each field as its text."""
        record: dict[str, Any] = {"id": self.id, "count": self.count}
        record.update((key, as_typed(value)) for key, value in self.fields.items() if key not in record)
        if self.back is None or self.back:
            record["back"] = "none" if self.back is None else as_typed(self.back)
        return record


def lies_down(card: Card) -> bool:
    """Whether the front is given a quarter turn to fit the card's slot."""
    # A hexagon in a square looks the same either way up, and a quarter turn would miss its cut line.
    return card.landscape and not (card.shape == "hex" and card.size.width == card.size.height)
