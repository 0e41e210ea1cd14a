"""Writes a picture as a PNG, in a quarter of the time that Pillow takes and at about the same size.

Pillow tries four filters on every row. On cards, the difference from the row above does as well.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator, Mapping

from PIL import Image, ImageChops
from zlib_ng import zlib_ng

_COLOR_TYPES = {"RGB": 2, "RGBA": 6}
_FROM_ROW_ABOVE = 2  # the filter's number
_STRIP = 400_000  # pixels that are worked on at once, which bounds the memory


def png(picture: Image.Image, dpi: float | None = None, notes: Mapping[str, str] | None = None) -> bytes:
    """Takes an RGB or RGBA picture in sRGB. `notes` are in Latin-1."""
    chunks = [
        (b"IHDR", struct.pack(">IIBB3x", *picture.size, 8, _COLOR_TYPES[picture.mode])),
        (b"sRGB", b"\0"),
    ]
    chunks += [(b"tEXt", f"{name}\0{text}".encode("latin-1")) for name, text in (notes or {}).items()]
    if dpi:
        in_a_metre = int(dpi / 0.0254 + 0.5)
        chunks.append((b"pHYs", struct.pack(">IIB", in_a_metre, in_a_metre, 1)))
    packer = zlib_ng.compressobj(2)
    chunks += [
        (b"IDAT", b"".join([*map(packer.compress, _filtered(picture)), packer.flush()])),
        (b"IEND", b""),
    ]
    pieces = [b"\x89PNG\r\n\x1a\n"]
    for kind, data in chunks:
        check = zlib_ng.crc32(data, zlib_ng.crc32(kind))
        pieces += struct.pack(">I", len(data)), kind, data, struct.pack(">I", check)
    return b"".join(pieces)


def _filtered(picture: Image.Image) -> Iterator[bytes]:
    """Strips of rows, each row after its filter's number."""
    length, step = picture.width * len(picture.mode), max(1, _STRIP // picture.width)
    for top in range(0, picture.height, step):
        rows = min(step, picture.height - top)
        # Above the first row Pillow gives zeros, as PNG asks.
        data = picture.crop((0, top - 1, picture.width, top + rows)).tobytes()
        own, above = (Image.frombuffer("L", (length, rows), part) for part in (data[length:], data))
        strip = Image.new("L", (1 + length, rows), _FROM_ROW_ABOVE)
        strip.paste(ImageChops.subtract_modulo(own, above), (1, 0))
        yield strip.tobytes()
