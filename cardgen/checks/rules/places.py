"""Every field should reach the place that it is meant for.

Where a deck does not say where its fields go, one note tells where the theme put each, and which it left off.
To move a field, give it a `show` under `fields`. A field for the back is an error on a card that has none.

```yaml
fields:
  answer: {show: back}
cards:
  - {name: Rhyme, answer: Orange, back: none}  # error: 'Rhyme' has `back: none`, so `answer`
```
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from cardgen.assets.focus import ART_FIELDS, fits_art_field
from cardgen.assets.icons import is_picture
from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.wording import some
from cardgen.model.card import BUILT_IN, Card
from cardgen.model.spec.places import PLACES
from cardgen.model.typed import shown
from cardgen.placement.items import icon_in_cell
from cardgen.placement.placement import Placement, placement_of
from cardgen.problems import Mistake, Position, Problem, plural, quoted, suggest

_EXAMPLES = {"image_focus": "top, bottom left or 30% 20%", "image_fit": "cover, contain or fill"}
_SEARCH = "search with `cardgen icons WORD`"
# For each way in which a cell's name can lead nowhere: what it names, what is wrong, and the hint.
_NOT_FOUND = {
    "file": ("picture", "that cannot be found", "put the files beside the list"),
    "like": ("icon", "that cardgen lacks, so a like one stands in", _SEARCH),
    "none": ("icon", "that cardgen lacks", f"{_SEARCH}, or add a set to `icon_sets`"),
    "typed": ("icon", "that cardgen lacks, printed as typed", _SEARCH),
}


def check(subject: DeckToCheck) -> Iterator[Problem]:
    deck, placement = subject.deck, placement_of(subject.deck)
    for name, spec in deck.spec.fields.items():
        for kind in spec.types if spec and subject.can_count("type") else ():
            try:
                deck.evaluator.vocabulary.group("type", kind)
            except Mistake as mistake:
                yield mistake.at(deck.where("fields", name, "types", kind, key=True))
    if (pad := deck.spec.score_pad) and pad.table not in (None, "none", *deck.spec.tables):
        hint = suggest(pad.table or "", deck.spec.tables) or "write it under `tables`"
        yield Problem(
            "reference", f"there is no table {quoted(pad.table)}", deck.where("score_pad", "table"), hint
        )
    for card in deck.printed + deck.printed_pieces:
        if card.back is None and (lost := placement.for_back(card)):
            message = f"{card.label} has `back: none`, so `{lost[0]}` would not be printed"
            hint = "remove `back: none`; with --layout fronts, that side is printed as a further card"
            yield Problem("places", message, card.where(lost[0]), hint, card=card.id)
        for name in ART_FIELDS:
            if "image" in card.fields and name in card.fields and not fits_art_field(name, card.fields[name]):
                message = (
                    f"{card.label}: {quoted(card.fields[name])} is not an `{name}`, so it does "
                    "not crop the art"
                )
                yield Problem(
                    "places", message, card.where(name), f"write {_EXAMPLES[name]}", "note", card.id
                )
    if themed := [card for card in deck.printed + deck.printed_pieces if placement.is_themed(card)]:
        yield from _where_fields_go(placement, themed)
        yield from _pictures_and_icons(placement, themed)


def _where_fields_go(placement: Placement, cards: list[Card]) -> Iterator[Problem]:
    deck, columns = placement.deck, {column.name: column for column in placement.columns}
    placed: defaultdict[str, dict[str, None]] = defaultdict(dict)
    off: dict[str, None] = {}
    groups: defaultdict[object, list[Card]] = defaultdict(list)
    for card in cards:
        groups[card.type, card.fields.get("template")].append(card)
    for alike in groups.values():
        for choice in placement.choices(alike[0]):
            if choice.places and not any(choice.name in card.fields for card in alike):
                continue
            header = columns[choice.name].header
            if choice.guessed and (choice.name not in BUILT_IN or choice.name in deck.columns):
                for place in choice.places:
                    placed[place][header] = None
                if choice.reason or (not choice.places and choice.name in ("id", "tags")):
                    off[f"{header} ({choice.reason})" if choice.reason else header] = None
    own = [column for column in columns.values() if column.name not in BUILT_IN]
    first = next((c for c in own if any(c.header in held for held in placed.values()) or off), None)
    if first or placement.guessed_template or (off and deck.bare):
        parts = [f"{place}: {some(list(placed[place]), 30)}" for place in PLACES if place in placed]
        parts += [f"left off: {some(list(off), 30)}"] if off else []
        design = f", with the template {placement.guessed_template}" if placement.guessed_template else ""
        hint = (
            "to change this, run `cardgen new my-game --from` on the list, and edit `fields`"
            if deck.bare
            else "to move one, give it a `show` under `fields`"
        )
        message = f"where the fields go{design}: {'; '.join(parts)}"
        yield Problem(
            "places", message, _start(placement, cards, first.name if first else "name"), hint, "note"
        )


def _start(placement: Placement, cards: list[Card], name: str) -> Position:
    if listed := placement.deck.columns.get(name):
        return listed.position
    return next((card.where(name) for card in cards if name in card.fields), cards[0].position)


def _pictures_and_icons(placement: Placement, cards: list[Card]) -> Iterator[Problem]:
    """Reports the pictures and icons that the designer's own fields name, and that cannot be found.

    A missing picture is an error only where the deck itself gave the field its place.
    """
    odd: defaultdict[tuple[str, str], dict[str, Card]] = defaultdict(dict)
    for card in cards:
        for choice in placement.choices(card):
            if choice.name in BUILT_IN or not (text := shown(card.fields.get(choice.name))):
                continue
            if "art" in choice.places or ("icon" in choice.places and is_picture(text)):
                try:
                    placement.find_picture(text, card.where(choice.name))
                except Mistake as mistake:
                    if not choice.guessed:
                        yield mistake.at(card.where(choice.name), card=card.id)
                    else:
                        odd[choice.name, "file"].setdefault(text, card)
            elif "icon" in choice.places and not placement.icons.knows(text.strip("{}")):
                odd[choice.name, "like" if icon_in_cell(placement, text) else "none"].setdefault(text, card)
            elif choice.places and "{" in text:
                for _, _, name, known in placement.icons.tokens(text):
                    if not known:
                        odd[choice.name, "typed"].setdefault(f"{{{name}}}", card)
    for (name, kind), found in odd.items():
        noun, fault, hint = _NOT_FOUND[kind]
        message = f"`{name}` names {plural(len(found), noun)} {fault}: {some(list(found), 4)}"
        yield Problem("places", message, next(iter(found.values())).where(name), hint, "note")
