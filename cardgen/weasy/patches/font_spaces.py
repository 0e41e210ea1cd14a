"""Embeds each font's space, whether or not the text has one.

PDFium, which is Chrome's viewer, tells letter spacing from the gap between words by the width of the space.
Without one, it reads a word in spaced capitals as "TO O L".
"""

from typing import Any

from weasyprint.pdf.fonts import Font
from weasyprint.text.ffi import FROM_UNITS, ffi, harfbuzz, pango

from cardgen.weasy.patches.switch import Function, instead_of
from cardgen.weasy.shaping import has_pictures

ffi.cdef("hb_bool_t hb_font_get_nominal_glyph (hb_font_t *, hb_codepoint_t, hb_codepoint_t *);")


@instead_of(Font, "__init__")
def _with_a_space(usual: Function, font: Any, pango_font: Any, description: Any, size: float) -> None:
    usual(font, pango_font, description, size)
    glyph, box = ffi.new("hb_codepoint_t *"), ffi.new("PangoRectangle *")
    if size and not has_pictures(font) and harfbuzz.hb_font_get_nominal_glyph(font.hb_font, ord(" "), glyph):
        pango.pango_font_get_glyph_extents(pango_font, glyph[0], ffi.NULL, box)
        font.widths[glyph[0]], font.to_unicode[glyph[0]] = round(box.width * 1000 * FROM_UNITS / size), " "
