"""Turns one face into what a PDF/X page draws: a CMYK picture, and flat stencils of lettering over it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from itertools import groupby

from PIL import Image
from zlib_ng import zlib_ng

from cardgen.exporters.card_images import CardImage, Pixels
from cardgen.exporters.inks import Cmyk, Inks
from cardgen.exporters.text_layer import Box, Parted, parted
from cardgen.faces.face import Face


@dataclass(frozen=True)
class Layer:
    pixels: Pixels
    box: Box  # where it lies, in the art's pixels, before the page's turn
    ink: Cmyk | None  # of a stencil; the art has none
    data: bytes  # deflated rows


@dataclass(frozen=True)
class Separation:
    """The job of splitting one face into its inks. Calling it gives bytes that `layers` reads."""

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
            rows = inks.limited(art).tobytes()
        else:
            rows = _by_distinct_rows(parts.art, inks)
        # Never JPEG, whose ripples would break the ink limit.
        made = [Layer(parts.art.size, (0, 0, *parts.art.size), None, zlib_ng.compress(rows, 4))]
        made += [
            Layer(s.mask.size, s.box, inks.of_text(s.color), zlib_ng.compress(s.mask.tobytes(), 4))
            for s in parts.stencils
        ]
        head = json.dumps([(layer.pixels, layer.box, layer.ink, len(layer.data)) for layer in made])
        return b"".join([head.encode(), b"\n", *(layer.data for layer in made)])


def _rows(picture: Image.Image) -> list[bytes]:
    data, length = picture.tobytes(), picture.width * len(picture.mode)
    return [data[start : start + length] for start in range(0, len(data), length)]


def _by_distinct_rows(art: Image.Image, inks: Inks) -> bytes:
    """The art in CMYK, within the ink limit. With the lettering lifted off, most rows repeat the last."""
    runs = [(row, len(list(same))) for row, same in groupby(_rows(art))]
    distinct = Image.frombytes("RGB", (art.width, len(runs)), b"".join(row for row, _ in runs))
    inked = _rows(inks.limited(inks.separated(distinct)))
    return b"".join(row * times for row, (_, times) in zip(inked, runs, strict=True))


def layers(data: bytes) -> list[Layer]:
    """Unpacks a separated face into its layers, from the bottom up."""
    start = data.index(b"\n") + 1
    found = []
    for pixels, box, ink, length in json.loads(data[:start]):
        found.append(Layer(tuple(pixels), tuple(box), ink and tuple(ink), data[start : start + length]))
        start += length
    return found
