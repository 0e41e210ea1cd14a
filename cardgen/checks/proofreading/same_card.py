"""Two cards should differ in more than their names.

Their pictures, ids and notes do not count as differences. If the cards have a cost, then their flavour text,
icon and rarity do not count either. Four or more such cards are taken for a set that you made on purpose, and
so are the cards of one `each`. Cards that hold little but a name, as in a word game, are not compared.

```yaml
cards:
  - {name: Wolf, cost: 2, attack: 2, text: Draw a card.}
  - {name: Hound, cost: 2, attack: 2, text: Draw a card.}  # warning: 'Hound' differs from 'Wolf' (line 2)
```
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from cardgen.checks.figures import cost_of, figures_of, role_in
from cardgen.checks.proofreading.likeness import Likeness
from cardgen.checks.proofreading.proof import Proof
from cardgen.checks.rules.duplicate_card import printed_fields
from cardgen.checks.wording import line_of
from cardgen.model.card import Card
from cardgen.problems import Problem

_LARGEST_SLIP = 3  # cards


def check(proof: Proof) -> Iterator[Problem]:
    deck = proof.deck.original or proof.deck
    strengths = [figure for figure in figures_of(deck) if figure.better]
    cost = cost_of(strengths)
    by_play, by_looks = Likeness(deck, looks=False), Likeness(deck, looks=True)
    groups: dict[Hashable, list[Card]] = {}
    for card in deck.printed:
        fields = (by_play if cost and cost.of(card) is not None else by_looks).of(card)
        has_rules = "text" in fields or any(role_in(deck, field) == "text" for field in fields)
        enough = has_rules or sum(figure.of(card) is not None for figure in strengths) > 1
        # With no name, the picture may be all that a card is.
        apart = () if enough and card.name else (card.name.casefold(), card.fields.get("image"))
        if enough or card.name:
            groups.setdefault((frozenset(fields.items()), apart), []).append(card)
    for cards in groups.values():
        named: dict[str, Card] = {}
        for card in cards:
            first = named.setdefault(card.name.casefold(), card)
            if first is card and len(cards) <= _LARGEST_SLIP:
                first = cards[0]
            if first.position != card.position and proof.wants("same-card", card):
                yield from _same(card, first)


def _same(card: Card, first: Card) -> Iterator[Problem]:
    where = line_of(first.position, card.position)
    if card.name.casefold() != first.name.casefold():
        message = f"{card.label} differs from {first.label} ({where}) in nothing but name"
        hint = "make them differ, or give this card `lint: {same-card: off}` if that is meant"
        yield Problem("same-card", message, card.position, hint, "warning", card.id)
    elif printed_fields(card) != printed_fields(first) and card.fields.get("image") == first.fields.get(
        "image"
    ):
        # Exact twins are the `duplicate-card` rule's, and one card may well come with several pictures.
        message = f"{card.label} plays the same as the card on {where}"
        hint = f"keep one, with `count: {first.count + card.count}`, or make them differ"
        yield Problem("same-card", message, card.position, hint, "warning", card.id)
