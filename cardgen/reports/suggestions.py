"""Turns a deck into a `composition` and `fields` that describe it as it stands, as YAML to paste in."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence

from cardgen.checks.breakdown import Share, shares
from cardgen.checks.figures import BOOKKEEPING, role_in
from cardgen.model.card import BUILT_IN, Card
from cardgen.model.deck import Deck
from cardgen.model.typed import Flag, Value, is_number, meaning, shown
from cardgen.reports.field_counts import categories
from cardgen.source.values import Map

_OPENING = """\
# These describe the deck as it stands. Paste them into the deck file, in place of any `composition` and
# `fields` that it has. Then loosen or remove whatever you do not mean to keep true."""
_CHECKS = ("type", "range", "choices", "required", "unique")
_PLAIN = re.compile(r"[-+]?\w(?:[\w .+/%'-]*[\w.+%])?")
_MOST_VALUES = 16
_MOST_IN_A_LINE = 100  # characters


def suggested_checks(deck: Deck) -> str:
    kinds = [
        field for field in categories(deck) if role_in(deck, field) not in (*BOOKKEEPING, "keywords", "text")
    ]
    lines = [_OPENING, "composition:", f"  total: {deck.copies}", *_composition(deck, kinds)]
    if entries := [f"  {_yaml(name)}: {_yaml(keys)}" for name, keys in _fields(deck, kinds).items()]:
        lines += ["", "fields:", *entries]
    return "\n".join(lines) + "\n"


def _yaml(value: Value) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_yaml(key)}: {_yaml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_yaml, value)) + "]"
    text = "null" if value is None else shown(value)
    if value is None or (_PLAIN.fullmatch(text) and text.lower() != "null"):
        return text
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)


def _counts(deck: Deck, field: str, cards: Sequence[Card]) -> dict[str, Value] | str:
    found = [share for share in shares(deck, field, Share("", tuple(cards))) if share.value]
    if len(found) > 2 and len({share.copies for share in found}) == 1:
        return "equal"
    return {share.value: share.copies for share in found} if len(found) <= _MOST_VALUES else {}


def _composition(deck: Deck, kinds: list[str]) -> Iterator[str]:
    """A field that only one type has is counted within that type."""
    owners = {}
    for field in (field for field in kinds if field not in ("type", "pile", "total")):
        types = {card.type for card in deck.printed if card.fields.get(field) not in (None, ())}
        if len(types) == 1 and None not in types and len({card.type for card in deck.printed}) > 1:
            owners[field] = types.pop()
    for field in (field for field in kinds if field not in owners and field != "total"):
        counts = _counts(deck, field, deck.printed)
        if field == "type" and owners:
            counts = {}
            for share in (share for share in shares(deck, field, Share("", deck.printed)) if share.value):
                inner = {
                    f: _counts(deck, f, share.cards) for f, kind in owners.items() if kind == share.value
                }
                counts[share.value] = {"total": share.copies, **inner} if inner else share.copies
        if len(line := f"  {_yaml(field)}: {_yaml(counts)}") > _MOST_IN_A_LINE and isinstance(counts, dict):
            yield f"  {_yaml(field)}:"
            yield from (f"    {_yaml(value)}: {_yaml(count)}" for value, count in counts.items())
        elif counts:
            yield line


def _fields(deck: Deck, kinds: list[str]) -> dict[str, dict[str, Value]]:
    """What the deck already says of a field's place is kept, and so is the order, which decides the print."""
    written = deck.tree.get("fields")
    entries: dict[str, dict[str, Value]] = {}
    for name, keys in written.items() if isinstance(written, Map) else ():
        kept = (
            {key: value for key, value in keys.items() if key not in _CHECKS} if isinstance(keys, Map) else {}
        )
        entries[deck.evaluator.vocabulary.field(name)] = kept
    own = (field for card in deck.cards for field in card.fields if field not in BUILT_IN)
    for field in dict.fromkeys([*entries, "name", "value", "tags", *deck.columns, *own]):
        having = [card for card in deck.cards if card.fields.get(field) not in (None, ())]
        is_checked = field in entries or field in ("name", "value", "tags") or field not in BUILT_IN
        if having and is_checked and role_in(deck, field) not in BOOKKEEPING:
            found = _allowed(deck, field, having, field in kinds) | _needed(deck, field, having)
            if found or field not in BUILT_IN:
                entries.setdefault(field, {}).update(found)
    return entries


def _allowed(deck: Deck, field: str, having: list[Card], is_kind: bool) -> dict[str, Value]:
    values = [card.fields[field] for card in having]
    if all(map(is_number, values)):
        low, high = (f"{end + 0:.15f}".rstrip("0").rstrip(".") for end in (min(values), max(values)))
        kind = {"type": "integer" if all(value % 1 == 0 for value in values) else "number"}
        if max(map(abs, values)) >= 1e15 or (float(low), float(high)) != (min(values), max(values)):
            return kind
        return kind | {"range": low if low == high else f"{low}{' to ' if min(values) < 0 else '-'}{high}"}
    if all(isinstance(value, bool | Flag) for value in values):
        return {"type": "boolean"}
    items = {meaning(item): item for v in values for item in (v if isinstance(v, tuple) else [v])}
    has_numbers = any(map(is_number, values))
    is_plain = all(isinstance(item, str | int | float) and len(shown(item)) < 31 for item in items.values())
    if (is_kind or has_numbers) and is_plain and len(items) <= _MOST_VALUES:
        return {"choices": list(items.values())}
    return {}


def _needed(deck: Deck, field: str, having: list[Card]) -> dict[str, Value]:
    keys: dict[str, Value] = {}
    held = set(having)
    lacking = {card.type for card in deck.cards if card not in held}
    if not lacking:
        keys["required"] = True
    elif types := list(dict.fromkeys(card.type for card in having if card.type and card.type not in lacking)):
        keys["required"] = types
    printed = [card for card in having if card.count]

    def differ(*fields: str) -> bool:
        return len({meaning(tuple(map(card.fields.get, fields))) for card in printed}) == len(printed) > 1

    if field == "name" and differ(field):
        keys["unique"] = True
    elif field == "value" and not differ(field):
        suits = (f for f in printed[0].fields if role_in(deck, f) in ("suit", "group")) if printed else ()
        if suit := next((other for other in suits if differ(field, other)), None):
            keys["unique"] = [suit]
    return keys
