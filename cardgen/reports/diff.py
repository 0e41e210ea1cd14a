"""Turns two decks into their differences: cards, breakdowns, other keys and files."""

from __future__ import annotations

import difflib
import filecmp
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.reading.prose import as_written
from cardgen.model.typed import meaning, shown
from cardgen.problems import Mistake
from cardgen.reports.diff_matching import flat_fields, own_id, paired
from cardgen.reports.field_counts import breakdown, categories
from cardgen.support.safe_text import json_text

_FILE_FIELDS = ("image", "face", "icon", "template")
# These reach the cards, or are read from the Deck, and are compared there.
_ELSEWHERE = ("cards", "pieces", "extends", "format", "back", "types", "piles", "rules", "title")


@dataclass(frozen=True)
class Edit:
    field: str
    old: str | None  # None where it is absent
    new: str | None


@dataclass(frozen=True)
class Changed:
    old: Card
    new: Card
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Tally:
    value: str | None
    label: str
    old: int
    new: int


@dataclass(frozen=True)
class Diff:
    old: Deck
    new: Deck
    names: tuple[str, str]  # of the two sides
    added: tuple[Card, ...]
    removed: tuple[Card, ...]
    changed: tuple[Changed, ...]
    breakdowns: Mapping[str, tuple[Tally, ...]]
    other: tuple[Edit, ...]  # rules, values, checks and settings
    files: tuple[str, ...]  # those that both decks name, and whose bytes differ

    @property
    def same(self) -> bool:
        return not (self.added or self.removed or self.changed or self.other or self.files)


def compare(old: Deck, new: Deck, names: tuple[str, str]) -> Diff:
    pairs = paired(old.cards_and_pieces, new.cards_and_pieces)
    kept = set(pairs.values())
    changed = (
        Changed(pairs[card], card, _card_edits(pairs[card], card))
        for card in new.cards_and_pieces
        if card in pairs
    )
    titles = [{"title": deck.title} if deck.tree.get("title") else {} for deck in (old, new)]
    return Diff(
        old,
        new,
        names,
        added=tuple(card for card in new.cards_and_pieces if card not in pairs),
        removed=tuple(card for card in old.cards_and_pieces if card not in kept),
        changed=tuple(change for change in changed if change.edits),
        breakdowns={f: _tallies(old, new, f) for f in dict.fromkeys(categories(new) + categories(old))},
        other=tuple(_edits("", titles[0] | _other_keys(old), titles[1] | _other_keys(new))),
        files=tuple(_changed_files(old, new)),
    )


def _card_edits(old: Card, new: Card) -> tuple[Edit, ...]:
    before, after = flat_fields(old), flat_fields(new)
    if own_id(old) or own_id(new):
        before["id"], after["id"] = old.id, new.id
    fields = dict.fromkeys(["name", *after, *before])
    return tuple(Edit(f, before.get(f), after.get(f)) for f in fields if before.get(f) != after.get(f))


def _tallies(old: Deck, new: Deck, field: str) -> tuple[Tally, ...]:
    before, after = ({meaning(g.value): g for g in breakdown(deck, field).groups} for deck in (old, new))
    groups = {key: after.get(key) or before[key] for key in (*after, *before)}
    return tuple(
        Tally(group.value, group.label, *(side[key].copies if key in side else 0 for side in (before, after)))
        for key, group in sorted(groups.items(), key=lambda entry: entry[0] is None)
    )


def _other_keys(deck: Deck) -> dict[str, Any]:
    keys: dict[str, Any] = {key: node for key, node in deck.tree.items() if key not in _ELSEWHERE}
    for key, declared, labels in (
        ("types", deck.spec.types, deck.types),
        ("piles", deck.spec.piles, deck.piles),
    ):
        keys[key] = {name: {"label": labels[name]} for name in declared if name in labels}
    keys["rules"] = {
        section.id: {
            "title": as_written(section.title),
            "summary": as_written(section.summary),
            "text": as_written(section.text),
            "related": ", ".join(section.related),
        }
        for section in deck.sections()
    }
    return keys


def _edits(path: str, old: Any, new: Any) -> Iterator[Edit]:
    if all(isinstance(side, dict | None) for side in (old, new)):
        old, new = old or {}, new or {}
        for key in dict.fromkeys([*new, *old]):
            yield from _edits(f"{path}.{key}" if path else key, old.get(key), new.get(key))
    elif all(isinstance(side, list | None) for side in (old, new)):
        yield from _list_edits(path, [shown(item) for item in old or ()], [shown(item) for item in new or ()])
    elif (before := shown(old).strip()) != (after := shown(new).strip()):
        yield Edit(path, before or None, after or None)


def _list_edits(path: str, old: Sequence[str], new: Sequence[str]) -> Iterator[Edit]:
    for action, i, j, k, m in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if action != "equal":
            yield from (Edit(path, before, after) for before, after in zip_longest(old[i:j], new[k:m]))


def _named_files(deck: Deck) -> dict[str, Path]:
    spec = deck.spec
    names = {spec.template, spec.icon, *spec.css, *spec.icon_sets, *spec.icons.values()}
    names.update(name for font in spec.fonts.values() for name in font)
    for card in deck.cards_and_pieces:
        names.update(side.get(field) for side in (card.fields, card.back or {}) for field in _FILE_FIELDS)
    for folder in deck.folders:
        if deck.root.holds(theme := folder / spec.theme):
            names.update(f"{spec.theme}/{file.name}" for file in theme.glob("*.*"))
    files = {}
    for name in sorted(name for name in names if name and "." in name):
        try:
            files[name] = deck.find(name)
        except Mistake:
            continue  # `check` reports it
    return files


def _changed_files(old: Deck, new: Deck) -> Iterator[str]:
    before = _named_files(old)
    for name, path in _named_files(new).items():
        if name in before and not filecmp.cmp(before[name], path, shallow=False):
            yield name


def diff_json(diff: Diff) -> str:
    def edits(found: Sequence[Edit]) -> list[dict[str, str | None]]:
        return [{"field": edit.field, "old": edit.old, "new": edit.new} for edit in found]

    def side(deck: Deck, name: str) -> dict[str, Any]:
        return {"source": name, "title": deck.title, "copies": deck.copies, "distinct": len(deck.printed)}

    record = {
        "same": diff.same,
        "old": side(diff.old, diff.names[0]),
        "new": side(diff.new, diff.names[1]),
        "added": [card.as_typed() for card in diff.added],
        "removed": [card.as_typed() for card in diff.removed],
        "changed": [
            {"id": c.new.id, "old_id": c.old.id, "name": c.new.name or None, "changes": edits(c.edits)}
            for c in diff.changed
        ],
        "breakdowns": {
            field: [{"value": t.value, "label": t.label, "old": t.old, "new": t.new} for t in tallies]
            for field, tallies in diff.breakdowns.items()
        },
        "other": edits(diff.other),
        "files": diff.files,
    }
    return json_text(record)
