"""Turns a deck's cards into the rulebook's three views of them: the cover, the components, the reference."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from typing import Any

from markupsafe import Markup, escape

from cardgen.assets.colors import deck_color, ink_on, on_white
from cardgen.checks.breakdown import counts_within
from cardgen.model.card import Card
from cardgen.model.deck import Deck, Question
from cardgen.model.typed import Flag, Value, shown
from cardgen.placement.placement import card_color
from cardgen.rulebook.writer import Writer, breakable
from cardgen.text.card_text import card_html
from cardgen.text.labels import label
from cardgen.text.links import Targets, links_in
from cardgen.text.markdown import LINK

Data = dict[str, Any]

_MOST_TILES = 24
_FACT = 16  # characters; a longer field gets a line of its own
_LONG_TEXT = 500  # characters; such an entry takes the page's width, and may break


def grouped(deck: Deck, cards: Sequence[Card], field: str | None = None) -> list[tuple[str, list[Card]]]:
    """Groups cards by type, or else by pile, in the order declared. Cards that have neither come last."""
    field = field or ("type" if any(card.type for card in cards) else "pile")
    labels = deck.types if field == "type" else deck.piles
    groups: dict[str | None, list[Card]] = {name: [] for name in labels}
    for card in cards:
        groups.setdefault(card.fields.get(field), []).append(card)
    others = label(deck, "other_cards") if len(groups.get(None, ())) < len(cards) else ""
    return [(labels.get(name, name) if name else others, held) for name, held in groups.items() if held]


def _is_rule_card(card: Card) -> bool:
    return bool(card.fields.get("template") == "rules")


def _typical(cards: Sequence[Card]) -> Card:
    return max(cards, key=lambda card: ("image" in card.fields, not card.landscape, card.count))


def fan(writer: Writer) -> list[Markup]:
    """Up to three cards that differ as much as may be. The last lies on top."""
    deck = writer.deck
    cards = [card for card in deck.printed if not _is_rule_card(card)] or list(deck.printed)
    groups = sorted((held for _, held in grouped(deck, cards)), key=lambda held: -sum(c.count for c in held))
    chosen = dict.fromkeys([*map(_typical, groups), *filter(None, chain(*zip_longest(*groups)))])
    pictures = [writer.face(writer.faces.fronts.get(card.id)) for card in list(chosen)[:3]]
    return [picture for picture in reversed(pictures) if picture]


def components(writer: Writer) -> Data:
    deck, faces = writer.deck, writer.faces
    groups = grouped(deck, deck.printed)
    if len(groups) == 1 and len(deck.printed) <= 8 and all(card.name for card in deck.printed):
        groups = [(card.name, [card]) for card in deck.printed]

    def tile(name: str, cards: list[Card], back: bool = False) -> Data:
        card = _typical(cards)
        face = (faces.backs.get(card.id) if back else None) or faces.fronts.get(card.id)
        return {
            "name": name or label(deck, "cards"),
            "count": sum(card.count for card in cards),
            "within": counts_within(deck, cards),
            "picture": writer.face(face) if len(groups) <= _MOST_TILES else None,
        }

    piles = grouped(deck, deck.printed, "pile")
    # A pile that is just one of the groups above would be counted twice.
    shared = [(name, held) for name, held in piles if held[0].pile and all(held != g for _, g in groups)]
    return {
        "groups": [tile(*group) for group in groups],
        "piles": [
            tile(name, held, back=True) | {"of": ", ".join(filter(None, (n for n, _ in grouped(deck, held))))}
            for name, held in (shared if len(piles) > 1 else ())
        ],
        "pieces": [tile(*group) for group in _piece_groups(deck)],
        "others": [writer.line(line) for line in deck.components],
    }


def _piece_groups(deck: Deck) -> list[tuple[str, list[Card]]]:
    """The pieces of one type together, and any other piece by itself."""
    groups: dict[tuple[str, str], list[Card]] = {}
    for piece in deck.printed_pieces:
        groups.setdefault((piece.type, "") if piece.type else ("", piece.id), []).append(piece)
    return [
        (deck.types.get(kind, kind) if kind else held[0].name or label(deck, "pieces"), held)
        for (kind, _), held in groups.items()
    ]


def questions_about(deck: Deck, targets: Targets) -> dict[str, list[Question]]:
    """By a card's name, or its id if it has none: the questions that link to it, or name it outright."""
    found: dict[str, list[Question]] = {}
    names = {card.name: card.name.casefold() for card in deck.cards if len(card.name) > 2}
    for question in deck.faq:
        linked = [*links_in(deck, question.q, inline=True), *links_in(deck, question.a)]
        cards = [targets.resolve(link.name, link.kind == "picture").target for link in linked]
        about = dict.fromkeys(card.name or card.id for card in cards if isinstance(card, Card))
        text = LINK.sub("|", f"{question.q}\n{question.a}")
        folded = text.casefold()
        # Longer names take their words first, so that a Goblin King is not also a Goblin.
        for name in sorted((name for name in names if names[name] in folded), key=len, reverse=True):
            # In lower case, a name of one word is most likely just that word.
            case = re.IGNORECASE if " " in name else 0
            text, times = re.subn(rf"(?<!\w){re.escape(name)}s?(?!\w)", "|", text, flags=case)
            if times:
                about[name] = None
        for name in about:
            found.setdefault(name, []).append(question)
    return found


def reference(
    writer: Writer, pictured: bool, questions: Mapping[Question, Data], mentions: Mapping[str, list[Data]]
) -> list[Data]:
    """Gathers what the card reference shows.

    `mentions` holds, by a card's name, the sections that link to it.
    """
    deck = writer.deck
    asked = questions_about(deck, writer.targets) if questions else {}
    wordy = ["text", "passages", *["questions"] * (writer.medium == "web")]
    groups = []
    for name, cards in sorted(grouped(deck, deck.cards), key=lambda group: all(map(_is_rule_card, group[1]))):
        wordy_fields = {key for card in cards for key, v in _fields(deck, card) if len(shown(v)) > _FACT}
        entries = []
        for card in cards:
            key = card.name or card.id
            entry = _entry(writer, card, pictured, wordy_fields)
            entry["questions"] = [questions[question] for question in asked.get(key, ())]
            entries.append(entry | {"mentions": mentions.get(key, [])})
        colors = {card_color(deck, card) for card in cards}
        color = colors.pop() if len(colors) == 1 else deck_color(deck)
        groups.append(
            {
                "name": name,
                "count": sum(card.count for card in cards),
                "cards": entries,
                "style": f"--group:{color};--on-group:{ink_on(color)};--group-text:{on_white(color)}",
                # With little to say about any of its cards, a group is a gallery.
                "gallery": all(e["picture"] and not any(e[key] for key in wordy) for e in entries),
            }
        )
    return groups


def _fields(deck: Deck, card: Card) -> list[tuple[str, Value]]:
    """What the reference tells of a card besides its name and text. A switch that is off is left out."""
    fields, back = card.fields, card.back or {}
    found = [(shown(fields.get("value_label")) or label(deck, "value"), fields.get("value"))]
    for name in card.extras:
        spec = deck.spec.fields.get(name)
        found.append(((spec and spec.label) or name.replace("_", " ").capitalize(), fields.get(name)))
    if back.get("template") == "front":
        parts = (shown(back.get(key)) for key in ("name", "text"))
        found.append((label(deck, "back").capitalize(), " · ".join(filter(None, parts))))
    return [
        (name, value) for name, value in found if (value if isinstance(value, Flag | bool) else shown(value))
    ]


def wording_length(deck: Deck, card: Card) -> int:
    return len(card.text) + sum(len(name) + len(shown(value)) for name, value in _fields(deck, card))


def _entry(writer: Writer, card: Card, pictured: bool, wordy_fields: set[str]) -> Data:
    deck = writer.deck

    def formatted(value: Value) -> Markup:
        if isinstance(value, Flag | bool) or not shown(value).strip():
            return Markup()
        return breakable(card_html(shown(value), deck, writer.icons))

    facts: list[Data] = []
    passages: list[Data] = []
    for name, value in _fields(deck, card):
        (passages if name in wordy_fields else facts).append({"name": name, "value": formatted(value)})
    text = formatted(card.text)
    return {
        "id": card.id,
        "anchor": writer.outline.anchors[card],
        "name": writer.text(card.name) if card.name else escape(card.id),
        "count": card.count,
        "provisional": card.provisional,
        "picture": writer.face(writer.faces.fronts.get(card.id), card.name) if pictured else None,
        "facts": facts,
        "passages": passages,
        "text": text,
        "flavor": formatted(shown(card.fields.get("flavor"))),
        "tags": list(card.tags),
        "long": wording_length(deck, card) > _LONG_TEXT or text.count("<br>") > 16 or "<table" in text,
    }
