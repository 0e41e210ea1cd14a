"""Turns a deck and its problems into the plain data that the page draws. It holds no markup."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from cardgen.assets.colors import deck_color
from cardgen.assets.icons import is_picture
from cardgen.checks.dealing import set_ups
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.measures import CORNER, MM, Shape, Size, outline, safe_inset
from cardgen.model.spec.printing import PAPERS
from cardgen.model.typed import shown
from cardgen.placement.placement import card_color
from cardgen.problems import Problem
from cardgen.reports.excerpts import Excerpts

_MOST_PROBLEMS = 200
_USUAL_HAND = 5
_UNSEARCHED = ("count", "color", "size", "shape", "template", "lint", "landscape", "provisional")


def deck_state(deck: Deck, bleed: int) -> dict[str, Any]:
    frames: dict[tuple[Size, Shape], int] = {}

    def frame(size: Size, shape: Shape) -> int:
        return frames.setdefault((size, shape), len(frames))

    cards = [
        {
            "id": card.id,
            "name": card.name or card.id,
            "count": card.count,
            "type": card.type,
            "pile": card.pile,
            "fields": _fields(card),
            "words": _words(deck, card),
            "where": f"{_short(card.position.file)}:{card.position.line}",
            "piece": card.piece,
            "hasBack": card.back is not None,
            "frontFrame": frame(card.size.turned() if card.landscape else card.size, card.shape),
            "backFrame": frame(card.size, card.shape),
        }
        for card in deck.cards_and_pieces  # the cards first, since a deal names them by their places
    ]
    colors = {
        card.type: card_color(deck, card)
        for card in {c.type: c for c in deck.cards_and_pieces[::-1]}.values()
    }
    return {
        "title": deck.title,
        "color": deck_color(deck),
        "copies": deck.copies,
        "hasRules": deck.has_rules,
        "downloads": [part for part, there in _parts(deck).items() if there],
        "papers": list(dict.fromkeys(paper.name for paper in PAPERS.values())),
        "types": [
            {"name": n, "label": label, "color": colors[n]} for n, label in deck.types.items() if n in colors
        ],
        "piles": [{"name": name, "label": label} for name, label in deck.piles.items()],
        "deals": list(_deals(deck)),
        "frames": [_frame(size, shape, bleed) for size, shape in frames],
        "cards": cards,
    }


def _parts(deck: Deck) -> dict[str, object]:
    return {
        "cards": deck.printed,
        "pieces": deck.printed_pieces,
        "scorepad": deck.spec.score_pad,
        "rulebook": deck.has_rules,
        "booklet": deck.has_rules,
        "rulesheet": deck.rules,
    }


def problem_state(problems: Iterable[Problem]) -> list[dict[str, Any]]:
    """Turns problems into data for the page. Errors come first, since the list is cut short."""
    excerpts = Excerpts()
    worst_first = sorted(problems, key=lambda problem: ("error", "warning", "note").index(problem.level))
    return [
        {
            "level": problem.level,
            "rule": problem.rule,
            "message": problem.message,
            "hint": problem.hint,
            "card": problem.card,
            "where": f"{_short(problem.file)}:{problem.line}:{problem.column}",
            "source": vars(excerpt) if (excerpt := excerpts.at(problem.position)) else None,
        }
        for problem in worst_first[:_MOST_PROBLEMS]
    ]


def _short(file: str) -> str:
    with suppress(OSError):  # the folder may be gone for a moment
        return file.removeprefix(os.getcwd() + os.sep)
    return file


def _words(deck: Deck, card: Card) -> str:
    """What a search looks through: what the card says, and no names of files."""
    values = (text for name, text in _fields(card) if name != "id" and not is_picture(text))
    labels = deck.types.get(card.type or "", ""), deck.piles.get(card.pile or "", "")
    return "\n".join([card.name or card.id, *values, *labels]).replace("*", "")


def _fields(card: Card) -> list[tuple[str, str]]:
    return [(name, shown(value)) for name, value in card.fields.items() if name not in _UNSEARCHED]


def _frame(size: Size, shape: Shape, bleed: int) -> dict[str, Any]:
    """Describes a card's cut line and safe zone, in millimetres from the top left of the trim."""

    def points(grow: int) -> list[tuple[float, float]]:
        return [(round(x / MM, 2), round(y / MM, 2)) for x, y in outline(shape, size, grow)]

    return {
        "width": size.width / MM,
        "height": size.height / MM,
        "bleed": bleed / MM,
        "corner": CORNER / MM if shape == "rectangle" else 0,
        "trim": points(0),
        "safe": points(-safe_inset(size)),
    }


def _deals(deck: Deck) -> Iterator[dict[str, Any]]:
    """What a sample hand may be dealt from: the set-up's own deals, each pile, and the whole deck."""
    numbers = {card: number for number, card in enumerate(deck.cards)}

    def draw(cards: Iterable[Card], size: int) -> dict[str, Any]:
        return {"cards": [numbers[card] for card in cards], "size": size}

    for set_up in set_ups(deck) if deck.spec.setup else ():
        hand = [draw(d.cards, d.amount) for d in set_up.draws if d.step.deal is not None and d.amount]
        if hand and not set_up.problem:
            yield {"label": f"Opening hand, {set_up.players} playing", "draws": hand, "fixed": True}
    for name, label in deck.piles.items():
        if cards := [card for card in deck.printed if card.pile == name]:
            yield {"label": label, "draws": [draw(cards, _USUAL_HAND)], "fixed": False}
    yield {"label": "The whole deck", "draws": [draw(deck.printed, _USUAL_HAND)], "fixed": False}
