"""Turns a part of a PDF's page into pixels."""

from __future__ import annotations

import atexit
import io
import math
from functools import lru_cache
from pathlib import Path
from typing import Any

import pikepdf
import pypdfium2 as pdfium
from pikepdf import Matrix
from PIL import Image
from pypdfium2 import raw

from cardgen.problems import Mistake, quoted
from cardgen.source.pdf.area import SAVE_AGAIN, Area
from cardgen.support.pdfium_lock import PDFIUM

POINT = 25.4 / 72  # in millimetres, as every length here is
_MOST_PIXELS = 40_000_000


def straightened(width: float, height: float, tilt: float) -> Matrix:
    """Turns a page of that size about its middle, by `tilt` degrees clockwise."""
    return Matrix().translated(width / 2, height / 2).rotated(tilt).translated(-width / 2, -height / 2)


def shown_from(box: tuple[float, ...], rotation: int) -> tuple[Matrix, float, float]:
    """From a page's own points to millimetres from its top left as it is shown; then its width and height."""
    left, bottom, right, top = box
    turned = {
        0: (1, 0, 0, -1, -left, top),
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }[rotation % 360 // 90 * 90]
    sides = ((right - left) * POINT, (top - bottom) * POINT)
    width, height = sides[::-1] if rotation % 180 >= 90 else sides
    return Matrix(*turned) @ Matrix().scaled(POINT, POINT), width, height


def render(
    page: Any, box: tuple[float, float, float, float], size: tuple[int, int], tilt: float = 0
) -> Image.Image:
    """`box` is left, top, width and height. Comments and links are not drawn."""
    x, y, width, height = box
    across, down = page.get_size()
    matrix = Matrix().scaled(POINT, POINT) @ straightened(across * POINT, down * POINT, tilt)
    matrix @= Matrix().scaled(size[0] / width, size[1] / height).translated(-x, -y)
    bitmap = pdfium.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRx)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
    raw.FPDF_RenderPageBitmapWithMatrix(
        bitmap, page, raw.FS_MATRIX(*matrix.shorthand), raw.FS_RECTF(0, 0, *size), 0
    )
    picture: Image.Image = bitmap.to_pil().convert("RGB")
    bitmap.close()
    return picture


@lru_cache(maxsize=1)
def _document(path: Path, digest: str) -> Any:
    return pdfium.PdfDocument(path.read_bytes())  # an open file could not be replaced on Windows


@lru_cache(maxsize=1)
def _with_forms(path: Path, digest: str) -> pikepdf.Pdf:
    return pikepdf.open(io.BytesIO(path.read_bytes()))


@lru_cache(maxsize=2)
def _page(path: Path, digest: str, number: int, form: str) -> tuple[Any, Any]:
    """A page that stays open keeps its decoded pictures for its next card."""
    if not form:
        return (document := _document(path, digest)), document[number - 1]
    source = _with_forms(path, digest).pages[number - 1].obj.Resources.XObject[f"/{form}"]
    with pikepdf.new() as alone:
        page = alone.add_blank_page().obj
        page.MediaBox, page.Contents = [float(n) for n in source.BBox.as_list()], alone.make_stream(b"/F Do")
        page.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(F=alone.copy_foreign(source)))
        alone.save(file := io.BytesIO())
    return (document := pdfium.PdfDocument(file.getvalue())), document[0]


atexit.register(_document.cache_clear)  # or pypdfium2 prints a line for each document that is still open
atexit.register(_page.cache_clear)


def area_picture(path: Path, digest: str, area: Area, dpi: float) -> Image.Image:
    """As it lies on the page. Raises Mistake."""
    x, y, width, height = (length / 1000 for length in (area.x, area.y, area.width, area.height))
    scale = min(dpi / 25.4, math.sqrt(_MOST_PIXELS / (width * height)))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    try:
        with PDFIUM:
            return render(
                _page(path, digest, area.page, area.form)[1], (x, y, width, height), size, area.tilt
            )
    except (
        pdfium.PdfiumError,
        pikepdf.PdfError,
        pikepdf.PasswordError,
        LookupError,
        AttributeError,
        OSError,
    ):
        raise Mistake(
            f"{quoted(path.name)} has no readable page {area.page}", SAVE_AGAIN, "missing-file"
        ) from None
