"""Turns cards and pieces into grids for Screentop.gg, with a list of what to type in: `--to screentop`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from PIL import Image

from cardgen.exporters.card_images import CardImage, Pixels, image_of, in_pixels
from cardgen.exporters.names import safe_stem
from cardgen.exporters.rendering import ImageRenderer
from cardgen.exporters.stacks import stack_label, stacks_of
from cardgen.exporters.target import Delivery, Row
from cardgen.exporters.tts_sheets import MOST_COLUMNS, MOST_ROWS, Grid
from cardgen.faces.face import Faces
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.ids import UniqueIds
from cardgen.model.measures import BLEED, INCH
from cardgen.problems import plural

DPI, MOST_PIXELS = 150, 4096
_HEADINGS = ("component", "variant", "id", "count", "front_asset", "front_index", "back_asset", "back_index")


@dataclass(frozen=True)
class _ClearGrid(Grid):
    """Its empty cells, and whatever lies outside a round or hexagonal piece, are transparent."""

    def _blank(self, size: Pixels) -> Image.Image:
        return Image.new("RGBA", size)


class Screentop:
    bleed = BLEED

    def __init__(self, deck: Deck, cards: Sequence[Card], dpi: int | None) -> None:
        self.deck, self.cards, self.dpi = deck, cards, dpi or DPI

    def _sides(self, card: Card, faces: Faces) -> tuple[CardImage, ...]:
        size = faces.fronts[card.id].size
        dpi = min(self.dpi, MOST_PIXELS * INCH / max(size.width, size.height))
        images = (
            image_of(card, faces, back, dpi, in_pixels(size, dpi), 90 * (back and size != card.size))
            for back in (False, True)[: 1 + (card.id in faces.backs)]
        )
        return tuple(replace(image, cut=card.shape != "rectangle") for image in images)

    def _grids(self, cells: list[CardImage]) -> Iterator[_ClearGrid]:
        width, height = cells[0].canvas
        across, down = (
            max(min(MOST_COLUMNS, MOST_PIXELS // width), 1),
            max(min(MOST_ROWS, MOST_PIXELS // height), 1),
        )
        for start in range(0, len(cells), across * down):
            held = tuple(cells[start : start + across * down])
            rows = math.ceil(len(held) / across)
            yield _ClearGrid(held, math.ceil(len(held) / rows), rows)

    def deliver(self, faces: Faces, renderer: ImageRenderer) -> Delivery:
        stacks, names = stacks_of(self.cards, faces), UniqueIds()
        grids: dict[str, _ClearGrid] = {}
        variants: list[Row] = [_HEADINGS]
        for cards in stacks:
            label = stack_label(self.deck, cards, len(stacks) == 1)
            sides = {card: self._sides(card, faces) for card in cards}
            fronts_first = (image for back in (0, 1) for both in sides.values() for image in both[back:][:1])
            cells = {image.recipe: image for image in fronts_first}
            places: dict[object, tuple[str, int]] = {}
            for grid in self._grids(list(cells.values())):
                grids[name := f"{names.claim(safe_stem(label))}-{grid.columns}x{grid.rows}.png"] = grid
                places |= {cell.recipe: (name, index) for index, cell in enumerate(grid.cells, 1)}
            for card, images in sides.items():
                front, back = (*(places[image.recipe] for image in images), ("", ""))[:2]
                variants.append((label, card.name or card.id, card.id, card.count, *front, *back))
        assets: list[Row] = [("asset", "columns", "rows", "cell_width", "cell_height")]
        assets += [(name, grid.columns, grid.rows, *grid.cells[0].canvas) for name, grid in grids.items()]
        about = {
            name: f"{plural(grid.columns, 'column')}, {plural(grid.rows, 'row')}"
            for name, grid in grids.items()
        }
        about |= {"assets.csv": "each grid's columns and rows", "cards.csv": "each card's cells and count"}
        files = renderer.files("Drawing grids", grids)
        advice = [
            "On Screentop, upload each grid as an asset, and type in its columns and rows.",
            "Then add a variant for each row of cards.csv. Cells count from 1, along the rows.",
        ]
        return Delivery(files, about, {"assets.csv": assets, "cards.csv": variants}, advice)
