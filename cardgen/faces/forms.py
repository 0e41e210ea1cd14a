"""Turns the pages of a batch into forms (PDF form XObjects), which any PDF can draw.

Every object is named by its content, so what several batches have in common is stored once.
"""

from __future__ import annotations

import hashlib
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardgen.model.measures import POINT, Size
from cardgen.source.pdf.area import OWN_BLEED, WHOLE
from cardgen.support.pdf_objects import Number, PdfObject, entries_of, reference, text_of

if TYPE_CHECKING:
    import pikepdf

_NAME = re.compile(rb"/[^\s/\[\]<>()]+")


@dataclass(frozen=True)
class Forms:
    """A form for each page of a batch. Its origin is the bottom left of the bleed, and its unit the point."""

    pages: Sequence[str]  # the name of each page's form
    # By name, each object's text and, for a stream, where its data starts and ends in the batch's PDF.
    objects: Mapping[str, tuple[str, int | None, int | None]]

    def read(self, pdf: bytes) -> dict[str, PdfObject]:
        view = memoryview(pdf)
        return {
            name: PdfObject(text.encode("latin-1"), None if start is None else view[start:end])
            for name, (text, start, end) in self.objects.items()
        }


def forms_of(pdf: bytes, sizes: Sequence[Size], bleed: int) -> Forms:
    import pikepdf

    with pikepdf.open(io.BytesIO(pdf), inherit_page_attributes=False) as source:
        reader = _Reader(pdf, source)
        pages = zip(source.Root.Pages.Kids.as_list(), sizes, strict=True)
        return Forms([reader.form(page, size, bleed) for page, size in pages], reader.objects)


class _Reader:
    """Takes only what a face uses, since its page lists the fonts and art of the whole batch."""

    def __init__(self, pdf: bytes, source: pikepdf.Pdf) -> None:
        self.pdf, self.source = pdf, source
        self.objects: dict[str, tuple[str, int | None, int | None]] = {}
        self._names: dict[Number, str] = {}
        self._listed: dict[Number, dict[bytes, list[tuple[str, pikepdf.Object]]]] = {}
        self._in_whole = False  # within a page of an imported PDF, which keeps all its resources
        self._read_up_to = 0

    def form(self, page: pikepdf.Object, size: Size, bleed: int) -> str:
        width, height = ((side + 2 * bleed) / POINT for side in (size.width, size.height))
        resources = self._resources(page.Resources, page.Contents.read_bytes())
        text = f"/Type /XObject /Subtype /Form /BBox [0 0 {width:.6f} {height:.6f}] {OWN_BLEED} {bleed} "
        text += "/Filter /FlateDecode /Resources "
        return self._add(text.encode() + resources, page.Contents.read_raw_bytes())

    def _add(self, text: bytes, data: bytes | None = None) -> str:
        hashed = hashlib.sha256(text if data is None else b"%s\0stream\0%s" % (text, data))
        if (name := hashed.hexdigest()[:32]) not in self.objects:
            start = end = None
            if data is not None:
                start = self.pdf.find(data, self._read_up_to)  # streams are mostly met in their order
                start = self.pdf.index(data) if start < 0 else start
                self._read_up_to = end = start + len(data)
            self.objects[name] = text.decode("latin-1"), start, end
        return name

    def _resources(self, resources: pikepdf.Object, content: bytes) -> bytes:
        """A reference to those of the resources that the content names."""
        import pikepdf

        if (listed := self._listed.get(resources.objgen)) is None:
            listed = {}
            for kind, entries in sorted(resources.items()):
                for entry, value in entries.items() if isinstance(entries, pikepdf.Dictionary) else ():
                    listed.setdefault(entry.encode(), []).append((kind, value))
            if resources.is_indirect:
                self._listed[resources.objgen] = listed
        used: dict[str, bytes] = {}
        for name in sorted(listed.keys() & _NAME.findall(content)):
            for kind, value in listed[name]:
                used[kind] = b"%s %s %s" % (used.get(kind, b""), name, text_of(value, self._name_of))
        kinds = (b"%s <<%s>>" % (kind.encode(), entries) for kind, entries in sorted(used.items()))
        return reference(self._add(b"<<%s>>" % b" ".join(kinds)))

    def _name_of(self, number: Number) -> str:
        import pikepdf

        if number not in self._names:
            value = self.source.get_object(number)
            if isinstance(value, pikepdf.Stream):
                self._names[number] = self._stream(value)
            else:
                self._names[number] = self._add(text_of(value, self._name_of, resolved=True))
        return self._names[number]

    def _stream(self, stream: pikepdf.Stream) -> str:
        def text(key: str, value: object) -> bytes:
            if key == "/Resources" and not self._in_whole:
                return self._resources(stream.Resources, stream.read_bytes())
            return text_of(value, self._name_of)

        outside, self._in_whole = self._in_whole, self._in_whole or WHOLE in stream
        entries = entries_of(stream, text)
        self._in_whole = outside
        return self._add(entries, stream.read_raw_bytes())
