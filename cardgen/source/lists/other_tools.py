"""Tells a YAML list that was written for another tool from a deck."""

from __future__ import annotations

import difflib
import re

from cardgen.problems import nearest
from cardgen.source.lists.shapes import holds_cards
from cardgen.source.values import Map, Scalar, Seq, snake_case
from cardgen.support.shipped_files import shipped


def names_foreign_templates(tree: Map) -> bool:
    """Whether the cards name layouts that no deck could have, and use nothing that only a deck has."""
    cards = tree.get("cards")
    if not isinstance(cards, Seq) or not all(isinstance(card, Map) for card in cards):
        return False
    maps = [card for card in cards if isinstance(card, Map)]
    names = {str(card["template"]) for card in maps if card.get("template") is not None}
    if not names or len(names) > 200 or any("from" in card or "each" in card for card in maps):
        return False
    ours = ["front", *(file.stem for file in (shipped("templates") / "cards").glob("*.html"))]
    return not any(
        re.search(r"\{\{|\.(html?|j2|jinja2?|ya?ml|svg)$", name)
        or difflib.get_close_matches(name, ours, cutoff=0.75)
        for name in names
    )


def has_only_settings_beside_cards(tree: Map) -> bool:
    """Whether the plain values beside the lists are no title, even a misspelt one."""
    plain = [snake_case(key) for key, value in tree.items() if isinstance(value, Scalar)]
    return any(map(holds_cards, tree.values())) and not any(nearest(key, ["title"]) for key in plain)
