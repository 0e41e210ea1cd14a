"""Lengths, card sizes, shapes and ranges. Every length is a whole number of micrometres.

In floats, three poker cards are a hair too tall for Letter; in integers they fit exactly.
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from typing import Literal

from cardgen.problems import Mistake, quoted, suggest

MM = 1000
INCH = 25_400
POINT = INCH / 72
BLEED = _SAFE_INSET = INCH // 8
CORNER = 3 * MM

_UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "pt": POINT}
_LENGTH = r"(-?(?:\d{1,6}\.?\d*|\.\d+))\s*(mm|cm|in|pt)?"

Shape = Literal["rectangle", "round", "hex"]
_SHAPES: dict[str, Shape] = {
    "rectangle": "rectangle",
    "round": "round",
    "circle": "round",
    "hex": "hex",
    "hexagon": "hex",
    "hexagonal": "hex",
}


@dataclass(frozen=True, order=True)
class Size:
    width: int
    height: int
    name: str = field(default="", compare=False)

    def turned(self) -> Size:
        return Size(self.height, self.width, self.name)

    def __str__(self) -> str:
        return f"{self.width / MM:g} x {self.height / MM:g} mm"


CARD_SIZES = {
    name: Size(width, height, name)
    for name, width, height in [
        ("poker", 63_500, 88_900),
        ("standard", 63_000, 88_000),
        ("bridge", 57_150, 88_900),
        ("euro", 59_000, 92_000),
        ("japanese", 59_000, 86_000),
        ("mini", 44_450, 63_500),
        ("micro", 31_750, 44_450),
        ("tarot", 69_850, 120_650),
        ("jumbo", 88_900, 139_700),
        ("domino", 44_450, 88_900),
        ("business", 50_800, 88_900),
        ("square", 63_500, 63_500),
        ("mini-us", 41_000, 63_000),
        ("mini-euro", 44_000, 68_000),
    ]
}


def parse_length(text: str, signed: bool = False) -> int:
    """Reads a length, such as `3mm`, as micrometres. A bare number is in millimetres."""
    match = re.fullmatch(_LENGTH, text.strip().lower())
    if not match:
        raise Mistake(f"{quoted(text)} is not a length", "write it as 3, 3mm, 0.3cm, 0.125in or 9pt")
    length = round(float(match[1]) * _UNITS[match[2] or "mm"])
    if length < 0 and not signed:
        raise Mistake(f"the length {quoted(text)} is negative", "use 0 or more")
    return length


def parse_size(text: str, names: dict[str, Size] = CARD_SIZES, what: str = "card size") -> Size:
    word = text.strip().lower()
    if named := names.get(re.sub(r"[ _]", "-", word)):
        return named
    match = re.fullmatch(rf"{_LENGTH}\s*[x×]\s*{_LENGTH}", word)
    if not match:
        hint = "write width x height, as in 63x88mm or 2.5x3.5in"
        raise Mistake(f"{quoted(text)} is not a {what}", hint if word[:1].isdigit() else suggest(word, names))
    width = round(float(match[1]) * _UNITS[match[2] or match[4] or "mm"])
    height = round(float(match[3]) * _UNITS[match[4] or match[2] or "mm"])
    if min(width, height) < 10 * MM or max(width, height) > 1200 * MM:
        message = f"{Size(width, height)} is not a usable {what}"
        raise Mistake(message, "each side is from 10 to 1200 mm; for inches, write 2.5x3.5in")
    return Size(width, height)


def parse_shape(text: str) -> Shape:
    word = text.strip().lower()
    if word not in _SHAPES:
        raise Mistake(f"{quoted(text)} is not a shape", suggest(word, ["rectangle", "round", "hex"]))
    return _SHAPES[word]


def safe_inset(size: Size) -> int:
    """How far inside the cut text should stay. A small piece such as a token gets a narrower margin."""
    return min(_SAFE_INSET, min(size.width, size.height) // 10)


def outline(shape: Shape, size: Size, grow: float = 0) -> list[tuple[float, float]]:
    """The cut line as a polygon, from the top left of the trim box, moved outward by `grow`.

    A round card is the ellipse in its box. A hexagon is the largest regular one, with a point at the
    top unless the box is wider than tall.
    """
    x, y = size.width / 2, size.height / 2
    if shape == "rectangle":
        return [(x + dx * (x + grow), y + dy * (y + grow)) for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    if shape == "round":
        angles = [math.radians(step * 2) for step in range(180)]
        return [(x + (x + grow) * math.cos(angle), y + (y + grow) * math.sin(angle)) for angle in angles]
    flat = math.sqrt(3) / 2
    radius = min(max(x, y), min(x, y) / flat) + grow / flat
    angles = [math.radians(step * 60 + (0 if x > y else 30)) for step in range(6)]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


@dataclass(frozen=True)
class Span:
    """A number or a range of numbers. `12`, `10-14` or `10+`. An open range has no `high`."""

    low: float
    high: float | None
    text: str

    def __contains__(self, number: float) -> bool:
        return self.low <= number and (self.high is None or number <= self.high)

    def __str__(self) -> str:
        return self.text


def parse_span(text: str) -> Span:
    number = r"([-+]?\d{1,15}(?:\.\d{1,15})?)"
    match = re.fullmatch(rf"{number}\s*(?:(\+)|(?:-|–|\.\.|to)\s*{number})?", text.strip())
    if not match:
        raise Mistake(f"{quoted(text)} is not a number or a range", "write it as 12, 10-14 or 10+")
    low = _number(match[1])
    high = None if match[2] else _number(match[3] or match[1])
    if high is not None and high < low:
        raise Mistake(f"the range {quoted(text)} runs backwards", f"write {match[3]}-{match[1]}")
    return Span(low, high, text.strip())


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)
