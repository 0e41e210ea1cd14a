"""Chooses each page's grid with the whole PDF in view, and passes over the pages that hold no cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from cardgen.problems import Level, Mistake
from cardgen.source.pdf.boxes import USUAL_CARDS, Box
from cardgen.source.pdf.cells import Looks, cut_page, filled
from cardgen.source.pdf.cutting import CutOptions, CutPage, page_list
from cardgen.source.pdf.grids import (
    BLOCK,
    MARKS,
    Grid,
    PrintedArea,
    divided,
    ink_bands,
    possible_grids,
)
from cardgen.source.pdf.sheet import Sheet

_ONE_CARD = "one card a page"


@dataclass
class _Seen:
    """What is kept of a page between the two passes."""

    number: int
    box: Box
    grids: list[Grid]
    block: Box | None  # round its heavy ink
    is_blank: bool

    @property
    def best(self) -> Grid | None:
        return self.grids[0] if self.grids else None


def _whole_page(sheet: Sheet) -> Grid:
    trim = sheet.trim_box()
    x, y, width, height = trim or sheet.box
    return Grid((x,), width, (y,), height, _ONE_CARD, trim is not None, 1)


def _seen(sheet: Sheet, options: CutOptions) -> _Seen:
    printed = PrintedArea(sheet)
    grids, whole = possible_grids(sheet, printed), _whole_page(sheet)
    small = min(whole.width, whole.height) <= 135 and max(whole.width, whole.height) <= 185
    if small or options.grid == (1, 1):
        # What looks like a grid on so small a page is more often the card's own design.
        marked = [g for g in grids if g.found_by == MARKS and g.share > 0.8 and g.width > whole.width - 40]
        several = [g for g in grids if g.is_usual and g.shape != (1, 1) and g.share > 0.9]
        others = [g for g in grids if not small and g.is_usual and g.share > 0.8]
        plain = small and (whole.at_cuts or whole.is_usual)
        grids = [whole] if plain else [*marked, *several, *others, whole]
    across, down = ink_bands(sheet, 0.2)
    block = (
        Box(across[0][0], down[0][0], across[-1][1] - across[0][0], down[-1][1] - down[0][0])
        if across and down
        else None
    )
    return _Seen(sheet.number, sheet.box, grids[:12], block, not printed.total)


def _is_sure(grid: Grid | None) -> bool:
    if grid is None or grid.found_by == _ONE_CARD:
        return grid is not None
    if min(grid.width, grid.height) > 135 or max(grid.width, grid.height) > 200:
        return grid.found_by == MARKS and grid.share > 0.8
    if grid.found_by == MARKS:
        return grid.share > 0.5
    return grid.share > 0.85 and (grid.is_usual or len(grid.cells) > 3)


def _cuts_text(sheet: Sheet, grid: Grid) -> bool:
    """Whether lines of text run across the cuts, as on a page of rules."""
    cells, crossing = grid.cells, 0
    for text in sheet.text_boxes:
        inside = [text.within(cell) for cell in cells]
        crossing += any(part.height > 0.5 and 1.5 < part.width < text.width - 1.5 for part in inside)
    return crossing >= 3


def grid_line(grid: Grid, page: Box) -> str:
    """The options of `from` that give this grid."""
    cells = grid.cells
    margins = (cells[0].y, page.width - cells[-1].right, page.height - cells[-1].bottom, cells[0].x)
    gaps = [
        next((b - a - size for a, b in pairwise(starts)), 0)
        for starts, size in ((grid.xs, grid.width), (grid.ys, grid.height))
    ]
    written = (
        ", ".join(f"{max(0, round(length, 1)):g}" for length in lengths) for lengths in (margins, gaps)
    )
    return "grid: {}x{}, margins: [{}], gaps: [{}]".format(*grid.shape, *written)


class GridChooser:
    """`sheet` opens a page by its number. No page is kept open, since a PDF may have hundreds."""

    def __init__(self, sheet: Callable[[int], Sheet], numbers: Sequence[int], options: CutOptions) -> None:
        self.sheet, self.options, self.looks = sheet, options, Looks()
        self.seen = [_seen(sheet(number), options) for number in numbers]
        self.sure = [(page, page.best) for page in self.seen if page.best and _is_sure(page.best)]
        self.remarks: list[tuple[Level, str, str]] = []
        self.grids: dict[int, Grid] = {}
        self._doubted: list[_Seen] = []
        self._partly: list[int] = []

    def pages(self) -> list[CutPage]:
        """Every page that was asked for. One that holds no cards has no cells. Raises Mistake."""
        pages = []
        for seen in self.seen:
            sheet = self.sheet(seen.number)
            grid = (
                None
                if seen.is_blank
                else self._given(seen, sheet)
                if self.options.gives_grid
                else self._found(seen, sheet)
            )
            pages.append(
                cut_page(sheet, grid, self.looks, grid.found_by == _ONE_CARD)
                if grid
                else CutPage(seen.number, sheet.width, sheet.height)
            )
            if grid and pages[-1].cells:
                self.grids[seen.number] = grid
        if not self.grids:
            hint = (
                "say where they are with --grid 3x3, or in a deck with `grid: 3x3, margins: [15, 10, 15, 10]`"
            )
            raise Mistake("no cards were found in this PDF", hint, "list")
        self._report()
        return pages

    def _found(self, seen: _Seen, sheet: Sheet) -> Grid | None:
        best, before = seen.best, self.grids.get(seen.number - 1)
        printed = PrintedArea(sheet)
        if (
            before
            and before.at_cuts
            and before.found_by != _ONE_CARD
            and not (best and best.at_cuts and best.has_cards_of(before))
        ):
            # Backs seldom have marks, and may run together. They lie behind the cards of the page before.
            behind = printed.measured(replace(before.mirrored(sheet.width), found_by=MARKS))
            if behind.share > 0.85 and self._repeats(sheet, behind):
                return behind
        if best and _is_sure(best):
            if best.found_by == BLOCK and len(best.cells) > 1 and not self._repeats(sheet, best):
                self._doubted.append(seen)
            self._partly += [seen.number] * (best.found_by != _ONE_CARD and self._leaves_much(printed, best))
            return best
        for grid in seen.grids:  # the last few cards, with as much print round them as in them
            alike = [other for _, other in self.sure if grid.has_cards_of(other)]
            cells = [
                cell
                for other in alike
                for each in (other, other.mirrored(sheet.width))
                for cell in each.cells
            ]
            in_place = any(abs(cell.x - grid.xs[0]) + abs(cell.y - grid.ys[0]) < 2 for cell in cells)
            if alike and grid.share > (0.4 if in_place else 0.7):
                return grid
        borrowed = [
            grid
            for page, grid in self.sure
            if abs(page.box.width - sheet.width) + abs(page.box.height - sheet.height) < 2
        ]
        turned = [before.mirrored(sheet.width), before] if before and borrowed else []
        guesses = [*turned, *borrowed[:3]] if self.sure else [*seen.grids[:1], *_centred(sheet)]
        for grid in sorted(map(printed.measured, guesses), key=lambda grid: -round(grid.share, 1)):
            if grid.share > 0.85 and self.sure and self._repeats(sheet, grid):
                return grid
            solid = (
                before and grid.share > 0.93 and all(sheet.inked(box) > 0.5 for box in filled(sheet, grid))
            )
            asked = self.options.pages is not None or not self.sure
            if (solid or asked) and grid.share > 0.6 and len(grid.cells) > 1 and not _cuts_text(sheet, grid):
                self._doubted.append(seen)
                return grid
        return None

    @staticmethod
    def _leaves_much(printed: PrintedArea, grid: Grid) -> bool:
        """Whether more lies outside the grid than a heading and a footer would take."""
        tile = 1 / (printed.scales[0] * printed.scales[1])
        return (1 - grid.share) * printed.total * tile > 3_500

    def _repeats(self, sheet: Sheet, grid: Grid) -> bool:
        """Whether the cells hold few designs, which they would not if the grid were wrong."""
        looks = [self.looks.of(sheet, box)[1] for box in filled(sheet, grid)]
        return len(looks) > 1 and 2 * len(set(looks)) <= len(looks) + 1

    def _given(self, seen: _Seen, sheet: Sheet) -> Grid | None:
        options, found = (
            self.options,
            [grid for page in (seen, *self.seen) if page.box == seen.box for grid in page.grids],
        )
        shapes = Counter(grid.shape for _, grid in self.sure)
        if (shape := options.grid or max(shapes, key=lambda each: each[0] * each[1], default=None)) is None:
            raise Mistake("the number of cards on a page is not clear", "add it, as in `grid: 3x3`", "list")
        gaps = options.gaps or (0, 0)
        matching = [grid for grid in found if grid.shape == shape and (_is_sure(grid) or grid.share > 0.85)]
        if options.margins:
            top, right, bottom, left = options.margins
            block = Box(left, top, sheet.width - left - right, sheet.height - top - bottom)
        elif matching:
            first, last = matching[0].cells[0], matching[0].cells[-1]
            block = Box(first.x, first.y, last.right - first.x, last.bottom - first.y)
        else:
            blocks = [page.block for page in self.seen if page.block and page.box == seen.box]
            solid = [box for box in blocks if seen.block is None or sheet.inked(seen.block) > 0.3]
            block = max(solid, key=lambda box: box.width * box.height, default=sheet.box)
        (xs, width), (ys, height) = (
            divided((block.x, block.right), shape[0], gaps[0]),
            divided((block.y, block.bottom), shape[1], gaps[1]),
        )
        if min(width, height) < 10:
            message = f"that grid makes cards of {width:.1f} x {height:.1f} mm on page {seen.number}"
            raise Mistake(
                message, "a card is at least 10 mm a side; check `grid`, `margins` and `gaps`", "list"
            )
        grid = Grid(xs, width, ys, height, "the given grid", options.margins is not None)
        if matching and not (options.margins or options.gaps):
            grid = matching[0]
        elif not (options.margins or matching):
            grid = next(
                (
                    g
                    for g in _centred(sheet, shape)
                    if block == sheet.box and not options.gaps and not _cuts_text(sheet, g)
                ),
                grid,
            )
            if not grid.is_usual:
                self._doubted.append(seen)
        return None if options.pages is None and _cuts_text(sheet, grid) else grid

    def _report(self) -> None:
        groups: dict[str, list[int]] = {}
        for number, grid in self.grids.items():
            usual = next(
                other
                for other in self.grids.values()
                if other.has_cards_of(grid) and other.found_by == grid.found_by
            )
            size = f"{round(usual.width, 1):g} x {round(usual.height, 1):g} mm"
            words = (
                f"{_ONE_CARD}, of {size}"
                if grid.found_by == _ONE_CARD
                else "{}x{} cards of {}, by {}".format(*usual.shape, size, grid.found_by)
            )
            groups.setdefault(words, []).append(number)
        message = "cut " + "; ".join(
            f"{page_list(numbers)} into {words}" for words, numbers in groups.items()
        )
        if skipped := [
            page.number for page in self.seen if page.number not in self.grids and not page.is_blank
        ]:
            message += f"; passed over {page_list(skipped)}, where no cards were found"
        self.remarks.append(("note", message, "cuts.png in the output folder shows every cut"))
        if doubted := [page for page in self._doubted if page.number in self.grids]:
            line = grid_line(self.grids[doubted[0].number], doubted[0].box)
            hint = f"look at cuts.png; to confirm or mend it, write `from: {{file: …, {line}}}` in a deck"
            self.remarks.append(
                ("warning", f"the grid of {page_list([page.number for page in doubted])} is a guess", hint)
            )
        if self._partly:
            hint = "look at cuts.png; cards of another size need a `from` with their own `grid` and `margins`"
            self.remarks.append(
                ("warning", f"much of {page_list(self._partly)} lies outside the cards that were found", hint)
            )


def _centred(sheet: Sheet, shape: tuple[int, int] | None = None) -> list[Grid]:
    """As many poker cards as fit, edge to edge in the middle of the page, which is how most are laid out."""
    grids = []
    for width, height in (USUAL_CARDS[0], USUAL_CARDS[0][::-1]):
        columns, rows = int((sheet.width - 8) // width), int((sheet.height - 8) // height)
        if columns and rows and shape in (None, (columns, rows)):
            x, y = (sheet.width - columns * width) / 2, (sheet.height - rows * height) / 2
            across, down = divided((x, sheet.width - x), columns), divided((y, sheet.height - y), rows)
            grids.append(Grid(*across, *down, "a guess"))
    return grids
