"""Turns a deck that `extends` another into one tree, in which each value keeps its own file and line."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cardgen import limits
from cardgen.model.ids import UniqueIds, slug
from cardgen.model.reading.entries import Row
from cardgen.model.reading.validation import refuse_later_format
from cardgen.model.spec.deck import DeckSpec
from cardgen.model.spec.kinds import folded_key
from cardgen.problems import DeckError, Mistake, Problem, nearest, quoted
from cardgen.source.files import DECK_SUFFIXES, read_deck
from cardgen.source.layer_files import refuse_layer_file
from cardgen.source.options import NO_OPTIONS, SourceOptions
from cardgen.source.root import Root
from cardgen.source.values import Map, Scalar

# Under these keys, a name with nothing after it declares that name, and so takes nothing away.
_DECLARATIONS = ("types", "piles", "fields")
_MOST_SUGGESTIONS = 20


@dataclass(frozen=True)
class NamedRow:
    id: str
    row: Row
    name: str
    has_own_id: bool


def read_layers(
    path: Path, root: Root, problems: list[Problem], source: SourceOptions = NO_OPTIONS
) -> list[Map]:
    """The trees of the deck's file and of those that it extends, with the deck's own last."""
    layers: list[Map] = []
    chain: dict[str, Path] = {}
    known = DeckSpec.known_keys()
    while True:
        chain[os.path.realpath(path)] = path
        refuse_layer_file(path)
        layers.insert(0, tree := read_deck(path, root, problems, source))
        if next(iter(tree), None) == "translation":
            hint = f"name the deck, and add --lang {path.stem.rpartition('.')[2]}"
            raise DeckError(Problem("schema", "this file is a translation, not a deck", tree.position, hint))
        refuse_later_format(tree)
        for key in list(tree):
            if (folded := folded_key(key)) in known and folded not in tree:
                tree.rename(key, folded)
        name = tree.get("extends")
        if not isinstance(name, Scalar) or not name.strip():
            return layers
        try:
            path = _base(name.strip(), path.parent, root)
            if (real := os.path.realpath(path)) in chain:
                ring = [*list(chain.values())[list(chain).index(real) :], chain[real]]
                message = f"{quoted(name)} leads back to this deck: {' extends '.join(map(str, ring))}"
                raise Mistake(message, "remove one `extends` of the ring")
            if len(layers) >= limits.EXTENDS:
                message = f"this chain of `extends` is over the limit of {limits.EXTENDS} decks"
                raise Mistake(message, "merge some of them", "limit")
        except Mistake as mistake:
            raise DeckError(mistake.at(name.position)) from None


def _base(name: str, folder: Path, root: Root) -> Path:
    target = folder / name.replace("\\", "/")
    if os.path.isdir(target):
        suffix = next((s for s in DECK_SUFFIXES if os.path.isfile(target / f"deck{s}")), DECK_SUFFIXES[0])
        name = f"{name.rstrip('/')}/deck{suffix}"
    try:
        return root.find(name, [folder])
    except Mistake as mistake:
        if mistake.rule == "outside-root" and name.startswith(".."):
            above = os.path.commonpath([root.folder, os.path.realpath(target)])
            shown = above if folder.is_absolute() else os.path.relpath(above)
            mistake.hint = f"allow it with --root {shown}, or keep both decks in one folder"
        raise


def merged(base: Map, over: Map, declares: bool = False) -> Map:
    """Lays an edition's keys over its base's.

    Mappings merge key by key. Anything else replaces, and a key left blank takes the value away.
    """
    both = base.overlaid(over)
    for key, value in over.items():
        if isinstance(value, Map) and isinstance(under := base.get(key), Map):
            both[key] = merged(under, value, key in _DECLARATIONS)
        elif value is None and key in base:
            if declares:
                both.put(key, base[key], base.key_position(key))
            else:
                del both[key]
    return both


def merged_rows(
    base: Sequence[NamedRow], over: Sequence[NamedRow], problems: list[Problem]
) -> list[NamedRow]:
    """Lays an edition's cards over its base's.

    A row changes the card that has its id, or else joins the end.
    """
    if not base:
        return list(over)
    rows = list(base)
    taken = {card.id for card in base}
    ids = UniqueIds(card.id for card in (*base, *over))
    added = []
    for card, index in zip(over, _places(base, over), strict=True):
        if index is not None:
            old = rows[index]
            row = Row(merged(old.row.fields, card.row.fields), old.row.varied | card.row.varied)
            rows[index] = NamedRow(old.id, row, card.name or old.name, old.has_own_id or card.has_own_id)
        elif card.id in taken and not card.has_own_id:
            added.append(replace(card, id=ids.claim(slug(card.name) or "card", not card.name)))
        else:
            added.append(card)
    problems.extend(_strays(base, added))
    return rows + added


def _places(base: Sequence[NamedRow], over: Sequence[NamedRow]) -> list[int | None]:
    """For each of an edition's rows, the index of the base's row that it changes, if any.

    A row with no id of its own is matched by its name, since `+1` and `-1` both give the id `1`.
    """
    by_id = {card.id: index for index, card in reversed(list(enumerate(base)))}
    places = [by_id.pop(card.id, None) if card.has_own_id else None for card in over]
    by_name = defaultdict(list)
    for index in sorted(by_id.values(), reverse=True):
        if not base[index].has_own_id:
            by_name[base[index].name.casefold()].append(index)
    for number, card in enumerate(over):
        if card.has_own_id or not card.name:
            continue
        if alike := by_name[card.name.casefold()]:
            places[number] = alike.pop()
        elif card.id in by_id and base[by_id[card.id]].has_own_id:
            places[number] = by_id.pop(card.id)
    return places


def _strays(base: Sequence[NamedRow], added: Sequence[NamedRow]) -> Iterator[Problem]:
    """Rows that read as a change but match no card, and would print a blank one or remove nothing."""
    ids = {card.id for card in base}
    all_named = all(card.name for card in base)
    found = 0
    for card in added:
        fields = card.row.fields
        given = {key for key, value in fields.items() if value is not None}
        faceless = given <= {"id", "count"} or (
            all_named and given.isdisjoint(("name", "text", "face", "image"))
        )
        blank = card.has_own_id and faceless and card.id not in ids
        if not blank and not (given == {"name", "count"} and fields["count"] == "0"):
            continue
        found += 1
        key, word, known = ("id", card.id, ids) if blank else ("name", card.name, {c.name for c in base})
        close = nearest(word, sorted(known)) if found <= _MOST_SUGGESTIONS else None
        if close == word:
            message = f"this removes nothing, since {quoted(word)} has an id of its own"
            hint = f"write `id: {next(c.id for c in base if c.name == word)}`"
        else:
            message = f"the deck that this extends has no card with the {key} {quoted(word)}"
            hint = (
                f"did you mean {close}?"
                if close
                else "`cardgen list` shows its cards; a new one needs a name"
            )
        yield Problem("reference", message, fields.value_position(key), hint, "error" if blank else "warning")
