"""Finds the edges on a page that is one scanned picture, and how askew it lay."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator

from PIL import Image, ImageChops, ImageFilter

from cardgen.source.pdf.boxes import SMALLEST_CARD, Box, Edge


def seen_edges(
    picture: Image.Image, scale: float, inked: Callable[[Box], float]
) -> tuple[list[Edge], list[Edge]]:
    """The upright and the level ones. Long edges count anywhere, and short lines where they stand free."""
    grey, found = picture.convert("L"), []
    for lying, is_upright in ((grey.transpose(Image.Transpose.TRANSPOSE), True), (grey, False)):
        edges = (edge for edge in _runs(lying, scale) if 2 < edge.at < lying.height / scale - 2)
        judged = (edge._replace(drawn=_ends_on_paper(edge, is_upright, inked)) for edge in edges)
        found.append([edge for edge in judged if edge.drawn or edge.end - edge.start > SMALLEST_CARD])
    return found[0], found[1]


def _ends_on_paper(edge: Edge, is_upright: bool, inked: Callable[[Box], float]) -> bool:
    """Whether an end of it has bare paper on both sides, as a cut mark has and a letter has not."""
    for start in (edge.start, edge.end - 1.5):
        beside = (Box(at, start, 2, 1.5) for at in (edge.at - 2.8, edge.at + 0.8))
        if all(inked(box if is_upright else Box(box.y, box.x, 1.5, 2)) < 0.02 for box in beside):
            return True
    return False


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


def tilt_of(picture: Image.Image) -> float:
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
