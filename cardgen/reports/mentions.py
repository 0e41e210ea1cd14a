"""Counts how often each keyword and each icon stands in the text of a deck's cards."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cardgen.assets.icons import Icons, without_number
from cardgen.checks.figures import BOOKKEEPING, role_in
from cardgen.model.card import BUILT_IN, Card
from cardgen.model.deck import Deck
from cardgen.model.keywords import find_keywords
from cardgen.model.typed import shown

_ICON = re.compile(r"\{[^{}\s]*\}")
_AMOUNT = re.compile(r" (?:\d+|X)$")


@dataclass(frozen=True)
class Mention:
    name: str
    copies: int  # of the cards that have it
    distinct: int
    times: int  # on all those copies together


def _texts(deck: Deck, card: Card) -> Iterator[tuple[str, str]]:
    """The role and the text of each field that takes part in the game."""
    for fields in (card.fields, card.back or {}):
        for field, value in fields.items():
            if isinstance(value, str | tuple) and (field in ("text", "value") or field not in BUILT_IN):
                role = role_in(deck, field)
                if role not in (*BOOKKEEPING, "flavor", "subtitle", "group", "icon"):
                    yield role, shown(value)


def keywords_on(deck: Deck, card: Card) -> list[str]:
    """The deck's `keywords` in the card's text, and every item of a column of keywords."""
    found = []
    for role, text in _texts(deck, card):
        for item in re.split(r"[,;\n]", text) if role == "keywords" else [text]:
            known = [
                str(keyword.name) for _, _, keyword in find_keywords(_ICON.sub(" ", item), deck.keywords)
            ]
            word = _AMOUNT.sub("", item.strip())
            is_keyword = role == "keywords" and word[:1].isalpha() and word.count(" ") < 3
            found += known or ([word[0].upper() + word[1:]] if is_keyword else [])
    return found


def keyword_mentions(deck: Deck) -> tuple[Mention, ...]:
    """Counts each keyword. One that is declared, but on no card, is listed too."""
    declared = [str(keyword.name) for keyword in deck.keywords]
    return _counted(((card, keywords_on(deck, card)) for card in deck.printed), declared)


def icon_mentions(deck: Deck) -> tuple[Mention, ...]:
    icons = Icons(deck)

    def on(card: Card) -> list[str]:
        texts = (text for _, text in _texts(deck, card) if icons.own or "{" in text)
        return [without_number(name) for text in texts for _, _, name, known in icons.tokens(text) if known]

    return _counted((card, on(card)) for card in deck.printed)


def _counted(cards: Iterable[tuple[Card, list[str]]], declared: Iterable[str] = ()) -> tuple[Mention, ...]:
    copies = Counter(dict.fromkeys(declared, 0))
    distinct: Counter[str] = Counter()
    times: Counter[str] = Counter()
    for card, names in cards:
        for name, count in Counter(names).items():
            copies[name] += card.count
            distinct[name] += 1
            times[name] += count * card.count
    return tuple(Mention(name, count, distinct[name], times[name]) for name, count in copies.most_common())
