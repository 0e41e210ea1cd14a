"""Makes bleed for a finished picture from its edge, less a thin rim and the specks of rounded corners."""

from __future__ import annotations

import io
import math
import statistics
from dataclasses import dataclass

from PIL import Image, ImageDraw

from cardgen.model.measures import MM, Shape, Size, outline

_RIM = 350  # a line along the edge that is no wider is left from cropping or cutting, and is no border
_BLUR = 300  # a viewer that scales the picture down smears its rim this far inward
_GRAIN = 300  # micrometres in one pixel of the bleed, which is cut off and need not be sharp
_UNDER = 5  # pixels by which the bleed runs on under the picture
_PARTS = 16


@dataclass(frozen=True)
class Edge:
    """The part of a picture that the bleed is to cover, in micrometres."""

    rim: int = 0
    radius: int = 0


def find_edge(picture: Image.Image, drawn: Size, least_rim: int = 0) -> Edge:
    """`picture` is in RGB, and is printed at the size `drawn`."""
    pixel = drawn.width / picture.width
    if min(picture.size) < 64:
        return Edge(least_rim)
    rim = _rim(picture, max(1, round(_RIM / pixel)))
    radius = _radius(picture, max(rim, math.ceil(least_rim / pixel)), pixel)
    return Edge(max(least_rim, round(rim * pixel) + _BLUR if rim else 0), radius)


def _rim(picture: Image.Image, most: int) -> int:
    """The lines of pixels along any side that differ from those further in, for most of their length."""
    (width, height), depth, found = picture.size, most + 2, 0
    x, y, box = width // 10, height // 10, Image.Resampling.BOX
    bands = (
        picture.crop((x, 0, width - x, depth)),
        picture.crop((x, height - depth, width - x, height)).rotate(180),
        picture.crop((0, y, depth, height - y)).rotate(-90, expand=True),
        picture.crop((width - depth, y, width, height - y)).rotate(90, expand=True),
    )
    for band in bands:
        levels = band.resize((_PARTS, depth), box).tobytes()
        colors = [levels[at : at + 3] for at in range(0, len(levels), 3)]
        lines = [colors[at : at + _PARTS] for at in range(0, len(colors), _PARTS)]
        differs = [sum(map(_paler_or_darker, line, lines[-1])) >= 0.75 * _PARTS for line in lines]
        if not differs[most]:
            found = max([found, *(line + 1 for line in range(most) if differs[line])])
    return found


def _paler_or_darker(color: bytes, inner: bytes) -> bool:
    """Whether it is the inner colour with paper showing through, or with a dark line over it."""
    return min(color) > min(inner) + 20 or max(color) < max(inner) - 60


def _radius(picture: Image.Image, rim: int, pixel: float) -> int:
    """The radius of corners that are filled with white or black, or 0."""
    (width, height), radii = picture.size, []
    reach = min(round(7 * MM / pixel), min(width, height) // 3)

    def color(x: int, y: int) -> tuple[int, ...]:
        found = picture.getpixel((x, y))
        assert isinstance(found, tuple)
        return found

    def run(x: int, y: int, across: int, down: int) -> int:
        first = color(x, y)
        for step in range(1, reach):
            if (
                max(abs(a - b) for a, b in zip(first, color(x + across * step, y + down * step), strict=True))
                > 16
            ):
                return step
        return reach

    for x, across in ((rim, 1), (width - 1 - rim, -1)):
        for y, down in ((rim, 1), (height - 1 - rim, -1)):
            if min(color(x, y)) > 235 or max(color(x, y)) < 20:
                inward, along = run(x, y, across, down), (run(x, y, across, 0), run(x, y, 0, down))
                # A circle of radius r leaves 0.29 r free along the diagonal, and nearly r along each side.
                if max(along) < reach and min(along) >= 2 * inward and 3.4 * inward * pixel > 0.7 * MM:
                    radii.append(max(3.42 * (inward + 1.5), max(along)) * pixel)
    return round(1.08 * statistics.median(radii)) if len(radii) > 1 else 0


def made_bleed(picture: Image.Image, drawn: Size, page: Size, edge: Edge, shape: Shape) -> bytes:
    """A JPEG that fills `page`, to lie under the picture, whose edge it draws outward."""
    pixel, box = drawn.width / picture.width, Image.Resampling.BOX
    inset = min(math.ceil(edge.rim / pixel) + bool(edge.rim), (min(picture.size) - 1) // 2)
    inner = (inset, inset, picture.width - inset, picture.height - inset)
    grain = max(_GRAIN, max(page.width, page.height) / 600)
    canvas = Image.new("RGB", (math.ceil(page.width / grain), math.ceil(page.height / grain)), "grey")
    left, top = (
        round((whole - side + 2 * inset * pixel) / 2 * pixels / whole)
        for whole, side, pixels in zip(
            (page.width, page.height), (drawn.width, drawn.height), canvas.size, strict=True
        )
    )
    width, height = max(1, canvas.width - 2 * left), max(1, canvas.height - 2 * top)
    if edge.radius or shape != "rectangle":
        small = picture.resize((width, height), box, inner)
        canvas.paste(_filled_outward(small, shape, edge.radius / grain), (left, top))
    else:
        x, y, right, bottom = inner
        for strip, size, at in (
            ((x, y, x + 1, bottom), (_UNDER, height), (left, top)),
            ((right - 1, y, right, bottom), (_UNDER, height), (left + width - _UNDER, top)),
            ((x, y, right, y + 1), (width, _UNDER), (left, top)),
            ((x, bottom - 1, right, bottom), (width, _UNDER), (left, top + height - _UNDER)),
        ):
            canvas.paste(picture.crop(strip).resize(size, box), at)
    left, top = max(left, 0), max(top, 0)
    middle = canvas.crop((left, top, max(left + 1, canvas.width - left), max(top + 1, canvas.height - top)))
    file = io.BytesIO()
    extended(middle, canvas.size).save(file, "JPEG", quality=92, subsampling=0, optimize=True)
    return file.getvalue()


def _filled_outward(small: Image.Image, shape: Shape, radius: float) -> Image.Image:
    """Paints what lies outside the card's outline with the nearest colours inside it."""
    (width, height), inside = small.size, Image.new("L", small.size)
    if shape == "rectangle":
        ImageDraw.Draw(inside).rounded_rectangle((0, 0, width - 1, height - 1), round(radius) + 2, 255)
        reach = radius + 2
    else:
        ImageDraw.Draw(inside).polygon(outline(shape, Size(width - 1, height - 1), -2), 255)
        reach = max(small.size) / 3
    small.putalpha(inside)
    step = 1
    while step < reach:
        for x, y in ((step, 0), (-step, 0), (0, step), (0, -step)):
            moved = small.crop((x, y, x + width, y + height))
            small = Image.composite(small, moved, small.getchannel("A"))
        step *= 2
    return small.convert("RGB")


def extended(picture: Image.Image, canvas: tuple[int, int]) -> Image.Image:
    """The picture in the middle of the canvas, with its outermost pixels drawn out to the canvas's edge."""
    (width, height), near = canvas, Image.Resampling.NEAREST
    left, top = (width - picture.width) // 2, (height - picture.height) // 2
    right, bottom = left + picture.width, top + picture.height
    whole = Image.new(picture.mode, canvas)
    whole.paste(picture, (left, top))
    for x, start, end in ((left, 0, left), (right - 1, right, width)):
        if end > start:
            whole.paste(whole.crop((x, 0, x + 1, height)).resize((end - start, height), near), (start, 0))
    for y, start, end in ((top, 0, top), (bottom - 1, bottom, height)):
        if end > start:
            whole.paste(whole.crop((0, y, width, y + 1)).resize((width, end - start), near), (0, start))
    return whole
