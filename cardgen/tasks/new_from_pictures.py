"""Turns a folder of finished pictures, or a print-and-play PDF, into the files of a new deck."""

from __future__ import annotations

import os
from pathlib import Path

from cardgen.model.deck import Deck
from cardgen.model.reading.finished_cards import written_size
from cardgen.pipeline.loading import load_checked
from cardgen.problems import UsageError
from cardgen.source.lists.reading import as_yaml
from cardgen.source.options import SourceOptions
from cardgen.source.pictures.exported import export_list
from cardgen.source.pictures.listing import EVERY_PICTURE, files_in, is_card_picture

FACES = "faces"


def holds_finished_cards(path: Path) -> bool:
    return path.is_dir() or (path.is_file() and path.suffix.lower() == ".pdf")


def deck_for_pictures(path: Path, folder: Path, source: SourceOptions) -> dict[str, bytes]:
    """The files by their names in `folder`. What lies there already is not copied. Raises CardgenError."""
    deck, _ = load_checked(path, source=source)
    if path.is_dir() and deck.path.name != EVERY_PICTURE:
        raise UsageError(f"{path} already holds a deck; --from takes a folder of pictures alone")
    real, home = (Path(os.path.realpath(each)) for each in (path, folder))
    if real.is_relative_to(home):
        name, files = real.relative_to(home).as_posix() + "/" * path.is_dir(), {}
    elif path.is_dir():
        listed = export_list(path)
        wanted = (file for file in files_in(path) if is_card_picture(file) or file == listed)
        name = f"{FACES}/"
        files = {name + f.relative_to(path).as_posix(): f.read_bytes() for f in wanted if deck.root.holds(f)}
    else:
        name, files = path.name, {path.name: path.read_bytes()}
    lines = [
        "format: 1",
        "title: Cards",
        *_size(deck),
        "",
        "cards:",
        "  - from:",
        f"      file: {as_yaml(name)}",
    ]
    lines += [f"      {option}: {as_yaml(getattr(source, option))}" for option in source.given()]
    lines += ["", "# The copies today. `cardgen check` fails when the cards no longer add up to these."]
    lines += ["composition:", f"  total: {deck.copies}", ""]
    return {"deck.yaml": "\n".join(lines).encode(), **files}


def _size(deck: Deck) -> list[str]:
    sizes = {card.size for card in deck.cards}
    return [f"size: {written_size(sizes.pop())}  # as read from the cards"] if len(sizes) == 1 else []
