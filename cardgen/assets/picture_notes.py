"""Takes the notes out of a JPEG or PNG, such as where a photograph was taken, and leaves its pixels alone."""

from __future__ import annotations

_PNG_PIXELS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_JPEG_NOTES = {*range(0xE1, 0xEE), 0xEF, 0xFE}  # but for JFIF's and Adobe's, which say how colours are stored
_SCAN = 0xDA


def without_notes(data: bytes) -> bytes | None:
    """The file less its notes, or None for one whose parts are not in the usual order."""
    return _jpeg(data) if data.startswith(b"\xff\xd8") else _png(data)


def _jpeg(data: bytes) -> bytes | None:
    kept, at = [data[:2]], 2
    while data[at : at + 1] == b"\xff" and at + 4 <= len(data) and data[at + 1] != 0xFF:
        if data[at + 1] == _SCAN:
            return b"".join([*kept, data[at:]])
        end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        if data[at + 1] not in _JPEG_NOTES:
            kept.append(data[at:end])
        at = end
    return None


def _png(data: bytes) -> bytes | None:
    kept, at = [data[:8]], 8
    while at + 12 <= len(data):
        name, end = data[at + 4 : at + 8], at + 12 + int.from_bytes(data[at : at + 4])
        if name in _PNG_PIXELS:
            kept.append(data[at:end])
        if name == b"IEND":
            return b"".join(kept)
        at = end
    return None
