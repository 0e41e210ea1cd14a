"""Turns a plain card list into the files of a new deck that reads a copy of it."""

from __future__ import annotations

import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardgen.model.deck import Deck
from cardgen.model.loader import load_deck
from cardgen.model.reading.list_fields import labels, settle
from cardgen.placement.placement import ART_FOLDERS
from cardgen.placement.written import placement_lines
from cardgen.problems import DeckError, Mistake, Problem, UsageError, has_errors
from cardgen.source.decoding import readable_name
from cardgen.source.files import read_deck
from cardgen.source.layer_files import refuse_layer_file
from cardgen.source.lists.card_list import CardList, ListedCards
from cardgen.source.lists.formats import read_list
from cardgen.source.lists.reading import Doubt, ListOptions, Reading, Unsettled, as_yaml
from cardgen.source.lists.words import is_picture
from cardgen.source.options import NO_OPTIONS, SourceOptions
from cardgen.source.pictures import downloads
from cardgen.source.root import Root, read_bytes
from cardgen.tasks.list_lines import default_lines, option_lines, with_all_sheets

_MOST_GROUPS = 40  # a column with more values than this is not what a deck is made up by


def deck_for_list(list_path: Path, source: SourceOptions = NO_OPTIONS) -> dict[str, bytes]:
    """The deck's files by their names in its folder. Raises UsageError, or DeckError for a faulty list.

    A likely guess, such as `header: false`, is written into the deck with a comment that gives its reason.
    """
    if not list_path.is_file():
        raise UsageError(f"there is no file {list_path}; --from takes a card list, such as cards.csv")
    refuse_layer_file(list_path)
    root = Root(Path(os.path.realpath(list_path.parent)))
    cards, guesses = _read(list_path, root, with_all_sheets(list_path, source))
    renamed = settle(cards, [])
    name = "cards.yaml" if list_path.name.lower() in ("deck.yaml", "deck.yml") else list_path.name
    name = readable_name(name)
    files = {name: read_bytes(list_path), **dict(_named_files(cards, list_path, root))}

    lines = ["cards:", "  - from:", f"      file: {as_yaml(name)}"]
    lines += option_lines(cards, source)
    for guess in guesses:
        lines += [f"      # A guess, because {guess.message}.", f"      {guess.option}: {guess.value}"]
    if any(guess.option == "header" for guess in guesses):
        lines += ["      # Name the columns by their numbers, as in `columns: {name: 1, text: 2, count: 3}`."]
    if renamed:
        columns = {own: cards.columns[own][0] for own in renamed.values()}
        lines += ["      # These columns hold values of your own, and not the built-in field of their name."]
        lines += ["      columns:"]
        lines += [f"        {own}: {as_yaml(c.header or str(c.number))}" for own, c in columns.items()]
    lines += default_lines(cards)
    deck = _loaded(files, lines, list_path)
    lines += ["", *placement_lines(replace(deck, bare=True), labels(cards))]
    title = " ".join(
        word[:1].upper() + word[1:] for word in re.sub("[-_]", " ", readable_name(list_path.stem)).split()
    )
    text = ["format: 1", f"title: {as_yaml(title or 'Cards')}", "", *lines, "", *_composition(deck), ""]
    return {"deck.yaml": "\n".join(text).encode(), **files}


def _read(path: Path, root: Root, source: SourceOptions) -> tuple[CardList, list[Doubt]]:
    guesses: list[Doubt] = []
    options = ListOptions(sheet=source.sheet)
    with suppress(Unsettled):
        if not isinstance(cards := read_deck(path, root, [], source).get("cards"), ListedCards):
            raise UsageError(f"{path} is already a deck; --from takes a plain card list")
        return cards.source, guesses
    while True:
        try:
            return read_list(Reading(path, options, []), root), guesses
        except Unsettled as unsettled:
            tried = {guess.option for guess in guesses}
            if not all(doubt.guess is not None and doubt.option not in tried for doubt in unsettled.doubts):
                raise
            guesses += unsettled.doubts
            for doubt in unsettled.doubts:
                options = replace(options, **{doubt.option: doubt.guess})


def _named_files(cards: CardList, list_path: Path, root: Root) -> Iterator[tuple[str, bytes]]:
    """The art and templates that the list names. A missing one is left for `check` to report."""
    values = (value for row in cards.rows for value in row.values())
    cells = (cell for value in values for cell in (value.values() if isinstance(value, dict) else [value]))
    names = {
        str(cell) for cell in cells if isinstance(cell, str) and (is_picture(cell) or cell.endswith(".html"))
    }
    for name in sorted(names):
        with suppress(Mistake, OSError):
            path = root.find(name, [list_path.parent / folder for folder in ART_FOLDERS])
            inside = Path(os.path.relpath(path, list_path.parent))
            if ".." not in inside.parts:
                yield inside.as_posix(), path.read_bytes()


def _loaded(files: dict[str, bytes], lines: list[str], list_path: Path) -> Deck:
    """Loads the new deck before it is written.

    The composition is counted from the new deck itself, so that the two cannot disagree.
    """
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, downloads.FOLDER).mkdir()
        for name in [next(iter(files)), *(n for n in files if Path(n).parent == Path(downloads.FOLDER))]:
            Path(folder, name).write_bytes(files[name])
        Path(folder, "deck.yaml").write_bytes("\n".join(lines).encode())
        loaded = load_deck(Path(folder, "deck.yaml"))
    if loaded.deck is None or has_errors(loaded.problems):
        raise DeckError(*(_at_original(problem, list_path) for problem in loaded.problems))
    home = Path(os.path.realpath(list_path.parent))
    return replace(loaded.deck, root=Root(home), folders=(home,))  # where its pictures are


def _at_original(problem: Problem, list_path: Path) -> Problem:
    return replace(problem, position=problem.position._replace(file=str(list_path)))


def _composition(deck: Deck) -> Iterator[str]:
    yield "# The copies in the list today. `cardgen check` fails when the list no longer adds up to these."
    yield "composition:"
    yield f"  total: {deck.copies}"
    for field in ("type", "pile"):
        copies: Counter[str] = Counter()
        for card in deck.cards:
            if field in card.fields:
                copies[card.fields[field]] += card.count
        if 0 < len(copies) <= _MOST_GROUPS:
            yield f"  {field}:"
            yield from (f"    {as_yaml(word)}: {count}" for word, count in copies.items())
