"""Gives the cards of a PDF their backs: from the next page, from one page, or from across a fold."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from cardgen.problems import Level, Mistake
from cardgen.source.pdf.cutting import Cell, Copy, CutPage, page_list

# Where a front's back lies on a page, and the turn that sets it upright behind an upright front.
Behind = tuple[Callable[[Cell, CutPage], tuple[float, float]], int]
LEFT_TO_RIGHT: Behind = (lambda cell, page: (page.width - cell.centre[0], cell.centre[1]), 0)
TOP_TO_BOTTOM: Behind = (lambda cell, page: (cell.centre[0], page.height - cell.centre[1]), 180)
_IN_PLACE: Behind = (lambda cell, page: cell.centre, 0)


def _back_of(front: Cell, page: CutPage, behind: Behind) -> Cell | None:
    place = behind[0](front, page)
    back = min(page.cells, key=lambda cell: math.dist(cell.centre, place), default=None)
    if back is None or math.dist(back.centre, place) > 0.45 * min(front.box[2:]):
        return None
    return (
        back
        if back.area.form
        else replace(back, area=replace(back.area, turn=(behind[1] - front.area.turn) % 360))
    )


def paired(fronts: CutPage, backs: CutPage, behind: Behind) -> list[Copy]:
    return [Copy(front, _back_of(front, backs, behind)) for front in fronts.cells]


def halves(page: CutPage, behind: Behind) -> tuple[CutPage, CutPage]:
    """The left and the right of a page that is folded, or its top and bottom."""
    axis, middle = (0, page.width / 2) if behind is LEFT_TO_RIGHT else (1, page.height / 2)
    return (
        replace(page, cells=[cell for cell in page.cells if cell.centre[axis] < middle - 1]),
        replace(page, cells=[cell for cell in page.cells if cell.centre[axis] >= middle - 1]),
    )


def _looks(*pages: CutPage) -> set[int]:
    return {cell.kin for page in pages for cell in page.cells}


def _missing(pairs: Sequence[tuple[CutPage, CutPage]], behind: Behind) -> int:
    return sum(copy.back is None for fronts, backs in pairs for copy in paired(fronts, backs, behind))


class Pairing:
    """`given` is the option `backs`. Without it, the layout is guessed."""

    def __init__(self, pages: Sequence[CutPage], given: str | None) -> None:
        self.by_number = {page.number: page for page in pages}
        self.pages, self.given = [page for page in pages if page.cells], given
        self.remarks: list[tuple[Level, str, str]] = []

    def copies(self) -> list[Copy]:
        """Every front, with its back where it has one. Raises Mistake."""
        layout = self.given or self._guess()
        if layout == "even":
            return self._paired(self._leaves(), "each second page holds the backs of the page before")
        if layout == "fold":
            behind = min(
                (LEFT_TO_RIGHT, TOP_TO_BOTTOM),
                key=lambda way: (
                    _missing(self._folded(way), way),
                    len(_looks(*(b for _, b in self._folded(way)))),
                ),
            )
            return self._paired(self._folded(behind), "the backs lie across a fold from their fronts", behind)
        if layout == "none":
            if self.given is None and len(self.pages) > 1:
                self.remarks.append(
                    (
                        "note",
                        "every page is read as fronts",
                        "if some are backs, give --backs, or `backs`: even, last or a page",
                    )
                )
            return [Copy(cell) for page in self.pages for cell in page.cells]
        backs = self.pages[-1] if layout == "last" else self.by_number.get(int(layout))
        if backs is None or not backs.cells or len(self.pages) == 1:
            message = f"page {backs.number if backs else layout} holds no backs, or no other page holds cards"
            raise Mistake(message, "name the page of backs, counting from the PDF's first as 1", "list")
        return self._paired(
            [(page, backs) for page in self.pages if page is not backs],
            f"page {backs.number} holds the backs",
        )

    def _leaves(self) -> list[tuple[CutPage, CutPage]]:
        """Each page of fronts with the page after it."""
        pairs: list[tuple[CutPage, CutPage]] = []
        for page in self.pages:
            if not pairs or page is not pairs[-1][1]:
                pairs.append((page, self.by_number.get(page.number + 1) or replace(page, cells=[])))
        return pairs

    def _folded(self, behind: Behind) -> list[tuple[CutPage, CutPage]]:
        pairs = [halves(page, behind) for page in self.pages]
        first, second = (len(_looks(*side)) for side in zip(*pairs, strict=True))
        return [(b, a) for a, b in pairs] if 0 < first < second else pairs

    def _guess(self) -> str:
        for layout, pairs, ways in (
            ("even", self._leaves(), (LEFT_TO_RIGHT, TOP_TO_BOTTOM, _IN_PLACE)),
            ("fold", self._folded(LEFT_TO_RIGHT), (LEFT_TO_RIGHT,)),
            ("fold", self._folded(TOP_TO_BOTTOM), (TOP_TO_BOTTOM,)),
        ):
            fronts, backs = (_looks(*side) for side in zip(*pairs, strict=True))
            cells = sum(len(page.cells) for _, page in pairs)
            if not backs or fronts & backs or min(_missing(pairs, way) for way in ways):
                continue
            few = 3 * len(backs) <= cells + 1 and len(backs) <= max(1, len(fronts) // 2)
            # Only backs fill a page from the right.
            mirrored = layout == "even" and _missing(pairs, _IN_PLACE) > 0
            if (few and (layout == "even" or (cells > 2 and len(fronts) > 1))) or mirrored:
                return layout
        last, others = self.pages[-1], self.pages[:-1]
        after_the_end = others and len(others[-1].cells) < max(page.slots for page in others)
        lone = len(_looks(last)) == 1 < len(last.cells) and not _looks(last) & _looks(*others)
        if lone and after_the_end and last.slots == others[0].slots:
            return "last"
        return "none"

    def _paired(
        self, pairs: list[tuple[CutPage, CutPage]], words: str, behind: Behind | None = None
    ) -> list[Copy]:
        way = behind or min((LEFT_TO_RIGHT, TOP_TO_BOTTOM, _IN_PLACE), key=lambda way: _missing(pairs, way))
        copies, spare = [], set()
        for fronts, backs in pairs:
            found = paired(fronts, backs, way)
            if len({cell.look for cell in backs.cells}) == 1 and not behind:
                # One design serves wherever it lies.
                anywhere: Behind = (lambda _, page: page.cells[0].centre, way[1])
                found = paired(fronts, backs, anywhere)
            elif len(_looks(backs) - {copy.back.kin for copy in found if copy.back}) and self.given in (
                None,
                "even",
                "fold",
            ):
                spare.add(backs.number)
            copies += found
        self.remarks.append(
            (
                "note",
                words,
                "" if self.given else "if they are cards too, give --backs none, or `backs: none`",
            )
        )
        if spare:
            self.remarks.append(
                (
                    "warning",
                    f"some backs on {page_list(sorted(spare))} lie behind no card, and are left out",
                    "check `backs` and `pages`",
                )
            )
        return copies
