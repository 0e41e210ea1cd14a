"""What two cards must share to play alike."""

from __future__ import annotations

from collections.abc import Collection, Hashable
from functools import cache

from cardgen.assets.icons import is_picture
from cardgen.checks.figures import BOOKKEEPING, role_in
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.typed import Value, meaning

_NOT_PLAYED = ("id", "count", "name", "lint", "provisional", "image", "image_focus", "image_fit")


class Likeness:
    """Reduces a card to the fields that count when it is compared with another.

    With `looks`, flavour text, icon and rarity tell cards apart too, as does a name within a text.
    """

    def __init__(self, deck: Deck, looks: bool) -> None:
        self._looks = looks
        roles = (*BOOKKEEPING, *(() if looks else ("flavor", "icon", "rarity", "subtitle")))
        names = (*_NOT_PLAYED, *(() if looks else ("flavor", "icon")))
        self._counts = cache(lambda field: field not in names and role_in(deck, field) not in roles)

    def of(self, card: Card, but: Collection[str] = ()) -> dict[str, Hashable]:
        fields = {
            field: _essence(value, "" if self._looks else card.name)
            for field, value in card.fields.items()
            if self._counts(field) and field not in but and (field == "face" or not _is_art(value))
        }
        return fields | ({"back": meaning(card.back)} if card.back else {})


def _is_art(value: Value) -> bool:
    return isinstance(value, str) and is_picture(value)


def _essence(value: Value, name: str) -> Hashable:
    """A value without what changes nothing: its card's name, capitals, spaces and last full stop."""
    if isinstance(key := meaning(value), str):
        key = key.replace(name, "~") if len(name) > 2 and name != key else key
        return " ".join(key.casefold().replace("*", "").split()).removesuffix(".") or key
    return key
