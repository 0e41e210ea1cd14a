"""Turns a face into a picture that is small enough for a table in a browser."""

from __future__ import annotations

import io
from dataclasses import dataclass, replace

from cardgen.exporters.card_images import CardImage, image_of, in_pixels
from cardgen.faces.face import Face, Faces
from cardgen.model.card import Card
from cardgen.model.measures import INCH

_MOST_PIXELS = 2048  # along the longer side
_MOST_BYTES = 2_000_000  # older versions of VirtualTabletop skip a picture of 2 MiB


@dataclass(frozen=True)
class LightImage:
    image: CardImage

    @staticmethod
    def of(card: Card, faces: Faces, back: bool, dpi: float) -> LightImage:
        """Both sides lie as the front is read."""
        size = faces.fronts[card.id].size
        dpi = min(dpi, _MOST_PIXELS * INCH / max(size.width, size.height))
        turn = 90 if back and size != card.size else 0
        image = image_of(card, faces, back, dpi, in_pixels(size, dpi), turn)
        return LightImage(replace(image, cut=card.shape != "rectangle" and image.face is not None))

    @property
    def suffix(self) -> str:
        return "png" if self.image.cut else "jpg"

    @property
    def faces(self) -> list[Face]:
        return self.image.faces

    @property
    def recipe(self) -> str:
        return self.image.recipe

    def __call__(self) -> bytes:
        picture = self.image.picture()
        while True:
            file = io.BytesIO()
            if self.image.cut:
                picture.save(file, "PNG")
            else:
                picture.convert("RGB").save(file, "JPEG", quality=90, subsampling=0)
            if file.tell() < _MOST_BYTES:
                return file.getvalue()
            picture = picture.resize((picture.width * 3 // 4, picture.height * 3 // 4))
