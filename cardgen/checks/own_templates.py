"""Reads the templates that a deck brings with it, so that a rule can see which names they use."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardgen.checks.deck_to_check import words_in
from cardgen.model.deck import Deck
from cardgen.problems import DeckError, Mistake
from cardgen.source.files import read_text

_TEMPLATES = (".html", ".htm", ".j2", ".jinja", ".jinja2", ".svg", ".yaml", ".yml")


def own_templates(deck: Deck) -> Iterator[str]:
    """The text of the deck's own templates, of those that they name in turn, and of its theme folder."""
    faces = [fields for card in deck.cards_and_pieces for fields in (card.fields, card.back or {})]
    waiting = {name for name in (deck.spec.template, *(f.get("template") for f in faces)) if name}
    for folder in deck.folders:
        if deck.root.holds(theme := folder / deck.spec.theme) and os.path.isdir(theme):
            waiting.update(f"{deck.spec.theme}/{path.name}" for path in theme.glob("*.html"))
    seen = set()
    while waiting:
        seen.add(name := waiting.pop())
        # A template that cannot be read is another rule's to report.
        with suppress(Mistake, DeckError):
            yield (text := read_text(deck.find(name)))
            named = [word for word in words_in(text) if word.lower().endswith(_TEMPLATES)]
            beside = [os.path.normpath(Path(name).parent / word) for word in named]
            waiting |= {*named, *beside} - seen
