"""What a template asks of a layout, and the plain shapes that a layout is made of."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from cardgen.checks.measurements import SMALLEST_TEXT
from cardgen.faces.themed.metrics import Font
from cardgen.model.typed import is_number
from cardgen.problems import Mistake, quoted, suggest

_WORDS = {
    "art": ("window", "behind", "none"),
    "stats": ("row", "table"),
    "align": ("auto", "start", "center"),
}


@dataclass(frozen=True)
class Design:
    """The arguments of `look.layout`. Sizes are those on a poker card, and grow or shrink with the card."""

    art: str = "window"
    art_share: float = 0.58  # the most of the panel's height that art takes from a card with text
    text: float = 10.5  # the largest size of the text
    title: float = 15
    head: float = 10  # the height of the title's box
    spacing: float = 0.45  # em between paragraphs
    stats: str = "row"
    align: str = "auto"
    bold: bool = False
    half: bool = False  # it fills the top half of the card
    icon: str = ""  # for a card whose own words suggest none
    title_font: str = ""  # a built-in family that the theme's CSS gives to titles

    @staticmethod
    def of(given: dict[str, Any]) -> Design:
        usual = {field.name: field.default for field in fields(Design)}
        for name, value in given.items():
            if name not in usual:
                raise Mistake(f"`look.layout` has no option {quoted(name)}", suggest(name, usual))
            if name in _WORDS and value not in _WORDS[name]:
                raise Mistake(f"`{name}` cannot be {quoted(value)}", suggest(str(value), _WORDS[name]))
            if is_number(usual[name]) and not (is_number(value) and 0 < value <= 100):
                raise Mistake(f"`{name}` must be a number above 0, up to 100", f"as in {name}={usual[name]}")
        return Design(**given)


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def between(left: float, top: float, right: float, bottom: float) -> Rect:
        return Rect(left, top, max(right - left, 0.5), max(bottom - top, 0.5))

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def css(self, size: float | None = None) -> str:
        box = ";".join(
            f"{name}:{round(length, 2):g}mm" for name, length in zip(self._fields, self, strict=True)
        )
        return box if size is None else f"{box};--size:{size:g}pt"


@dataclass(frozen=True)
class Canvas:
    """A card's size, and the fonts to measure with."""

    width: float
    height: float
    safe: float
    unit: float  # 1 on a poker card
    body: Font
    title: Font
    narrow: Font
    leftward: bool

    @property
    def scale(self) -> float:
        """Text stops shrinking with the card, and so do the boxes round it."""
        return max(self.unit, 0.72)

    def points(self, size: float) -> float:
        return max(SMALLEST_TEXT, round(size * self.scale * 4) / 4)
