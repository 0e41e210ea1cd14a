"""Turns a deck file or a card list into a Deck, and every problem that reading it shows."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from cardgen.model.deck import Deck
from cardgen.model.expressions.evaluator import RESERVED, Evaluator
from cardgen.model.expressions.vocabulary import Vocabulary
from cardgen.model.reading.cards import CardMaker
from cardgen.model.reading.entries import EntryReader
from cardgen.model.reading.extends import NamedRow, merged, merged_rows, read_layers
from cardgen.model.reading.foreign_keys import with_from_hint
from cardgen.model.reading.pieces import apart_from
from cardgen.model.reading.prose import ProseReader
from cardgen.model.reading.validation import validate
from cardgen.model.spec.deck import DeckSpec
from cardgen.model.translation.paths import language_code
from cardgen.model.translation.translate import survey, translated
from cardgen.problems import DeckError, Problem, UsageError, has_errors, quoted
from cardgen.source.decoding import readable_name
from cardgen.source.lists.card_list import ListedCards
from cardgen.source.options import NO_OPTIONS, SourceOptions
from cardgen.source.pictures.listing import EVERY_PICTURE
from cardgen.source.root import Root
from cardgen.source.values import Map, locate

# Checks lean on these keys, and would report a fault in one of them a second time.
_DEFINITIONS = ("values", "types", "piles", "tables", "formulas", "players", "setup")


@dataclass(frozen=True)
class Loaded:
    """A deck and the problems of reading it.

    With errors, `deck` is as much as could be read: good for finding more problems, not for printing.
    """

    deck: Deck | None
    problems: tuple[Problem, ...]


def deck_name(path: Path) -> str:
    is_main = path.name.lower() in ("deck.yaml", "deck.yml", EVERY_PICTURE)
    name = Path(os.path.abspath(path)).parent.name if is_main else path.stem
    return readable_name(name).strip(". ") or "deck"


def load_deck(
    path: Path,
    root: Path | None = None,
    lang: str | None = None,
    *,
    translations: bool = True,
    source: SourceOptions = NO_OPTIONS,
) -> Loaded:
    """Reads a deck, with those that it extends and its translation.

    `path` is a file. `root` widens the folder that the deck may read from. Raises UsageError.

    With `lang`, that translation is laid over the deck. Without it, and unless `translations` is false,
    each translation that has fallen behind is one warning.
    """
    folder = Root(Path(os.path.realpath(root or path.parent)))
    if root is not None and not folder.holds(path.parent):
        raise UsageError(f"--root {root} does not hold {path}; name a folder above the deck")
    code = None if lang is None else language_code(lang)
    problems: list[Problem] = []
    try:
        deck = _read(path, folder, problems, source)
        if code is not None:
            deck = translated(deck, code, problems)
        elif translations and not has_errors(problems):
            problems.extend(survey(deck))
    except DeckError as error:
        problems.extend(error.problems)
        deck = None
    return Loaded(deck, tuple(dict.fromkeys(problems)))


def _read(path: Path, root: Root, problems: list[Problem], source: SourceOptions) -> Deck:
    layers = read_layers(path, root, problems, source)
    entries = {
        key: [(layer.get(key), layer.key_position(key)) for layer in layers] for key in ("cards", "pieces")
    }
    tree = reduce(merged, layers)
    written = [repr(tree.get(key)) for key in _DEFINITIONS]
    faults = len(problems)
    top_keys: set[object] = set(layers[-1].keys_at.values())
    spec = validate(tree, problems)
    problems[faults:] = with_from_hint(problems[faults:], path, top_keys)
    defined = faults == len(problems) or written == [repr(tree.get(key)) for key in _DEFINITIONS]
    problems.extend(_reserved_names(spec, tree))

    vocabulary = Vocabulary(spec.fields, spec.types, spec.piles)
    evaluator = Evaluator(spec, vocabulary)
    reader = EntryReader(root, vocabulary, problems)
    maker = CardMaker(tree, evaluator, reader)
    rows: dict[str, list[NamedRow]] = {key: [] for key in entries}
    read = [(key, reader.rows(*entry, key)) for key in entries for entry in entries[key]]
    for key, layer in read:
        rows[key] = merged_rows(rows[key], maker.identify(layer), problems)
    cards, pieces = maker.make(rows["cards"], apart_from(rows["cards"], rows["pieces"]))
    if not cards and not pieces and reader.complete:
        reader.complete = False
        hint = "list them under `cards:`, as in `- {name: Heads, count: 3}`"
        problems.append(Problem("schema", "the deck has no cards", locate(tree, "cards"), hint))

    prose = ProseReader(tree, root, evaluator, problems)
    keywords = prose.keywords()
    pile_labels = {name: pile.label for name, pile in spec.piles.items() if pile and pile.label}
    return Deck(
        name=deck_name(path),
        path=path,
        root=root,
        folders=tuple(dict.fromkeys(Path(layer.position.file).parent for layer in reversed(layers))),
        title=str(prose.text(tree.get("title"))).strip() or _label(deck_name(path)),
        subtitle=str(prose.text(tree.get("subtitle"))).strip(),
        version=str(prose.text(tree.get("version"))).strip(),
        credits=prose.texts(tree.get("credits")),
        lang=spec.lang,
        cards=cards,
        pieces=pieces,
        types=_labels(vocabulary.groups["type"].all(), maker.type_labels),
        piles=_labels(vocabulary.groups["pile"].all(), pile_labels),
        components=prose.texts(tree.get("components")),
        rules=prose.sections(tree.get("rules")),
        figures=prose.figures(),
        faq=prose.faq(),
        glossary=prose.glossary(keywords),
        keywords=keywords,
        bare=isinstance(tree.get("cards"), ListedCards),
        columns=reader.columns,
        spec=spec,
        tree=tree,
        evaluator=evaluator,
        complete=reader.complete and defined,
        files=tuple(Path(layer.position.file) for layer in reversed(layers)),
    )


def _label(name: str) -> str:
    """Turns a name into a label.

    `immune-response` gives `Immune Response`. A name with capitals is left as it was typed.
    """
    if not name.islower():
        return name
    return " ".join(word[:1].upper() + word[1:] for word in name.replace("_", " ").replace("-", " ").split())


def _labels(names: Iterable[str], given: Mapping[str, str]) -> dict[str, str]:
    return {name: given.get(name, _label(name)) for name in names}


def _reserved_names(spec: DeckSpec, tree: Map) -> Iterable[Problem]:
    for key, names in (("values", spec.values), ("formulas", spec.formulas)):
        for name in names:
            position = locate(tree, key, name, key=True)
            if name in RESERVED:
                message = f"{quoted(name)} is already the name of a built-in function or value"
                yield Problem("schema", message, position, f"choose another, such as {name}_value")
            elif key == "formulas" and name in spec.values:
                yield Problem(
                    "schema", f"{quoted(name)} is both a value and a formula", position, "rename one"
                )
            elif not name.isidentifier():
                hint = "use letters, digits and _, as in hand_size"
                yield Problem("schema", f"an expression cannot use the name {quoted(name)}", position, hint)
