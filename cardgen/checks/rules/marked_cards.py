"""The cards of one pile should have the same back, size and shape, or players can tell them apart.

Cards with no `pile` are not compared, and neither are rule cards (`template: rules`). Some backs are meant to
differ, so they are not compared either: those of two-sided cards (`back: {template: front}`), and those that
carry an answer or the rest of a long text.

```yaml
piles:
  play: {back: {text: Play}}
cards:
  - {name: Raid, pile: play, count: 20}
  - name: Trap
    pile: play
    back: {color: red}  # warning: 'Trap' has a different back from the rest of the pile 'play'
```
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress

from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.model.card import Card
from cardgen.model.colors import parse_color
from cardgen.model.typed import shown
from cardgen.placement.placement import placement_of
from cardgen.problems import Mistake, Position, Problem, plural, quoted

_SEEN = ("front", "rules")


def check(subject: DeckToCheck) -> Iterator[Problem]:
    if not subject.whole:
        return
    placement = placement_of(subject.deck)
    piles: dict[str, list[Card]] = {}
    for card in subject.deck.printed:
        if card.pile and card.fields.get("template") != "rules" and card.lint.get("marked-cards") != "off":
            piles.setdefault(card.pile, []).append(card)
    for pile, cards in piles.items():
        rest = f"the rest of the pile {quoted(pile)}"
        for odd, usual in _odd_ones(cards, lambda card: (card.size, card.shape)):
            field = "shape" if odd[0].size == usual.size else "size"
            message = (
                f"{_named(odd, 'is', 'are')} {getattr(odd[0], field)}, and {rest} is {getattr(usual, field)}"
            )
            hint = f"give the pile's cards one {field}, or move these to a pile of their own"
            yield Problem("marked-cards", message, odd[0].where(field), hint, card=odd[0].id)
        hidden = [
            c for c in cards if (c.back or {}).get("template") not in _SEEN and not placement.for_back(c)
        ]
        # A back that is made from each card's fields would otherwise be reported once a card.
        places: dict[Position, tuple[list[Card], str]] = {}
        for odd, usual in _odd_ones(hidden, _back):
            position, difference = _difference(odd[0], usual)
            places.setdefault(position, ([], difference))[0].extend(odd)
        for position, (odd, difference) in places.items():
            message = f"{_named(odd, 'has', 'have')} a different back from {rest}"
            hint = f"{difference}; give the pile one back, under `piles`"
            yield Problem("marked-cards", message, position, hint, card=odd[0].id)


def _odd_ones(cards: list[Card], look: Callable[[Card], Hashable]) -> Iterator[tuple[list[Card], Card]]:
    """Each group of cards that looks unlike the greatest, with a card of that one."""
    groups: dict[Hashable, list[Card]] = {}
    for card in cards:
        groups.setdefault(look(card), []).append(card)
    ordered = sorted(groups.values(), key=lambda group: -sum(card.count for card in group))
    return ((group, ordered[0][0]) for group in ordered[1:])


def _back(card: Card) -> frozenset[tuple[str, str]] | None:
    if card.back is None:
        return None
    fields = {key: shown(value) for key, value in card.back.items()}
    if fields.get("template") == "back":
        del fields["template"]
    with suppress(Mistake, KeyError):
        fields["color"] = parse_color(fields["color"])
    return frozenset(fields.items())


def _difference(card: Card, usual: Card) -> tuple[Position, str]:
    own, common = _back(card), _back(usual)
    if own is None or common is None:
        return card.where("back"), f"{(card if own is None else usual).label} has `back: none`"
    key = min(key for key, _ in own ^ common)
    position = card.back_source.value_position(key) if key in card.back_source else card.position
    return position, f"its `{key}` is not that of {usual.label}"


def _named(cards: list[Card], one: str, many: str) -> str:
    if len(cards) == 1:
        return f"{cards[0].label} {one}"
    return f"{cards[0].label} and {plural(len(cards) - 1, 'other')} {many}"
