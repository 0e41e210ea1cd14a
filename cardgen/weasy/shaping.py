"""Measures lines of text in one font, and keeps their glyphs. Importing this loads WeasyPrint."""

from __future__ import annotations

import re
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

from weasyprint.text.ffi import FROM_UNITS, ffi, pango
from weasyprint.text.fonts import get_pango_font_key
from weasyprint.text.line_break import Layout, line_size

GLYPH = struct.Struct("Iiii4x")  # a PangoGlyphInfo: its number, its width, and its offsets across and up
_MOST_LINES = 500
_FORCED = re.compile("[\0-\x1f\x85\xad\u2028\u2029]")  # line breaks, tabs and soft hyphens
# All that WeasyPrint reads from a style to measure a line.
_FONT = "family style stretch weight size kerning feature_settings variation_settings language_override"
_VARIANTS = "ligatures position caps numeric alternates east_asian"
_READ = [f"font_{name}" for name in _FONT.split()] + [f"font_variant_{name}" for name in _VARIANTS.split()]
_READ += ["lang", "direction", "letter_spacing", "word_spacing", "overflow_wrap", "text_decoration_line"]


class Line(NamedTuple):
    text: str
    width: float
    height: float
    baseline: float
    direction: int
    glyphs: bytes  # empty unless they all come from the first font, and run from left to right
    clusters: bytes  # for each glyph an int, which says where its letters start in the text's bytes


class _Guesses(dict[str, float]):
    """By word, the sum of its letters' widths. That leaves out kerning, and needs no shaping."""

    def __init__(self, measure: Callable[[str], Line]) -> None:
        self.measure = measure

    def __missing__(self, word: str) -> float:
        width = self[word] = self.measure(word).width if len(word) == 1 else sum(map(self.__getitem__, word))
        return width


class Shaper:
    """One Pango layout for all the styles that set text alike. WeasyPrint makes two for each line."""

    def __init__(self, style: Any) -> None:
        self._layout = Layout(style)
        self._lines: dict[str, Line] = {}
        self.guesses = _Guesses(self.line)
        # This layout never changes, and so keeps the first font alive.
        self._sample = Layout(style)
        self._sample.set_text("x")
        self.font = self._sample.get_first_line()[0].runs.data.item.analysis.font
        self.font_key, _, self.font_size = get_pango_font_key(self.font)
        # What a Layout holds after `deactivate`, which `layout_of` copies.
        self._idle = {k: v for k, v in vars(self._layout).items() if k not in ("layout", "language", "style")}

    def line(self, text: str) -> Line:
        """The text on one line, however long."""
        if (known := self._lines.get(text)) is not None:
            return known
        layout = self._layout
        layout.set_text(text)
        line = pango.pango_layout_get_line_readonly(layout.layout, 0)
        width, height = line_size(line, layout.style)
        baseline = pango.pango_layout_get_baseline(layout.layout) * FROM_UNITS
        glyphs, clusters, run = b"", b"", line.runs
        if run and not run.next:
            analysis, string = run.data.item.analysis, run.data.glyphs
            if analysis.font == self.font and not analysis.level % 2:
                glyphs = ffi.buffer(string.glyphs, string.num_glyphs * GLYPH.size)[:]
                clusters = ffi.buffer(string.log_clusters, string.num_glyphs * 4)[:]
        if len(self._lines) >= _MOST_LINES:
            self._lines.clear()
            self.guesses.clear()
        found = Line(text, width, height, baseline, line.resolved_dir, glyphs, clusters)
        self._lines[text] = found
        return found

    def layout_of(self, line: Line, max_width: float | None, justification: float) -> Any:
        """The line as WeasyPrint keeps one between measuring and drawing it."""
        layout = Layout.__new__(Layout)
        vars(layout).update(self._idle)
        layout.text, layout.first_line_direction = line.text, line.direction
        layout.cardgen_line = line
        layout.max_width, layout.justification_spacing = max_width, justification
        return layout


def has_pictures(font: Any) -> bool:
    """Whether a font of the PDF draws its glyphs as pictures, as one of emoji does."""
    return bool(font.bitmap or font.png or font.svg or font.colr)


def shaper_for(text: str, style: Any) -> Shaper | None:
    """The shaper for this style, or None where WeasyPrint has to measure the text.

    That is so for text with a line break, tab or soft hyphen, for tiny text, and with `word-spacing`, which
    would stay on the shared layout from one line to the next.
    """
    if not text or _FORCED.search(text):
        return None
    if "cardgen_shaper" not in vars(style):
        shapers = vars(style.font_config).setdefault("cardgen_shapers", {})
        key = repr([style[name] for name in _READ])
        if key not in shapers:
            shapers[key] = None if style["word_spacing"] or style["font_size"] < 1 else Shaper(style)
        style.cardgen_shaper = shapers[key]
    return style.cardgen_shaper  # type: ignore[no-any-return]
