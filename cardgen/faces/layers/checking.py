"""Finds the slips in a deck's layer files that show without laying out a card."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardgen.assets.icon_search import nearest_icon
from cardgen.assets.icons import Icons
from cardgen.faces.layers.reading import LayerFile, is_layer_file, read_layers
from cardgen.model.deck import Deck
from cardgen.problems import Mistake, Problem


def layer_files(deck: Deck) -> Iterator[Path]:
    """The layer files that the deck's fronts and backs name. A missing one is reported elsewhere."""
    sides = (fields for card in deck.cards_and_pieces for fields in (card.fields, card.back or {}))
    for name in dict.fromkeys([deck.spec.template, *(fields.get("template") for fields in sides)]):
        if name and is_layer_file(name):
            with suppress(Mistake):
                yield deck.find(name)


def layer_problems(deck: Deck) -> list[Problem]:
    files = [read_layers(deck, path) for path in layer_files(deck)]
    return [problem for file in files for problem in (*file.problems, *_unknown_icons(deck, file))]


def _unknown_icons(deck: Deck, file: LayerFile) -> Iterator[Problem]:
    icons = Icons(deck)
    for layer in file.walk():
        text = layer.source.get("text")
        # `{coin:{{ cost }}}` is known only on a card, so an expression ends any name.
        words = re.sub(r"(?s)\{\{.*?\}\}|\{%.*?%\}", "\n", text) if isinstance(text, str) else ""
        for name in (name for _, _, name, known in icons.tokens(words) if not known):
            close = nearest_icon(name)
            hint = "a field takes two braces, as in {{ cost }}" + (
                f"; or did you mean {close}?" if close else ""
            )
            message = f"{{{name}}} is not an icon, so it prints as typed"
            yield Problem("unknown-icon", message, layer.source.value_position("text"), hint, "warning")
