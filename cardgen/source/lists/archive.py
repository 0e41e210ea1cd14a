"""Turns the parts of a zipped workbook into XML events, within the limits on its unpacked size.

Workbooks are streamed with the standard library. Libraries that load a sheet as a full grid run out of
memory on one far-away cell, and hand over `#REF!` or a formula with no stored value as a blank.
"""

from __future__ import annotations

import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from xml.parsers import expat

from cardgen import limits
from cardgen.problems import DeckError, Position, Problem
from cardgen.source import bounds

Attributes = dict[str, str]
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, expat.ExpatError, EOFError, OSError, RuntimeError)
_NONSENSE = (LookupError, ValueError, OverflowError)  # such as a row number that is not a number
_ELEMENTS = 2 * limits.NODES


class Archive:
    def __init__(self, data: bytes, file: str) -> None:
        self.position = Position(file)
        self._bytes = self._elements = 0
        with self._guarded():
            self._zip = zipfile.ZipFile(io.BytesIO(data))
            self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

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
        with self._guarded():
            part = self._parts[name.lower()]
            self._bytes += part.file_size
            if self._bytes > limits.SOURCE_BYTES:
                raise bounds.too_large(self.position)
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("only these two are unpacked a bounded piece at a time")
            with self._zip.open(part) as stream:
                parser.Parse(stream.read(part.file_size + 1), True)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (*_DAMAGE, *_NONSENSE):
            raise self.damaged() from None

    def damaged(self) -> DeckError:
        hint = "open it in a spreadsheet program, and save it again as XLSX, ODS or CSV"
        return DeckError(Problem("syntax", "this is not a workbook, or it is damaged", self.position, hint))


def _no_entities(*_: object) -> None:
    raise ValueError("no workbook declares a document type, and its entities could expand without bound")
