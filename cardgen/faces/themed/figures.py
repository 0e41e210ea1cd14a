"""Lays out a card's figures: the badges in its corners, and its row of stats."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardgen.faces.themed.contents import Contents
from cardgen.faces.themed.design import Canvas, Rect
from cardgen.faces.themed.metrics import PT
from cardgen.model.spec.places import BADGES
from cardgen.placement.columns import is_figure
from cardgen.placement.items import Item

_GAP = 0.9
_WIDEST_LABEL = 15


class Placed(NamedTuple):
    item: Item
    rect: Rect
    size: float
    corner: str = ""


class Badges:
    """Each field's badge has one size on all the cards that are alike."""

    def __init__(self, canvas: Canvas, alike: Sequence[Contents]) -> None:
        self.canvas = canvas
        self._sizes: dict[tuple[str, str], tuple[float, float]] = {}
        stacks = {(corner, tuple(each.corner(corner))) for each in alike for corner in BADGES}
        for corner, item in {(corner, item) for corner, stack in stacks for item in stack}:
            (width, height, _), before = (
                self._size(item, corner),
                self._sizes.get((corner, item.field), (0, 0)),
            )
            self._sizes[corner, item.field] = max(width, before[0]), max(height, before[1])
        self.width, self.height = dict.fromkeys(BADGES, 0.0), dict.fromkeys(BADGES, 0.0)
        for corner, stack in stacks:
            sizes = [self._sizes[corner, item.field] for item in stack]
            self.width[corner] = max([self.width[corner], *(width for width, _ in sizes)])
            height = sum(height + _GAP for _, height in sizes) - _GAP
            self.height[corner] = max(self.height[corner], height)

    def _size(self, item: Item, corner: str) -> tuple[float, float, float]:
        """Its width, its height and the size of its text."""
        canvas, scale = self.canvas, self.canvas.scale
        upright = corner.startswith("top") or item.kind == "index"
        if item.pips is not None:
            long, short = (max(item.pips, 1) * 4.1 + 2.8) * scale, 6.6 * scale
            return (*((short, long) if upright else (long, short)), canvas.points(10))
        size = canvas.points(17 if upright else 15.5)
        if canvas.narrow.width(item.text, size) > 8.5 * scale:
            size = canvas.points(12)
        value = min(canvas.narrow.width(item.text, size), 0.3 * canvas.width)
        label, rows = 0.0, 0.0
        if item.label:
            small, room = canvas.points(6), _WIDEST_LABEL * scale
            label = max(
                min(canvas.narrow.width(item.label, small), room),
                canvas.narrow.widest_word(item.label, small),
            )
            rows = canvas.narrow.lines(item.label, small, label + 0.3) * small * PT
        if upright:
            height = (9.8 + 4 * bool(item.icon)) * scale + rows
            return max(9.8 * scale, max(value, label) + 3.2 * scale), height, size
        width = max(value + 5.2 * scale * bool(item.icon), label + scale) + 4 * scale
        return max(8.8 * scale, width), (8.8 - bool(rows)) * scale + rows, size

    def placed(self, contents: Contents, frame: Rect) -> Iterable[Placed]:
        for corner in BADGES:
            along = 0.0
            for item in contents.corner(corner):
                width, height = self._sizes[corner, item.field]
                size = self._size(item, corner)[2]
                left = frame.left if corner.endswith("left") else frame.right - width
                top = frame.top + along if corner.startswith("top") else frame.bottom - along - height
                yield Placed(item, Rect(left, top, width, height), size, corner)
                along += height + _GAP


class Stats:
    """Figures in rows, each under its icon or label. A `table` has cells of one width."""

    def __init__(self, canvas: Canvas, alike: Sequence[Contents], width: float, table: bool) -> None:
        self.canvas, self.width, self.table = canvas, width, table
        rows = {tuple(each.at("stats")) for each in alike} - {()}
        items = {item for row in rows for item in row}
        worded = {item.field for item in items if item.pips is None and not is_figure(item.text)}
        self._sizes = {
            item.field: canvas.points(8.5 if table or item.field in worded else 13) for item in items
        }
        self._widths: dict[str, float] = {}
        for item in items:
            self._widths[item.field] = min(max(self._widths.get(item.field, 0), self._width(item)), width)
        has_icon = any((item.icon and item.pips is None) or item.has_emoji_label for item in items)
        heading = 5.6 * canvas.scale if has_icon else canvas.points(6.25) * PT * 1.15
        self.row_height = heading + max(self._sizes.values(), default=0) * PT * 1.08 + 1.3 * canvas.scale
        self.height = max((len(self._rows(row)) for row in rows), default=0) * self.row_height

    def _width(self, item: Item) -> float:
        canvas, size = self.canvas, self._sizes[item.field]
        value = canvas.narrow.width(item.text, size) if item.pips is None else item.pips * size * PT * 0.95
        heading = canvas.narrow.width(item.label, canvas.points(6.25)) + 5.8 * canvas.scale * bool(
            item.icon or item.has_emoji_label
        )
        return max(value, heading, 5 * canvas.scale) + 1.6 * canvas.scale

    def _rows(self, items: Sequence[Item]) -> list[list[Item]]:
        def wrapped(room: float) -> list[list[Item]]:
            rows: list[list[Item]] = [[]]
            for item in items:
                if rows[-1] and sum(self._widths[each.field] for each in (*rows[-1], item)) > room:
                    rows.append([])
                rows[-1].append(item)
            return rows

        fewest = wrapped(self.width)
        # The narrowest that takes no further row, so that the rows are about as full as each other.
        narrower = (wrapped(self.width * share / 10) for share in range(5, 10)) if len(fewest) > 1 else ()
        return next((rows for rows in narrower if len(rows) == len(fewest)), fewest)

    def placed(self, contents: Contents, strip: Rect) -> Iterable[Placed]:
        rows = self._rows(contents.at("stats")) if contents.at("stats") else []
        top = strip.top + (strip.height - len(rows) * self.row_height) / 2
        for number, row in enumerate(rows):
            widths = [self._widths[item.field] for item in row]
            spare = (strip.width - sum(widths)) / len(row)
            spare = spare if self.table else min(spare, 5 * self.canvas.scale)
            left = strip.left + (strip.width - sum(widths) - spare * len(row)) / 2
            for item, width in list(zip(row, widths, strict=True))[:: -1 if self.canvas.leftward else 1]:
                rect = Rect(left, top + number * self.row_height, width + spare, self.row_height)
                yield Placed(item, rect, self._sizes[item.field])
                left += width + spare
