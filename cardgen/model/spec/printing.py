"""The `print` key of a deck: the options of `build` that a deck may keep."""

from __future__ import annotations

from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import Field, PlainValidator, WithJsonSchema

from cardgen.model.measures import MM, Size, parse_length, parse_size
from cardgen.model.spec.kinds import Length, Part, Switch, one_of, parsed, text_of
from cardgen.problems import Mistake, quoted

Orientation = Literal["auto", "portrait", "landscape"]
Layout = Literal["fronts", "duplex", "fold", "backs"]
Flip = Literal["long", "short"]
MarkStyle = Literal["ticks", "crosses", "lines", "none"]

PAPERS = {
    name.lower(): Size(width, height, name)
    for name, width, height in [
        ("A3", 297_000, 420_000),
        ("A4", 210_000, 297_000),
        ("A5", 148_000, 210_000),
        ("Letter", 215_900, 279_400),
        ("Legal", 215_900, 355_600),
        ("Tabloid", 279_400, 431_800),
    ]
}
MOST_OFFSET = 20 * MM
MOST_BLEED = 25 * MM


class Offset(NamedTuple):
    """How far back pages move right and down, as they lie in the PDF."""

    x: int = 0
    y: int = 0

    def __str__(self) -> str:
        return f"{self.x / MM:g},{self.y / MM:g}"


def parse_paper(text: str) -> Size:
    return parse_size(text, PAPERS, "paper size")


def parse_offset(value: object) -> Offset:
    parts = list(value) if isinstance(value, list | tuple) else text_of(value).split(",")
    if len(parts) != 2:
        hint = "write X,Y in mm, with a point for decimals, as in 1.5,-2"
        raise Mistake(f"{quoted(','.join(map(str, parts)))} is not an offset", hint)
    lengths = (text_of(part).strip().replace("−", "-").removeprefix("+") for part in parts)
    offset = Offset(*(parse_length(length, signed=True) for length in lengths))
    if max(map(abs, offset)) > MOST_OFFSET:
        hint = "a printer that far out is scaling the page, or holds another size of paper"
        raise Mistake(f"the offset {offset} is more than {MOST_OFFSET // MM} mm", hint)
    return offset


def parse_bleed(text: str) -> int:
    bleed = parse_length(text)
    if bleed > MOST_BLEED:
        raise Mistake(f"a bleed of {bleed / MM:g} mm is more than {MOST_BLEED // MM} mm", "3mm is usual")
    return bleed


def parse_thickness(text: str) -> int:
    thickness = parse_length(text)
    if not MM // 20 <= thickness <= 5 * MM:
        hint = "give one card's thickness, from 0.05 to 5 mm; a playing card is about 0.32mm"
        raise Mistake(f"{thickness / MM:g} mm is not the thickness of a card", hint)
    return thickness


_LENGTH = WithJsonSchema({"type": ["number", "string"]})
Paper = Annotated[
    Size, parsed(parse_paper), WithJsonSchema({"type": "string", "examples": [*PAPERS, "4x6in"]})
]
_Offset = Annotated[
    Offset,
    PlainValidator(parse_offset),
    WithJsonSchema({"type": ["string", "array"], "examples": ["1.5,-2"]}),
]


class PrintSpec(Part):
    paper: Paper | None = Field(None, description="A named paper size, or width x height. A4 by default.")
    orientation: Annotated[Orientation, one_of(*get_args(Orientation))] | None = Field(
        None, description="How the pages lie. By default, the way that takes the fewest sheets."
    )
    layout: Annotated[Layout, one_of(*get_args(Layout))] | None = Field(
        None, description="Fronts alone, both sides of the paper, both about a fold, or backs alone."
    )
    flip: Annotated[Flip, one_of(*get_args(Flip))] | None = Field(
        None, description="The edge on which the printer turns the paper over. `long` by default."
    )
    offset: _Offset | None = Field(None, description="X,Y in mm: moves the back pages right and down.")
    bleed: Annotated[int, parsed(parse_bleed), _LENGTH] | None = Field(
        None, description="How far the art runs past the cut line. 0 by default."
    )
    gap: Length | None = Field(None, description="From one card's cut line to the next. Twice the bleed.")
    margin: Length | None = Field(None, description="The paper's edge that stays free of cards. 6.35 mm.")
    marks: Annotated[MarkStyle, one_of(*get_args(MarkStyle))] | None = Field(
        None, description="The cutting marks. `ticks`, the default, leaves none on a cut card."
    )
    low_ink: Switch | None = Field(None, description="Draw outlines in place of fills.")
    card_thickness: Annotated[int, parsed(parse_thickness), _LENGTH] | None = Field(
        None, description="One card's thickness without a sleeve, for the box. 0.32 mm by default."
    )
    sleeves: Switch | None = Field(None, description="Size the box for sleeved cards.")
