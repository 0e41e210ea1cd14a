"""Turns a shop's pictures into a proof: every distinct face, small, with its trim and safe lines."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from cardgen.exporters.card_images import CardImage, Pixels
from cardgen.faces.face import Face
from cardgen.model.measures import CORNER, INCH, MM, Shape, Size, outline, safe_inset
from cardgen.support.png import png

FACES_A_PAGE = 30
_COLUMNS = 6
_LONGEST = 450  # pixels, of one face with its bleed
_GAP, _CAPTION, _HEADING = 18, 30, 74
_GROUND, _INK, _ALARM = "#e7e5e4", "#1c1917", "#b91c1c"
TRIM, SAFE = (255, 0, 110), (0, 170, 255)


@dataclass(frozen=True)
class Exhibit:
    card_image: CardImage
    caption: str
    font: Path
    flagged: bool  # preflight has something to say of it


@dataclass(frozen=True)
class ProofPage:
    """One page of a proof, with the cut and safe lines drawn on each face.

    Calling it gives bytes that `unpacked` reads.
    """

    title: str
    font: Path
    title_font: Path
    exhibits: tuple[Exhibit, ...]

    @property
    def faces(self) -> list[Face]:
        return [face for exhibit in self.exhibits for face in exhibit.card_image.faces]

    @property
    def recipe(self) -> str:
        shown = [(e.card_image.recipe, e.caption, e.font, e.flagged) for e in self.exhibits]
        return repr((self.title, self.font, self.title_font, shown))

    def __call__(self) -> bytes:
        share = _LONGEST / max(side for exhibit in self.exhibits for side in exhibit.card_image.canvas)
        card_images = [_scaled(exhibit.card_image, share) for exhibit in self.exhibits]
        width, height = (max(card_image.canvas[axis] for card_image in card_images) for axis in (0, 1))
        across, down = width + _GAP, height + _CAPTION + _GAP
        columns, rows = min(len(card_images), _COLUMNS), math.ceil(len(card_images) / _COLUMNS)
        page = Image.new("RGB", (max(columns * across + _GAP, 760), rows * down + _HEADING), _GROUND)
        draw = ImageDraw.Draw(page)
        self._heading(draw, page.width)
        bare = []
        for at, (exhibit, card_image) in enumerate(zip(self.exhibits, card_images, strict=True)):
            x, y = _GAP + at % _COLUMNS * across, _HEADING + at // _COLUMNS * down
            picture = card_image.picture()
            if _lacks_bleed(card_image, picture):
                bare.append(at)
            page.paste(_with_lines(card_image, picture), (x, y))
            flagged = exhibit.flagged or at in bare
            caption = f"! {exhibit.caption}" if flagged else exhibit.caption
            _write(draw, (x, y + picture.height + 5), caption, exhibit.font, 16, width, flagged)
        return json.dumps(bare).encode() + b"\n" + png(page)

    def _heading(self, draw: ImageDraw.ImageDraw, width: int) -> None:
        _write(draw, (_GAP, 12), self.title, self.title_font, 22, width - 2 * _GAP)
        for x, color, words in ((_GAP, TRIM, "cut line"), (_GAP + 130, SAFE, "safe line: keep text inside")):
            draw.line((x, 54, x + 30, 54), color, 3)
            _write(draw, (x + 38, 44), words, self.font, 16, 220)
        _write(draw, (_GAP + 390, 44), "! has a warning", self.font, 16, 220, True)


def unpacked(data: bytes) -> tuple[list[int], bytes]:
    """The places of the faces that draw no bleed, and the PNG."""
    head, _, picture = data.partition(b"\n")
    return json.loads(head), picture


def _scaled(card_image: CardImage, share: float) -> CardImage:
    # Rounded down, so that no pixel lies past the bleed.
    width, height = (max(1, math.floor(side * share + 1e-6)) for side in card_image.canvas)
    return replace(card_image, dpi=card_image.dpi * share, canvas=(width, height))


def _write(
    draw: ImageDraw.ImageDraw,
    at: tuple[int, int],
    text: str,
    file: Path,
    size: int,
    room: int,
    alarm: bool = False,
) -> None:
    try:
        font = ImageFont.truetype(file, size)
    except OSError:  # a font of colour bitmaps has fixed sizes
        font = ImageFont.load_default(size)  # type: ignore[assignment]
    text = " ".join(text.split())[:200]
    while len(text) > 1 and font.getlength(text) > room:
        text = text[:-2] + "…"
    draw.text(at, text, _ALARM if alarm else _INK, font)


class _Frame(NamedTuple):
    """Where a face lies in its picture."""

    size: Size
    shape: Shape
    turn: int
    dpi: float
    canvas: Pixels


def _frame(card_image: CardImage, face: Face) -> _Frame:
    return _Frame(face.size, face.shape, card_image.turn, card_image.dpi, card_image.canvas)


def _line(frame: _Frame, grow: float, times: int = 1) -> list[tuple[float, float]]:
    """The cut line moved outward, in the pixels of the card's picture, drawn so many times larger."""
    size = frame.size.turned() if frame.turn % 180 else frame.size
    scale, (width, height) = frame.dpi * times / INCH, frame.canvas
    left, top = (width * times - size.width * scale) / 2, (height * times - size.height * scale) / 2
    if frame.shape == "hex" and frame.turn % 180:
        points = [(y, x) for x, y in outline("hex", frame.size, grow)]
    else:
        points = outline(frame.shape, size, grow)
    return [(left + x * scale, top + y * scale) for x, y in points]


def _with_lines(card_image: CardImage, picture: Image.Image) -> Image.Image:
    if face := card_image.face:
        lines = _lines(_frame(card_image, face))
        picture.paste(lines, mask=lines)
    return picture


@lru_cache(maxsize=8)
def _lines(frame: _Frame) -> Image.Image:
    lines = Image.new("RGBA", (frame.canvas[0] * 2, frame.canvas[1] * 2))
    draw = ImageDraw.Draw(lines)
    for grow, color, corner in ((0, TRIM, CORNER), (-safe_inset(frame.size), SAFE, 0)):
        points = _line(frame, grow, 2)
        # A white edge keeps the line visible on art of its own colour.
        for ink, width in (((255, 255, 255, 150), 6), (color, 4)):
            if frame.shape == "rectangle":
                (left, top), (right, bottom), half = points[0], points[2], width / 2
                box = (left - half, top - half, right + half - 1, bottom + half - 1)
                draw.rounded_rectangle(box, round(corner * frame.dpi * 2 / INCH), None, ink, width)
            else:
                draw.line([*points, *points[:2]], ink, width, "curve")
    return lines.reduce(2)


def _lacks_bleed(card_image: CardImage, picture: Image.Image) -> bool:
    """Whether much of the edge is inked just inside the cut, and bare paper just outside."""
    if (face := card_image.face) is None or card_image.finished:
        return False
    frame = _frame(card_image, face)
    step = max(0.4 * MM, 1.5 * INCH / card_image.dpi)
    inner, outer = _line(frame, -step), _line(frame, 2 * step)
    if face.shape != "round":
        inner, outer = _along(inner), _along(outer)
    gaps = sum(
        _lightness(picture, within) < 235 and _lightness(picture, beyond) > 253
        for within, beyond in zip(inner, outer, strict=True)
    )
    return gaps > len(inner) / 12


def _along(corners: Sequence[tuple[float, float]]) -> list[tuple[float, float]]:
    sides = zip(corners, [*corners[1:], corners[0]], strict=True)
    return [(x + (u - x) * n / 20, y + (v - y) * n / 20) for (x, y), (u, v) in sides for n in range(1, 20)]


def _lightness(picture: Image.Image, point: tuple[float, float]) -> int:
    """The level of the darkest channel at a point. One off the canvas counts as neither ink nor paper."""
    x, y = map(math.floor, point)
    if not (0 <= x < picture.width and 0 <= y < picture.height):
        return 245
    color = picture.getpixel((x, y))
    assert isinstance(color, tuple)
    return min(color)
