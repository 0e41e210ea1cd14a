"""Picks the next text size to try for a box that is too tight. Importing this loads WeasyPrint."""

from __future__ import annotations

import math
from collections.abc import Iterator

from weasyprint.formatting_structure import boxes

from cardgen.checks.measurements import SMALLEST_TEXT
from cardgen.weasy.measure import Box, Tight, children

_STEP = 0.25  # pt
_FILLED = 0.93  # how much of its width a wrapped line uses, on average
_GUESSES = 3


def smaller_size(tight: Tight, attempt: int) -> float | None:
    """Estimates the text size that would fit a tight box.

    In pt, or None where the text is already as small as it may be.

    A layout costs a thousand times what an estimate does, so the lines are wrapped again on paper first.
    """
    size: float = tight.box.style["font_size"] * 0.75
    if size <= SMALLEST_TEXT + 0.01:
        return None
    paragraphs = list(_paragraphs(tight.box))
    fixed = tight.needed_height - sum(lines * leading for _, _, lines, leading in paragraphs)
    most = min(size - _STEP, size * tight.width / tight.needed_width)
    if attempt >= _GUESSES:
        most = min(most, size * math.sqrt(tight.height / tight.needed_height), size * 0.95)
    candidate = math.floor(most / _STEP + 1e-6) * _STEP
    while candidate > SMALLEST_TEXT:
        scale = candidate / size
        height = fixed + sum(
            min(lines, _lines(length * scale, width)) * leading
            for length, width, lines, leading in paragraphs
        )
        if height * scale <= tight.height:
            break
        candidate -= _STEP
    return max(candidate, SMALLEST_TEXT)


def _lines(length: float, width: float) -> int:
    return 1 if length <= width else max(2, math.ceil(length / max(width, 1) / _FILLED))


def _paragraphs(box: Box) -> Iterator[tuple[float, float, int, float]]:
    """Each run of lines up to a break: its length unwrapped, its width, its lines and their height."""
    length, lines = 0.0, 0
    for child in children(box):
        if isinstance(child, boxes.LineBox):
            length += child.width + 0.28 * child.style["font_size"] * bool(lines)
            lines += 1
            if child is box.children[-1] or (child.children and child.children[-1].element_tag == "br"):
                yield length, box.width, lines, child.height
                length, lines = 0.0, 0
        elif isinstance(child, boxes.BlockBox):
            yield from _paragraphs(child)
