"""Reads the straight edges that a PDF's page draws: its lines, and the sides of its fills and pictures."""

from __future__ import annotations

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from pikepdf import Matrix
from pypdfium2 import raw

from cardgen.source.pdf.boxes import SMALLEST_CARD, Box, Edge, box_around

_MOST_OBJECTS, _MOST_POINTS, _DEEPEST = 60_000, 1_000, 4
_HAIR = 0.8  # a line is no wider


class PageEdges:
    def __init__(self, page: Any, shown: Matrix, box: Box) -> None:
        self.upright: list[Edge] = []
        self.level: list[Edge] = []
        self.largest_picture = 0.0  # its area
        self._dots: list[tuple[float, float]] = []
        self._left = _MOST_OBJECTS
        # From the last, since marks are drawn over the cards, and rich art may use up the allowance.
        for index in reversed(range(raw.FPDFPage_CountObjects(page))):
            self._read(raw.FPDFPage_GetObject(page, index), shown, box, 0)
        self.upright += _dotted(self._dots)
        self.level += _dotted((y, x) for x, y in self._dots)

    def _read(self, item: Any, outer: Matrix, clip: Box, depth: int) -> None:
        self._left -= 1
        if self._left < 0:
            return
        kind, own = raw.FPDFPageObj_GetType(item), raw.FS_MATRIX()
        if kind == raw.FPDF_PAGEOBJ_TEXT or not raw.FPDFPageObj_GetMatrix(item, own):
            return
        matrix = Matrix(own.a, own.b, own.c, own.d, own.e, own.f) @ outer
        clips = raw.FPDFPageObj_GetClipPath(item)
        for path in range(min(raw.FPDFClipPath_CountPaths(clips), 8) if clips else 0):
            count = raw.FPDFClipPath_CountPathSegments(clips, path)
            if 0 < count <= 40:
                parts = (raw.FPDFClipPath_GetPathSegment(clips, path, index) for index in range(count))
                clip = clip.within(box_around([_point(part, outer) for part in parts]))
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST:
            for index in reversed(range(raw.FPDFFormObj_CountObjects(item))):
                self._read(raw.FPDFFormObj_GetObject(item, index), matrix, clip, depth + 1)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            box = box_around(
                [matrix.transform(corner) for corner in ((0, 0), (1, 1), (0, 1), (1, 0))]
            ).within(clip)
            self.largest_picture = max(self.largest_picture, max(box.width, 0) * box.height)
            self._add_box(box)
        elif kind == raw.FPDF_PAGEOBJ_SHADING:
            self._add_box(clip)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            self._read_path(item, matrix, clip)

    def _read_path(self, item: Any, matrix: Matrix, clip: Box) -> None:
        fill, stroke = ctypes.c_int(), ctypes.c_int()
        raw.FPDFPath_GetDrawMode(item, fill, stroke)
        if not 0 < (count := raw.FPDFPath_CountSegments(item)) <= _MOST_POINTS:
            return
        self._left -= count // 8
        width = ctypes.c_float()
        raw.FPDFPageObj_GetStrokeWidth(item, width)
        thickness = width.value * math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))
        figures: list[list[tuple[tuple[float, float], bool]]] = []
        for part in (raw.FPDFPath_GetPathSegment(item, index) for index in range(count)):
            kind = raw.FPDFPathSegment_GetType(part)
            if kind == raw.FPDF_SEGMENT_MOVETO or not figures:
                figures.append([])
            figures[-1].append((_point(part, matrix), kind == raw.FPDF_SEGMENT_LINETO))
            if raw.FPDFPathSegment_GetClose(part):
                figures[-1].append((figures[-1][0][0], True))
        for figure in figures:
            box = box_around([point for point, _ in figure])
            if stroke.value and thickness > _HAIR:  # a border, which is cut round and not along
                self._add_box(box.grown(thickness / 2).within(clip))
            elif stroke.value:
                for (start, _), (end, straight) in pairwise(figure):
                    if straight:
                        self._add_line(box_around([start, end]), 0.05, clip)
                if len(figure) > 8:  # a rounded or round outline
                    self._add_box(box.within(clip))
            elif max(box.width, box.height) <= _HAIR:
                self._dots.append(box.centre)
            elif min(box.width, box.height) <= _HAIR and len(figure) <= 6:
                self._add_line(box, _HAIR, clip)
            if fill.value and len(figure) <= 40:
                self._add_box(box.within(clip))

    def _add_line(self, box: Box, thickest: float, clip: Box) -> None:
        box = box.within(clip.grown(0.5))
        if 0 <= box.width <= thickest and box.height > max(0.5, 2 * box.width):
            self.upright.append(Edge(box.centre[0], box.y, box.bottom, True))
        elif 0 <= box.height <= thickest and box.width > max(0.5, 2 * box.height):
            self.level.append(Edge(box.centre[1], box.x, box.right, True))

    def _add_box(self, box: Box) -> None:
        if min(box.width, box.height) >= SMALLEST_CARD:
            self.upright += [Edge(x, box.y, box.bottom, False) for x in (box.x, box.right)]
            self.level += [Edge(y, box.x, box.right, False) for y in (box.y, box.bottom)]


def _point(segment: Any, matrix: Matrix) -> tuple[float, float]:
    x, y = ctypes.c_float(), ctypes.c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    return matrix.transform((x.value, y.value))


def _dotted(dots: Iterable[tuple[float, float]]) -> Iterator[Edge]:
    """The upright lines that the dots make."""
    columns = defaultdict(list)
    for x, y in dots:
        columns[round(x, 1)].append(y)
    for x, ys in columns.items():
        ys.sort()
        breaks = [0, *(at for at in range(1, len(ys)) if ys[at] - ys[at - 1] > 2.5), len(ys)]
        yield from (
            Edge(x, ys[first], ys[last - 1], True) for first, last in pairwise(breaks) if last - first > 5
        )
