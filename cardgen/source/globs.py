"""Finds the card lists and pictures that a glob such as `cards/*.csv` names."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Collection
from pathlib import Path

from cardgen.problems import Mistake, quoted
from cardgen.source.lists.words import is_picture
from cardgen.source.root import Root
from cardgen.source.values import Scalar


def matching_files(name: Scalar, root: Root, list_suffixes: Collection[str]) -> list[Path]:
    """The files that match the glob `name`, sorted with 2 before 10. Raises Mistake."""
    home, endings = Path(name.position.file).parent, {*list_suffixes, Path(name).suffix.lower()}
    parts = name.replace("\\", "/").split("/")
    fixed = next(index for index, part in enumerate(parts) if glob.has_magic(part))
    folder = home / "/".join([*parts[:fixed], ""])
    if ".." in parts[fixed:] or not root.holds(folder):
        hint = "move the files into the deck's folder, or widen that with --root DIR"
        raise Mistake(f"{quoted(name)} reaches outside the deck's folder", hint, "outside-root")
    try:
        matches = [
            file for file in folder.glob("/".join(parts[fixed:])) if _is_meant(file, folder, endings, name)
        ]
    except (ValueError, OSError, NotImplementedError):
        raise Mistake(f"{quoted(name)} is not a glob", "write it as cards/*.png or cards/**/*.csv") from None
    if not matches:
        hint = "file names start from the deck's folder, and their case counts"
        raise Mistake(f"no card list or picture matches {quoted(name)}", hint, "missing-file")
    matches.sort(
        key=lambda file: (re.sub("[0-9]+", lambda n: n[0].zfill(12), file.as_posix().casefold()), file)
    )
    return [root.find(os.path.relpath(file, home), [home]) for file in matches]


def _is_meant(file: Path, folder: Path, endings: Collection[str], pattern: Scalar) -> bool:
    """A glob never means lock files, hidden files or the deck itself."""
    hidden = any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
    readable = is_picture(file.name) or file.suffix.lower() in endings
    itself = os.path.realpath(file) == os.path.realpath(pattern.position.file)
    return readable and not hidden and not itself and file.is_file()
