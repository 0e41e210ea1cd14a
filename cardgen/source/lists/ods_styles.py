"""Reads the styles of an ODS workbook: its fonts, the heights of its rows, and which sheets are hidden."""

from __future__ import annotations

import re

from cardgen.source.lists.archive import Attributes
from cardgen.source.lists.emphasis import Run

_PLAIN = Run("")
_STYLES = {
    "font-weight": "bold",
    "font-style": "italic",
    "text-underline-style": "underlined",
    "text-line-through-type": "struck",  # LibreOffice may write either one alone
    "text-line-through-style": "struck",
}
_OFF = ("normal", "none", "100", "200", "300", "400", "500")
_POINTS = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "px": 0.75}


def points(length: str) -> float:
    found = re.fullmatch(r"(-?[0-9]{1,9}(?:\.[0-9]+)?)(pt|in|cm|mm|pc|px)", length)
    return float(found[1]) * _POINTS[found[2]] if found else 0


class OdsStyles:
    def __init__(self) -> None:
        self.heights: dict[str, float] = {}
        self.hiding: set[str] = set()
        self._fonts: dict[str, dict[str, bool]] = {}
        self._name = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "style":
            self._name = attributes.get("name", "")
            self._fonts[self._name] = dict(self._fonts.get(attributes.get("parent-style-name", ""), {}))
        elif tag.endswith("-style"):  # of numbers or the like
            self._name = ""
        elif tag == "text-properties" and self._name:
            given = {
                style: attributes[key] not in _OFF for key, style in _STYLES.items() if key in attributes
            }
            self._fonts[self._name] |= given
        elif tag == "table-row-properties" and "row-height" in attributes:
            self.heights[self._name] = points(attributes["row-height"])
        elif tag == "table-properties" and attributes.get("display") == "false":
            self.hiding.add(self._name)

    def font(self, name: str, around: Run = _PLAIN) -> Run:
        given = self._fonts.get(name)
        return around._replace(**given) if given else around  # type: ignore[arg-type]
