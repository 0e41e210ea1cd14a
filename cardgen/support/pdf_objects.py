"""Holds the objects of a PDF as bytes that refer to each other by name, and writes them as a file.

Objects in this form can be cached, and merged without being parsed again. Copying 5,000 faces with pikepdf
takes ten times as long.
"""

from __future__ import annotations

import hashlib
import json
import re
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import pikepdf

TRAILER = "trailer"  # the name of the entries from which all else is reached
# pikepdf writes every bracket within a string with a backslash, and never writes a zero byte.
_STRING_OR_REFERENCE = re.compile(rb"\((?:[^\\)]|\\.)*\)|(\d+) (\d+) R\b", re.DOTALL)
_IN_ONE_STREAM = 200  # objects; a viewer unpacks them all to read one

Number = tuple[int, int]  # an object's number and generation, in the file that it is read from


class PdfObject(NamedTuple):
    text: bytes  # for a stream, its entries without their brackets and /Length
    stream: bytes | memoryview | None = None


def reference(name: str) -> bytes:
    return b"\0%s\0" % name.encode()


def text_of(value: object, name_of: Callable[[Number], str], resolved: bool = False) -> bytes:
    """A pikepdf value as PDF text, with a name in place of each reference."""
    import pikepdf

    def named(match: re.Match[bytes]) -> bytes:
        return reference(name_of((int(match[1]), int(match[2])))) if match[1] else match[0]

    if isinstance(value, pikepdf.Object):
        return _STRING_OR_REFERENCE.sub(named, value.unparse(resolved=resolved))
    return pikepdf.Array([value]).unparse()[2:-2]  # pikepdf gives numbers and truth values as Python's own


def entries_of(stream: pikepdf.Object, text: Callable[[str, object], bytes]) -> bytes:
    """A stream's entries. `text` writes the value of each."""
    import pikepdf

    entries = sorted(entry for entry in stream.stream_dict.items() if entry[0] != "/Length")
    return b" ".join(pikepdf.Name(key).unparse() + b" " + text(key, value) for key, value in entries)


def objects_of(pdf: pikepdf.Pdf, outside: Mapping[Number, str]) -> dict[str, PdfObject]:
    """All that a document needs, but for the objects `outside`, which get the names that are given."""
    import pikepdf

    names, waiting = dict(outside), []

    def name_of(number: Number) -> str:
        if number not in names:
            names[number] = str(len(names))
            waiting.append(number)
        return names[number]

    tops = (key.encode() + b" " + text_of(pdf.trailer[key], name_of) for key in ("/Root", "/Info"))
    objects = {TRAILER: PdfObject(b" ".join(tops))}
    for number in waiting:  # it grows as references are met
        value = pdf.get_object(number)
        if isinstance(value, pikepdf.Stream):
            text, data = entries_of(value, lambda _, entry: text_of(entry, name_of)), value.read_raw_bytes()
            if "/Filter" not in value and value.get("/Type") != "/Metadata":
                text, data = text + b" /Filter /FlateDecode", zlib.compress(data)
            objects[names[number]] = PdfObject(text, data)
        else:
            objects[names[number]] = PdfObject(text_of(value, name_of, resolved=True))
    return objects


def packed(objects: Mapping[str, PdfObject]) -> bytes:
    """Turns objects into bytes for the cache."""
    streams = [each.stream for each in objects.values()]
    lengths = [None if stream is None else len(stream) for stream in streams]
    texts = [each.text.decode("latin-1") for each in objects.values()]
    return b"".join([json.dumps([list(objects), texts, lengths]).encode(), b"\n", *filter(None, streams)])


def unpacked(data: bytes) -> dict[str, PdfObject]:
    start, view, objects = data.index(b"\n") + 1, memoryview(data), {}
    for name, text, length in zip(*json.loads(data[:start]), strict=True):
        stream = None if length is None else view[start : (start := start + length)]
        objects[name] = PdfObject(text.encode("latin-1"), stream)
    return objects


def _numbered(objects: Mapping[str, PdfObject]) -> Iterator[PdfObject]:
    """The trailer, and then each object that it leads to, with numbers from 1 in place of the names."""
    names, references = [TRAILER], {}
    for name in names:  # it grows as references are met
        text, stream = objects[name]
        pieces = text.split(b"\0")
        for at in range(1, len(pieces), 2):
            if (other := pieces[at]) not in references:
                references[other] = b"%d 0 R" % len(names)
                names.append(other.decode())
            pieces[at] = references[other]
        yield PdfObject(b"".join(pieces), stream)


def pdf_file(objects: Mapping[str, PdfObject]) -> bytes:
    """A PDF 1.7 file. Equal objects give equal bytes."""
    trailer, *body = _numbered(objects)
    small = [number for number, each in enumerate(body, 1) if each.stream is None]
    places = {0: (0, 0, 0xFFFF)}  # by number, the row of the cross-reference table
    for start in range(0, len(small), _IN_ONE_STREAM):
        numbers = small[start : start + _IN_ONE_STREAM]
        texts = [body[number - 1].text + b"\n" for number in numbers]
        offsets = accumulate(map(len, texts), initial=0)
        index = b"".join(b"%d %d " % pair for pair in zip(numbers, offsets, strict=False))
        entries = b"/Type /ObjStm /N %d /First %d /Filter /FlateDecode" % (len(numbers), len(index))
        body.append(PdfObject(entries, zlib.compress(index + b"".join(texts))))
        places |= {number: (2, len(body), at) for at, number in enumerate(numbers)}
    pieces: list[bytes | memoryview] = [b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"]
    size, identity = len(pieces[0]), hashlib.sha256()

    def write(number: int, entries: bytes, stream: bytes | memoryview) -> int:
        head = b"%d 0 obj\n<<%s /Length %d>>\nstream\n" % (number, entries, len(stream))
        pieces.extend(written := (head, stream, b"\nendstream\nendobj\n"))
        identity.update(b"%s%d" % (head, zlib.crc32(stream)))
        return sum(map(len, written))

    for number, (entries, stream) in enumerate(body, 1):
        if stream is not None:
            places[number] = (1, size, 0)
            size += write(number, entries, stream)
    places[last := len(body) + 1] = (1, size, 0)
    table = b"".join(struct.pack(">BQH", *places[number]) for number in range(last + 1))
    name = identity.hexdigest()[:32].encode()
    entries = b"/Type /XRef /Size %d /W [1 8 2] /Filter /FlateDecode /ID [<%s><%s>] " % (last + 1, name, name)
    write(last, entries + trailer.text, zlib.compress(table))
    return b"".join([*pieces, b"startxref\n%d\n%%%%EOF\n" % size])
