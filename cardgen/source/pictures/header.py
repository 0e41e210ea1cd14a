"""Reads a picture's size without decoding it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from cardgen.problems import Mistake, quoted
from cardgen.source.pictures.opening import opened

if TYPE_CHECKING:
    from PIL.Image import Image

ORIENTATION = 0x0112
EXPORT_NOTE = "cardgen"  # the text in a PNG of `export` that gives the card's size and shape
_PIXELS = {"": 1, "px": 1, "in": 96, "mm": 96 / 25.4, "cm": 96 / 2.54, "pt": 96 / 72, "pc": 16}
_LENGTH = re.compile(r"\s*(\d{1,9}\.?\d*|\.\d+)\s*(px|in|mm|cm|pt|pc|)\s*")


@dataclass(frozen=True)
class Header:
    width: float  # in pixels, when upright
    height: float
    dpi: float | None = None  # as the file gives it
    note: str = ""  # see EXPORT_NOTE
    drawing: bool = False  # it is an SVG or a part of a PDF, whose pixels are only a unit


def header_of(image: Image) -> Header:
    turned = image.format != "PNG" or "exif" in image.info  # else getexif decodes the whole file
    turned = turned and image.getexif().get(ORIENTATION, 1) in (5, 6, 7, 8)
    width, height = image.size[::-1] if turned else image.size
    across, down = (float(each) for each in image.info.get("dpi", (0, 0)))
    dpi = round(across, 1) if 1 < across < 10_000 and abs(across - down) < 1 else None
    return Header(width, height, dpi, str(image.info.get(EXPORT_NOTE, "")))


def svg_size(attributes: Mapping[str, str]) -> Header | None:
    """The size in CSS pixels. It has a `dpi` only where the drawing is measured in units of print."""
    width, height = (_LENGTH.fullmatch(attributes.get(name, "")) for name in ("width", "height"))
    if width and height and float(width[1]) and float(height[1]):
        across, down = (float(side[1]) * _PIXELS[side[2]] for side in (width, height))
        return Header(across, down, None if width[2] in ("", "px") else 96, drawing=True)
    with suppress(ValueError):
        _, _, across, down = map(float, attributes.get("viewBox", "").replace(",", " ").split())
        if 1e-6 < across < 1e9 and 1e-6 < down < 1e9:
            return Header(across, down, drawing=True)
    return None


def read_header(path: Path) -> Header:
    """Reads a picture's size, once for as long as its file is unchanged. Raises Mistake."""
    status = path.stat()
    return _header(path, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=4096)
def _header(path: Path, *stamps: int) -> Header:
    if path.suffix.lower() != ".svg":
        with opened(path) as image:
            return header_of(image)
    with (
        suppress(ElementTree.ParseError, LookupError, ValueError, OSError, StopIteration),
        path.open("rb") as file,
    ):
        if size := svg_size(next(ElementTree.iterparse(file, ("start",)))[1].attrib):
            return size
    raise Mistake(
        f"{quoted(path.name)} is not an SVG drawing with a size", "save it as plain SVG", "missing-file"
    )
