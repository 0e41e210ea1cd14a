"""Finds the figures in a deck's rules that cannot be drawn."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from cardgen.model.figures import Figure
from cardgen.problems import Mistake, Position, Problem, quoted, suggest
from cardgen.text import markdown
from cardgen.text.links import Drawn, Targets, texts

_WIDTH = re.compile(r"(\d{1,4}(?:\.\d{1,3})?) ?(%|mm|cm|in|pt|px|)")
_ONLY_IN_BLOCKS = ("setup", "anatomy", "figure")


def css_width(text: str) -> str:
    """The width in `{width=…}`, for a style. A bare number is in mm, as everywhere. Raises Mistake."""
    match = _WIDTH.fullmatch(text.lower())
    if not match or not float(match[1]) or (match[2] == "%" and float(match[1]) > 100):
        hint = "write a share of the column up to {width=100%}, or a length such as {width=40mm}"
        raise Mistake(f"{quoted(text)} is not a width for a picture", hint)
    return match[1] + (match[2] or "mm")


def figure_problems(targets: Targets) -> Iterator[Problem]:
    deck = targets.deck
    for text, inline in texts(deck):
        if "![" not in text:
            continue
        blocks = markdown.parse(str(text), inline)
        paragraphs = (block for before, block in pairwise(blocks) if before.type == "paragraph_open")
        with_room = {id(token) for block in paragraphs for token in block.children or () if not token.level}
        for token, offset in markdown.spans(text, inline):
            try:
                if "width" in token.meta:
                    css_width(token.meta["width"])
                if token.type == "card_picture" and (drawn := targets.drawn(token.meta["name"])):
                    if drawn.kind in _ONLY_IN_BLOCKS and id(token) not in with_room:
                        message = "a figure cannot stand in a heading, a table, a label or bold words"
                        raise Mistake(message, "give it a line of its own in a section's text")
                    _check_drawn(targets, drawn)
            except Mistake as mistake:
                yield mistake.at(text.at(offset), "reference")
    for figure in deck.figures.values():
        for position, kind, name, back in _named_in(targets, figure):
            try:
                _check_drawn(targets, Drawn(kind, name), back)
            except Mistake as mistake:
                yield mistake.at(position, "reference")


def _named_in(targets: Targets, figure: Figure) -> Iterator[tuple[Position, str, str, bool]]:
    """The place, kind and name of each thing that a figure shows, and whether it shows its back."""
    where = targets.deck.where
    if figure.spec.anatomy is not None:
        yield where("figures", figure.name, "anatomy"), "card", figure.spec.anatomy, False
    for down, row in enumerate(figure.spec.rows):
        for across, item in enumerate(row):
            path = ("figures", figure.name, "rows", down, across, item.kind)
            for number, name in enumerate(item.fan or item.stack):
                yield where(*path, number), "card", name, item.side == "back"
            if item.kind in ("card", "piece", "pile"):
                yield where(*path), item.kind, getattr(item, item.kind), item.side == "back"


def _check_drawn(targets: Targets, drawn: Drawn, back: bool = False) -> None:
    """Raises Mistake where there is nothing of that name to draw."""
    deck, (kind, name) = targets.deck, drawn
    if kind == "setup":
        return _check_setup(targets, name)
    if kind == "figure":
        if not targets.figure(name):
            hint = suggest(name, deck.figures) if deck.figures else "describe it under `figures`"
            raise Mistake(f"there is no figure {quoted(name)}", hint)
    elif kind == "pile":
        if (pile := targets.pile(name)) is None:
            hint = (
                suggest(name, deck.piles) if deck.piles else "give its cards a `pile`, or show a card's back"
            )
            raise Mistake(f"there is no pile {quoted(name)}", hint)
        if not any(card.pile == pile for card in deck.cards):
            raise Mistake(f"the pile {quoted(name)} has no cards to show", f"give a card `pile: {pile}`")
    elif (card := targets.piece(name) if kind == "piece" else targets.card(name)) is None:
        close = targets.nearest(name, picture=True)
        hint = f"did you mean {close}?" if close else "add it, or correct the name"
        raise Mistake(f"there is no {'piece' if kind == 'piece' else 'card'} {quoted(name)}", hint)
    elif (back or kind == "back") and card.back is None:
        raise Mistake(f"{card.label} has no back to show", "show its front, or take away its `back: none`")
    return None


def _check_setup(targets: Targets, players: str) -> None:
    deck = targets.deck
    if not deck.spec.setup:
        hint = "add its steps, as in `setup: [{deal: 5, label: Your hand}]`"
        raise Mistake("the set-up picture is drawn from `setup`, which this deck lacks", hint)
    span = deck.players
    number = int(players) if players.isascii() and players.isdigit() and len(players) < 3 else None
    if players and not (span and number is not None and span.low <= number <= (span.high or number)):
        hint = f"write ![[setup:{int(span.low)}]], or ![[setup]]" if span else "write ![[setup]]"
        raise Mistake(f"{quoted(players)} is not a number of players that this game is for", hint)
