"""Turns faces into form XObjects of another PDF, each stored once however often it is placed."""

from __future__ import annotations

import hashlib
import io
import re
from collections.abc import Hashable

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Pdf, Stream

from cardgen.faces.face import Face
from cardgen.model.measures import POINT
from cardgen.source.pdf.area import OWN_BLEED, WHOLE

_NAME = re.compile(rb"/[^\s/\[\]<>()]+")


class FormLibrary:
    """Copies faces into a PDF, as forms that its pages can draw.

    Copies only what a face uses, and only once: its batch lists the fonts and art of all its faces.
    """

    def __init__(self, target: Pdf) -> None:
        self.target = target
        self._forms: dict[str, Object] = {}
        self._equal: dict[Hashable, Object] = {}
        self._batches: dict[int, _Batch] = {}

    def form(self, face: Face) -> Object:
        """Gives the form of one face.

        Its origin is the bottom left of the bleed box, and its unit the point.
        """
        if face.key not in self._forms:
            if id(face.pdf) not in self._batches:
                if len(self._batches) > 8:
                    del self._batches[next(iter(self._batches))]
                self._batches[id(face.pdf)] = _Batch(face.pdf, self.target, self._equal)
            sides = [(side + 2 * face.bleed) / POINT for side in (face.size.width, face.size.height)]
            self._forms[face.key] = self._batches[id(face.pdf)].form(face.page, [0, 0, *sides])
            self._forms[face.key][OWN_BLEED] = face.bleed
        return self._forms[face.key]


class _Batch:
    def __init__(self, pdf: bytes, target: Pdf, equal: dict[Hashable, Object]) -> None:
        self.bytes, self.target, self.equal = pdf, target, equal
        self.source = pikepdf.open(io.BytesIO(pdf), inherit_page_attributes=False)
        self.pages = list(self.source.Root.Pages.Kids.as_list())
        self.copies: dict[tuple[int, int], tuple[Object, Hashable]] = {}
        self._in_whole = False
        self._listed: dict[tuple[int, int], dict[bytes, list[tuple[str, Object]]]] = {}
        self._pruned: dict[Hashable, tuple[Object, Hashable]] = {}

    def form(self, page: int, box: list[float]) -> Object:
        contents = self.pages[page].Contents
        resources, _ = self._resources(self.pages[page].Resources, contents.read_bytes())
        form = self.target.make_stream(
            b"", Type=Name.XObject, Subtype=Name.Form, BBox=box, Resources=resources
        )
        form.write(contents.read_raw_bytes(), filter=Name.FlateDecode, type_check=False)
        return form

    def _resources(self, resources: Object, content: bytes) -> tuple[Object, Hashable]:
        listed = self._listed.get(resources.objgen)
        if listed is None:
            listed = {}
            for kind, entries in sorted(resources.items()):
                for entry, value in entries.items() if isinstance(entries, Dictionary) else ():
                    listed.setdefault(entry.encode(), []).append((kind, value))
            if resources.is_indirect:
                self._listed[resources.objgen] = listed
        names = tuple(sorted(set(listed).intersection(_NAME.findall(content))))
        key = (resources.objgen if resources.is_indirect else object(), names)
        if key not in self._pruned:
            used: dict[str, dict[str, Object]] = {}
            marks = []
            for name in names:
                for kind, value in listed[name]:
                    used.setdefault(kind, {})[name.decode()], mark = self._copy(value)
                    marks.append((kind, name, mark))
            self._pruned[key] = self._once(
                tuple(marks), Dictionary({k: Dictionary(v) for k, v in used.items()})
            )
        return self._pruned[key]

    def _once(self, mark: Hashable, value: Object) -> tuple[Object, Hashable]:
        if mark not in self.equal:
            self.equal[mark] = self.target.make_indirect(value)
        return self.equal[mark], self.equal[mark].objgen

    def _copy(self, value: Object) -> tuple[Object, Hashable]:
        """The copy, and a mark that equal objects share."""
        if not isinstance(value, Object):
            return value, repr(value)
        if value.is_indirect and value.objgen in self.copies:
            return self.copies[value.objgen]
        copy: tuple[Object, Hashable]
        if isinstance(value, Stream):
            copy = self._stream(value)
        elif not re.search(rb"\d R\b", text := value.unparse(resolved=True)) or text.startswith(b"("):
            copy = Object.parse(text), text
        elif isinstance(value, Array):
            items = [self._copy(item) for item in value.as_list()]
            copy = Array([item for item, _ in items]), ("array", *(mark for _, mark in items))
        else:
            entries = {key: self._copy(item) for key, item in sorted(value.items())}
            marks = tuple((key, mark) for key, (_, mark) in entries.items())
            copy = Dictionary({key: item for key, (item, _) in entries.items()}), marks
        if value.is_indirect:
            self.copies[value.objgen] = copy = (
                copy if isinstance(value, Stream) else self._once(copy[1], copy[0])
            )
        return copy

    def _stream(self, stream: Stream) -> tuple[Object, Hashable]:
        data = stream.read_raw_bytes()
        outside, self._in_whole = self._in_whole, self._in_whole or WHOLE in stream
        pruned = None if self._in_whole else "/Resources"
        entries = {
            key: self._resources(item, stream.read_bytes()) if key == pruned else self._copy(item)
            for key, item in sorted(stream.stream_dict.items())
            if key != "/Length"
        }
        self._in_whole = outside
        mark = (hashlib.sha256(data).digest(), *((key, mark) for key, (_, mark) in entries.items()))
        if mark not in self.equal:
            self.equal[mark] = copy = self.target.make_stream(data)
            for key, (item, _) in entries.items():
                copy[key] = item
        return self.equal[mark], self.equal[mark].objgen
