"""Turns an element marked `data-flow` into columns.

WeasyPrint's own columns lay each page out twice and the last one a dozen times, and may stop short of a
`column-span`. These fill each page once, and even out the last in a few tries. Other columns are left to it.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from weasyprint.layout import block
from weasyprint.layout.column import _create_column_box
from weasyprint.layout.percent import percentage

from cardgen.weasy.patches.switch import Function, instead_of

_SLACK = (1.5, 4, 8, 16)  # in ems, above an even share: the heights that are tried for a last page
_ANY_BREAK = {"break": "any", "page": None}


@dataclass
class _Filled:
    resume_at: Any  # None once all is placed
    next_page: Any = None
    columns: list[Any] = field(default_factory=list)
    absolute: list[Any] = field(default_factory=list)
    fixed: list[Any] = field(default_factory=list)

    @property
    def height(self) -> float:
        return max((float(column.height) for column in self.columns), default=0)


@dataclass(frozen=True)
class _Run:
    """Neighbouring children that share their columns, from `top` down."""

    context: Any
    box: Any
    children: list[Any]
    count: int
    gap: float
    top: float
    start: Any
    opens_page: bool

    def fill(self, bottom_space: float, page_is_empty: bool) -> _Filled:
        box, filled = self.box, _Filled(self.start)
        width = (box.width + self.gap) / self.count - self.gap
        for number in range(self.count):
            column = _create_column_box(box, box, self.children, width, self.top)
            slot = self.count - 1 - number if box.style["direction"] == "rtl" else number
            column.position_x = box.content_box_x() + slot * (width + self.gap)
            column, resume_at, next_page, *_ = block.block_box_layout(
                *(self.context, column, bottom_space, filled.resume_at, box, page_is_empty),
                *(filled.absolute, filled.fixed, None, None, None, False, None),
            )
            if column is None:
                break
            if number or self.opens_page:
                _raise_to(column, self.top)
            filled.columns.append(column)
            filled.resume_at, filled.next_page = resume_at, next_page
            if resume_at is None or next_page["break"] not in ("any", "column"):
                break
        return filled

    def balanced(self, bottom_space: float) -> _Filled:
        full = self.fill(bottom_space, self.opens_page)
        if full.resume_at is not None or self.count == 1 or self.box.style["column_fill"] != "balance":
            return full
        even = sum(column.height for column in full.columns) / self.count
        heights = [even + slack * self.box.style["font_size"] for slack in _SLACK]
        if heights[0] >= full.height:
            return full
        tried = full
        for height in (height for height in heights if height < full.height):
            block.remove_placeholders(self.context, tried.columns, [], [])
            tried = self.fill(self.context.page_bottom - self.top - height, False)
            if tried.resume_at is None:
                return tried
        block.remove_placeholders(self.context, tried.columns, [], [])
        return self.fill(bottom_space, self.opens_page)  # again, since each try moves boxes that all share


def _raise_to(column: Any, top: float) -> None:
    """Moves a column's content up to its top.

    A margin at the head of a column would set its first line lower than its neighbour's.
    """
    if column.children and (margin := column.children[0].border_box_y() - top) > 0:
        for child in column.children:
            child.translate(dy=-margin)
        column.height -= margin


def _spanning(children: list[Any]) -> list[bool]:
    """Says which children span all the columns. A heading goes with the wide table that follows it."""
    spans = [child.style["column_span"] == "all" for child in children]
    for index in range(len(children) - 2, -1, -1):
        spans[index] |= spans[index + 1] and children[index].style["break_after"] == "avoid"
    return spans


def _count(box: Any, gap: float) -> int:
    count, width = box.style["column_count"], box.style["column_width"]
    fitting = count if width == "auto" else max(1, int((box.width + gap) / (width + gap)))
    return int(fitting if count == "auto" else min(count, fitting))


def _layout(
    context: Any,
    box: Any,
    bottom_space: float,
    skip_stack: Any,
    containing_block: Any,
    page_is_empty: bool,
    absolute_boxes: list[Any],
    fixed_boxes: list[Any],
    adjoining_margins: list[float],
    *_: Any,
) -> tuple[Any, ...]:
    ((index, within),) = (skip_stack or {0: None}).items()
    children = list(box.children[index:])
    box = box.copy_with_children([])
    box.position_y += block.collapse_margin(adjoining_margins)
    block.block_level_width(box, containing_block)
    em, gap = box.style["font_size"], box.style["column_gap"]
    gap = em if gap == "normal" else percentage(gap, box.style, box.width)
    top, resume_at, next_page = box.content_box_y(), None, _ANY_BREAK
    columns: list[Any] = []
    was_in_column, context.in_column = context.in_column, True
    for spans, pairs in groupby(zip(_spanning(children), children, strict=True), lambda pair: pair[0]):
        held = [child for _, child in pairs]
        count = 1 if spans else _count(box, gap)
        run = _Run(context, box, held, count, gap, top, {0: within}, page_is_empty and not columns)
        filled = run.balanced(bottom_space)
        columns += filled.columns
        absolute_boxes += filled.absolute
        fixed_boxes += filled.fixed
        top += filled.height
        if filled.resume_at is not None:
            ((offset, within),) = filled.resume_at.items()
            resume_at = {index + offset: within}
            if filled.next_page and filled.next_page["break"] != "column":
                next_page = filled.next_page
            break
        index, within = index + len(held), None
    context.in_column = was_in_column
    if children and not columns:
        return None, None, _ANY_BREAK, [], False
    box.children, box.height = columns, top - box.content_box_y()
    return box, resume_at, next_page, [], False


@instead_of(block, "columns_layout")
def _columns(usual: Function, context: Any, box: Any, *rest: Any) -> Any:
    marked = box.element is not None and "data-flow" in box.element.attrib
    return (_layout if marked else usual)(context, box, *rest)
