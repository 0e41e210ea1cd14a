"""A card's fields must hold what `fields` allows.

Under `fields`, you can give a field a `type`, a `range` of numbers or a list of `choices`. With `required`,
every card must have the field, or every card of the types that you list. With `unique: true`, no two cards
may have the same value. With `unique: [suit]`, two cards may have the same value only if their suits differ.

```yaml
fields:
  value: {type: integer, range: 1-5, required: [attack]}
cards:
  - {name: Raid, type: attack, value: 7}  # error: `value` is 7 on 'Raid'; expected 1 to 5
  - {name: Feint, type: attack}  # error: 'Feint' has no `value`, which attack cards need
```
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.wording import in_words, line_of, some
from cardgen.model.card import Card
from cardgen.model.expressions.operations import described
from cardgen.model.spec.field import FieldSpec
from cardgen.model.typed import Flag, Value, is_number, meaning, shown, typed
from cardgen.problems import Mistake, Problem, nearest

_KINDS = {
    "text": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "list": "a list",
}


def check(subject: DeckToCheck) -> Iterator[Problem]:
    deck = subject.deck
    for name, spec in deck.spec.fields.items():
        if spec is None:
            continue
        field = deck.evaluator.vocabulary.field(name)
        having = [card for card in deck.cards_and_pieces if card.fields.get(field) is not None]
        yield from _wrong_values(field, spec, having)
        if spec.unique:
            yield from _repeats(subject, name, spec.unique, [card for card in having if not card.piece])
        if spec.required:
            yield from _lacking(subject, name, spec.required)


def _wrong_values(field: str, spec: FieldSpec, cards: list[Card]) -> Iterator[Problem]:
    choices = {meaning(choice): shown(choice) for choice in spec.choices or ()}
    suggestions: dict[str, str | None] = {}
    for card in cards:
        whole = card.fields[field]
        whole = typed(whole) if type(whole) is str else whole
        for value in (whole or [None]) if isinstance(whole, tuple) else [whole]:
            hint = f"change it, or what `fields` says of `{field}`"
            if spec.type and not _is_a(spec.type, whole):
                value, expected = whole, _KINDS[spec.type]
            elif value is None:
                continue
            elif spec.range and not (is_number(value) and value in spec.range):
                expected = in_words(spec.range)
            elif choices and meaning(value) not in choices:
                expected = "one of " + some(list(choices.values()), 12, "or")
                if len(suggestions) < 50 and shown(value) not in suggestions:
                    suggestions[shown(value)] = nearest(shown(value), choices.values())
                if close := suggestions.get(shown(value)):
                    hint = f"did you mean {close}?"
            else:
                continue
            message = f"`{field}` is {described(value)} on {card.label}; expected {expected}"
            yield Problem("field", message, card.where(field), hint, card=card.id)


def _is_a(kind: str, value: Value) -> bool:
    if kind in ("integer", "number"):
        return is_number(value) and (kind == "number" or value % 1 == 0)
    if kind == "boolean":
        return isinstance(value, bool | Flag)
    return isinstance(value, tuple) if kind == "list" else not isinstance(value, tuple | dict)


def _repeats(
    subject: DeckToCheck, name: str, unique: bool | tuple[str, ...], cards: list[Card]
) -> Iterator[Problem]:
    deck, vocabulary = subject.deck, subject.deck.evaluator.vocabulary
    field, others = vocabulary.field(name), []
    for index, word in enumerate(unique if isinstance(unique, tuple) else ()):
        try:
            others.append(vocabulary.field(word))
        except Mistake as mistake:
            if subject.can_count():
                yield mistake.at(deck.where("fields", name, "unique", index))
            return
    if subject.unread.intersection(others):
        return
    fields = list(dict.fromkeys([field, *others]))
    hint = f"`{field}` is unique{''.join(f' for each `{other}`' for other in fields[1:])}: change one"
    firsts: dict[Hashable, Card] = {}
    for card in cards:
        values, position = tuple(map(card.fields.get, fields)), card.where(field)
        if card.count and (first := firsts.setdefault(meaning(values), card)) is not card:
            shared = some([f"`{f}` is {described(value)}" for f, value in zip(fields, values, strict=True)])
            other = f"{first.label} ({line_of(first.position, position)})"
            yield Problem("field", f"{shared} on both {card.label} and {other}", position, hint, card=card.id)


def _lacking(subject: DeckToCheck, name: str, required: bool | tuple[str, ...]) -> Iterator[Problem]:
    deck, vocabulary = subject.deck, subject.deck.evaluator.vocabulary
    field, types = vocabulary.field(name), set()
    for index, word in enumerate(required if isinstance(required, tuple) else ()):
        try:
            types.add(vocabulary.group("type", word))
        except Mistake as mistake:
            if subject.can_count("type"):
                yield mistake.at(deck.where("fields", name, "required", index))
    for card in deck.cards_and_pieces:
        unread = field in subject.unread and (
            field in card.source or (card.type is None and "type" in card.source)
        )
        has = bool(card.back) if field == "back" else card.fields.get(field) not in (None, ())
        if ((required is True and not card.piece) or card.type in types) and not has and not unread:
            who = "every card needs" if required is True else f"{card.type} cards need"
            message = f"{card.label} has no `{field}`, which {who}"
            yield Problem("field", message, card.position, f"add `{field}: …`", card=card.id)
