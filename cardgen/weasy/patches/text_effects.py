"""Draws `-webkit-text-stroke` and `text-shadow`, and slants a font that has no italics.

Each property is kept as a custom one, which WeasyPrint inherits without knowing it. Outlines and shadows are
paths, so the PDF holds each word once, as text.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import weasyprint.css
import weasyprint.css.validation
import weasyprint.draw
from tinycss2 import color4, serialize
from weasyprint.css.functions import check_math
from weasyprint.css.tokens import get_length
from weasyprint.css.units import to_pixels
from weasyprint.logger import LOGGER

from cardgen.weasy.glyph_paths import glyph_paths, is_upright
from cardgen.weasy.patches.switch import Function, instead_of

_STROKE = "-webkit-text-stroke"
_KEPT = (_STROKE, f"{_STROKE}-width", f"{_STROKE}-color", "text-shadow", "paint-order", "font-synthesis")
_SLANT = 0.2
_MOST_SHADOWS = 12
_BLUR_STEPS = 4


def _custom(name: str) -> str:
    return "--cg-" + name.removeprefix("-webkit-")


def _renamed(declarations: Iterable[Any]) -> Iterator[Any]:
    for declaration in declarations:
        if declaration.type == "declaration" and (name := declaration.lower_name) in _KEPT:
            declaration = copy.copy(declaration)
            declaration.name = declaration.lower_name = _custom(name)
        yield declaration


def _with_effects(usual: Function, base_url: Any, declarations: Any, prelude: Any = None) -> Any:
    return usual(base_url, _renamed(declarations), prelude)


instead_of(weasyprint.css, "preprocess_declarations")(_with_effects)
instead_of(weasyprint.css.validation, "preprocess_declarations")(_with_effects)

_KEYS = {name: _custom(name).replace("-", "_") for name in _KEPT}


@dataclass(frozen=True)
class _Paint:
    lengths: tuple[float, ...]
    color: Any


def _tokens(style: Any, name: str) -> list[Any]:
    given = style[_KEYS[name]] or ()
    return [part for token in given for part in weasyprint.css.resolve_var(style, token, None) or (token,)]


def _words(style: Any, name: str) -> list[str]:
    return [token.lower_value for token in _tokens(style, name) if token.type == "ident"]


def _paint(tokens: list[Any], style: Any, name: str) -> _Paint | None:
    lengths, color = [], style["color"]
    for token in tokens:
        solved = weasyprint.css.resolve_math(token, style, "width", 0) if check_math(token) else token
        if solved is not None and (length := get_length(solved)) is not None:
            lengths.append(min(max(to_pixels(length, style, "width"), -200), 200))
        elif (parsed := color4.parse_color(token)) is not None:
            color = color if isinstance(parsed, str) else parsed  # `currentcolor`
        elif token.type != "whitespace":
            if token.type != "ident" or token.lower_value not in ("none", "unset", "initial"):
                LOGGER.warning("Ignored `%s:%s`, invalid value.", name, serialize(tokens))
            return None
    return _Paint(tuple(lengths), color)


def _stroke(style: Any) -> _Paint | None:
    tokens = [token for name in _KEPT[:3] for token in _tokens(style, name)]
    paint = _paint(tokens, style, _STROKE) if tokens else None
    return paint if paint and paint.lengths and paint.lengths[-1] > 0 else None


def _shadows(style: Any) -> Iterator[_Paint]:
    """The one at the bottom first."""
    parts: list[list[Any]] = [[]]
    for token in _tokens(style, "text-shadow"):
        parts.append([]) if token == "," else parts[-1].append(token)
    for part in reversed(parts[:_MOST_SHADOWS]):
        if part and (paint := _paint(part, style, "text-shadow")) and len(paint.lengths) in (2, 3):
            yield paint


def _draw_stroke(stream: Any, path: bytes, width: float, color: Any) -> None:
    with stream.stacked():
        stream.set_color(color, stroke=True)
        stream.set_line_width(width)
        stream.set_line_join(1)
        stream.stream.append(path)
        stream.stroke()


def _draw_shadow(stream: Any, path: bytes, shadow: _Paint) -> None:
    """A blur is a few ever wider outlines, each of them faint."""
    x, y, blur = (*shadow.lengths, 0)[:3]
    color = shadow.color
    with stream.stacked():
        stream.transform(e=x, f=y)
        if blur > 0:
            faint = color4.Color(color.space, color.coordinates, color.alpha * 0.11)
            for step in range(_BLUR_STEPS, 0, -1):
                _draw_stroke(stream, path, 1.6 * blur * step / _BLUR_STEPS, faint)
            color = color4.Color(color.space, color.coordinates, color.alpha * 0.5)
        stream.set_color(color)
        stream.stream.append(path)
        stream.fill()


@instead_of(weasyprint.draw, "draw_text")
def _text_with_effects(usual: Function, stream: Any, box: Any, offset: float, *overflow: Any) -> None:
    style, overflow = box.style, (*overflow, "none")[:2]
    if not any(style[key] for key in _KEYS.values()) or style["visibility"] != "visible":
        usual(stream, box, offset, *overflow)
        return
    stroke, shadows = _stroke(style), list(_shadows(style))
    slants = style["font_style"] != "normal" and "style" in _words(style, "font-synthesis")
    with stream.stacked():
        if slants and is_upright(stream, box):
            stream.transform(c=-_SLANT, e=_SLANT * (box.position_y + box.baseline))
        path = glyph_paths(stream, box) if stroke or shadows else b""
        for shadow in shadows if path else ():
            _draw_shadow(stream, path, shadow)
        beneath = _words(style, "paint-order")[:1] in (["stroke"], ["markers"])
        if path and stroke and beneath:
            _draw_stroke(stream, path, stroke.lengths[-1], stroke.color)
        usual(stream, box, offset, *overflow)
        if path and stroke and not beneath:
            _draw_stroke(stream, path, stroke.lengths[-1], stroke.color)
