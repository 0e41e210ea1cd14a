"""Turns one run of card text into HTML: emphasis, line breaks and icons."""

from __future__ import annotations

import re

from markupsafe import Markup, escape

from cardgen.assets.icons import Icons
from cardgen.source.lists.emphasis import UNDERLINE_END, UNDERLINE_START

_ICON = "\ufffc"  # holds an icon's place while the stars round it are read
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufff9-\ufffc]")
# Stars open and close only at the edge of a word, so that 2*3*4 and a footnote's * print as they stand.
# Scripts without spaces have no such edges, and so are not counted as word characters.
_WORD = r"[0-9A-Za-z\u00c0-\u052f*]"
_BOTH = re.compile(rf"(?<!{_WORD})\*\*\*(?=[^\s*])([^*\n]{{1,2000}})(?<=\S)\*\*\*(?!\*)")
_BOLD = re.compile(r"(?<![0-9*])\*\*(?=[^\s*]|\*[^\s*])(.{1,2000}?)(?<=\S)\*\*(?!\*)")
_ITALIC = re.compile(rf"(?<!{_WORD})\*(?=[^\s*])((?:[^*\n<]|<b>[^*\n<]*</b>){{1,2000}})(?<=\S)\*(?!{_WORD})")
_UNDERLINE = re.compile(f"{UNDERLINE_START}([^{UNDERLINE_START}{UNDERLINE_END}<\n]*){UNDERLINE_END}")


def inline_html(text: str, icons: Icons) -> Markup:
    text = _CONTROL.sub("", text.replace("\r\n", "\n").replace("\r", "\n").replace("\x0b", "\n"))
    pictures, pieces, done = [], [], 0
    for start, end, name, known in icons.tokens(text):
        if known and (picture := icons.html(name)):
            pictures.append(picture)
            pieces.append(text[done:start] + _ICON)
            done = end
    html = str(escape("".join(pieces) + text[done:]))
    if "*" in html:
        html = _ITALIC.sub(r"<i>\1</i>", _BOLD.sub(r"<b>\1</b>", _BOTH.sub(r"<b><i>\1</i></b>", html)))
    if UNDERLINE_START in html:
        html = _UNDERLINE.sub(r"<u>\1</u>", html).replace(UNDERLINE_START, "").replace(UNDERLINE_END, "")
    if "\n" in html:
        html = re.sub(r"\n\s*\n", '<span class="cg-gap"></span>', html).replace("\n", "<br>")
    for picture in pictures:
        html = html.replace(_ICON, picture, 1)
    return Markup(html)
