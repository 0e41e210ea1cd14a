"""Judges the faults of reading that matter only where a field is printed or checked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardgen.checks.field_uses import checked_fields, template_fields
from cardgen.model.card import BUILT_IN, Card
from cardgen.model.deck import Deck
from cardgen.model.spec.places import PlaceSpec
from cardgen.model.typed import typed
from cardgen.placement.choosing import choose
from cardgen.placement.columns import Column
from cardgen.placement.placement import placement_of
from cardgen.problems import Problem, plural, quoted
from cardgen.source.lists.formula_errors import BlankedCells

_LIKE_COUNT = ("qty", "copies", "quantity")


def with_formula_errors(deck: Deck, problems: Sequence[Problem], draft: bool = False) -> list[Problem]:
    """A formula's error is an error of the deck where its field is used, and otherwise stays a warning."""
    return [_judged(deck, p, draft) if isinstance(p, BlankedCells) else p for p in problems]


def _judged(deck: Deck, cells: BlankedCells, draft: bool) -> Problem:
    written = deck.original or deck
    name = written.evaluator.vocabulary.fields.get(cells.field) or cells.field
    if not _is_used(written, name, [card for card in written.printed if card.position in cells.rows]):
        message = f"{cells.message}, since no card or check uses it"
        return Problem(cells.rule, message, cells.position, cells.hint, "warning")
    if draft:
        return Problem(cells.rule, cells.message, cells.position, cells.hint, "warning")
    hint = f"{cells.hint}; `build --draft` leaves it blank"
    return Problem(cells.rule, cells.message.rpartition("; ")[0], cells.position, hint)


def _is_used(deck: Deck, name: str, cards: Sequence[Card]) -> bool:
    spelt = deck.evaluator.vocabulary.fields.get
    spec = next((spec for field, spec in deck.spec.fields.items() if spelt(field) == name), None)
    if name in checked_fields(deck) or (spec and spec.model_fields_set - {"types", *PlaceSpec.model_fields}):
        return True
    if not cards or (name in BUILT_IN and name != "tags") or name.startswith("back."):
        return bool(cards)
    if name in template_fields(deck):
        return True
    placement = placement_of(deck)
    for card in filter(placement.is_themed, cards):
        choices = [choice for choice in placement.choices(card) if choice.name == name]
        if not choices and spec and spec.show is not None:
            return bool(spec.show)
        if not choices and (listed := deck.columns.get(name)):  # every cell of the column is an error
            choices = choose([Column(name, listed.header or name, (typed("1"),), 1, formula=listed.formula)])
        if any(choice.places for choice in choices):
            return True
    return False


def stray_counts(deck: Deck) -> Iterator[Problem]:
    """Warns of `qty` on a deck's card, which gives the copies only in a card list."""
    deck = deck.original or deck
    spelt = deck.evaluator.vocabulary.fields.get
    names = {spelt(word) for word in _LIKE_COUNT} - {None, *map(spelt, deck.spec.fields), *deck.columns}
    found: dict[str, list[Card]] = {}
    for card in deck.cards if names else ():
        if card.source.get("count") is None:
            for name in names.intersection(card.extras):
                found.setdefault(str(name), []).append(card)
    used = checked_fields(deck) | template_fields(deck, extras=False) if found else set()
    for name, (first, *more) in found.items():
        if name not in used:
            message = f"{quoted(name)} is not the number of copies, so {first.label} has only one"
            message += (
                f", as {'has' if len(more) == 1 else 'have'} {plural(len(more), 'more card')}" if more else ""
            )
            hint = f"write `count` for `{name}`; to keep it as a field of your own, declare it under `fields`"
            yield Problem("misspelt-field", message, first.source.key_position(name), hint, "warning")
