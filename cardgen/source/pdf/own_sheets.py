"""Reads the sheets that cardgen itself printed. Each face is one form there, whole and with its bleed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import pikepdf
from pikepdf import Matrix

from cardgen.source.pdf.area import OWN_BLEED, Area
from cardgen.source.pdf.boxes import box_around
from cardgen.source.pdf.cutting import Cell, Copy, CutPage
from cardgen.source.pdf.forms import visible_box
from cardgen.source.pdf.pairing import LEFT_TO_RIGHT, TOP_TO_BOTTOM, Behind, halves, paired
from cardgen.source.pdf.rendering import POINT, shown_from

_MARKS = "/FormXob.M"
_FOLD = re.compile(rb"\[[\d. ]+\] 0 d ([\d.]+) [\d.]+ m ([\d.]+) [\d.]+ l")
_USUAL_BLEED = 3_175  # release 1.0 did not note it


class _Unsure(Exception):
    """The pages have to be looked at as a stranger's are."""


def own_pages(pdf: pikepdf.Pdf, numbers: Sequence[int]) -> list[CutPage] | None:
    """None unless cardgen wrote these pages, and no other program has rewritten them."""
    try:
        if pdf.trailer.Info.Creator != "cardgen":
            return None
        pages = [_page(pdf.pages[number - 1], number) for number in numbers]
    except (_Unsure, AttributeError, LookupError, TypeError, ValueError):
        return None
    return pages if any(page.cells for page in pages) else None


def _marks(page: pikepdf.Page) -> pikepdf.Object:
    for name, form in page.obj.Resources.XObject.items():
        if name.startswith(_MARKS):
            return form
    raise _Unsure


def _page(page: pikepdf.Page, number: int) -> CutPage:
    _marks(page)
    shown, width, height = shown_from(visible_box(page), 0)
    cells = sorted(_cells(page, number, shown), key=lambda cell: (round(cell.box[1]), cell.box[0]))
    return CutPage(number, width, height, cells, len(cells))


def _cells(page: pikepdf.Page, number: int, shown: Matrix) -> Iterator[Cell]:
    """Each face is drawn as: a clip to its box, perhaps one to its outline, a matrix, and the form."""
    ink, corners, matrix = None, 0, Matrix()
    for step in pikepdf.parse_content_stream(page):
        operator, values = str(step.operator), list(step.operands)
        if operator == "q":
            ink, corners = None, 0
        elif operator == "re":
            ink = sorted(map(float, values[2:]))
        elif operator in ("m", "l"):
            corners += 1
        elif operator == "cm":
            matrix = Matrix(*map(float, values))
        elif operator == "Do" and ink and re.fullmatch(r"/C\d+", name := str(values[0])):
            form = page.obj.Resources.XObject[name]
            across, down = map(float, form.BBox.as_list()[2:])
            if OWN_BLEED not in form and ink[0] > min(across, down) - 0.1:
                raise _Unsure  # it may have more than the usual bleed
            bleed = int(form.get(OWN_BLEED, _USUAL_BLEED))
            width, height = (round(side * POINT * 1000) - 2 * bleed for side in (across, down))
            inset = bleed / 1000 / POINT
            box = box_around(
                [(matrix @ shown).transform(at) for at in ((inset, inset), (across - inset, down - inset))]
            )
            area = Area(number, bleed, bleed, width, height, bleed, form=name[1:])
            yield Cell(
                area,
                box,
                int(name[2:]),
                int(name[2:]),
                "rectangle" if not corners else "hex" if corners < 13 else "round",
            )


def own_copies(pdf: pikepdf.Pdf, pages: Sequence[CutPage]) -> tuple[list[Copy], str]:
    """The copies, and the layout that they were printed in."""
    flip = str(pdf.Root.get("/ViewerPreferences", pikepdf.Dictionary()).get("/Duplex", "/Simplex"))
    by_number, copies, layout = {page.number: page for page in pages}, [], "fronts"
    for page in pages:
        behind: Behind
        if flip != "/Simplex":
            behind = LEFT_TO_RIGHT if ("Long" in flip) == (page.width <= page.height) else TOP_TO_BOTTOM
            backs, layout = by_number.get(page.number + 1) or CutPage(0, 0, 0), "duplex"
            copies += paired(page, backs, behind) if page.number % 2 else []
        elif fold := _FOLD.search(_marks(pdf.pages[page.number - 1]).read_bytes()):
            behind, layout = LEFT_TO_RIGHT if fold[1] == fold[2] else TOP_TO_BOTTOM, "fold"
            copies += paired(*halves(page, behind), behind)
        else:
            copies += map(Copy, page.cells)
    return copies, layout
