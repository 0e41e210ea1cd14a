"""Bounds the CSS that WeasyPrint would work on without end. What is too fine to see is averaged."""

from __future__ import annotations

import math
from typing import Any

import weasyprint.css.counters
import weasyprint.draw
import weasyprint.formatting_structure.build
import weasyprint.images
import weasyprint.layout.block
import weasyprint.layout.grid
from weasyprint.layout.percent import percentage

from cardgen import limits
from cardgen.problems import Mistake
from cardgen.weasy.patches.switch import Function, instead_of

_MOST_STOPS = 4_000  # of a repeating gradient, over its whole length
_MOST_SYMBOLS = 1_000  # in one counter
_FINEST_TILE = 0.05  # px


def _refuse(what: str, hint: str = "use a smaller number") -> Mistake:
    return Mistake(f"{what} is over the limit of {limits.CSS_TRACKS} rows or columns", hint, "limit")


def _fine_gradient(usual: Function, gradient: Any, width: float, height: float, style: Any) -> Any:
    if gradient.repeating and len(gradient.colors) > 1:
        reach = math.hypot(width, height) or 1
        length = abs(width) + abs(height)
        if isinstance(gradient, weasyprint.images.RadialGradient):
            _, x, _, y = gradient.center
            x, y = percentage(x, style, width), percentage(y, style, height)
            sizes = gradient._handle_degenerate(*gradient._resolve_size(width, height, x, y, style))
            length, reach = sizes[0], (reach + math.hypot(x, y)) * max(1, sizes[0] / sizes[1])
        stops, hints = gradient.stop_positions, gradient.color_hints
        positions, _ = weasyprint.images.process_color_stops(length or 1, stops, hints, style)
        period = positions[-1] - positions[0]
        if period * _MOST_STOPS < (reach + abs(positions[0])) * len(positions):
            average = weasyprint.images.gradient_average_color(list(gradient.colors), positions)
            return 1, "solid", None, [], [average], []
    return usual(gradient, width, height, style)


instead_of(weasyprint.images.LinearGradient, "layout")(_fine_gradient)
instead_of(weasyprint.images.RadialGradient, "layout")(_fine_gradient)


@instead_of(weasyprint.draw, "draw_background_image")
def _fine_tiles(usual: Function, stream: Any, layer: Any, style: Any) -> None:
    """A viewer would paint each of the millions of tiles."""
    if layer.image is not None and "no-repeat" not in layer.repeat and 0 < min(layer.size) < _FINEST_TILE:
        layer = layer._replace(size=tuple(max(side, 0.5) for side in layer.size))
    usual(stream, layer, style)


@instead_of(weasyprint.layout.grid, "_get_template_tracks")
def _tracks(usual: Function, tracks: Any) -> Any:
    repeats = [track for track in tracks[1::2] if track[0] == "repeat()" and isinstance(track[1], int)]
    if sum(times * (len(inner) // 2) for _, times, inner in repeats) > limits.CSS_TRACKS:
        raise _refuse("a grid's repeat()")
    return usual(tracks)


def _far(*lines: Any) -> None:
    if any(line != "auto" and abs(line[1] or 0) > limits.CSS_TRACKS + 1 for line in lines):
        raise _refuse("a grid line or span")


@instead_of(weasyprint.layout.grid, "_get_placement")
def _placement(usual: Function, start: Any, end: Any, lines: Any) -> Any:
    _far(start, end)
    return usual(start, end, lines)


@instead_of(weasyprint.layout.block, "columns_layout")
def _columns(usual: Function, context: Any, box: Any, *more: Any, **named: Any) -> Any:
    count, width = box.style["column_count"], box.style["column_width"]
    if (count != "auto" and count > limits.CSS_TRACKS) or (width != "auto" and width < 1):
        raise _refuse("the number of columns", "give `columns` a smaller count, or a larger width")
    return usual(context, box, *more, **named)


@instead_of(weasyprint.formatting_structure.build, "wrap_table")
def _table(usual: Function, box: Any, children: Any) -> Any:
    children = list(children)
    for part in (inner for child in children for inner in (child, *child.descendants())):
        if max(getattr(part, "colspan", 1), getattr(part, "span", 1)) > limits.CSS_TRACKS:
            raise _refuse("a table's `colspan` or `span`")
    return usual(box, children)


@instead_of(weasyprint.css.counters.CounterStyle, "render_value")
def _counter(
    usual: Function,
    styles: Any,
    value: int,
    counter_name: Any = None,
    counter: Any = None,
    previous_types: Any = None,
) -> Any:
    """A counter that repeats its symbols falls back to digits, as in a browser."""
    described = counter or styles.resolve_counter(counter_name, list(previous_types or ())) or {}
    padded = (described.get("pad") or (0,))[0] > _MOST_SYMBOLS
    system = (described.get("system") or (None, "symbolic"))[1]
    counts_out = system not in ("numeric", "alphabetic", "cyclic", "fixed") and abs(value) > 4 * _MOST_SYMBOLS
    return str(value) if padded or counts_out else usual(styles, value, counter_name, counter, previous_types)
