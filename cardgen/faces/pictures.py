"""Turns a face into pixels."""

from __future__ import annotations

import atexit
from contextlib import closing
from functools import lru_cache
from typing import Any

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from cardgen.faces.face import Face
from cardgen.model.measures import INCH
from cardgen.support.pdfium_lock import PDFIUM as PDFIUM


def pixels(length: float, dpi: float) -> int:
    return int(length * dpi / INCH + 0.5)


@lru_cache(maxsize=2)
def _opened(pdf: bytes) -> Any:
    return pdfium.PdfDocument(pdf)


atexit.register(_opened.cache_clear)  # or pypdfium2 prints a line for each document that is still open


def picture_of(bitmap: Any) -> Image.Image:
    """A copy of a grey or BGRx bitmap, as a grey or RGB picture."""
    modes = ("L", "L") if bitmap.format == raw.FPDFBitmap_Gray else ("RGB", "BGRX")
    size = bitmap.width, bitmap.height
    return Image.frombytes(modes[0], size, bitmap.buffer, "raw", modes[1], bitmap.stride)


def face_picture(
    face: Face, dpi: float, bleed: int = 0, canvas: tuple[int, int] | None = None
) -> Image.Image:
    """The trim with `bleed` all round, in RGB. A `canvas` in pixels has the trim in its centre instead."""
    size = face.size
    width, height = canvas or (pixels(size.width + 2 * bleed, dpi), pixels(size.height + 2 * bleed, dpi))
    page_width, page_height = ((side + 2 * face.bleed) * dpi / INCH for side in (size.width, size.height))
    # PDFium's own scaling rounds sizes up, so the page is placed by a matrix.
    scale = dpi / 72
    matrix = raw.FS_MATRIX(scale, 0, 0, scale, (width - page_width) / 2, (height - page_height) / 2)
    with PDFIUM:
        page = _opened(face.pdf)[face.page]
        with closing(pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, raw.FS_RECTF(0, 0, width, height), 0)
            picture = picture_of(bitmap)
        page.close()
    return picture
