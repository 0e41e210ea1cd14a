"""Turns cards into plain pictures, each distinct front and back once: `--to png`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cardgen.exporters.card_images import CardImage, bleed_to_fill, image_of, in_pixels
from cardgen.exporters.names import back_stems, stems
from cardgen.exporters.rendering import ImageRenderer
from cardgen.exporters.target import Delivery, Row
from cardgen.faces.face import Faces
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.problems import plural


class Images:
    def __init__(self, deck: Deck, cards: Sequence[Card], dpi: int | None, bleed: int, rounded: bool) -> None:
        self.deck, self.cards, self.dpi = deck, cards, dpi or 300
        self.margin, self.rounded = bleed, rounded
        sizes = dict.fromkeys(card.size for card in cards)
        self.bleed = max(bleed_to_fill(in_pixels(size, self.dpi, bleed), size, self.dpi) for size in sizes)

    def deliver(self, faces: Faces, renderer: ImageRenderer) -> Delivery:
        own = stems(card.id for card in self.deck.cards)
        backs = back_stems(self.cards, faces.backs, own)
        card_images: dict[str, CardImage] = {}
        first: dict[str, str] = {}
        rows: list[Row] = [("id", "name", "type", "pile", "count", "front", "back")]
        for card in self.cards:
            front = first.setdefault(faces.fronts[card.id].key, f"fronts/{own[card.id]}.png")
            back = f"backs/{backs[card.id]}.png" if card.id in faces.backs else ""
            for name in filter(None, (front, back)):
                if name not in card_images:
                    card_images[name] = self._image(card, faces, name == back)
            rows.append((card.id, card.name, card.type, card.pile, card.count, front, back))

        files = renderer.files("Drawing pictures", card_images)
        about = {}
        for folder in ("fronts/", "backs/"):
            if held := [
                card_image.canvas for name, card_image in card_images.items() if name.startswith(folder)
            ]:
                size = (
                    "{} x {} px".format(*held[0]) if len(set(held)) == 1 else plural(len(set(held)), "size")
                )
                about[folder] = f"{plural(len(held), 'picture')}, {size}, {self.dpi} dpi"
        return Delivery(files, about | {"cards.csv": "each card's files and count"}, {"cards.csv": rows})

    def _image(self, card: Card, faces: Faces, back: bool) -> CardImage:
        face = (faces.backs if back else faces.fronts)[card.id]
        card_image = image_of(card, faces, back, self.dpi, in_pixels(face.size, self.dpi, self.margin))
        return replace(card_image, cut=not self.margin and (self.rounded or card.shape != "rectangle"))
