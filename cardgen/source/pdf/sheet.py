"""One page of a PDF as the search for its cards sees it: its ink, its straight edges and its text.

Lengths are in millimetres from the top left of the page as it is shown.
"""

from __future__ import annotations

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from pikepdf import Matrix
from PIL import Image, ImageChops, ImageFilter
from pypdfium2 import raw

from cardgen.source.pdf.rendering import render, shown_from

SMALLEST_CARD = 14
_MOST_OBJECTS, _MOST_POINTS, _DEEPEST = 30_000, 600, 4
_HAIR = 0.8  # a filled box that is no wider is a line


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, by: float) -> Box:
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def within(self, other: Box) -> Box:
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Box(x, y, min(self.right, other.right) - x, min(self.bottom, other.bottom) - y)


def box_around(points: list[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class Edge(NamedTuple):
    """An upright one stands at x = `at`, and runs down from `start` to `end`. A level one is the reverse."""

    at: float
    start: float
    end: float
    drawn: bool  # it is a line, and not only the side of a picture or a fill


class Sheet:
    def __init__(self, page: Any, number: int) -> None:
        self.page, self.number = page, number
        self._matrix, self.width, self.height = shown_from(page.get_bbox(), page.get_rotation())
        self.box = Box(0, 0, self.width, self.height)
        self.upright: list[Edge] = []
        self.level: list[Edge] = []
        self.is_scan, self.tilt, self._left = False, 0.0, _MOST_OBJECTS
        for index in range(raw.FPDFPage_CountObjects(page)):
            self._read(raw.FPDFPage_GetObject(page, index), self._matrix, self.box, 0)
        self.is_scan = self.is_scan and len(self.upright) < 8
        self.scale = min(
            6 if self.is_scan else 4, 2_400 / max(self.width, self.height)
        )  # pixels to a millimetre
        self.picture = self._rendered()
        if self.is_scan and (tilt := _tilt(self.picture)):
            self.tilt = tilt
            self.picture = self._rendered()
        self.ink = self._ink()
        if self.is_scan:
            self.upright, self.level = self._seen_edges()

    def _rendered(self) -> Image.Image:
        size = math.ceil(self.width * self.scale), math.ceil(self.height * self.scale)
        return render(self.page, (0, 0, size[0] / self.scale, size[1] / self.scale), size, self.tilt)

    def _ink(self) -> Image.Image:
        """White where there is ink. A scan's paper is as light as the page's rim."""
        red, green, blue = self.picture.split()
        darkest, limit = ImageChops.darker(red, ImageChops.darker(green, blue)), 243
        if self.is_scan:
            rim = sorted(darkest.resize((40, 40), Image.Resampling.BOX).crop((0, 0, 40, 1)).tobytes())
            limit = (rim[20] if rim[20] > 200 else 255) - 30
        return darkest.point(lambda level: 255 * (level < limit))

    def pixels(self, box: Box) -> tuple[int, int, int, int]:
        left, top = round(box.x * self.scale), round(box.y * self.scale)
        return (
            left,
            top,
            max(left + 1, round(box.right * self.scale)),
            max(top + 1, round(box.bottom * self.scale)),
        )

    def inked(self, box: Box) -> float:
        """The share of the box that has ink."""
        part = self.ink.crop(self.pixels(box))
        return part.histogram()[255] / (part.width * part.height)

    def trim_box(self) -> Box | None:
        """Where the PDF itself says that the page is cut."""
        if (found := self.page.get_trimbox(fallback_ok=False)) is None:
            return None
        trim = box_around([self._matrix.transform(corner) for corner in (found[:2], found[2:])]).within(
            self.box
        )
        return trim if min(trim.width, trim.height) >= 10 and trim.width < self.width - 0.5 else None

    def text_boxes(self) -> list[Box]:
        text = self.page.get_textpage()
        found = (text.get_rect(index) for index in range(min(text.count_rects(), 3_000)))
        return [
            box_around([self._matrix.transform(corner) for corner in (rect[:2], rect[2:])]) for rect in found
        ]

    def text_in(self, box: Box) -> str:
        back = self._matrix.inverse()
        own = box_around([back.transform(corner) for corner in ((box.x, box.y), (box.right, box.bottom))])
        return "".join(
            sorted(
                "".join(
                    self.page.get_textpage().get_text_bounded(own.x, own.y, own.right, own.bottom).split()
                )
            )
        )

    def text_turn(self) -> int:
        """The turn clockwise that sets the page's text upright, where most of it lies sideways."""
        text = self.page.get_textpage()
        count = text.count_chars()
        indices = [i for i in range(0, count, count // 200 + 1) if raw.FPDFText_GetUnicode(text, i) > 32]
        angles = (
            math.degrees(raw.FPDFText_GetCharAngle(text, index)) + self.page.get_rotation()
            for index in indices
        )
        turns = Counter(round(-angle / 90) % 4 * 90 for angle in angles)
        return next((turn for turn in (90, 270) if turns[turn] > 0.7 * len(indices)), 0)

    def _read(self, item: Any, outer: Matrix, clip: Box, depth: int) -> None:
        self._left -= 1
        kind, own = raw.FPDFPageObj_GetType(item), raw.FS_MATRIX()
        if self._left < 0 or kind == raw.FPDF_PAGEOBJ_TEXT or not raw.FPDFPageObj_GetMatrix(item, own):
            return
        matrix = Matrix(own.a, own.b, own.c, own.d, own.e, own.f) @ outer
        clips = raw.FPDFPageObj_GetClipPath(item)
        for path in range(min(raw.FPDFClipPath_CountPaths(clips), 8) if clips else 0):
            count = raw.FPDFClipPath_CountPathSegments(clips, path)
            if 0 < count <= 40:
                parts = (raw.FPDFClipPath_GetPathSegment(clips, path, index) for index in range(count))
                clip = clip.within(box_around([_point(part, outer) for part in parts]))
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST:
            for index in range(raw.FPDFFormObj_CountObjects(item)):
                self._read(raw.FPDFFormObj_GetObject(item, index), matrix, clip, depth + 1)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            box = box_around(
                [matrix.transform(corner) for corner in ((0, 0), (1, 1), (0, 1), (1, 0))]
            ).within(clip)
            self.is_scan |= box.width * box.height > 0.7 * self.width * self.height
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
            if stroke.value:
                for (start, _), (end, straight) in pairwise(figure):
                    if straight:
                        self._add_line(box_around([start, end]), 0.05, clip)
                if len(figure) > 8:  # a rounded or round outline
                    self._add_box(box.within(clip))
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

    def _seen_edges(self) -> tuple[list[Edge], list[Edge]]:
        """A scan has only pixels. Its long edges count anywhere, and its short lines outside those."""
        grey = self.picture.convert("L")
        upright, level = (
            list(_runs(each, self.scale)) for each in (grey.transpose(Image.Transpose.TRANSPOSE), grey)
        )
        found = []
        for edges, across, side in ((upright, level, self.width), (level, upright, self.height)):
            edges = [edge for edge in edges if 2 < edge.at < side - 2]
            spans = [edge.at for edge in across if edge.end - edge.start > SMALLEST_CARD and edge.at > 2]
            first, last = min(spans, default=math.inf), max(spans, default=-math.inf)
            long = [
                edge._replace(drawn=edge.start < first - 1.5)
                for edge in edges
                if edge.end - edge.start > SMALLEST_CARD
            ]
            short = [edge for edge in edges if edge.end - edge.start <= SMALLEST_CARD]
            found.append(long + [edge for edge in short if edge.start < first - 1 or edge.end > last + 1])
        return found[0], found[1]


def _point(segment: Any, matrix: Matrix) -> tuple[float, float]:
    x, y = ctypes.c_float(), ctypes.c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    return matrix.transform((x.value, y.value))


def _steps(grey: Image.Image) -> Image.Image:
    """How much each pixel differs between the row above it and the row below."""
    return ImageChops.difference(ImageChops.offset(grey, 0, 1), ImageChops.offset(grey, 0, -1))


def _runs(grey: Image.Image, scale: float) -> Iterator[Edge]:
    """The level edges in a picture."""
    rows = _steps(grey).point(lambda level: level > 28).tobytes()
    run = re.compile(rb"\x01{%d,}" % round(2.5 * scale))
    for y in range(1, grey.height - 1):
        for found in run.finditer(rows, y * grey.width, (y + 1) * grey.width):
            start, end = (at - y * grey.width for at in found.span())
            yield Edge((y + 0.5) / scale, start / scale, end / scale, True)


def _tilt(picture: Image.Image) -> float:
    """The turn clockwise, in degrees, that makes a scan's edges level."""
    steps = _steps(picture.convert("L").reduce(2).filter(ImageFilter.SMOOTH))
    steps = steps.crop((8, 8, max(9, steps.width - 8), max(9, steps.height - 8))).convert("F")
    strips = [
        steps.crop((steps.width * n // 16, 0, steps.width * (n + 1) // 16 + 1, steps.height))
        for n in range(16)
    ]
    profiles = [
        list(
            memoryview(
                strip.resize((1, steps.height), Image.Resampling.BOX)
                .resize((1, 4 * steps.height), Image.Resampling.BILINEAR)
                .tobytes()
            ).cast("f")
        )
        for strip in strips
    ]

    def sharpness(angle: float) -> float:
        shifts = [round(4 * (n - 7.5) * steps.width / 16 * math.tan(math.radians(angle))) for n in range(16)]
        moved = (profile[-shift:] + profile[:-shift] for profile, shift in zip(profiles, shifts, strict=True))
        return sum(total * total for total in map(sum, zip(*moved, strict=True)))

    rough = max((step / 5 for step in range(-12, 13)), key=sharpness)
    best = max((rough + step / 50 for step in range(-6, 7)), key=sharpness)
    return round(best, 2) if abs(best) > 0.05 and sharpness(best) > 1.02 * sharpness(0) else 0.0
