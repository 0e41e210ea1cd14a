"""Turns the values of a layer into numbers and colours.

Nothing but their results reaches a style, so a card's value cannot become CSS. Each raises Mistake.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from cardgen.assets.focus import Point, parse_focus
from cardgen.model.colors import as_hex, parse_color
from cardgen.model.measures import MM, parse_length
from cardgen.problems import Mistake, quoted, suggest

Plain: TypeAlias = "str | list[Plain] | dict[str, Plain]"

NAMED_BOXES = ("card", "safe", "bleed")
CARD_COLORS = ("card", "ink", "deep", "shade", "glow", "tint", "wash")
CLEAR = "#ffffff00"
MOST_REPEATS = 100
_LONGEST = 2_000  # mm, or per cent
_MOST_POINTS = 200
_SPELLINGS = {"centre": "center", "colour": "color", "colours": "colors", "hexagon": "hex", "round": "circle"}
_SPELLINGS |= {"ellipse": "circle", "rect": "rectangle", "square": "rectangle"}


class Length(NamedTuple):
    amount: float
    is_share: bool = False

    def of(self, whole: float) -> float:
        return self.amount * whole / 100 if self.is_share else self.amount


class Edge(NamedTuple):
    """An outline, a stroke or a shadow. Without a width it gets one that suits its layer."""

    color: str
    width: float | None = None
    dashed: bool = False
    offset: tuple[float, float] | None = None
    blur: float = 0


class Fill(NamedTuple):
    colors: tuple[str, ...]
    angle: float = 180  # as in CSS: 90 runs to the right, and 180 down
    radial: bool = False


def spelt(word: str) -> str:
    return _SPELLINGS.get(word, word)


def text(value: Plain) -> str:
    if not isinstance(value, str):
        raise Mistake(
            "this takes one value, and not a list or mapping", 'put it in quotes, as in "{{ name }}"'
        )
    return value


def word(*known: str, **others: str) -> Callable[[Plain], str]:
    def parse(value: Plain) -> str:
        given = spelt(text(value).strip().lower())
        if (given := others.get(given, given)) not in known:
            raise Mistake(f"{quoted(value)} is not a choice here", suggest(given, known))
        return given

    return parse


def switch(value: Plain) -> bool:
    return word("true", "false", yes="true", no="false", on="true", off="false")(value) == "true"


def number(low: float, high: float, unit: str = "") -> Callable[[Plain], float]:
    def parse(value: Plain) -> float:
        found = re.fullmatch(rf"([-+]?(?:[0-9]{{1,6}}\.?[0-9]*|\.[0-9]+)) ?(?:{unit})?", text(value).strip())
        if not found or not low <= float(found[1]) <= high:
            raise Mistake(f"{quoted(value)} is not a number from {low:g} to {high:g}", "write a plain number")
        return float(found[1])

    return parse


angle = number(-3600, 3600, "deg|°")


def opacity(value: Plain) -> float:
    return number(0, 100, "%")(value) / 100 if text(value).strip().endswith("%") else number(0, 1)(value)


def length(value: Plain) -> Length:
    given = text(value).strip()
    if given.endswith("%"):
        return Length(number(-_LONGEST, _LONGEST, "%")(given), True)
    if abs(amount := parse_length(given, signed=True) / MM) > _LONGEST:
        raise Mistake(f"{quoted(value)} is far larger than any card", "lengths are in millimetres")
    return Length(amount)


def millimetres(value: Plain) -> float:
    if (found := length(value)).is_share or found.amount < 0:
        raise Mistake(f"{quoted(value)} is not a length of 0 or more", "write it as 2, 2mm, 0.1in or 6pt")
    return found.amount


def _items(value: Plain, counts: tuple[int, ...], example: str) -> list[Plain]:
    items = list(re.split(r"\s*,\s*|\s+", value.strip())) if isinstance(value, str) else value
    if not isinstance(items, list) or len(items) not in counts:
        wanted = " or ".join(map(str, counts))
        raise Mistake(f"this takes {wanted} numbers", f"write it as {example}")
    return list(items)


def pair(value: Plain) -> tuple[Length, Length]:
    across, down = map(length, _items(value, (2,), "[across, down], such as [6, 0]"))
    return across, down


def padding(value: Plain) -> tuple[float, float]:
    sides = list(map(millimetres, _items(value, (1, 2), "2, or [across, down] such as [2, 1]")))
    return sides[0], sides[-1]


def radius(value: Plain) -> tuple[float, ...]:
    return tuple(map(millimetres, _items(value, (1, 4), "2, or [2, 2, 0, 0] clockwise from the top left")))


def box(value: Plain) -> str | tuple[Length, ...]:
    if isinstance(value, str) and value.strip().isalpha():
        return word(*NAMED_BOXES)(value)
    sides = tuple(map(length, _items(value, (4,), "[left, top, width, height], or card, safe or bleed")))
    if min(sides[2].amount, sides[3].amount) < 0:
        raise Mistake("a box's width and height cannot be negative", "a box is [left, top, width, height]")
    return sides


def points(value: Plain) -> tuple[tuple[Length, Length], ...]:
    if not isinstance(value, list) or not 2 <= len(value) <= _MOST_POINTS:
        raise Mistake(f"this takes from 2 to {_MOST_POINTS} points", "as in [[0, 0], [100%, 0], [50%, 100%]]")
    return tuple(map(pair, value))


def color(value: Plain) -> str:
    """`#rrggbb`, `#rrggbbaa`, or the name of one of the card's own colours."""
    given = text(value).strip().lower()
    if given in CARD_COLORS:
        return given
    if given in ("none", "transparent"):
        return CLEAR
    solid = parse_color(given)
    from tinycss2 import color4

    parsed = color4.parse_color(given)
    if not isinstance(parsed, color4.Color) or parsed.alpha >= 1:
        return solid
    channels = [min(max(channel or 0, 0), 1) for channel in parsed.to("srgb").coordinates]
    return as_hex([255 * channel for channel in (*channels, parsed.alpha)])


def _parts(value: dict[str, Plain], *known: str) -> dict[str, Plain]:
    parts = {spelt(key): part for key, part in value.items() if part != ""}
    for key in parts:
        if key not in known:
            raise Mistake(f"there is no {quoted(key)} here", suggest(key, known))
    return parts


def _edge(value: Plain, usual: str, *more: str) -> Edge | None:
    if not isinstance(value, dict):
        given = text(value).strip().lower()
        return None if given in ("none", "false") else Edge(usual if given == "true" else color(value))
    parts = _parts(value, "color", "width", *more)
    across, down = pair(parts["offset"]) if "offset" in parts else (None, None)
    return Edge(
        color(parts["color"]) if "color" in parts else usual,
        millimetres(parts["width"]) if "width" in parts else None,
        switch(parts.get("dashed", "false")),
        (across.of(0), down.of(0)) if across and down else None,
        millimetres(parts.get("blur", "0")),
    )


def outline(value: Plain) -> Edge | None:
    return _edge(value, "#000000")


def stroke(value: Plain) -> Edge | None:
    return _edge(value, "#000000", "dashed")


def shadow(value: Plain) -> Edge | None:
    return _edge(value, "#00000080", "offset", "blur")


def fill(value: Plain) -> Fill:
    parts = _parts(value, "colors", "angle", "radial") if isinstance(value, dict) else {"colors": value}
    given = parts.get("colors", [])
    if not 1 <= len(colors := given if isinstance(given, list) else [given]) <= 12:
        raise Mistake("a fill takes from 1 to 12 colours", "as in [white, teal], or {colors: [white, teal]}")
    return Fill(
        tuple(map(color, colors)), angle(parts.get("angle", "180")), switch(parts.get("radial", "no"))
    )


def focus(value: Plain) -> Point:
    if (point := parse_focus(text(value))) is None:
        raise Mistake(f"{quoted(value)} is not a point of a picture", "write top, bottom left, or 30% 20%")
    return point


def repeat(value: Plain) -> list[Plain]:
    """The `item` of each repeat."""
    if isinstance(value, list):
        if len(value) > MOST_REPEATS:
            raise Mistake(f"this repeats more than {MOST_REPEATS} times", "use a shorter list")
        return value
    if not re.fullmatch(r"[0-9]{1,3}(\.0*)?", text(value).strip()) or float(text(value)) > MOST_REPEATS:
        hint = 'give a number or a list, as in "{{ level }}"; `when: level is number` passes over the rest'
        raise Mistake(f"{quoted(value)} is not a whole number from 0 to {MOST_REPEATS}", hint)
    return [str(count + 1) for count in range(int(float(text(value))))]
