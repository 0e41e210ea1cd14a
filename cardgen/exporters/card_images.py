"""Turns a face into one picture: on its canvas, turned, with its edge extended or its corners cut."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from PIL import Image, ImageDraw

from cardgen.assets.edges import extended
from cardgen.faces.face import Face, Faces
from cardgen.faces.pictures import face_picture, pixels
from cardgen.model.card import Card, lies_down
from cardgen.model.measures import BLEED, CORNER, INCH, Shape, Size, outline
from cardgen.model.picture_sizes import export_note
from cardgen.problems import UsageError
from cardgen.source.pictures.header import EXPORT_NOTE
from cardgen.support.png import png

Pixels = tuple[int, int]

MOST_PIXELS = 64_000_000  # in one picture; a poker card at 2400 dpi has 50 million
_SMOOTH = 4  # a cut line is drawn this many times too large, then reduced


@dataclass(frozen=True)
class CardImage:
    face: Face | None  # None is a blank back
    dpi: float
    canvas: Pixels  # after the turn, with the trim in its centre
    turn: int = 0  # degrees anticlockwise
    finished: bool = False  # the face is a finished picture, with no text to set apart
    cut: bool = False  # transparent outside the cut line
    trim_only: bool = False  # that picture is the whole trim and no more, with a clean edge
    note: str = ""  # the card's size and shape, by which the picture reads back as the same card

    @property
    def faces(self) -> list[Face]:
        return [self.face] if self.face else []

    @property
    def recipe(self) -> str:
        return repr((self.face and self.face.key, replace(self, face=None)))

    @property
    def unturned(self) -> Pixels:
        return self.canvas[::-1] if self.turn % 180 else self.canvas

    def picture(self) -> Image.Image:
        if self.face is None:
            return Image.new("RGB", self.canvas, "white")
        if self.trim_only:
            picture = extended(face_picture(self.face, self.dpi), self.unturned)
        else:
            picture = face_picture(self.face, self.dpi, canvas=self.unturned)
        if self.cut:
            picture.putalpha(_inside(self.face.shape, self.face.size, picture.size))
        return picture.rotate(self.turn, expand=True) if self.turn else picture

    def __call__(self) -> bytes:
        return png(self.picture(), self.dpi, {EXPORT_NOTE: self.note} if self.note else None)


def image_of(card: Card, faces: Faces, back: bool, dpi: float, canvas: Pixels, turn: int = 0) -> CardImage:
    face = faces.backs.get(card.id) if back else faces.fronts[card.id]
    if face is None:
        return CardImage(None, dpi, canvas)
    pictured = "face" in ((card.back or {}) if back else card.fields)
    trim_only = pictured and "cg-face" in face.html
    finished = trim_only or (pictured and "cg-finished" in face.html)
    note = export_note(card.size, card.shape)
    return CardImage(replace(face, html=""), dpi, canvas, turn, finished, trim_only=trim_only, note=note)


def turns(card: Card, slot: Size) -> tuple[int, int]:
    """The degrees anticlockwise by which the front and the back turn, for the card to lie like `slot`.

    A card is turned over about its upright axis, so its two sides turn opposite ways to keep one top edge.
    """
    crosswise = (card.size.width - card.size.height) * (slot.width - slot.height) < 0
    if lies_down(card):
        return (0, 90) if crosswise else (90, 0)
    return (90, 270) if crosswise else (0, 0)


def in_pixels(size: Size, dpi: float, bleed: int = 0) -> Pixels:
    """Converts a size to pixels. Raises UsageError for a picture that is too large to work with."""
    width, height = (max(1, pixels(side + 2 * bleed, dpi)) for side in (size.width, size.height))
    if width * height > MOST_PIXELS:
        most = math.floor(dpi * math.sqrt(MOST_PIXELS / (width * height)))
        raise UsageError(
            f"at {dpi:g} dpi, {size} is {width:,} x {height:,} pixels, "
            f"over the limit of {MOST_PIXELS // 1_000_000} million; use --dpi {most} or less"
        )
    return width, height


def bleed_to_fill(canvas: Pixels, size: Size, dpi: float) -> int:
    """The bleed that fills a canvas round a card of this size.

    It is never less than the usual bleed, so that most exports share their layout with `build`.
    """
    sides = zip(sorted(canvas), sorted((size.width, size.height)), strict=True)
    return max(BLEED, *(round((across * INCH / dpi - side) / 2) for across, side in sides))


def _inside(shape: Shape, size: Size, canvas: Pixels) -> Image.Image:
    times = max(1, min(_SMOOTH, math.isqrt(MOST_PIXELS // (canvas[0] * canvas[1]))))
    mask = Image.new("L", (canvas[0] * times, canvas[1] * times))
    scale, box = mask.width / size.width, (0, 0, mask.width - 1, mask.height - 1)
    if shape == "rectangle":
        ImageDraw.Draw(mask).rounded_rectangle(box, round(CORNER * scale), 255)
    elif shape == "round":
        ImageDraw.Draw(mask).ellipse(box, 255)
    else:
        ImageDraw.Draw(mask).polygon([(x * scale, y * scale) for x, y in outline(shape, size)], 255)
    return mask.reduce(times)
