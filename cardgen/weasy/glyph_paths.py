"""Turns a run of laid-out text into the outlines of its letters. Importing this loads WeasyPrint."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont
from weasyprint.text.ffi import FROM_UNITS, ffi, pango

from cardgen.weasy.pdf_pen import PdfPen


@contextmanager
def _runs(stream: Any, box: Any) -> Iterator[list[tuple[Any, float, Any]]]:
    """Each run's font, font size and glyphs, from left to right."""
    box.pango_layout.reactivate(box.style)
    try:
        pango.pango_layout_set_single_paragraph_mode(box.pango_layout.layout, True)
        runs, run = [], box.pango_layout.get_first_line()[0].runs
        while run != ffi.NULL:
            font, size = stream.add_font(run.data.item.analysis.font)
            runs.append((font, size, run.data.glyphs.glyphs[0 : run.data.glyphs.num_glyphs]))
            run = run.next
        yield runs
    finally:
        box.pango_layout.deactivate()


def _opened(font: Any) -> tuple[Any, Any]:
    """The font's file and its glyphs, which are kept for as long as the document's own record of it."""
    if not hasattr(font, "cardgen_outlines"):
        file = TTFont(io.BytesIO(font.file_content), fontNumber=font.index, lazy=True)
        has_outlines = any(table in file for table in ("glyf", "CFF ", "CFF2")) and not font.png
        location = {"wght": font.weight, **font.variations} if "fvar" in file else None
        font.cardgen_outlines = file, file.getGlyphSet(location=location) if has_outlines else None
    return font.cardgen_outlines  # type: ignore[no-any-return]


def is_upright(stream: Any, box: Any) -> bool:
    if not box.text.strip():
        return False
    with _runs(stream, box) as runs:
        files = [_opened(font)[0] for font, _, _ in runs[:1]]
    return not any(file["head"].macStyle & 2 or file["post"].italicAngle for file in files if "post" in file)


def glyph_paths(stream: Any, box: Any) -> bytes:
    """PDF path operators, in the page's px. An emoji has no outline, and is left out."""
    if not box.text.strip():
        return b""
    operators: list[str] = []
    x, baseline = box.position_x, box.position_y + box.baseline
    with _runs(stream, box) as runs:
        for font, size, glyphs in runs:
            file, outlines = _opened(font)
            scale, pen = size / font.upem, PdfPen(outlines)
            for glyph in glyphs:
                if outlines is not None and glyph.glyph < font.glyph_count:
                    left = x + glyph.geometry.x_offset * FROM_UNITS
                    placed = (scale, 0, 0, -scale, left, baseline + glyph.geometry.y_offset * FROM_UNITS)
                    outlines[file.getGlyphName(glyph.glyph)].draw(TransformPen(pen, placed))
                x += glyph.geometry.width * FROM_UNITS
            operators += pen.operators
    return " ".join(operators).encode()
