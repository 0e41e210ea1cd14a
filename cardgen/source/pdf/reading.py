"""What the other stages ask of a PDF. Importing this loads no PDF library."""

from __future__ import annotations

import hashlib
import io
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from cardgen.problems import Mistake, quoted
from cardgen.source.pdf.area import SAVE_AGAIN, Area
from cardgen.support.cache import Cache

MOST_BYTES = 300_000_000
MOST_PAGES = 1_000
SECONDS = 120  # to look at all of one PDF's pages

FIRST_PAGES: dict[str, Area] = {}  # by the digest of each file that was found sound


def file_digest(path: Path) -> str:
    """The SHA-256 of a PDF that is within the limit of size. Raises Mistake."""
    try:
        status = path.stat()
        if status.st_size > MOST_BYTES:
            message = f"{quoted(path.name)} is over the limit of {MOST_BYTES // 1_000_000} MB for a PDF"
            raise Mistake(message, "print the pages of cards to smaller PDFs", "limit")
        return _digest(path.absolute(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    except OSError as error:
        message = f"cannot read {quoted(path.name)}: {error.strerror}"
        raise Mistake(message, "check its permissions", "missing-file") from None


@lru_cache(maxsize=64)
def _digest(path: Path, *stamps: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def within_limits(function: str, path: Path, *arguments: object) -> Any:
    """Calls a function of `survey` where no PDF can stall or crash this process. Raises Mistake."""
    from cardgen.support.bounded_process import Stopped, call_bounded

    try:
        return call_bounded(f"cardgen.source.pdf.survey:{function}", SECONDS, path, *arguments)
    except Stopped as stopped:
        hint = f"choose fewer `pages`; or {SAVE_AGAIN}"
        raise Mistake(f"reading {quoted(path.name)} {stopped}", hint, "limit") from None


def first_page(path: Path) -> Area:
    """The whole first page, which is the face where a card gives no `face_area`. Raises Mistake."""
    if (known := file_digest(path)) not in FIRST_PAGES:
        FIRST_PAGES[known] = within_limits("first_page", path)
    return FIRST_PAGES[known]


@dataclass(frozen=True)
class AreaPicture:
    """A part of a PDF as a JPEG. Called for its bytes."""

    path: Path
    digest: str
    area: Area
    dpi: int
    cache: Cache

    @property
    def key(self) -> str:
        """Names the asset, and so is part of each face's key: its wording must never change."""
        return f"pdf {self.digest} {self.area} {self.dpi}"

    def __call__(self) -> bytes:
        if (data := self.cache.get(self.key)) is None:
            from cardgen.source.pdf.rendering import area_picture

            picture = area_picture(self.path, self.digest, self.area, self.dpi)
            picture.save(file := io.BytesIO(), "JPEG", quality=90, subsampling=0)
            self.cache.put(self.key, data := file.getvalue())
        return data
