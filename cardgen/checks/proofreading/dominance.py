"""Finds, for each point, another that is at least as high on every axis, without comparing every pair."""

from __future__ import annotations

from operator import ge

Point = tuple[float, ...]
_FEW_PAIRS = 400


def dominated(sought: list[Point], others: list[Point]) -> dict[Point, Point]:
    """Each point of `sought` that one of `others` matches or passes everywhere, with that one."""
    found: dict[Point, Point] = {}
    waiting = [(sought, others, 0)]
    while waiting:
        lows, highs, axis = waiting.pop()  # every high is known to pass every low on the earlier axes
        lows = [point for point in lows if point not in found]
        if not lows or not highs:
            continue
        if axis == len(lows[0]):
            found |= dict.fromkeys(lows, highs[0])
        elif len(lows) * len(highs) <= _FEW_PAIRS:
            for low in lows:
                if high := next((high for high in highs if all(map(ge, high, low))), None):
                    found[low] = high
        elif len(values := sorted({point[axis] for point in (*lows, *highs)})) == 1:
            waiting.append((lows, highs, axis + 1))
        else:
            middle = values[len(values) // 2]
            (lows_under, lows_over), (highs_under, highs_over) = (
                ([p for p in points if p[axis] < middle], [p for p in points if p[axis] >= middle])
                for points in (lows, highs)
            )
            waiting += [(lows_under, highs_under, axis), (lows_over, highs_over, axis)]
            waiting.append((lows_under, highs_over, axis + 1))
    return found
