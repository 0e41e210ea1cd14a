"""Turns the PATH arguments of a command into deck files."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from cardgen.problems import UsageError, nearest
from cardgen.source.files import DECK_SUFFIXES, LIST_SUFFIXES
from cardgen.source.pictures.exported import export_list
from cardgen.source.pictures.listing import EVERY_PICTURE, files_in, is_card_picture

StrPath = str | os.PathLike[str]

_NOT_DECKS = {"output", "node_modules", "__pycache__", "venv", "site-packages"}
_TOP_KEY = re.compile(rb"""^["']?(\w{1,40})["']? {0,9}:""", re.MULTILINE)
_SURE_KEYS = {"cards", "extends", "composition"}
_GAME_KEYS = {"players", "types", "piles", "setup", "checks", "rules", "components", "back"}


class NoDecks(UsageError):
    """A folder exists, but holds no deck. That is never a pass."""


def main_file(folder: Path) -> Path | None:
    return next((file for suffix in DECK_SUFFIXES if (file := folder / f"deck{suffix}").is_file()), None)


def find_decks(paths: Iterable[StrPath], editions: bool = False, pictures: bool = False) -> list[Path]:
    """Finds the decks that these files and folders hold, each once and in the order given.

    A folder with a deck.yaml is that deck. `editions` adds the files beside it that extend a deck. With
    `pictures`, a folder of finished pictures is a deck too, whose path is `FOLDER/*`. Raises UsageError.
    """
    found: dict[str, Path] = {}
    for path in map(Path, paths):
        if pictures and path.name == EVERY_PICTURE:
            path = path.parent
        if not os.path.exists(path):
            raise UsageError(f"there is no file or folder {path}{_suggestion(path)}")
        decks = _decks_in(path, editions) if path.is_dir() else [path]
        for deck in decks or [_of_pictures(path, pictures)]:
            found.setdefault(os.path.realpath(deck), deck)
    return list(found.values())


def _of_pictures(folder: Path, allowed: bool) -> Path:
    """Raises NoDecks unless the folder holds pictures, and no card list but one that `export` wrote."""
    try:
        files = list(files_in(folder))
    except OSError:
        files = []
    lists = [] if export_list(folder) else [file for file in files if file.suffix.lower() in LIST_SUFFIXES]
    advice = "start one with `cardgen new`, or name a card list"
    if any(map(is_card_picture, files)):
        if allowed and not lists:
            return folder / EVERY_PICTURE
        advice += f", such as {lists[0]}" if lists else "; `cardgen build` prints its pictures as they are"
    elif pdfs := [file for file in files if file.suffix.lower() == ".pdf"]:
        advice += f" or a PDF, such as {pdfs[0]}"
    elif (hidden := folder / "deck.yaml.txt") in files:  # Notepad and TextEdit add the ending unasked
        advice = f"rename {hidden} to deck.yaml"
    raise NoDecks(f"there is no deck in {folder}; {advice}")


def find_deck(path: StrPath, pictures: bool = True) -> Path:
    decks = find_decks([path], pictures=pictures)
    if len(decks) > 1:
        raise UsageError(f"{path} holds {len(decks)} decks, and this takes one; name it, as in {decks[0]}")
    return decks[0]


def _decks_in(folder: Path, editions: bool, depth: int = 0) -> list[Path]:
    main = main_file(folder)
    if main and not editions:
        return [main]
    try:
        entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    except OSError as error:
        raise UsageError(f"cannot read the folder {folder}: {error.strerror}") from None
    if main:
        beside = (entry for entry in entries if entry.suffix.lower() in DECK_SUFFIXES and entry != main)
        return [main, *(entry for entry in beside if entry.is_file() and "extends" in _top_keys(entry))]
    decks = []
    for entry in entries:
        if entry.is_dir():
            if depth < 8 and entry.name not in _NOT_DECKS and not entry.is_symlink():
                decks += _decks_in(entry, editions, depth + 1)
        elif entry.suffix.lower() in DECK_SUFFIXES and _is_deck(entry):
            decks.append(entry)
    return decks


def _is_deck(file: Path) -> bool:
    """Tells a deck from the other YAML in a folder by its top keys, so that a broken deck still counts."""
    keys = _top_keys(file)
    if "translation" in keys:
        return False
    if keys & _SURE_KEYS:
        return True
    # Much other YAML has a title, such as the settings of a web site.
    misspelt_cards = difflib.get_close_matches("cards", keys, n=1, cutoff=0.8)
    return "title" in keys and bool(keys == {"title"} or keys & _GAME_KEYS or misspelt_cards)


def _top_keys(file: Path) -> set[str]:
    """Lists a YAML file's top-level keys, without parsing it.

    A file that cannot be opened counts as a deck, so that checking it reports the fault.
    """
    try:
        with file.open("rb") as stream:
            start = stream.read(1_000_000).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").lower()
    except OSError:
        return set(_SURE_KEYS)
    return {key.decode() for key in _TOP_KEY.findall(start.replace(b"\r", b"\n"))}


def _suggestion(path: Path) -> str:
    try:
        names = [
            e.name
            for e in path.parent.iterdir()
            if e.is_dir() or e.suffix.lower() in (*LIST_SUFFIXES, ".pdf")
        ]
    except OSError:
        return ""
    close = nearest(path.name, names)
    return f"; did you mean {path.parent / close}?" if close else ""
