"""The strip at the foot of a sheet of pieces, which holds its ruler, its footer and a board's map."""

from __future__ import annotations

from dataclasses import replace

from cardgen.model.measures import INCH, MM, Size
from cardgen.sheets.geometry import Rect
from cardgen.sheets.marks import BAND, Band, Marks, ruler_marks
from cardgen.sheets.settings import PrintSettings

FOOT = 10 * MM
MAP_WIDTH = 26 * MM


def printable(page: Size, settings: PrintSettings) -> Rect:
    return Rect(0, 0, page.width, page.height).grown(-settings.margin)


def foot_of(page: Size, settings: PrintSettings) -> Rect:
    area = Rect(0, 0, page.width, page.height).grown(-max(settings.margin, INCH // 4))
    return Rect.between(area.x, printable(page, settings).bottom - FOOT + 1_500, area.right, area.bottom)


def foot_marks(page: Size, settings: PrintSettings, beside_map: bool = False) -> Marks:
    foot = foot_of(page, settings)
    if foot.height < 2 * BAND:
        return Marks()
    width = foot.width - (MAP_WIDTH + 3 * MM) * beside_map
    ruler = ruler_marks(Band(Rect(foot.x, foot.bottom - 2 * BAND - MM, width, BAND), False))
    return replace(ruler, footer=Band(Rect(foot.x, foot.bottom - BAND, width, BAND), False))
