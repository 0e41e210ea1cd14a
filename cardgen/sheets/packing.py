"""Turns the copies to print into sheets, each a list of grids and the cards in them, as few as can be."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardgen.model.card import Card
from cardgen.model.measures import MM, Shape, Size
from cardgen.problems import DeckError, Problem
from cardgen.sheets.grid import Grid, grids, room
from cardgen.sheets.settings import PrintSettings

# Between the bleeds of two sizes on one sheet: room for the ticks of both.
_BETWEEN_SIZES = 12 * MM

Kinds = dict[tuple[Size, Shape], list[Card]]


@dataclass(frozen=True)
class Block:
    grid: Grid
    cards: Sequence[Card]  # one for each filled slot


@dataclass(frozen=True)
class Packing:
    orientation: str
    sheets: list[list[Block]]

    @property
    def sideways(self) -> int:
        return sum(len(block.cards) for sheet in self.sheets for block in sheet if block.grid.turn)


def pack(copies: Sequence[tuple[Card, int]], settings: PrintSettings) -> Packing:
    """Packs the cards on to the fewest pages.

    Every page lies the same way, since printers turn mixed pages over unpredictably.
    """
    kinds: Kinds = {}
    for card, count in copies:
        if count:
            kinds.setdefault((card.size, card.shape), []).extend([card] * count)
    if misfits := [
        _misfit(cards[0], settings)
        for (size, shape), cards in kinds.items()
        if not any(grids(size, shape, settings.paper, settings))
    ]:
        raise DeckError(*misfits)
    packings = [_packing(kinds, orientation, settings) for orientation in _orientations(settings)]
    return min(packings, key=lambda packing: (len(packing.sheets), packing.sideways))


def _orientations(settings: PrintSettings) -> list[str]:
    if settings.orientation != "auto":
        return [settings.orientation]
    both = ["portrait", "landscape"]
    if settings.layout != "duplex":
        return both
    # An offset holds only for pages that lie as the calibration page did. The cards can turn instead.
    if settings.offset is not None:
        return ["portrait"] if any(settings.offset) else both
    return [way for way in both if (way, settings.flip) in settings.saved] or both


def _packing(kinds: Kinds, orientation: str, settings: PrintSettings) -> Packing:
    page = settings.page(orientation)
    sheets: list[list[Block]] = []
    unfilled: list[list[Block]] = []
    for (size, shape), cards in kinds.items():
        grid = _best(list(grids(size, shape, page, settings)), len(cards), settings)
        for start in range(0, len(cards), grid.capacity):
            block = Block(grid, cards[start : start + grid.capacity])
            if grid.fold or len(block.cards) == grid.capacity:
                sheets.append([block])
            elif not any(_share(sheet, block, page, settings) for sheet in unfilled):
                sheets.append([block])
                unfilled.append(sheets[-1])
    return Packing(orientation, sheets)


def _best(choices: list[Grid], count: int, settings: PrintSettings) -> Grid:
    if settings.orientation != "auto" and settings.layout != "fold":
        return choices[0]  # upright if they fit at all: else the choice of orientation would change nothing
    return min(choices, key=lambda grid: -(-count // grid.capacity))


def _share(sheet: list[Block], block: Block, page: Size, settings: PrintSettings) -> bool:
    """Adds the last few cards of one size below those of others, if there is room."""
    blocks = [_shrunk(each) for each in (*sheet, block)]
    between = _BETWEEN_SIZES + 2 * settings.bleed
    height = sum(each.grid.extent.height + between for each in blocks) - between
    if height > room(page, None, settings).height:
        return False
    x = (page.width - max(each.grid.extent.width for each in blocks)) // 2
    y = (page.height - height) // 2
    sheet.clear()
    for each in blocks:
        sheet.append(Block(replace(each.grid, x=x, y=y), each.cards))
        y += each.grid.extent.height + between
    return True


def _shrunk(block: Block) -> Block:
    count, columns = len(block.cards), block.grid.columns
    return Block(replace(block.grid, columns=min(columns, count), rows=-(-count // columns)), block.cards)


def _misfit(card: Card, settings: PrintSettings) -> Problem:
    paper = (
        f"{settings.paper.name} paper ({settings.paper})"
        if settings.paper.name
        else f"{settings.paper} paper"
    )
    needs = [f"margins of {settings.margin / MM:g} mm"]
    fixes = ["choose a larger --paper"]
    if any(grids(card.size, card.shape, settings.paper, replace(settings, margin=0))):
        fixes.append("a smaller --margin")
    if settings.bleed:
        needs.append(f"{settings.bleed / MM:g} mm of bleed")
        fixes.append("less --bleed")
    if settings.layout == "fold":
        needs.append("its back beside it")
        fixes.append("--layout duplex")
    message = f"{card.label} is {card.size}, and does not fit {paper} with {' and '.join(needs)}"
    return Problem("paper", message, card.where("size"), ", or ".join(fixes), card=card.id)
