"""Turns saves in a deck's folder into news that the deck should be read again."""

from __future__ import annotations

import os
import threading
from collections.abc import Generator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import watchfiles

from cardgen.output.folder import PRIVATE, OutputFolder
from cardgen.problems import OutputError
from cardgen.source.files import LIST_SUFFIXES
from cardgen.source.pictures.opening import ENDINGS

_PICTURES = (*ENDINGS, ".pdf")
_TEMPLATES = (".html", ".htm", ".j2", ".jinja", ".jinja2", ".css", ".md", ".markdown")
_SOURCES = {*LIST_SUFFIXES, *_PICTURES, *_TEMPLATES, ".ttf", ".otf", ".ttc", ".woff", ".woff2"}


class Watcher:
    """Watches decks' folders for saves.

    Within its `with` block no save is missed, not even one made during a build.
    """

    def __init__(self, decks: Sequence[Path], root: Path | None = None) -> None:
        self._folders = {deck: Path(os.path.realpath(root or deck.parent)) for deck in decks}
        self._stop = threading.Event()
        self._polling: bool | None = None

    def __enter__(self) -> Watcher:
        try:
            self._start(polling=None)
        except OSError:  # the system allows only so many watches
            try:
                self._start(polling=True)
            except OSError as error:
                raise OutputError(f"cannot watch the deck's folder: {error}") from None
        return self

    def __exit__(self, *_: object) -> None:
        self._events.close()

    def _identities(self) -> list[tuple[int, int] | None]:
        """Identifies each folder, since a git checkout or a sync tool may put a new one in its place."""
        found: list[tuple[int, int] | None] = []
        for folder in self._folders.values():
            try:
                found.append((os.stat(folder).st_dev, os.stat(folder).st_ino))
            except OSError:
                found.append(None)
        return found

    def _start_again(self) -> None:
        self._events.close()
        while not self._stop.wait(0.1):
            with suppress(OSError, RuntimeError, StopIteration):
                self._start(self._polling)
                return

    def _start(self, polling: bool | None) -> None:
        self._polling, self._watched = polling, self._identities()
        self._events: Generator[set[tuple[Any, str]], None, None] = watchfiles.watch(
            *set(self._folders.values()),
            watch_filter=None,
            # An editor saves in several steps. They are taken together once 10 ms pass without one.
            step=10,
            debounce=400,
            rust_timeout=100,
            yield_on_timeout=True,
            stop_event=self._stop,
            force_polling=polling,
            ignore_permission_denied=True,
        )
        next(self._events)  # watching begins only here

    def wait(self) -> list[Path]:
        """The decks that a save may have changed. It is empty only after `stop`."""
        for events in self._events:
            paths = {Path(name) for _, name in events}
            # A new folder may get the number of the one that was just deleted.
            gone = {Path(name) for change, name in events if change == watchfiles.Change.deleted}
            if gone & set(self._folders.values()) or self._identities() != self._watched:
                self._start_again()
                return [] if self._stop.is_set() else list(self._folders)
            if decks := [deck for deck in self._folders if any(self._concerns(deck, path) for path in paths)]:
                return decks
        return []

    def stop(self) -> None:
        """Ends the waiting. May be called from another thread."""
        self._stop.set()

    def _concerns(self, deck: Path, path: Path) -> bool:
        folder = self._folders[deck]
        if not path.is_relative_to(folder) or path == folder:
            return False
        parts = path.relative_to(folder).parts
        if any(part.startswith((".", "~$")) for part in parts) or _is_output(path, folder, deck):
            return False
        if path.suffix.lower() in _SOURCES or path.name == deck.name:
            return True
        if os.path.isdir(path):
            # A folder of art may be moved into place, and the files in it give no news of their own.
            return _holds_sources(path)
        with suppress(OSError):
            return os.fsencode(path.name) in deck.read_bytes()
        return False


def _is_output(path: Path, folder: Path, deck: Path) -> bool:
    """Says whether a file is one that a build wrote.

    A build must not set off the next one, wherever it writes.
    """
    for parent in (path, *path.parents):
        if parent.is_relative_to(folder) and os.path.isdir(parent / PRIVATE):
            shared = Path(os.path.realpath(deck.parent)).is_relative_to(parent)
            name = path.relative_to(parent).as_posix()
            return not shared or name == "assets" or name in OutputFolder(parent).ledger
    return False


def _holds_sources(folder: Path) -> bool:
    for _, folders, files in os.walk(folder):
        if PRIVATE in folders:
            folders.clear()
        elif any(Path(file).suffix.lower() in _SOURCES for file in files):
            return True
    return False
