"""Turns the picture names in a list into names from the deck's folder, and picture files into cards."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from cardgen.problems import Position, Problem, quoted
from cardgen.source import embedded
from cardgen.source.lists.card_list import CardList
from cardgen.source.lists.reading import Reading
from cardgen.source.lists.words import is_picture
from cardgen.source.root import Root
from cardgen.source.values import Map, Scalar, snake_case

PICTURE_FIELDS = ("image", "face", "icon", "back", "back.image", "back.face", "back.icon")
_USUAL_FOLDERS = ("images", "img", "art")


def locate_pictures(cards: CardList, reading: Reading, root: Root) -> None:
    """Finds the picture files that a list's cells name.

    A picture is sought in `images`, then beside the list. One that is not found keeps its name.
    """
    home = Path(reading.named_at.file).parent if reading.named_at else reading.path.parent
    folders = [reading.path.parent, home, *(reading.path.parent / name for name in _USUAL_FOLDERS)]
    stems: dict[str, Path] = {}
    if given := reading.options.images:
        folder = home / given.replace("\\", "/")
        if not os.path.isdir(folder) and len(alike := root.in_any_case(home, given.replace("\\", "/"))) == 1:
            folder = alike[0]
        if not root.holds(folder):
            message = f"{quoted(given)} is outside the deck's folder"
            problem = Problem(
                "outside-root", message, reading.named_at or reading.at(), "widen that with --root DIR"
            )
            reading.problems.append(problem)
            return
        folders.insert(0, folder)
        stems = {snake_case(file.stem): file for file in _pictures_in(folder)}
    found: dict[str, str] = {}
    for row in cards.rows:
        for field in PICTURE_FIELDS:
            cell = row.get(field)
            if isinstance(cell, Scalar) and is_picture(cell) and "://" not in cell:
                if cell not in found:
                    found[cell] = _located(cell.replace("\\", "/"), folders, home, root, given)
                row[field] = Scalar(found[cell], cell.position, cell.literal)
            elif field == "image" and stems:
                cell = cell if "image" in cards.columns else row.get("name")
                if isinstance(cell, Scalar) and (file := stems.get(snake_case(cell))):
                    row.put(field, cell.rewritten(_relative(file, home)))


def _pictures_in(folder: Path) -> list[Path]:
    try:
        return sorted(file for file in folder.iterdir() if is_picture(file.name))
    except (OSError, ValueError):
        return []


def _located(name: str, folders: Sequence[Path], home: Path, root: Root, images: str | None) -> str:
    if "\0" in name or os.path.isabs(name) or len(name) > 1000:
        return name
    for folder in folders:
        if root.holds(folder / name) and os.path.isfile(folder / name):
            return name if folder == home else _relative(folder / name, home)
    if embedded.is_embedded(name):
        return _relative(folders[1 if images else 0] / name, home)
    for folder in folders:
        alike = root.in_any_case(root.folder, os.path.relpath(os.path.realpath(folder / name), root.folder))
        if len(files := list(filter(os.path.isfile, alike))) == 1:
            return _relative(files[0], Path(os.path.realpath(home)))
    return _relative(folders[0] / name, home) if images else name


def _relative(path: Path, home: Path) -> str:
    return Path(os.path.relpath(path, home)).as_posix()


def picture_cards(files: Sequence[Path], named_at: Position, problems: list[Problem]) -> CardList:
    """One finished card a picture, named after its file."""
    cards = CardList(named_at, given=frozenset({"name", "face"}))
    for file in files:
        name = _relative(file, Path(named_at.file).parent)
        if snake_case(file.stem) in ("back", "card_back", "cardback") and len(files) > 1:
            hint = f"to print it on the backs, write `back: {{face: {name}}}`"
            problems.append(Problem("list", f"{quoted(name)} is not read as a card", named_at, hint, "note"))
            continue
        row = Map(named_at)
        row.put("name", Scalar(file.stem, named_at, True))
        row.put("face", Scalar(name, named_at, True))
        cards.rows.append(row)
    return cards
