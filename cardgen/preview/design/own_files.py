"""Lists the files that the Design view may change, and the pictures and fonts that it may offer."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardgen.faces.layers.checking import layer_files
from cardgen.faces.layers.reading import is_layer_file, read_layers
from cardgen.model.deck import Deck
from cardgen.output.folder import PRIVATE
from cardgen.preview.design.saving import version_of

_MOST_OFFERED = 2_000
_MOST_FOLDERS = 500


def name_of(deck: Deck, path: Path | str) -> str:
    return Path(os.path.relpath(os.path.realpath(path), os.path.realpath(deck.path.parent))).as_posix()


def yaml_files(deck: Deck) -> dict[str, Path]:
    """By name: the deck's own file, those that it extends, and its layer files. Never a card list."""
    layers = (file for path in layer_files(deck) for file in read_layers(deck, path).files)
    files = [*(() if deck.bare else (deck.path, *deck.files)), *layers]
    real = (Path(os.path.realpath(path)) for path in files)
    return {name_of(deck, path): path for path in real if is_layer_file(path.name) and deck.root.holds(path)}


def versions(deck: Deck, since: int) -> dict[str, str]:
    """The version of each YAML file.

    One that was saved after `since`, when its reading began, may not be what was read, and gets none.
    """
    found = {}
    for name, path in yaml_files(deck).items():
        with suppress(OSError):
            data = path.read_bytes()
            if not since < path.stat().st_mtime_ns <= time.time_ns():
                found[name] = version_of(data)
    return found


def files_ending(deck: Deck, suffixes: tuple[str, ...]) -> list[str]:
    """Those in the deck's folder, without hidden ones and what a build wrote."""

    def found() -> Iterator[str]:
        for _, (folder, folders, files) in zip(range(_MOST_FOLDERS), os.walk(deck.path.parent), strict=False):
            built = PRIVATE in folders and Path(folder) != deck.path.parent
            folders[:] = [] if built else sorted(name for name in folders if not name.startswith("."))
            for file in () if built else sorted(files):
                path = Path(folder, file)
                if file.lower().endswith(suffixes) and not file.startswith(".") and deck.root.holds(path):
                    yield path.relative_to(deck.path.parent).as_posix()

    return [name for _, name in zip(range(_MOST_OFFERED), found(), strict=False)]


def free_name(folder: Path, stem: str) -> Path:
    names = (f"{stem}{f'-{number}' * (number > 1)}.yaml" for number in range(1, 10_000))
    return next(folder / name for name in names if not os.path.lexists(folder / name))
