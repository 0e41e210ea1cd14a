"""Turns the name of a picture inside a workbook, such as `cards.xlsx/1c291ca3-5120.png`, into a file.

The name comes from the picture's content, so it stays the same when a spreadsheet renumbers its parts.
"""

from __future__ import annotations

import io
import os
import posixpath
import re
import tempfile
import threading
import zipfile
import zlib
from functools import cache, lru_cache
from pathlib import Path

from cardgen import limits

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".gif", ".bmp", ".tif", ".tiff")
_NAME = re.compile(r"[0-9a-f]{8}-[0-9]{1,9}\.[a-z]{3,4}")
_UNPACKING = threading.Lock()


def picture_name(part: zipfile.ZipInfo) -> str:
    return f"{part.CRC:08x}-{part.file_size}{posixpath.splitext(part.filename)[1].lower()}"


def is_embedded(name: str) -> bool:
    return bool(_NAME.fullmatch(name.rpartition("/")[2]))


def unpacked(workbook: Path, name: str) -> Path | None:
    """The picture as a file that lasts as long as this process, or None where the workbook lacks it."""
    try:
        status = workbook.stat()
        if status.st_size > limits.SOURCE_BYTES:
            return None
        with _UNPACKING:
            archive, parts, folder = _opened(os.path.abspath(workbook), status.st_size, status.st_mtime_ns)
            if name not in parts:
                return None
            if not (folder / name).exists():
                with archive.open(parts[name]) as stream:
                    data = stream.read(parts[name].file_size)
                folder.mkdir(parents=True, exist_ok=True)
                (folder / "part").write_bytes(data)
                (folder / "part").replace(folder / name)
            return folder / name
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        return None


def can_unpack(parts: list[zipfile.ZipInfo]) -> bool:
    """Pictures hardly shrink in a ZIP, so those that swell past twice the limit of a file are none."""
    return sum(part.file_size for part in parts) <= 2 * limits.SOURCE_BYTES and all(
        part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts
    )


def pictures_in(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [part for part in archive.infolist() if part.filename.lower().endswith(SUFFIXES)]


@lru_cache(maxsize=2)
def _opened(path: str, size: int, changed: int) -> tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo], Path]:
    # From memory, since on Windows an open file could not be saved by its spreadsheet.
    archive = zipfile.ZipFile(io.BytesIO(Path(path).read_bytes()))
    parts = pictures_in(archive)
    named = {picture_name(part): part for part in parts} if can_unpack(parts) else {}
    return archive, named, Path(_folder().name, f"{zlib.crc32(os.fsencode(path)):08x}")


@cache
def _folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="cardgen-pictures-", ignore_cleanup_errors=True)
