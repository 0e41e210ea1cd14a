"""Turns a stack of cards into Tabletop Simulator's sheets: grids of trimmed faces, all cells equal."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PIL import Image

from cardgen.exporters.card_images import CardImage, Pixels, image_of, turns
from cardgen.faces.face import Face, Faces
from cardgen.faces.pictures import pixels
from cardgen.model.card import Card
from cardgen.model.measures import INCH, Size
from cardgen.support.png import png

MOST_COLUMNS, MOST_ROWS = 10, 7
_FEWEST = 2  # columns or rows that the game's own import dialog takes
_WORTH_A_SHEET = 4  # fronts with one back; those with rarer backs share sheets that have a back for each cell


@dataclass(frozen=True)
class Grid:
    """One sheet of faces in rows and columns. Calling it gives its PNG."""

    cells: tuple[CardImage, ...]
    columns: int = 1
    rows: int = 1

    @property
    def faces(self) -> list[Face]:
        return [face for cell in self.cells for face in cell.faces]

    @property
    def recipe(self) -> str:
        return repr((self.columns, self.rows, [cell.recipe for cell in self.cells]))

    def __call__(self) -> bytes:
        width, height = self.cells[0].canvas
        sheet = self._blank((width * self.columns, height * self.rows))
        for slot, cell in enumerate(self.cells):
            sheet.paste(cell.picture(), (slot % self.columns * width, slot // self.columns * height))
        return png(sheet)

    def _blank(self, size: Pixels) -> Image.Image:
        """A texture blurs with distance, so empty cells take the colour of the last card's edge."""
        width, height = self.cells[0].canvas
        return Image.new("RGB", size, self.cells[-1].picture().getpixel((width - 1, height // 2)))


@dataclass(frozen=True)
class Sheet:
    fronts: Grid
    backs: Grid  # one cell for a back that the whole sheet shares
    unique_back: bool
    slots: dict[str, int]  # by card id


def slot_of(card: Card) -> Size:
    """Gives the size of a card's cell.

    The game's cards stand upright, and a wide one is marked as sideways.
    """
    wide = card.shape == "rectangle" and card.size.width > card.size.height
    return card.size.turned() if wide else card.size


def sheets_of(cards: Sequence[Card], faces: Faces, dpi: float, most_pixels: int) -> Iterator[Sheet]:
    """Spreads cards that all have the same slot size over sheets."""
    slot = slot_of(cards[0])
    dpi = min(dpi, most_pixels // _FEWEST * INCH / max(slot.width, slot.height))
    cell = pixels(slot.width, dpi), pixels(slot.height, dpi)
    most = min(MOST_COLUMNS, most_pixels // cell[0]), min(MOST_ROWS, most_pixels // cell[1])

    # By back, then by front: the two pictures, and the cards that look so.
    looks: dict[str, dict[str, tuple[CardImage, CardImage, list[str]]]] = {}
    for card in cards:
        front_turn, back_turn = turns(card, slot)
        front = image_of(card, faces, False, dpi, cell, front_turn)
        back = image_of(card, faces, True, dpi, cell, back_turn)
        looks.setdefault(back.recipe, {}).setdefault(front.recipe, (front, back, []))[2].append(card.id)
    common = [list(group.values()) for group in looks.values() if len(group) >= _WORTH_A_SHEET]
    rare = [look for group in looks.values() if len(group) < _WORTH_A_SHEET for look in group.values()]
    for group in [*common, rare]:
        for start in range(0, len(group), most[0] * most[1]):
            fronts, backs, ids = zip(*group[start : start + most[0] * most[1]], strict=True)
            shape = _shape(len(fronts), most, cell)
            unique = len({back.recipe for back in backs}) > 1
            slots = {card_id: slot for slot, alike in enumerate(ids) for card_id in alike}
            yield Sheet(
                Grid(fronts, *shape), Grid(backs, *shape) if unique else Grid(backs[:1]), unique, slots
            )


def _shape(count: int, most: tuple[int, int], cell: Pixels) -> tuple[int, int]:
    """The columns and rows that waste the fewest cells, and of those the squarest."""
    shapes = [(across, max(_FEWEST, math.ceil(count / across))) for across in range(_FEWEST, most[0] + 1)]
    fitting = [(across, down) for across, down in shapes if down <= most[1]]
    return min(fitting, key=lambda shape: (shape[0] * shape[1], max(shape[0] * cell[0], shape[1] * cell[1])))
