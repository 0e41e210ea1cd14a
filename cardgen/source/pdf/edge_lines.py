"""Gathers a page's edges into lines, and finds the evenly spaced ones that may be the cuts between cards."""

from __future__ import annotations

import statistics
from bisect import bisect_left
from collections.abc import Sequence
from itertools import combinations

from cardgen.source.pdf.boxes import SMALLEST_CARD, USUAL_CARDS, Edge

# In millimetres.
SAME_LINE = 0.45  # edges that lie so close are on one line
WIDEST_GAP = 30  # between two cards
_FARTHEST_MARK = 40  # some stand at the edge of the paper

_MOST_LINES, _MOST_RUNS = 70, 14

Run = tuple[tuple[float, ...], float]  # where each column or row starts, and its size


class EdgeLines:
    """The edges of one direction, gathered by the line on which they lie."""

    def __init__(self, edges: Sequence[Edge], scan: bool) -> None:
        groups: list[list[Edge]] = []
        for edge in sorted(set(edges)):
            if (
                not groups
                or edge.at - groups[-1][0].at > SAME_LINE * (1 + scan)
                or edge.at - groups[-1][-1].at > SAME_LINE
            ):
                groups.append([])
            groups[-1].append(edge)
        first = min((edge.start for edge in edges if edge.drawn), default=0)
        last = max((edge.end for edge in edges if edge.drawn), default=0)

        def weight(group: list[Edge]) -> float:
            outermost = any(edge.start < first + 3 or edge.end > last - 3 for edge in group if edge.drawn)
            return sum(edge.end - edge.start for edge in group) + 1_000 * outermost

        self.edges = {self._place(group, scan): group for group in sorted(groups, key=weight)[-_MOST_LINES:]}
        self.places = sorted(self.edges)

    @staticmethod
    def _place(group: list[Edge], scan: bool) -> float:
        chosen = [edge for edge in group if edge.drawn and not scan] or group
        return statistics.fmean([edge.at for edge in chosen], [edge.end - edge.start for edge in chosen])

    def near(self, place: float) -> float | None:
        at = bisect_left(self.places, place)
        best = min(self.places[max(0, at - 1) : at + 1], key=lambda other: abs(other - place))
        return best if abs(best - place) <= SAME_LINE else None

    def runs(self) -> list[Run]:
        """Rows of equal spans between these lines.

        A ruler or busy art could crowd out the true ones, so the lines that cross the page are tried apart.
        """
        drawn = {place: [edge for edge in self.edges[place] if edge.drawn] for place in self.places}
        reach = {
            place: max(e.end for e in on) - min(e.start for e in on) for place, on in drawn.items() if on
        }
        crossing = [place for place in reach if reach[place] > 0.9 * max(reach.values())]
        return list(dict.fromkeys([*self._runs(crossing), *self._runs(self.places)]))

    def _runs(self, places: list[float]) -> list[Run]:
        """The longest, and any with the side of a usual card."""
        found: dict[tuple[tuple[float, float], ...], None] = {}
        for first, second in combinations(places, 2):
            size, spans = second - first, [(first, second)]
            for start in places[bisect_left(places, second) :] if size >= SMALLEST_CARD else ():
                near_enough = 0 <= start - spans[-1][1] <= min(WIDEST_GAP, 0.6 * size)
                if near_enough and (end := self.near(start + size)) is not None and end in places:
                    spans.append((start, end))
            found |= {tuple(spans): None} if size >= SMALLEST_CARD else {}
        runs = []
        for each in found:
            size = statistics.fmean(end - start for start, end in each)
            runs.append((tuple((start + end - size) / 2 for start, end in each), size))
        runs.sort(key=lambda run: -len(run[0]) * run[1])
        sides = [side + more for card in USUAL_CARDS for side in card for more in (0, 6.2)]
        usual = [run for run in runs if any(abs(run[1] - side) < 0.6 for side in sides)]
        several = [run for run in runs if len(run[0]) > 1]
        return list(dict.fromkeys([*usual[:_MOST_RUNS], *several[:_MOST_RUNS], *runs[:4]]))

    def on(self, place: float) -> list[Edge]:
        return [] if (line := self.near(place)) is None else self.edges[line]

    def are_marks(self, run: Run, across: Run) -> bool:
        """Whether a line points along every cut from outside the cards, and along most from both ends."""
        start, end = across[0][0], across[0][-1] + across[1]
        ends = []
        for place in (side for at in run[0] for side in (at, at + run[1])):
            lines = [edge for edge in self.on(place) if edge.drawn]
            before = any(edge.start < start - 0.9 and edge.end > start - _FARTHEST_MARK for edge in lines)
            after = any(edge.end > end + 0.9 and edge.start < end + _FARTHEST_MARK for edge in lines)
            ends.append(before + after)
        return all(ends) and sum(ends) >= 1.7 * len(ends)

    def covers(self, place: float, start: float, size: float) -> bool:
        """Whether the side of a cell has an edge along most of it, or dashes all along it."""
        covered, reached, first = 0.0, start, None
        for edge in sorted(self.on(place), key=lambda edge: edge.start):
            if (more := min(edge.end, start + size) - max(edge.start, reached)) > 0:
                first = max(edge.start, start) if first is None else first
                covered, reached = covered + more, min(edge.end, start + size)
        return covered > 0.7 * size or (
            first is not None and covered > 0.35 * size and reached - first > 0.85 * size
        )
