"""The patterns behind a card's large icon. Each type has its own, which tells it apart in grey too."""

from __future__ import annotations

import math
from functools import cache, lru_cache

from markupsafe import Markup


def _polygon(*points: tuple[float, float]) -> str:
    return "M" + "L".join(f"{round(x, 2):g} {round(y, 2):g}" for x, y in points) + "Z"


def _disc(x: float, y: float, radius: float, sweep: int = 1) -> str:
    arc = f"a{radius:g} {radius:g} 0 0 {sweep} "
    return f"M{x - radius:g} {y:g}{arc}{2 * radius:g} 0{arc}{-2 * radius:g} 0"


def _ray(number: int) -> str:
    angles = (math.tau * (number + side) / 18 for side in (-0.25, 0.25))
    return _polygon((12, 12), *((12 + 17 * math.sin(angle), 12 - 17 * math.cos(angle)) for angle in angles))


def _wave(top: float) -> str:
    return f"M0 {top:g}q2-1.6 4 0{'t4 0' * 5}v1.3q-2 1.6-4 0{'t-4 0' * 5}Z"


def _zigzag(top: float) -> str:
    return f"M0 {top:g}{'l2-1.6 2 1.6' * 6}v1.3{'l-2-1.6-2 1.6' * 6}Z"


@cache
def _paths() -> tuple[str, ...]:
    """The path data of each pattern, on a grid of 24 by 24."""
    return (
        "".join(map(_ray, range(18))),
        "".join(_disc(12, 12, 2.4 * ring + 1.2) + _disc(12, 12, 2.4 * ring, 0) for ring in range(2, 7)),
        "".join(f"M{x * 3.4:g} 0h1.7l-24 24h-1.7Z" for x in range(15)),
        "".join(_wave(3 * row) for row in range(9)),
        "".join(f"M0 {4 * row}{'l2-2 2 2' * 6}{'l-2 2-2-2' * 6}Z" for row in range(7)),
        "".join(_zigzag(3 * row) for row in range(9)),
    )


@lru_cache(maxsize=64)
def pattern(number: int, style: str) -> Markup:
    svg = Markup(
        '<svg class="cg-pattern cg-ornament" data-icon="pattern" aria-hidden="true" viewBox="0 0 '
        '24 24" style="{}">'
        '<path fill="currentColor" d="{}"/></svg>'
    )
    return svg.format(style, _paths()[number % len(_paths())])
