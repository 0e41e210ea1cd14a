"""Mixes colours, and picks the colours that a deck leaves open."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from cardgen.model.colors import as_hex, given_color

if TYPE_CHECKING:  # workers mix colours too, and need not load the model
    from cardgen.model.card import Card
    from cardgen.model.deck import Deck

NO_COLOR = "#24365c"  # of a deck that gives none
DARK, LIGHT = "#1c1917", "#ffffff"
# Neighbours differ in lightness as well as hue, and white text reads on all of them.
PALETTE = (
    *("#1d4e89", "#b3401f", "#2a7a4b", "#5b2c83", "#96650a", "#0e6f7c"),
    *("#9d174d", "#475569", "#5c6f12", "#3730a3", "#7c3a12", "#a3269a"),
)
_READABLE = 4.5  # WCAG's contrast for body text


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:])


def mix(color: str, other: str, share: float) -> str:
    """Blends two colours. `share` is how much of `other` there is, from 0 to 1."""
    return as_hex([a + (b - a) * share for a, b in zip(_channels(color), _channels(other), strict=True)])


def luminance(color: str) -> float:
    red, green, blue = (
        c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in _channels(color)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(color: str, other: str) -> float:
    low, high = sorted((luminance(color), luminance(other)))
    return (high + 0.05) / (low + 0.05)


def ink_on(color: str) -> str:
    """The text colour that reads best on this one."""
    return max((LIGHT, DARK), key=lambda ink: contrast(color, ink))


def on_white(color: str) -> str:
    """The colour, darkened until text in it reads on white."""
    while contrast(color, LIGHT) < _READABLE:
        color = mix(color, "#000000", 0.08)
    return color


def deck_color(deck: Deck) -> str:
    back = deck.spec.back.get("color") if isinstance(deck.spec.back, dict) else None
    return given_color(deck.spec.color) or given_color(back) or NO_COLOR


@lru_cache(maxsize=8)
def group_numbers(deck: Deck) -> dict[str, int]:
    """Types that are not declared are sorted, so that no card is repainted by a new order or a piece."""
    of_cards = {name for card in deck.cards for name in (card.type, card.pile)}

    def in_order(names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: (name not in of_cards, name))

    names = list(deck.spec.types) or in_order(deck.types) or list(deck.spec.piles) or in_order(deck.piles)
    return {name: number for number, name in enumerate(names)}


def group_number(deck: Deck, name: str) -> int:
    """A number for a type (or a pile, in a deck without types) that tells it from its fellows."""
    return group_numbers(deck).get(name, zlib.crc32(name.encode()))


def card_color(deck: Deck, card: Card) -> str:
    if color := given_color(card.fields.get("color")):
        return color
    group = card.type if deck.types else card.pile
    return deck_color(deck) if group is None else PALETTE[group_number(deck, group) % len(PALETTE)]
