"""Turns a deck into the boxes that hold it, each of which can be cut from the chosen paper."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.measures import MM, Size
from cardgen.problems import DeckError, Problem
from cardgen.sheets.box.nets import Net, Stack, tuck_box, two_piece_box
from cardgen.sheets.settings import PrintSettings

_SLEEVE_EDGE = 3 * MM
_SLEEVE_THICKNESS = 205

Copies = Sequence[Card]  # one item for each copy


@dataclass(frozen=True)
class Box:
    copies: Copies
    stack: Stack
    nets: Sequence[Net]  # a page each
    name: str = ""  # what it holds, where the deck has several boxes


def plan_boxes(deck: Deck, settings: PrintSettings) -> list[Box]:
    """Chooses the boxes for a deck.

    A tuck box if it fits, else a lid and base, else one for each size, pile or part of a pile.
    """
    if misfits := {card.size: card for card in reversed(deck.printed) if not _box([card], settings)}:
        raise DeckError(*(_misfit(card, settings) for card in misfits.values()))
    return _boxes(deck, [card for card in deck.printed for _ in range(card.count)], "", settings)


def page_for(net: Net, settings: PrintSettings) -> Size | None:
    for page in (settings.paper, settings.paper.turned()):
        if max(net.rect.width - page.width, net.rect.height - page.height) <= -2 * settings.margin:
            return page
    return None


def stack_of(copies: Copies, settings: PrintSettings) -> Stack:
    """Measures the stack that these cards make.

    Smaller cards lie on the larger ones, in a single stack, since side by side they would slide.
    """
    sizes = {card.size for card in copies}
    edge, film = (_SLEEVE_EDGE, _SLEEVE_THICKNESS) if settings.sleeves else (0, 0)
    return Stack(
        max(min(size.width, size.height) for size in sizes) + edge,
        max(max(size.width, size.height) for size in sizes) + edge,
        len(copies) * (settings.card_thickness + film),
    )


def _box(copies: Copies, settings: PrintSettings) -> Box | None:
    stack = stack_of(copies, settings)
    for nets in (tuck_box(stack), two_piece_box(stack)):
        if all(page_for(net, settings) for net in nets):
            return Box(copies, stack, nets)
    return None


def _boxes(deck: Deck, copies: Copies, name: str, settings: PrintSettings) -> list[Box]:
    if box := _box(copies, settings):
        return [replace(box, name=name)]
    groupings: list[Callable[[Card], Hashable]] = [lambda card: card.size, lambda card: card.pile]
    for key in groupings:
        groups: dict[Hashable, list[Card]] = {}
        for card in copies:
            groups.setdefault(key(card), []).append(card)
        if len(groups) > 1:
            return [b for group in groups.values() for b in _boxes(deck, group, _name(deck, group), settings)]
    most = 1
    while _box(copies[: most + 1], settings):
        most += 1
    parts = -(-len(copies) // most)
    return [
        replace(box, name=f"{name} {part + 1}/{parts}".strip())
        for part in range(parts)
        if (box := _box(copies[part * len(copies) // parts : (part + 1) * len(copies) // parts], settings))
    ]


def _name(deck: Deck, copies: Copies) -> str:
    for labels, used in ((deck.piles, {c.pile for c in copies}), (deck.types, {c.type for c in copies})):
        if len(used) == 1 and (only := used.pop()):
            return labels.get(only, only)
    return ""


def _misfit(card: Card, settings: PrintSettings) -> Problem:
    lid = two_piece_box(stack_of([card], settings))[0].rect
    message = (
        f"the smallest box for {card.label}, which is {card.size}, is {Size(lid.width, lid.height)} "
        f"laid flat, and does not fit {settings.paper} paper with margins of {settings.margin / MM:g} mm"
    )
    return Problem("paper", message, card.where("size"), "choose a larger --paper", card=card.id)
