"""Lists the files of a folder of pictures, less the litter that systems and builds leave in it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from cardgen.source.pictures.opening import ENDINGS

# A folder of pictures has no deck file. `FOLDER/*` stands in the place of one, since it lies in the folder.
EVERY_PICTURE = "*"
_LITTER = {"__macosx", "@eadir", "$recycle.bin", "system volume information", "thumbs.db", "desktop.ini"}
_NOT_CARDS = {"output", "node_modules", "__pycache__", "venv", "site-packages", "translations"}
_DEEPEST = 8


def in_order(path: Path) -> tuple[list[str], Path]:
    """Sorts 2 before 10, in any case."""
    return [re.sub("[0-9]+", lambda n: n[0].zfill(12), part.casefold()) for part in path.parts], path


def files_in(folder: Path, depth: int = 0) -> Iterator[Path]:
    """A folder's own files come before those of its subfolders. Raises OSError."""
    with os.scandir(folder) as found:
        entries = [e for e in found if not e.name.startswith((".", "~$")) and e.name.lower() not in _LITTER]
    entries.sort(key=lambda entry: in_order(Path(entry.name)))
    yield from (folder / entry.name for entry in entries if entry.is_file())
    for entry in entries:
        inner = folder / entry.name
        wanted = entry.is_dir(follow_symlinks=False) and entry.name not in _NOT_CARDS and depth < _DEEPEST
        if wanted and not (inner / ".cardgen").exists():  # which marks what a build wrote
            yield from files_in(inner, depth + 1)


def is_card_picture(file: Path) -> bool:
    return file.suffix.lower() in ENDINGS
