"""Turns the parts of a zipped workbook into XML events, within the limits on its unpacked size.

Workbooks are streamed with the standard library. Libraries that load a sheet as a full grid run out of
memory on one far-away cell, and hand over `#REF!` or a formula with no stored value as a blank.
"""

from __future__ import annotations

import io
import lzma
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO
from xml.parsers import expat

from cardgen import limits
from cardgen.problems import DeckError, Position, Problem, SheetFile
from cardgen.source import bounds, embedded

Attributes = dict[str, str]
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, expat.ExpatError, EOFError, OSError, RuntimeError)
_NONSENSE = (LookupError, ValueError, OverflowError)  # such as a row number that is not a number
_MANIFEST = "META-INF/manifest.xml"
_ELEMENTS = 2 * limits.NODES


class Archive:
    def __init__(self, data: bytes, file: str) -> None:
        self.position = Position(file)
        self._bytes = self._elements = 0
        with self.guarded():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
            self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def size(self, name: str) -> int:
        return self._parts[name.lower()].file_size if name in self else 0

    def start_of(self, name: str) -> bytes:
        with self.guarded(), self._open(name) as stream:
            return stream.read(200_000)

    def _open(self, name: str) -> IO[bytes]:
        part = self._parts[name.lower()]
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("only these two are unpacked a bounded piece at a time")
        return self._zip.open(part)

    @property
    def has_password(self) -> bool:
        if any(part.flag_bits & 1 for part in self._parts.values()) or "encrypted-package" in self:
            return True
        return _MANIFEST in self and b"encryption-data" in self.start_of(_MANIFEST)

    def file_of(self, sheet: str, sheets: Sequence[str]) -> str:
        """The file for a sheet's positions, which names the sheet where there are several."""
        file = self.position.file
        return SheetFile.of(file, sheet, sheets.index(sheet)) if len(sheets) > 1 else file

    def picture(self, name: str) -> str:
        """The name by which a card has this part as its art. Empty for a part that is no usable picture."""
        if name not in self or not name.lower().endswith(embedded.SUFFIXES):
            return ""
        if not self._can_unpack:
            raise bounds.too_large(self.position)
        return f"{Path(self.position.file).name}/{embedded.picture_name(self._parts[name.lower()])}"

    @cached_property
    def _can_unpack(self) -> bool:
        return embedded.can_unpack(embedded.pictures_in(self._zip))

    def relations(self, part: str) -> dict[str, tuple[str, str]]:
        """In XLSX, each id by which a part names another, with that one's kind and name."""
        folder, name = posixpath.split(part)
        found = {}

        def start(tag: str, attributes: Attributes) -> None:
            if tag == "Relationship":
                target = posixpath.normpath(posixpath.join(folder, attributes["Target"])).lstrip("/")
                found[attributes["Id"]] = attributes["Type"].rpartition("/")[2], target

        if (relations := posixpath.join(folder, "_rels", f"{name}.rels")) in self:
            self.parse(relations, start)
        return found

    def parse(
        self,
        name: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None] | None = None,
        text: Callable[[str], None] | None = None,
    ) -> None:
        """Streams one XML part of the workbook. Elements are named without their prefix. Raises DeckError."""
        depth = 0

        def opened(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            self._elements += 1
            if depth > limits.NESTING:
                raise bounds.too_deep(self.position)
            if self._elements > _ELEMENTS:
                raise bounds.too_many_values(self.position)
            start(tag.rpartition(":")[2] if ":" in tag else tag, attributes)

        def closed(tag: str) -> None:
            nonlocal depth
            depth -= 1
            if end:
                end(tag.rpartition(":")[2] if ":" in tag else tag)

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = opened, closed
        parser.CharacterDataHandler = text
        parser.StartDoctypeDeclHandler = _no_entities
        with self.guarded():
            self._bytes += self.size(name)
            if self._bytes > limits.SOURCE_BYTES:
                raise bounds.too_large(self.position)
            with self._open(name) as stream:
                parser.Parse(stream.read(self.size(name) + 1), True)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (*_DAMAGE, *_NONSENSE):
            raise self.damaged() from None

    def damaged(self) -> DeckError:
        hint = "open it in a spreadsheet program, and save it again as XLSX, ODS or CSV"
        return DeckError(Problem("syntax", "this is not a workbook, or it is damaged", self.position, hint))


def _no_entities(*_: object) -> None:
    raise ValueError("no workbook declares a document type, and its entities could expand without bound")
