"""Finds the slips in a deck's layer files that show without laying out a card."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardgen.faces.layers.reading import is_layer_file, read_layers
from cardgen.model.deck import Deck
from cardgen.problems import Mistake, Problem


def layer_files(deck: Deck) -> Iterator[Path]:
    """Those that the deck's fronts and backs name. `references` reports any that is missing."""
    sides = (fields for card in deck.cards_and_pieces for fields in (card.fields, card.back or {}))
    for name in dict.fromkeys([deck.spec.template, *(fields.get("template") for fields in sides)]):
        if name and is_layer_file(name):
            with suppress(Mistake):
                yield deck.find(name)


def layer_problems(deck: Deck) -> list[Problem]:
    return [problem for path in layer_files(deck) for problem in read_layers(deck, path).problems]
