"""Draws a line from the glyphs that it was measured with. WeasyPrint asks Pango for them again."""

from __future__ import annotations

from typing import Any

import weasyprint.draw
from weasyprint.text.ffi import FROM_UNITS, pango

from cardgen.weasy.patches.switch import Function, shortcut_for
from cardgen.weasy.shaping import GLYPH, Line, Shaper, has_pictures, shaper_for

_LAST_GLYPH = 0xFFFF  # Pango's higher numbers stand for a glyph that is empty or missing


def _written(stream: Any, font: Any, shaper: Shaper, line: Line) -> str | None:
    """The line's glyphs as PDF text, or None if one is missing or raised. Notes new ones in the font."""
    size = shaper.font_size
    known = vars(font).setdefault("cardgen_glyphs", {}).setdefault(size, {})
    glyphs = list(GLYPH.iter_unpack(line.glyphs))
    pieces = list(map(known.get, glyphs))
    index = -1
    for _ in range(pieces.count(None)):
        number, width, across, up = glyph = glyphs[index := pieces.index(None, index + 1)]
        if number > _LAST_GLYPH or across or up:
            return None
        if number not in font.to_unicode:
            start, end = (*memoryview(line.clusters).cast("i")[index : index + 2], None)[:2]
            font.to_unicode[number] = line.text.encode()[start:end].decode()
        if number not in font.widths:
            pango.pango_font_get_glyph_extents(shaper.font, number, stream.ink_rect, stream.logical_rect)
            font.widths[number] = round(stream.logical_rect.width * 1000 * FROM_UNITS / size)
        kerning = font.widths[number] - width * 1000 * FROM_UNITS / size
        pieces[index] = known[glyph] = f"{number:04x}>{int(kerning)}<" if kerning else f"{number:04x}"
    text = "<" + "".join(pieces)
    return text[:-1] if text[-1] == "<" else f"{text}>"


def _line_of(layout: Any, shaper: Shaper) -> Line:
    """The line as it was measured, unless WeasyPrint measured it, or it has since got a page number."""
    measured: Line | None = getattr(layout, "cardgen_line", None)
    return measured if measured and measured.text == layout.text else shaper.line(layout.text)


@shortcut_for(weasyprint.draw, "draw_text")
def _draw(usual: Function, stream: Any, box: Any, offset: float, overflow: str, ellipsis: Any) -> None:
    layout, style = box.pango_layout, box.style
    is_plain = (
        overflow != "ellipsis"
        and ellipsis == "none"
        and not layout.justification_spacing
        and style["visibility"] == "visible"
        and style["text_decoration_line"] == "none"
        and pango.pango_version() >= 14802  # an older one misreports a font's size
    )
    shaper = shaper_for(layout.text, style) if is_plain and box.text.strip() else None
    if shaper and (line := _line_of(layout, shaper)).glyphs:
        font = stream._fonts.get(shaper.font_key) or stream.add_font(shaper.font)[0]
        if not has_pictures(font) and (text := _written(stream, font, shaper, line)):
            stream.set_color(style["color"])
            stream.begin_text()
            stream.set_text_matrix(1, 0, 0, -1, box.position_x, box.position_y + box.baseline)
            stream.set_font_size(font.hash, shaper.font_size)
            stream.show_text(text)
            stream.end_text()
            return
    usual(stream, box, offset, overflow, ellipsis)
