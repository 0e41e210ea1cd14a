"""Writes the Design view's changes, never over those of an editor, and takes them back."""

from __future__ import annotations

import codecs
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.output.single_file import replace_file
from cardgen.problems import CardgenError, Mistake, OutputError
from cardgen.support.cache import digest

_MOST_UNDONE = 500


class Refused(CardgenError):
    """A change that cannot be made. Nothing was written."""


class Conflict(Refused):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path.name} was changed in another program meanwhile, so nothing was saved. "
            "The page now shows that file."
        )


def on_disk(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise OutputError(f"cannot read {path}: {error.strerror}") from None


def version_of(data: bytes | None) -> str:
    return "" if data is None else digest(data)[:16]


@dataclass
class Change:
    """New contents for some files. None stands for a file that is not there."""

    label: str
    before: dict[Path, bytes | None] = field(default_factory=dict)
    after: dict[Path, bytes | None] = field(default_factory=dict)
    notice: str = ""  # what the designer should know of it
    new_deck: Path | None = None  # which takes the place of a bare list

    def create(self, path: Path, text: str) -> None:
        self.before[path], self.after[path] = None, text.encode()

    def text(self, path: Path) -> str:
        if path not in self.before:
            self.before[path] = self.after[path] = on_disk(path)
        if (data := self.after[path]) is None:
            raise Conflict(path)
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise Refused(f"{path.name} is not saved as UTF-8. Save it so in your editor first.") from None

    def edit(self, path: Path, rewrite: Callable[[str], str]) -> None:
        try:
            text = rewrite(self.text(path)).encode()
        except (Mistake, UnicodeEncodeError) as mistake:
            raise Refused(
                f"{path.name} was not changed: {mistake}. Make this change in your editor."
            ) from None
        self.after[path] = codecs.BOM_UTF8 * (self.after[path] or b"").startswith(codecs.BOM_UTF8) + text


class History:
    def __init__(self) -> None:
        self.done: list[Change] = []
        self.undone: list[Change] = []
        self._written: dict[str, bytes | None] = {}

    def make(self, change: Change) -> None:
        if change.before != change.after:
            self._write(change.before, change.after)
            self.done, self.undone = [*self.done[-_MOST_UNDONE:], change], []

    def undo(self) -> Change:
        if not self.done:
            raise Refused("There is nothing to undo.")
        self._write(self.done[-1].after, self.done[-1].before)
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Change:
        if not self.undone:
            raise Refused("There is nothing to redo.")
        self._write(self.undone[-1].before, self.undone[-1].after)
        self.done.append(self.undone.pop())
        return self.done[-1]

    def is_own_save(self, path: Path) -> bool:
        """Whether the file is as this left it. It is asked on the watcher's thread."""
        name = os.path.realpath(path)
        try:
            if name in self._written and self._written[name] == on_disk(path):
                return True
        except OutputError:
            pass
        self._written.pop(name, None)
        return False

    def _write(self, old: Mapping[Path, bytes | None], new: Mapping[Path, bytes | None]) -> None:
        """All the files or none. One that is named by another is made first, and deleted last."""
        paths = [path for path in old if old[path] != new[path]]
        paths.sort(key=lambda path: (old[path] is not None, new[path] is None))
        for path in paths:
            if on_disk(path) != old[path]:
                raise Conflict(path)
            if old[path] is not None and not os.access(path, os.W_OK):
                raise Refused(f"{path.name} is marked read-only, so nothing was saved.")
        for number, path in enumerate(paths):
            try:
                self._put(path, new[path])
            except OutputError:
                for earlier in paths[:number]:
                    self._put(earlier, old[earlier])
                raise

    def _put(self, path: Path, data: bytes | None) -> None:
        self._written[os.path.realpath(path)] = data
        if data is not None:
            return replace_file(path, data)
        try:
            path.unlink()
        except OSError as error:
            raise OutputError(f"cannot delete {path}: {error.strerror}") from None
