"""Turns a line of text in any script into something that a drawing can measure and place.

ReportLab sets what one TrueType font can show letter by letter. It neither joins letters, nor runs right to
left, nor falls back to another font, nor embeds the usual CJK fonts, so WeasyPrint sets the rest.
"""

from __future__ import annotations

import hashlib
import html
import re
import struct
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from cardgen.assets.system_fonts import no_font_has
from cardgen.weasy.library import weasyprint

# A typeset line is a page in these points, with its baseline starting at ORIGIN from the bottom left.
EM = 30
ORIGIN = (EM, EM)
_PIXELS = 96 / 72
_UNSPACED = "\u3001-\u30ff\u3400-\u9fff"


def plain_font(weight: str = "Regular") -> Path:
    """The font of footers, rulers and instructions, whatever the deck's own are."""
    return Path(str(files("fontpkg_fira_sans") / "files" / f"FiraSans-{weight}.ttf"))


@dataclass(frozen=True)
class TextLine:
    text: str
    width: float  # in em
    font_name: str = ""  # as registered with ReportLab
    pdf: bytes = b""  # else a page, as EM and ORIGIN describe


@lru_cache(maxsize=32)
def registered(font: Path) -> TTFont | None:
    """Registers a font with ReportLab. Gives None for one that it cannot embed, such as OpenType or WOFF."""
    try:
        name = hashlib.sha256(font.read_bytes()).hexdigest()[:16]
        loaded = TTFont(name, str(font), asciiReadable=True)
    except (TTFError, KeyError, struct.error):
        return None
    pdfmetrics.registerFont(loaded)
    return loaded


def unprintable(text: str) -> str:
    """The characters that no font on this machine has. They are left out, not printed as boxes."""
    plain = registered(plain_font())
    return "".join(
        character
        for character in dict.fromkeys(text)
        if unicodedata.category(character) not in ("Cf", "Zs")
        and not "\ufe00" <= character <= "\ufe0f"
        and not (plain and ord(character) in plain.face.charToGlyph)
        and no_font_has(character)
    )


def text_line(text: str, font: Path, color: str = "#000000", lang: str = "en") -> TextLine:
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    loaded = registered(font)
    if loaded and all(ord(c) in loaded.face.charToGlyph and _stands_alone(c) for c in text):
        return TextLine(text, loaded.stringWidth(text, 1), loaded.fontName)
    return _typeset(text.translate(dict.fromkeys(map(ord, unprintable(text)))), font, color, lang)


def _stands_alone(character: str) -> bool:
    """Whether a character needs no shaping, as with Latin, Greek and Cyrillic letters and punctuation."""
    is_simple = character < "\u0530" or "\u1e00" <= character < "\u2200"
    return is_simple and unicodedata.category(character)[0] not in "MC"


@lru_cache(maxsize=256)
def _typeset(text: str, font: Path, color: str, lang: str) -> TextLine:
    # WeasyPrint does not work out the direction of a text, so its first letter decides.
    first = next((way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL")), "L")
    css = f"""@font-face {{ font-family: chosen; src: url(assets/chosen) }}
        @font-face {{ font-family: plain; src: url(assets/plain) }}
        span {{ display: inline-block; font-family: chosen, plain; color: {color};
            direction: {"ltr" if first == "L" else "rtl"} }}"""
    markup = f'<span lang="{html.escape(lang)}">{html.escape(text)}</span>'
    assets = {"assets/chosen": font.read_bytes, "assets/plain": plain_font().read_bytes}
    return typeset_html(text, markup, css, assets)


def typeset_html(text: str, markup: str, css: str, assets: Mapping[str, Callable[[], bytes]]) -> TextLine:
    """Sets one line of markup with WeasyPrint. `text` is its plain wording, which sizes the page."""
    weasyprint()
    from cardgen.weasy.pages import one_page

    width, height = EM * (3 * len(text) + 2), EM * 3
    page = f"""<style>
        @page {{ size: {width}pt {height}pt; margin: 0 }}
        body {{ margin: 0 {ORIGIN[0]}pt; font-size: {EM}pt; line-height: 0; white-space: nowrap }}
        i {{ display: inline-block; height: {height - ORIGIN[1]}pt }}
        {css}</style><i></i>{markup}<i id="end"></i>"""
    pdf, end = one_page(page, assets, "end")
    return TextLine(text, (end / _PIXELS - ORIGIN[0]) / EM, pdf=pdf)


def wrapped(text: str, width: float, measure: Callable[[str], float]) -> list[str]:
    """Wraps text at spaces, and between Chinese or Japanese characters. A long word is left whole."""
    lines, used = [""], 0.0
    space = measure("n") / 2
    for gap, word in re.findall(
        rf"(\s*)([{_UNSPACED}][\u3001\u3002\u30fc]*|[^\s{_UNSPACED}]+)", text.strip()
    ):
        # Those characters are square, which saves typesetting each one to measure it.
        length = len(word) if re.match(f"[{_UNSPACED}]", word) else measure(word)
        if lines[-1] and used + bool(gap) * space + length > width:
            lines.append(word)
            used = length
        else:
            lines[-1] += " " * bool(gap) + word
            used += bool(gap) * space + length
    return lines
