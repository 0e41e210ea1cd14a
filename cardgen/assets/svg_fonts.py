"""Gathers the fonts that the text of an SVG drawing may use: its own, the deck's and the built-in ones."""

from __future__ import annotations

import base64
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from cardgen.assets import system_fonts
from cardgen.assets.svg_features import drawn_elements
from cardgen.model.deck import Deck
from cardgen.problems import Mistake

FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2")
_ALWAYS_LOADED = ("Fira Sans", "Fira Sans Condensed")  # by every page that WeasyPrint draws
_GENERIC = {
    "sans_serif_family": ("Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans", "Fira Sans"),
    "serif_family": ("Times New Roman", "Liberation Serif", "DejaVu Serif", "Noto Serif", "Zilla Slab"),
    "monospace_family": ("Courier New", "Liberation Mono", "DejaVu Sans Mono", "Noto Sans Mono", "Fira Sans"),
    "cursive_family": ("Comic Sans MS", "Oleo Script"),
    "fantasy_family": ("Impact", "Lilita One"),
}
_FAMILIES = re.compile(r"font(?:-family)?\s*:([^;}]+)")
_FONT_FACE = re.compile(r"@font-face\s*\{([^}]*)\}")


@dataclass(frozen=True)
class DrawingFonts:
    files: tuple[tuple[str | None, bytes], ...] = ()  # each with the family that it goes by, if not its own
    generic: tuple[tuple[str, str], ...] = ()  # resvg's keywords for `serif` and the like
    beyond_weasyprint: bool = False  # it names one that a page might not have loaded


def _packaged(family: str) -> list[Path]:
    folder = system_fonts.package_folder(family)
    files = folder.rglob("*") if folder else ()
    found = sorted(file for file in files if file.suffix in FONT_SUFFIXES)
    return [file for file in found if re.search(r"-(Regular|Bold|Italic|BoldItalic)\.", file.name)] or found


def drawing_fonts(svg: Element, deck: Deck) -> DrawingFonts:
    elements = list(drawn_elements(svg))
    if not any(tag == "text" for tag, _ in elements):
        return DrawingFonts()
    css = ";".join((each.text or "") if tag == "style" else each.get("style", "") for tag, each in elements)
    lists = [*_FAMILIES.findall(css), *(each.get("font-family", "") for _, each in elements)]
    # In the short form, `font`, a size stands before the first family.
    names = (re.sub(r"^[^'\"]*\d(px|pt|em|%)\S*\s", "", name) for each in lists for name in each.split(","))
    named = list(dict.fromkeys(filter(None, (name.strip(" '\"\n\t") for name in names))))[:50]
    files: list[tuple[str | None, bytes]] = []
    for rule in _FONT_FACE.findall(css):
        family, data = _FAMILIES.search(rule), re.search(r"base64,([\w+/=]+)", rule)
        if family and data:
            with suppress(ValueError):
                files.append((family[1].strip(" '\""), base64.b64decode(data[1])))
    for key, entries in deck.spec.fonts.items():
        for name in (name for name in entries if name.lower().endswith(FONT_SUFFIXES) and named):
            with suppress(Mistake, OSError):  # `references` reports it
                data_bytes = deck.find(name).read_bytes()
                files += [(None, data_bytes), *[(key, data_bytes)] * (key in named)]
    beyond = bool(files) or any(_packaged(name) for name in named if name not in _ALWAYS_LOADED)
    installed = system_fonts.families()
    usual = installed is None and sys.platform in ("win32", "darwin")
    generic = {
        keyword: next((name for name in choices if usual or name in (installed or ())), choices[-1])
        for keyword, choices in _GENERIC.items()
    }
    # resvg takes its serif for any font that is missing, and most that are missing have no serifs.
    if named and not any(re.search(r"(?i)^serif|times|georgia|garamond", name) for name in named):
        generic["serif_family"] = generic["sans_serif_family"]
    generic["font_family"] = generic["serif_family"]
    for name in dict.fromkeys([*named, *generic.values(), "Fira Sans"]):
        files += [(None, file.read_bytes()) for file in _packaged(name)]
    return DrawingFonts(tuple(files), tuple(generic.items()), beyond)
