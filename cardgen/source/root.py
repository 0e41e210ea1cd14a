"""Turns a file name from a deck into a path, and refuses any that leaves the deck's folder."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from cardgen import limits
from cardgen.problems import DeckError, Mistake, Position, Problem, nearest, quoted
from cardgen.source import embedded


@dataclass(frozen=True)
class Root:
    """The folder that a deck may read from, with its symbolic links resolved."""

    folder: Path

    def holds(self, path: Path) -> bool:
        try:
            return Path(os.path.realpath(path)).is_relative_to(self.folder)
        except UnicodeEncodeError:  # no file can have this name in the program's locale
            return Path(os.path.abspath(path)).is_relative_to(self.folder)

    def find(self, name: str, folders: Sequence[Path]) -> Path:
        """The file of that name in the first folder that has it. Raises Mistake."""
        if "://" in name:
            raise Mistake(
                f"{quoted(name)} is a web address, and a build never reaches the network",
                "download it with `cardgen pull`, or save the file in the deck's folder and name it there",
                "outside-root",
            )
        if "\0" in name:
            raise Mistake(f"{name[:60]!r} is not a file name", "retype the name", "missing-file")
        relative = name.replace("\\", "/")
        paths = [folder / relative for folder in folders]
        inside = [path for path in paths if self.holds(path)]
        if not inside or (os.name != "nt" and PureWindowsPath(name).drive):
            raise Mistake(
                f"{quoted(name)} is outside the deck's folder",
                "move the file into the deck's folder, or widen that with --root DIR",
                "outside-root",
            )
        for path in inside:
            if os.path.isfile(path):
                return Path(os.path.normpath(path)) if _same(path) else path
        if relative.lower().endswith(embedded.SUFFIXES):
            for folder in folders:
                if picture := self._picture(folder, relative):
                    return picture
        raise Mistake(f"there is no file {quoted(name, 120)}", _mend(inside[0], relative), "missing-file")

    def _picture(self, folder: Path, name: str) -> Path | None:
        """A picture inside a workbook, or one whose name has other capitals, as Windows and macOS allow."""
        workbook = (folder / name).parent
        if embedded.is_embedded(name) and self.holds(workbook) and os.path.isfile(workbook):
            return embedded.unpacked(workbook, name.rpartition("/")[2])
        found = [path for path in self.in_any_case(folder, name) if os.path.isfile(path)]
        return found[0] if len(found) == 1 else None

    def in_any_case(self, folder: Path, name: str) -> list[Path]:
        """The files and folders that a name could mean, whatever their capitals."""
        paths = [folder]
        for part in Path(os.path.normpath(name)).parts[: limits.NESTING]:
            if part == "..":
                paths = [path / part for path in paths]
            else:
                inside = (path for path in paths[:8] if self.holds(path))
                paths = [path / entry for path in inside for entry in _entries(path).get(_folded(part), ())]
        return [path for path in paths if self.holds(path)]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _entries(folder: Path) -> dict[str, list[str]]:
    try:
        return _listed(os.path.abspath(folder), folder.stat().st_mtime_ns)
    except (OSError, ValueError):
        return {}


@lru_cache(maxsize=32)
def _listed(folder: str, changed: int) -> dict[str, list[str]]:
    entries: dict[str, list[str]] = {}
    for name in os.listdir(folder):
        entries.setdefault(_folded(name), []).append(name)
    return entries


def _same(path: Path) -> bool:
    """Whether tidying `..` away names the same file, which it may not behind a symbolic link."""
    return os.path.realpath(os.path.normpath(path)) == os.path.realpath(path)


def _mend(path: Path, name: str) -> str:
    try:
        close = nearest(path.name, sorted(os.listdir(path.parent)))
    except (OSError, ValueError):
        close = None
    if close and close != path.name:
        return f"did you mean {name.removesuffix(path.name)}{close}?"
    return "file names start from the deck's folder"


def read_bytes(path: Path) -> bytes:
    """A source file's bytes, within the size limit. Raises DeckError."""
    position = Position(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(limits.SOURCE_BYTES + 1)
    except OSError as error:
        message = f"cannot read this file: {error.strerror}"
        raise DeckError(Problem("missing-file", message, position, "check its permissions")) from None
    if len(data) > limits.SOURCE_BYTES:
        message = f"this file is over the limit of {limits.SOURCE_BYTES // 1_000_000} MB for a source file"
        raise DeckError(Problem("limit", message, position, "split it into several files"))
    return data
