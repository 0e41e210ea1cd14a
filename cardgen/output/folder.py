"""Turns a set of finished files into the contents of a folder: all of them, or none.

A ledger in `.cardgen/` lists what cardgen wrote there. No other file is overwritten or deleted.
"""

from __future__ import annotations

import errno
import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from cardgen.output.lock import locked
from cardgen.problems import OutputError

PRIVATE = ".cardgen"
_LEDGER = f"{PRIVATE}/files.json"
# It stands in the folder only while files are being swapped, and so stays after a kill or a power cut.
INCOMPLETE = "INCOMPLETE - DO NOT PRINT.txt"
_INCOMPLETE_TEXT = b"""cardgen was stopped while it wrote this folder, so some files are old and some are new.
Run the same command again. That replaces the files and removes this one.
"""


def write_files(folder: Path, files: Mapping[str, bytes] | Iterable[tuple[str, bytes]]) -> list[Path]:
    """Makes `files`, by their relative names, all that cardgen has in `folder`. Raises OutputError.

    Pairs may come from a generator, so that a large export need not be held in memory.
    """
    with opened(folder) as output:
        return output.replace(files)


@contextmanager
def opened(folder: Path) -> Iterator[OutputFolder]:
    """The folder, made if need be, and locked against other builds. Raises OutputError."""
    try:
        if (folder / PRIVATE).is_symlink():
            raise OutputError(
                f"{folder / PRIVATE} is a link, which cardgen does not write through; remove it"
            )
        (folder / PRIVATE).mkdir(parents=True, exist_ok=True)
        with locked(folder / PRIVATE / "lock", folder):
            yield OutputFolder(folder)
    except OSError as error:
        raise OutputError(explained(error, folder)) from None


def explained(error: OSError, folder: Path) -> str:
    elsewhere = "or write elsewhere with -o DIR"
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        why = f"the disk is full; free some space, {elsewhere}"
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        why = f"it is read-only, or a file in it is open in another program; mend that, {elsewhere}"
    elif error.errno in (errno.EEXIST, errno.ENOTDIR):
        why = f"a file stands where a folder is needed; move it, {elsewhere}"
    else:
        why = (error.strerror or str(error)).lower()
    return f"cannot write to {folder}: {why}. The earlier output is unchanged."


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class OutputFolder:
    """A deck's output folder, and the list of the files that cardgen wrote there.

    Reading needs no lock. To write, get one from `opened`.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._real = os.path.realpath(path)
        self._inside: dict[str, bool] = {}
        self.ledger = self._read_ledger()
        self.interrupted = os.path.lexists(path / INCOMPLETE)

    def read(self, name: str) -> bytes | None:
        """A file that cardgen wrote, if it is still as it was written."""
        data = self._on_disk(name) if name in self.ledger else None
        return data if data is not None and digest(data) == self.ledger[name] else None

    def replace(
        self, files: Mapping[str, bytes] | Iterable[tuple[str, bytes]], keep: Collection[str] = ()
    ) -> list[Path]:
        """Writes `files`, and deletes cardgen's others but for `keep`. An equal file is left untouched."""
        work = self.path / PRIVATE / "work"
        shutil.rmtree(work, ignore_errors=True)  # left by a build that was killed
        work.mkdir()
        try:
            written: dict[str, str] = {}
            staged: dict[str, Path | None] = {}
            for name, data in files.items() if isinstance(files, Mapping) else files:
                written[name] = digest(data)
                if self._needs_writing(name, data):
                    staged[name] = _stage(work / f"new-{len(written)}", data)
            ledger = {name: self.ledger[name] for name in keep if name in self.ledger} | written
            # A file that was edited since has become the user's, and stays, unless a killed build changed it.
            folded = {name.casefold() for name in staged}
            read = self._on_disk if self.interrupted else self.read
            gone = [name for name in self.ledger if name not in ledger and read(name) is not None]
            steps: dict[str, Path | None] = {name: None for name in gone if name.casefold() in folded}
            steps |= staged | dict.fromkeys(gone)
            if steps or self.interrupted or ledger != self.ledger:
                self._swap(steps, ledger, work)
            for name in gone:
                self._prune(name)
            return [self.path / name for name in written]
        finally:
            shutil.rmtree(work, ignore_errors=True)

    def _needs_writing(self, name: str, data: bytes) -> bool:
        target = self.path / name
        if not self._holds(name):
            raise OutputError(f"{target} leads out of {self.path}; remove the link, or use another -o DIR")
        if not os.path.lexists(target):
            return True
        # On Windows and macOS, `Ace.png` is the file that was written as `ace.png`.
        ours = name in self.ledger or any(self._same_file(name, other) for other in self.ledger)
        if self._on_disk(name) == data:
            return ours and name not in self.ledger
        if target.is_dir() or not (ours or name.startswith(f"{PRIVATE}/")):
            raise OutputError(
                f"{target} was not written by cardgen, which will not overwrite it; "
                "move it away, or write elsewhere with -o DIR"
            )
        return True

    def _same_file(self, name: str, other: str) -> bool:
        with suppress(OSError):
            return name.casefold() == other.casefold() and (self.path / name).samefile(self.path / other)
        return False

    def _swap(self, steps: Mapping[str, Path | None], ledger: dict[str, str], work: Path) -> None:
        """Moves staged files into place, or with None deletes one. Any fault undoes every step."""
        # New names are claimed first, so that the next build may replace what a killed one left.
        claim = _stage(work / "claim", _ledger_bytes(ledger | self.ledger))
        final = _stage(work / "ledger", _ledger_bytes(ledger))
        notice = _stage(work / "notice", _INCOMPLETE_TEXT)
        moves = [(INCOMPLETE, notice), (_LEDGER, claim), *steps.items(), (_LEDGER, final), (INCOMPLETE, None)]
        undo: list[tuple[Path, Path | None]] = []
        try:
            for number, (name, new) in enumerate(moves):
                target = self.path / name
                undo.append((target, _saved(target, work / f"old-{number}")))
                if new is None:
                    target.unlink()
                else:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    os.replace(new, target)
        except BaseException:
            for target, old in reversed(undo):
                with suppress(OSError):
                    if old is None:
                        target.unlink()
                    else:
                        os.replace(old, target)
            raise
        self.ledger, self.interrupted = ledger, False

    def _prune(self, name: str) -> None:
        with suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (self.path / parent).rmdir()

    def _holds(self, name: str) -> bool:
        """Whether a name stays in the folder. The ledger may have been edited, or a link planted."""
        parts = name.split("/")
        if "\\" in name or "\0" in name or PureWindowsPath(name).drive or {"", ".", ".."} & set(parts):
            return False
        parent = "/".join(parts[:-1])
        if parent not in self._inside:
            self._inside[parent] = Path(os.path.realpath(self.path / parent)).is_relative_to(self._real)
        return self._inside[parent]

    def _on_disk(self, name: str) -> bytes | None:
        file = self.path / name
        try:
            return file.read_bytes() if file.is_file() and not file.is_symlink() else None
        except (OSError, ValueError):
            return None

    def _read_ledger(self) -> dict[str, str]:
        try:
            files = json.loads(self._on_disk(_LEDGER) or b"")["files"]
            return {name: str(value) for name, value in files.items() if self._holds(name)}
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return {}


def _ledger_bytes(files: Mapping[str, str]) -> bytes:
    return json.dumps({"format": 1, "files": files}, indent=1, sort_keys=True).encode() + b"\n"


def _stage(file: Path, data: bytes) -> Path:
    file.write_bytes(data)
    return file


def _saved(file: Path, copy: Path) -> Path | None:
    """A second name for a file that is about to go, or None where there is no such file."""
    if not os.path.lexists(file):
        return None
    try:
        os.link(file, copy, follow_symlinks=False)
    except (OSError, NotImplementedError):  # FAT and some network drives have no links
        shutil.copy2(file, copy, follow_symlinks=False)
    return copy
