"""Parts a face into its art and its lettering, so that each can be printed in the way that suits it.

Lettering with nothing over it is lifted off, one stencil for each colour, far finer than the art. Black
lettering that is veiled, or partly covered, is given as a soft mask. The rest stays in the art.
"""

from __future__ import annotations

import ctypes
import math
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
from PIL import Image, ImageChops
from pypdfium2 import raw

from cardgen.exporters.card_images import MOST_PIXELS, Pixels
from cardgen.exporters.inks import Rgb, is_neutral
from cardgen.faces.face import Face
from cardgen.faces.pictures import PDFIUM, picture_of
from cardgen.model.measures import INCH, MM, POINT

STENCIL_DPI = 1200
_MOST_COLORS = 16
# A small shape beside a line of text, in the same black, is an icon. Any other belongs to the art.
_ICON, _BESIDE = 10 * MM / POINT, 4 * MM / POINT
_ROUNDING = 12  # levels by which two drawings of the same letter may differ
Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Stencil:
    color: Rgb
    box: Box  # in the art's pixels
    mask: Image.Image  # of one bit, and set where there is ink


@dataclass(frozen=True)
class Parted:
    art: Image.Image
    stencils: list[Stencil]
    veiled: list[tuple[Rgb, Image.Image]]


def parted(face: Face, dpi: float, canvas: Pixels) -> Parted:
    # The page's objects are changed, so the document is one of its own.
    with PDFIUM, closing(pdfium.PdfDocument(face.pdf)) as document, closing(document[face.page]) as page:
        plate = _Plate(page, face, dpi, canvas)
        groups = sorted(plate.groups().items(), key=lambda group: not is_neutral(group[0][0]))
        stencils, lifted, covered = [], [], []
        for number, ((color, _, plain), marks) in enumerate(groups):
            if plain and number < _MOST_COLORS and (stencil := plate.stencil(color, marks)):
                stencils.append(stencil)
                lifted += marks
            elif is_neutral(color):
                covered.append((color, marks))
        plate.hide(lifted)
        veiled = []
        for color, marks in covered[:_MOST_COLORS]:
            veiled.append((color, plate.showing(marks)))
            plate.hide(marks)
        return Parted(plate.draw(), stencils, veiled)


def _fill(mark: Any) -> tuple[int, ...]:
    channels = [ctypes.c_uint() for _ in range(4)]
    return tuple(c.value for c in channels) if raw.FPDFPageObj_GetFillColor(mark, *channels) else ()


def _is_icon(mark: Any, lines: Iterable[Any]) -> bool:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(mark, filled, stroked)
    left, bottom, right, top = mark.get_bounds()
    if not filled.value or stroked.value or max(right - left, top - bottom) > _ICON:
        return False
    return any(
        start - _BESIDE < right and left < end + _BESIDE and low < top and bottom < high
        for start, low, end, high in (line.get_bounds() for line in lines)
    )


class _Plate:
    def __init__(self, page: Any, face: Face, dpi: float, canvas: Pixels) -> None:
        self.page, self.dpi, self.canvas = page, dpi, canvas
        sides = ((side + 2 * face.bleed) * dpi / INCH for side in (face.size.width, face.size.height))
        self.left, self.top = ((across - side) / 2 for across, side in zip(canvas, sides, strict=True))
        self.objects = list(page.get_objects())

    def groups(self) -> dict[tuple[Rgb, int, bool], list[Any]]:
        """Groups the letters and icons by colour, kind, and whether they are opaque and in no PDF group."""
        groups: dict[tuple[Rgb, int, bool], list[Any]] = {}
        for mark, color, opaque in self._marks():
            groups.setdefault((color, mark.type, opaque and mark.level == 0), []).append(mark)
        return groups

    def _marks(self) -> Iterator[tuple[Any, Rgb, bool]]:
        blacks: dict[Rgb, list[Any]] = {}
        for kind in (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_PATH):
            for mark in self.objects:
                if mark.type != kind or not (fill := _fill(mark)) or not fill[3]:
                    continue
                color = fill[0], fill[1], fill[2]
                if kind == raw.FPDF_PAGEOBJ_PATH:
                    if color in blacks and mark.level == 0 and _is_icon(mark, blacks[color]):
                        yield mark, color, fill[3] == 255
                elif raw.FPDFTextObj_GetTextRenderMode(mark) == raw.FPDF_TEXTRENDERMODE_FILL:
                    if is_neutral(color) and mark.level == 0:
                        blacks.setdefault(color, []).append(mark)
                    yield mark, color, fill[3] == 255

    def draw(self, box: Box | None = None, times: int = 1, grey: bool = False) -> Image.Image:
        left, top, right, bottom = box or (0, 0, *self.canvas)
        width, height, scale = (right - left) * times, (bottom - top) * times, self.dpi * times / 72
        matrix = raw.FS_MATRIX(scale, 0, 0, scale, (self.left - left) * times, (self.top - top) * times)
        kind = raw.FPDFBitmap_Gray if grey else raw.FPDFBitmap_BGRx
        with closing(pdfium.PdfBitmap.new_native(width, height, kind)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            raw.FPDF_RenderPageBitmapWithMatrix(
                bitmap, self.page, matrix, raw.FS_RECTF(0, 0, width, height), 0
            )
            return picture_of(bitmap)

    def hide(self, marks: Iterable[Any], hidden: bool = True) -> None:
        for mark in marks:
            raw.FPDFPageObj_SetIsActive(mark, not hidden)

    def _drawn_in(self, level: int, marks: list[Any], **how: Any) -> Image.Image:
        fills = [_fill(mark) for mark in marks]
        for mark, fill in zip(marks, fills, strict=True):
            raw.FPDFPageObj_SetFillColor(mark, level, level, level, fill[3])
        picture = self.draw(**how)
        for mark, fill in zip(marks, fills, strict=True):
            raw.FPDFPageObj_SetFillColor(mark, *fill)
        return picture

    def showing(self, marks: list[Any], box: Box | None = None) -> Image.Image:
        """How much of each pixel these marks decide: what changes when they turn from white to black."""
        light, dark = (self._drawn_in(level, marks, box=box).getchannel("G") for level in (255, 0))
        return ImageChops.subtract(light, dark)

    def _alone(self, marks: list[Any], **how: Any) -> Image.Image:
        own = set(map(id, marks))
        others = [other for other in self.objects if other.level == 0 and id(other) not in own]
        self.hide(others)
        picture = self._drawn_in(0, marks, **how)
        self.hide(others, False)
        return picture

    def stencil(self, color: Rgb, marks: list[Any]) -> Stencil | None:
        """A one-bit mask of these marks, or None where anything lies over them or they cannot be seen."""
        alone = ImageChops.invert(self._alone(marks).getchannel("G"))
        if (found := alone.getbbox()) is None:
            return None
        left, top, right, bottom = found
        box = max(left - 2, 0), max(top - 2, 0), min(right + 2, alone.width), min(bottom + 2, alone.height)
        difference = ImageChops.difference(alone.crop(box), self.showing(marks, box))
        if any(difference.histogram()[_ROUNDING:]):
            return None
        area = (box[2] - box[0]) * (box[3] - box[1])
        times = max(1, min(math.ceil(STENCIL_DPI / self.dpi), math.isqrt(MOST_PIXELS // area)))
        fine = self._alone(marks, box=box, times=times, grey=True)
        return Stencil(color, box, fine.point([255] * 128 + [0] * 128, "1"))
