"""Places the pips of a playing card in their usual pattern."""

from __future__ import annotations

import math

Point = tuple[float, float]  # shares of the field's width and height


def _sides(*rows: float) -> list[Point]:
    return [(x, y) for y in rows for x in (0, 1)]


def _middle(*rows: float) -> list[Point]:
    return [(0.5, y) for y in rows]


_THREE_ROWS, _FOUR_ROWS = _sides(0, 0.5, 1), _sides(0, 1 / 3, 2 / 3, 1)
_USUAL = {
    0: [],
    1: _middle(0.5),
    2: _middle(0, 1),
    3: _middle(0, 0.5, 1),
    4: _sides(0, 1),
    5: _sides(0, 1) + _middle(0.5),
    6: _THREE_ROWS,
    7: _THREE_ROWS + _middle(0.25),
    8: _THREE_ROWS + _middle(0.25, 0.75),
    9: _FOUR_ROWS + _middle(0.5),
    10: _FOUR_ROWS + _middle(1 / 6, 5 / 6),
    11: _FOUR_ROWS + _middle(1 / 6, 0.5, 5 / 6),
}
MOST_PIPS = 15


def pip_points(count: int) -> list[Point]:
    if count in _USUAL:
        return _USUAL[count]
    rows = math.ceil(count / 3)
    between = count - 2 * rows
    return _sides(*(row / (rows - 1) for row in range(rows))) + _middle(
        *((row + 0.5) / between for row in range(between))
    )
