"""Turns one face into what a PDF/X page draws: a CMYK picture, and flat stencils of lettering over it."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass

from PIL import Image
from zlib_ng import zlib_ng

from cardgen.exporters.card_images import CardImage, Pixels
from cardgen.exporters.inks import Cmyk, Inks
from cardgen.exporters.text_layer import Box, Parted, parted
from cardgen.faces.face import Face

_MOST_ART = 12
_recent_art: dict[object, bytes] = {}  # the latest last


@dataclass(frozen=True)
class Layer:
    pixels: Pixels
    box: Box  # where it lies, in the art's pixels, before the page's turn
    ink: Cmyk | None  # of a stencil; the art has none
    data: bytes  # deflated rows


@dataclass(frozen=True)
class Separation:
    """The job of splitting one face into its inks. Called for bytes that `layers` reads."""

    card_image: CardImage
    inks: Inks

    @property
    def faces(self) -> list[Face]:
        return self.card_image.faces

    @property
    def recipe(self) -> str:
        return f"{self.card_image.recipe} {self.inks.recipe}"

    def __call__(self) -> bytes:
        card_image, inks = self.card_image, self.inks
        if card_image.face and not card_image.finished:
            parts = parted(card_image.face, card_image.dpi, card_image.unturned)
        else:
            parts = Parted(card_image.picture().rotate(-card_image.turn, expand=True), [], [])
        if parts.veiled:
            art = inks.separated(parts.art)
            for color, mask in reversed(parts.veiled):
                art = Image.composite(Image.new("CMYK", art.size, inks.of_text(color)), art, mask)
            deflated = _deflated(art, inks)
        else:
            deflated = _plain_art(parts.art, inks)
        made = [Layer(parts.art.size, (0, 0, *parts.art.size), None, deflated)]
        made += [
            Layer(s.mask.size, s.box, inks.of_text(s.color), zlib_ng.compress(s.mask.tobytes(), 4))
            for s in parts.stencils
        ]
        head = json.dumps([(layer.pixels, layer.box, layer.ink, len(layer.data)) for layer in made])
        return b"".join([head.encode(), b"\n", *(layer.data for layer in made)])


def _deflated(art: Image.Image, inks: Inks) -> bytes:
    """Never JPEG, whose ripples would break the ink limit."""
    return zlib_ng.compress(inks.limited(art).tobytes(), 4)


def _plain_art(art: Image.Image, inks: Inks) -> bytes:
    """With its lettering lifted off, a face often has the same art as the others of its type."""
    key = inks.recipe, art.size, hashlib.sha256(art.tobytes()).digest()
    _recent_art[key] = deflated = _recent_art.pop(key, None) or _deflated(inks.separated(art), inks)
    if len(_recent_art) > _MOST_ART:
        del _recent_art[next(iter(_recent_art))]
    return deflated


def layers(data: bytes) -> list[Layer]:
    """Unpacks a separated face into its layers. From the bottom up."""
    start = data.index(b"\n") + 1
    found = []
    for pixels, box, ink, length in json.loads(data[:start]):
        found.append(Layer(tuple(pixels), tuple(box), ink and tuple(ink), data[start : start + length]))
        start += length
    return found
