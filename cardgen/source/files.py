"""Turns a deck file, or a plain card list, into the values of a deck."""

from __future__ import annotations

import difflib
import glob
import os
from dataclasses import replace
from pathlib import Path

from cardgen import limits
from cardgen.problems import DeckError, Mistake, Position, Problem, plural
from cardgen.source import bounds
from cardgen.source.decoding import Decoded, decode, unfenced
from cardgen.source.lists.card_list import CardList, ListedCards
from cardgen.source.lists.formats import finished, list_text, read_list
from cardgen.source.lists.other_tools import has_only_settings_beside_cards, names_foreign_templates
from cardgen.source.lists.pictures import picture_cards
from cardgen.source.lists.reading import ListOptions, Reading
from cardgen.source.lists.records import tables_of
from cardgen.source.lists.words import is_picture
from cardgen.source.options import NO_OPTIONS, DeckSourceOptions, SourceOptions
from cardgen.source.pictures.downloads import take_art_column, use_downloads
from cardgen.source.pictures.listing import EVERY_PICTURE
from cardgen.source.root import Root, read_bytes
from cardgen.source.values import Map, Node, Scalar, Seq, snake_case
from cardgen.source.yaml_file import parse_yaml
from cardgen.support.collector import collector_paused

DECK_SUFFIXES = (".yaml", ".yml")
LIST_SUFFIXES = (".csv", ".tsv", ".xlsx", ".ods", ".json", ".yaml", ".yml")

# Keys that only a deck has at its top. `title`, `rules` and the like may also name a column or a pile.
_DECK_KEYS = {"cards", "extends", "format", "composition", "players", "piles", "theme", "translation"}
_CARD_KEYS = ("cards", "pieces", "types", "piles", "back")
_DECK_PARTS = {
    "types",
    "values",
    "fields",
    "setup",
    "checks",
    "rules",
    "faq",
    "glossary",
    "tables",
    "formulas",
}


def read_text(path: Path) -> str:
    """A text file such as a rules page or a style sheet. Raises DeckError."""
    decoded = decode(read_bytes(path), str(path))
    if not decoded.sure:
        raise _unsure(decoded, path)
    return decoded.text


def read_deck(path: Path, root: Root, problems: list[Problem], source: SourceOptions = NO_OPTIONS) -> Map:
    """The deck's top mapping, which for a plain list holds only `cards`. Raises DeckError."""
    if path.name == EVERY_PICTURE or path.suffix.lower() == ".pdf":
        alone = _deck_of(_found_cards(path, path.parent, Position(str(path)), source, problems))
        alone.position = Position(str(path))
        return alone
    if is_picture(path.name):
        hint = "to print finished cards, name the folder that holds their pictures"
        raise DeckError(Problem("schema", "this is a picture, not a deck", Position(str(path)), hint))
    reading = Reading(path, ListOptions(sheet=source.sheet), problems)
    if path.suffix.lower() not in DECK_SUFFIXES:
        return _deck_of(_listed(read_list(reading, root), source, reading.at(), problems))
    text = list_text(read_bytes(path), reading)
    found: list[Problem] = []
    try:
        tree = parse_yaml(unfenced(text), str(path), found)
    except DeckError as error:
        raise DeckError(*found, *error.problems) from None
    if isinstance(tree, Map) and _is_deck(tree, path):
        source.refuse_for_deck(str(path))
        if reading.doubts:
            raise _unsure(decode(read_bytes(path), str(path)), path)
        problems += found
        of_cards = [value for key, value in tree.items() if key.lower() in _CARD_KEYS]
        _use_downloads(Seq(tree.position, of_cards), path.parent, problems)
        return tree
    if not isinstance(tree, Map | Seq):
        hint = "a deck has `title:` and `cards:`, each with a space or a new line after the colon"
        raise DeckError(Problem("schema", "this file holds no deck", Position(str(path)), hint))
    problems += [replace(p, level="warning") if p.rule == "duplicate-key" else p for p in found]
    with collector_paused():
        return _deck_of(
            _listed(finished(tables_of(tree, reading), reading, root), source, reading.at(), problems)
        )


def read_from(
    name: Scalar,
    options: ListOptions,
    root: Root,
    problems: list[Problem],
    source: SourceOptions = NO_OPTIONS,
) -> list[CardList]:
    """The cards that a `from` names, one list a file. Raises DeckError."""
    home = Path(name.position.file).parent
    folder = home / name.replace("\\", "/")
    if name.strip() and "\0" not in name and root.holds(folder) and os.path.isdir(folder):
        return [_found_cards(folder / EVERY_PICTURE, home, name.position, source, problems)]
    try:
        files = _files(name, root)
    except Mistake as mistake:
        if mistake.rule == "missing-file" and isinstance(source, DeckSourceOptions) and source.url:
            mistake.hint = "download it with `cardgen pull`, or add --pull"
        raise DeckError(mistake.at(name.position)) from None
    pictures = [file for file in files if is_picture(file.name)]
    lists = (
        [_listed(picture_cards(pictures, name.position, problems), source, name.position, problems)]
        if pictures
        else []
    )
    cards = len(pictures)
    for file in files:
        if file.suffix.lower() == ".pdf":
            lists.append(_found_cards(file, home, name.position, source, problems))
            cards += len(lists[-1].rows)
        elif not is_picture(file.name):
            listed = read_list(Reading(file, options, problems, name.position), root)
            lists.append(_listed(listed, source, name.position, problems))
            cards += len(lists[-1].rows)
        if cards > limits.DISTINCT_CARDS:
            raise bounds.too_long(name.position)
    return lists


def _found_cards(
    path: Path, home: Path, at: Position, source: SourceOptions, problems: list[Problem]
) -> CardList:
    """The cards of a folder of pictures, or of a PDF. Raises DeckError."""
    if source.sheet:
        raise DeckError(Problem("list", "`sheet` is for a workbook, and this is none", at, "leave it out"))
    if path.name == EVERY_PICTURE:
        from cardgen.source.pictures.folder import folder_cards

        _refuse_pdf_options(source, at)
        return folder_cards(path.parent, home, at, source.face_bleed, problems)
    from cardgen.source.pdf.cards import pdf_cards

    return pdf_cards(path, home, at, source, problems)


def _refuse_pdf_options(source: SourceOptions, at: Position) -> None:
    if given := [name for name in source.given() if name in ("pages", "grid", "backs", "margins", "gaps")]:
        raise DeckError(Problem("list", f"`{given[0]}` is for a PDF, and this is none", at, "leave it out"))


def _use_downloads(node: Node, home: Path, problems: list[Problem]) -> None:
    if waiting := use_downloads(node, home):
        count = len(set(waiting))
        message = f"{plural(count, 'picture is', 'pictures are')} named by address, and not downloaded yet"
        problems.append(
            Problem("list", message, waiting[0].position, "run `cardgen pull`, or add --pull", "note")
        )


def _listed(cards: CardList, source: SourceOptions, at: Position, problems: list[Problem]) -> CardList:
    """Gives a list's cards their downloaded pictures, and their `face_bleed`. Raises DeckError."""
    _refuse_pdf_options(source, at)
    _use_downloads(Seq(at, cards.rows), Path(at.file).parent, problems)
    take_art_column(cards)
    for row in cards.rows if source.face_bleed is not None else ():
        if row.get("face") is not None and row.get("face_bleed") is None:
            row.put("face_bleed", Scalar(str(source.face_bleed), at, True))
    return cards


def _unsure(decoded: Decoded, path: Path) -> DeckError:
    line, word = decoded.example
    message = f"this file is not UTF-8, and its encoding is unsure: {decoded.guess} gives {word}"
    return DeckError(Problem("syntax", message, Position(str(path), line), "save it as UTF-8"))


def _deck_of(cards: CardList) -> Map:
    tree = Map(Position(cards.position.file))
    tree.put("cards", ListedCards(cards))
    return tree


def _is_deck(tree: Map, path: Path) -> bool:
    """Tells a deck from a plain card list.

    In doubt it is a deck: a list that is taken for one fails aloud, and the reverse would not.
    """
    if path.stem.lower() == "deck":
        return True
    if names_foreign_templates(tree) and (_DECK_KEYS | _DECK_PARTS) & set(map(snake_case, tree)) == {"cards"}:
        return False
    if all(_is_words(value) for value in tree.values()) and "cards" not in map(snake_case, tree):
        return False
    for key, value in tree.items():
        word = snake_case(key)
        if word in _DECK_KEYS or (word in _DECK_PARTS and not isinstance(value, Scalar)):
            return True
        if isinstance(value, Seq) and difflib.get_close_matches(word, ["cards"], cutoff=0.8):
            return True
    # Text beside lists is a title or a setting. A list has cards throughout.
    kinds = {type(value) for value in tree.values()}
    return (Scalar in kinds and Seq in kinds and not has_only_settings_beside_cards(tree)) or any(
        snake_case(k) == "title" for k, v in tree.items() if isinstance(v, Scalar)
    )


def _is_words(node: Node) -> bool:
    return isinstance(node, Seq) and not any(isinstance(item, Map) for item in node)


def _files(name: Scalar, root: Root) -> list[Path]:
    """The one file of that name, or else those that match it as a glob. Raises Mistake."""
    try:
        return [root.find(name, [Path(name.position.file).parent])]
    except Mistake as mistake:
        if mistake.rule != "missing-file" or not glob.has_magic(name) or "\0" in name:
            raise
    from cardgen.source.globs import matching_files

    return matching_files(name, root, LIST_SUFFIXES)
