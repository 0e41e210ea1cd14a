"""The options and the results of cutting a PDF into cards. These records pass between processes."""

from __future__ import annotations

from dataclasses import dataclass, field

from cardgen.problems import Level
from cardgen.source.pdf.area import Area


@dataclass(frozen=True)
class CutOptions:
    """What the user said of the PDF. What is None is found from its pages."""

    pages: tuple[tuple[int, int | None], ...] | None = None
    grid: tuple[int, int] | None = None
    backs: str | None = None
    margins: tuple[float, ...] | None = None  # in millimetres: top, right, bottom and left
    gaps: tuple[float, ...] | None = None

    @property
    def gives_grid(self) -> bool:
        return bool(self.grid or self.margins or self.gaps)


@dataclass(frozen=True)
class Cell:
    """One side of one copy, where it lies on its page."""

    area: Area
    box: tuple[float, float, float, float]  # in millimetres
    look: int  # a number that equal cells share
    kin: int  # a number that is also shared by cells that differ only as two scans of one card do
    shape: str = "rectangle"

    @property
    def centre(self) -> tuple[float, float]:
        return self.box[0] + self.box[2] / 2, self.box[1] + self.box[3] / 2


@dataclass
class CutPage:
    number: int
    width: float
    height: float
    cells: list[Cell] = field(default_factory=list)  # those with something in them, in reading order
    slots: int = 0  # with the empty ones


@dataclass
class Copy:
    front: Cell
    back: Cell | None = None


@dataclass
class Cutting:
    first_page: Area
    copies: list[Copy] = field(default_factory=list)
    has_backs: bool = False
    remarks: list[tuple[Level, str, str]] = field(default_factory=list)  # each with its hint
    proof: bytes = b""


def page_list(numbers: list[int]) -> str:
    """`page 3`, or `pages 1-4, 7`."""
    starts = [n for n in numbers if n - 1 not in numbers]
    ends = [n for n in numbers if n + 1 not in numbers]
    spans = ", ".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=True))
    return f"page{'s' * (len(numbers) > 1)} {spans}"
