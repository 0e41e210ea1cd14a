"""Fits a sum of weighted columns to a column of numbers."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import mul

_NOTHING = 1e-9


@dataclass(frozen=True)
class Solution:
    base: float
    weights: dict[str, float]  # without the columns that add nothing to the earlier ones
    fitted: list[float]
    leverage: list[float]  # how far each row pulls the fit to itself, from 0 to 1


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    return math.fsum(map(mul, a, b))


def least_squares(columns: Mapping[str, Sequence[float]], target: Sequence[float]) -> Solution:
    """Fits by Gram-Schmidt, which shows at once where a column repeats the others."""
    names: list[str] = []
    units: list[list[float]] = []
    parts: list[list[float]] = []  # of each kept column, along each unit up to its own
    for name, column in [("", [1.0] * len(target)), *columns.items()]:
        rest, along = list(map(float, column)), []
        for unit in units:
            along.append(part := _dot(rest, unit))
            rest = [x - part * u for x, u in zip(rest, unit, strict=True)]
        if (length := math.sqrt(_dot(rest, rest))) > _NOTHING * math.sqrt(_dot(column, column)):
            names.append(name)
            units.append([x / length for x in rest])
            parts.append([*along, length])
    shares = [_dot(target, unit) for unit in units]
    weights = [0.0] * len(units)
    for n in reversed(range(len(units))):
        later = sum(parts[m][n] * weights[m] for m in range(n + 1, len(units)))
        weights[n] = (shares[n] - later) / parts[n][n]
    rows = list(zip(*units, strict=True))
    return Solution(
        weights[0],
        dict(zip(names[1:], weights[1:], strict=True)),
        [_dot(row, shares) for row in rows],
        [_dot(row, row) for row in rows],
    )
