"""One page of a PDF as the search for its cards sees it: its ink, its straight edges and its text.

Lengths are in millimetres from the top left of the page as it is shown.
"""

from __future__ import annotations

import math
from collections import Counter
from functools import cached_property
from typing import Any

from PIL import Image, ImageChops
from pypdfium2 import raw

from cardgen.source.pdf.boxes import Box, box_around
from cardgen.source.pdf.page_edges import PageEdges
from cardgen.source.pdf.rendering import render, shown_from
from cardgen.source.pdf.scans import seen_edges, tilt_of


class Sheet:
    def __init__(self, page: Any, number: int) -> None:
        self.page, self.number = page, number
        self._matrix, self.width, self.height = shown_from(page.get_bbox(), page.get_rotation())
        self.box = Box(0, 0, self.width, self.height)
        edges = PageEdges(page, self._matrix, self.box)
        self.upright, self.level, self.tilt = edges.upright, edges.level, 0.0
        self.is_scan = edges.largest_picture > 0.7 * self.width * self.height and len(self.upright) < 8
        # In pixels to a millimetre.
        self.scale = min(6 if self.is_scan else 4, 2_400 / max(self.width, self.height))
        self.picture = self._rendered()
        if self.is_scan and (tilt := tilt_of(self.picture)):
            self.tilt = tilt
            self.picture = self._rendered()
        self.ink = self._ink()
        if self.is_scan:
            self.upright, self.level = seen_edges(self.picture, self.scale, self.inked)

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

    @cached_property
    def _text(self) -> Any:
        return self.page.get_textpage()

    @cached_property
    def text_boxes(self) -> list[Box]:
        """The runs of text. Some programs write each letter apart, so those that nearly touch are joined."""
        runs: list[Box] = []
        for index in range(min(self._text.count_rects(), 10_000)):
            rect = self._text.get_rect(index)
            box = box_around([self._matrix.transform(corner) for corner in (rect[:2], rect[2:])])
            last = runs[-1] if runs else None
            if last and -0.5 < box.x - last.right < 1.8 and box.within(last).height > 0:
                box = box_around([last[:2], box[:2], (last.right, last.bottom), (box.right, box.bottom)])
                runs.pop()
            runs.append(box)
        return runs

    def text_start(self, box: Box) -> tuple[float, float] | None:
        """Where the first text in the box lies, from its top left."""
        inside = (text for text in self.text_boxes if min(text.within(box)[2:]) > 0)
        return next(((text.x - box.x, text.y - box.y) for text in inside), None)

    def text_in(self, box: Box) -> str:
        back = self._matrix.inverse()
        own = box_around([back.transform(corner) for corner in ((box.x, box.y), (box.right, box.bottom))])
        return "".join(self._text.get_text_bounded(own.x, own.y, own.right, own.bottom).split())

    def text_turn(self) -> int:
        """The turn clockwise that sets the page's text upright, where most of it lies sideways."""
        text = self._text
        count = text.count_chars()
        indices = [i for i in range(0, count, count // 200 + 1) if raw.FPDFText_GetUnicode(text, i) > 32]
        angles = (
            math.degrees(raw.FPDFText_GetCharAngle(text, index)) + self.page.get_rotation()
            for index in indices
        )
        turns = Counter(round(-angle / 90) % 4 * 90 for angle in angles)
        return next((turn for turn in (90, 270) if turns[turn] > 0.7 * len(indices)), 0)
