"""Reads the number formats and fonts of an XLSX workbook's cells, and the runs of its strings."""

from __future__ import annotations

import re

from cardgen.source.decoding import composed
from cardgen.source.lists.archive import Attributes
from cardgen.source.lists.emphasis import Run
from cardgen.source.lists.number_formats import BUILT_IN

Piece = tuple[str, Run | None]  # text, and its font where that is not the cell's

PLAIN = Run("")
_ESCAPE = re.compile(r"_x([0-9A-Ca-cEeFf][0-9A-Fa-f]{3})_")
_STYLES = {"b": "bold", "i": "italic", "u": "underlined", "strike": "struck"}


def _styled(font: Run, tag: str, attributes: Attributes) -> Run:
    on = attributes.get("val") not in ("0", "false", "none")
    return font._replace(**{_STYLES[tag]: on})  # type: ignore[arg-type]


class Styles:
    """Both mappings are by a cell's `s`."""

    def __init__(self) -> None:
        self.formats: dict[str, str] = {}
        self.fonts: dict[str, Run] = {}
        self._codes, self._fonts = dict(BUILT_IN), list[Run]()
        self._section, self._count = "", 0

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag in ("numFmts", "fonts", "fills", "cellXfs", "cellStyleXfs", "dxfs"):
            self._section = tag
        elif (self._section, tag) == ("numFmts", "numFmt"):
            self._codes[int(attributes["numFmtId"])] = attributes.get("formatCode", "")[:256]
        elif (self._section, tag) == ("fonts", "font"):
            self._fonts.append(PLAIN)
        elif self._section == "fonts" and tag in _STYLES:
            self._fonts[-1] = _styled(self._fonts[-1], tag, attributes)
        elif (self._section, tag) == ("cellXfs", "xf"):
            style, self._count = str(self._count), self._count + 1
            if (code := self._codes.get(int(attributes.get("numFmtId", 0)), "")).lower() not in (
                "",
                "general",
            ):
                self.formats[style] = code
            if (font := int(attributes.get("fontId", 0))) < len(self._fonts) and self._fonts[font] != PLAIN:
                self.fonts[style] = self._fonts[font]


class Text:
    """Gathers the runs of one string, without the readings (`rPh`) that Japanese Excel stores beside it."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.font: Run | None = None
        self.open = self.phonetic = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self.phonetic |= tag == "rPh"
        self.open = tag == "t" and not self.phonetic
        if tag == "rPr":
            self.font = PLAIN
        elif self.font is not None and tag in _STYLES:
            self.font = _styled(self.font, tag, attributes)

    def end(self, tag: str) -> None:
        self.open = False
        self.phonetic &= tag != "rPh"
        if tag == "r":
            self.font = None

    def add(self, piece: str) -> None:
        if self.open:
            self.pieces.append((piece, self.font))

    def take(self) -> str | list[Piece]:
        """The text, or its runs where any has a font of its own."""
        pieces, self.pieces = self.pieces, []
        if len(pieces) == 1 and pieces[0][1] is None:
            return tidy(pieces[0][0])
        if all(font is None for _, font in pieces):
            return tidy("".join(text for text, _ in pieces))
        return [(_unescaped(text).replace("\r\n", "\n"), font) for text, font in pieces]


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text) if "_x" in text else text


def tidy(text: str) -> str:
    return composed(_unescaped(text).strip())
