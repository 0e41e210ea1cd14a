"""Turns a card's `image_focus` and `image_fit` into the CSS that crops its art."""

from __future__ import annotations

import re
from collections.abc import Mapping

from cardgen.model.typed import Value, shown

ART_FIELDS = ("image_focus", "image_fit")
FITS = ("cover", "contain", "fill")
_ACROSS, _DOWN = {"left": 0.0, "right": 1.0}, {"top": 0.0, "bottom": 1.0}
_MIDDLE = ("center", "centre", "middle")
_HEADROOM = 0.03  # of an upright picture's height, which is all that a crop takes off its top

Point = tuple[float, float]


def parse_focus(text: str) -> Point | None:
    """`top`, `top left` or `30% 20%` as shares from the top left. None for anything else."""
    words = re.split(r"[\s,-]+", text.strip().lower())
    if len(words) > 2:
        return None
    if words[0] in _DOWN or words[-1] in _ACROSS:
        words = ["center", *words] if len(words) == 1 and words[0] in _DOWN else words[::-1]
    point = []
    for word, named in zip([*words, "center"], (_ACROSS, _DOWN), strict=False):
        if re.fullmatch(r"(100|\d\d?)(\.\d+)?%", word):
            point.append(min(float(word[:-1]) / 100, 1))
        elif word in named or word in _MIDDLE:
            point.append(named.get(word, 0.5))
        else:
            return None
    return point[0], point[1]


def fits_art_field(name: str, value: Value) -> bool:
    """A deck may have had a field of that name for something else, which then stays its own."""
    return shown(value).strip().lower() in FITS if name == "image_fit" else bool(parse_focus(shown(value)))


def crop_css(fields: Mapping[str, Value], picture: Point | None = None, box: Point | None = None) -> str:
    """With both sizes, the focus is as near the box's middle as can be, and a portrait keeps its head."""
    fit, focus = shown(fields.get("image_fit")).strip().lower(), parse_focus(shown(fields.get("image_focus")))
    css = [f"object-fit:{fit}"] if fit in FITS else []
    if picture and box and fit not in FITS[1:]:
        scale = max(box[0] / picture[0], box[1] / picture[1])
        seen = [side / (whole * scale) for side, whole in zip(box, picture, strict=True)]
        if focus is None and seen[1] < 0.99:
            upright = picture[1] >= picture[0]
            focus = 0.5, seen[1] / 2 + (1 - seen[1]) * 0.3
            focus = (0.5, min(focus[1], seen[1] / 2 + _HEADROOM)) if upright else focus
        if focus:
            x, y = (
                min(max((at - s / 2) / (1 - s), 0), 1) if s < 0.99 else 0.5
                for at, s in zip(focus, seen, strict=True)
            )
            focus = x, y
    if focus and fit not in FITS[1:]:
        css.append(f"object-position:{focus[0]:.0%} {focus[1]:.0%}")
    return ";".join(css)
