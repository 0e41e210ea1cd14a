"""The part of a PDF that is one side of a card, as the field `face_area` holds it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from cardgen.problems import Mistake, quoted

# Keys of form XObjects in the PDFs that cardgen writes.
WHOLE = "/CardgenWhole"  # on a stranger's page, whose resources are all needed as they stand
OWN_BLEED = "/CardgenBleed"  # on each face, in micrometres, so that the sheets can be read back

SAVE_AGAIN = "download it again, or open it in a PDF viewer and print it to a new PDF"

_MM = r"(-?\d{1,5}(?:\.\d{1,3})?)"
_AREA = re.compile(
    rf"page ([1-9]\d{{0,5}})(?: form (C\d+))? at {_MM} {_MM} size {_MM} {_MM}(?: bleed {_MM})?"
    r"(?: turn (90|180|270))?(?: tilt (-?\d(?:\.\d{1,2})?))?"
)


@dataclass(frozen=True)
class Area:
    """In micrometres from the top left of the page as it is shown, or of the form."""

    page: int  # from 1
    x: int
    y: int
    width: int
    height: int
    bleed: int | None = None  # the ink beyond it, where it is known to end at the cut; else it may hold bleed
    turn: int = 0  # degrees clockwise that set it upright
    form: str = ""  # in a PDF of cardgen's own, the form XObject that is the face
    tilt: float = 0  # degrees clockwise that set a scanned page straight, before it is measured

    def __str__(self) -> str:
        x, y, width, height, bleed = (
            f"{length / 1000:.3f}".rstrip("0").rstrip(".")
            for length in (self.x, self.y, self.width, self.height, self.bleed or 0)
        )
        words = (
            f"page {self.page}{f' form {self.form}' if self.form else ''} at {x} {y} size {width} {height}"
        )
        words += f" bleed {bleed}" * (self.bleed is not None) + f" turn {self.turn}" * bool(self.turn)
        return words + f" tilt {self.tilt:g}" * bool(self.tilt)

    @property
    def upright(self) -> tuple[int, int]:
        return (self.height, self.width) if self.turn % 180 else (self.width, self.height)


def parse_area(text: str) -> Area:
    if found := _AREA.fullmatch(" ".join(text.split())):
        x, y, width, height, bleed = (round(float(length or 0) * 1000) for length in found.groups()[2:7])
        if 5_000 <= min(width, height) <= max(width, height) <= 1_300_000 and 0 <= bleed <= 50_000:
            known = None if found[7] is None else bleed
            return Area(
                int(found[1]),
                x,
                y,
                width,
                height,
                known,
                int(found[8] or 0),
                found[2] or "",
                float(found[9] or 0),
            )
    raise Mistake(
        f"{quoted(text)} is not a part of a page", "write it in mm, as `page 2 at 10 15 size 63 88`"
    )
