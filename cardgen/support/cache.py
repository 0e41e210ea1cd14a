"""Keeps the results of slow work on disk. Any entry may be missing or damaged, and then is made again."""

from __future__ import annotations

import hashlib
import os
import re
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from zlib_ng import zlib_ng

from cardgen.support.shipped_files import PACKAGE

MOST_BYTES = 1_000_000_000
_ENTRY = re.compile(r"[0-9a-f]{40}(\..+\.tmp)?")
_CHECKSUM = 24  # bytes
_unpruned: dict[Path, int] = {}


def digest(*parts: str | bytes) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        data = part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part
        hashed.update(len(data).to_bytes(8, "big"))
        hashed.update(data)
    return hashed.hexdigest()[:40]


@cache
def code_stamp() -> str:
    """Hashes all of cardgen's source, and the versions of Python and of every installed library.

    The source is hashed, and not cardgen's version, since a checkout changes between versions.
    """
    source: list[str | bytes] = []
    for top, _, names in sorted(os.walk(PACKAGE)):
        for name in sorted(name for name in names if name.endswith(".py")):
            with open(path := os.path.join(top, name), "rb", buffering=0) as file:
                source += path.removeprefix(str(PACKAGE)), file.readall()
    libraries: list[str] = []
    for folder in sys.path:
        with suppress(OSError):  # a `.dist-info` folder is named for its library's version
            libraries += (name for name in os.listdir(folder) if name.endswith("-info"))
    return digest(sys.version, *sorted(set(libraries)), *source)


def _checksum(key: str, data: bytes) -> bytes:
    """Finds damage, for which a CRC is enough. Hashing a deck's photographs would take ten times as long."""
    return bytes.fromhex(digest(key, str(len(data)))) + zlib_ng.crc32(data).to_bytes(4, "big")


def cache_folder() -> Path:
    if moved := os.environ.get("CARDGEN_CACHE_DIR"):
        return Path(moved).absolute() / "entries"
    import platformdirs

    return platformdirs.user_cache_path("cardgen", appauthor=False) / "entries"


class Cache:
    """Stores bytes by key. An entry is found only by the same code that wrote it.

    A cache that cannot be read or written only costs time, so its faults are not reported.
    """

    def __init__(self, enabled: bool = True, most_bytes: int = MOST_BYTES) -> None:
        self.folder = cache_folder() if enabled else None
        self.most_bytes = most_bytes
        self._stamp = code_stamp() if enabled else ""

    def get(self, key: str) -> bytes | None:
        if self.folder is None:
            return None
        path = self.folder / digest(self._stamp, key)
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        data = stored[_CHECKSUM:]
        if _checksum(key, data) != stored[:_CHECKSUM]:
            return None
        with suppress(OSError):
            os.utime(path)  # the least recently used go first
        return data

    def put(self, key: str, data: bytes) -> None:
        if self.folder is None:
            return
        name = digest(self._stamp, key)
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            handle, temporary = tempfile.mkstemp(".tmp", f"{name}.", self.folder)
            try:
                with os.fdopen(handle, "wb") as file:
                    file.writelines((_checksum(key, data), data))
                os.replace(temporary, self.folder / name)
            finally:
                Path(temporary).unlink(missing_ok=True)
            # Each process looks once, and again whenever it has added a twentieth of the bound.
            written = _unpruned.get(self.folder, self.most_bytes) + len(data)
            _unpruned[self.folder] = written if written < self.most_bytes // 20 else 0
            if not _unpruned[self.folder]:
                self._prune(self.folder)

    def _prune(self, folder: Path) -> None:
        entries = []
        for entry in os.scandir(folder):
            with suppress(OSError):
                if _ENTRY.fullmatch(entry.name):
                    status = entry.stat()
                    entries.append((status.st_mtime_ns, max(status.st_size, 4096), entry.path))
        excess = sum(size for _, size, _ in entries) - self.most_bytes
        for _, size, path in sorted(entries):
            if excess <= 0:
                break
            excess -= size
            with suppress(OSError):
                os.unlink(path)
