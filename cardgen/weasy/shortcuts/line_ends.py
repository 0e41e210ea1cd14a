"""Finds where a line ends by measuring it once. WeasyPrint measures it three times.

Two cases are taken: all the text fits, or the line ends at a space before a word that clearly does not fit.
Any other is left to WeasyPrint.
"""

from __future__ import annotations

import re
from typing import Any

from weasyprint.layout import inline, preferred

from cardgen.weasy.patches.switch import Function, shortcut_for
from cardgen.weasy.shaping import Line, Shaper, shaper_for

_WRAPS = ("normal", "pre-wrap", "pre-line")
_LETTER = "0-9A-Za-zÀ-ÖØ-öø-ɏΆΈ-ώЀ-ҁ"
# A line may always break at the space between such words, and never within the second.
_BEFORE = re.compile(rf"[ -ɏΆ-ҁ‐-‧]*[{_LETTER}.,:;!?)%]")
_AFTER = re.compile(rf"[{_LETTER}]+(?:['’][a-z]+)?[.,:;!?)]*")
_KERNING = 0.25  # em; more than a space's kerning with the letters on both sides of it


def _fits(line: Line, style: Any, room: float) -> bool:
    # Pango counts the spacing after the last letter in its own way.
    spacing = style["letter_spacing"]
    return bool(line.width + (0 if spacing == "normal" else 2 * abs(spacing)) <= room)


def _first_line(shaper: Shaper, text: str, style: Any, room: float) -> Line | None:
    """None where WeasyPrint has to decide."""
    guesses, em = shaper.guesses, style["font_size"]
    words, space = text.split(" "), guesses[" "]
    count, left = 0, room + space + 0.3 * em  # kerning makes most lines a little shorter than their letters
    for word in words:
        if (left := left - space - guesses[word]) < 0:
            break
        count += 1
    line = shaper.line(" ".join(words[:count]))
    if count and not _fits(line, style, room):
        line = shaper.line(" ".join(words[: (count := count - 1)]))
    if not count or not _fits(line, style, room):
        return None
    if count == len(words):
        return line
    word, (shortest_hyphenated, _, _) = words[count], style["hyphenate_limit_chars"]
    is_plain = (
        style["white_space"] == "normal"
        and style["word_break"] == "normal"
        and room >= 4 * em
        and (style["hyphens"] != "auto" or len(word) < shortest_hyphenated)
        and _BEFORE.fullmatch(line.text)
        and _AFTER.fullmatch(word)
    )
    if not is_plain:
        return None
    following = shaper.line(word)
    if not (line.glyphs and following.glyphs and shaper.line(" ").glyphs):
        return None  # among several fonts, a space's width depends on the letters beside it
    spacing = 0 if style["letter_spacing"] == "normal" else abs(style["letter_spacing"])
    over = line.width + space + following.width - room
    return line if over > _KERNING * em + 4 * spacing else None


def _split(
    usual: Function, text: str, style: Any, context: Any, room: Any, justification: float, **more: Any
) -> Any:
    if shaper := shaper_for(text, style):
        wraps = room is not None and style["white_space"] in _WRAPS
        if line := _first_line(shaper, text, style, room) if wraps else shaper.line(text):
            length = len(line.text.encode())
            rest = None if len(line.text) == len(text) else length + 1
            layout = shaper.layout_of(line, room, justification)
            return layout, length, rest, line.width, line.height, line.baseline
    return usual(text, style, context, room, justification, **more)


shortcut_for(inline, "split_first_line")(_split)
shortcut_for(preferred, "split_first_line")(_split)
