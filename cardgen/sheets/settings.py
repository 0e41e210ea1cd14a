"""Turns flags, the deck's `print` key and the user's saved offsets into one PrintSettings."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from pydantic import ValidationError

from cardgen.model.deck import Deck
from cardgen.model.measures import BLEED, INCH, Size
from cardgen.model.spec.printing import PAPERS, Flip, Layout, MarkStyle, Offset, Orientation, PrintSpec
from cardgen.problems import Mistake, UsageError, suggest
from cardgen.sheets.saved_offsets import SavedOffsets, read_offsets

PRINT_FLAGS = tuple(PrintSpec.model_fields)


@dataclass(frozen=True)
class PrintSettings:
    paper: Size = PAPERS["a4"]  # upright: never wider than tall
    orientation: Orientation = "auto"
    layout: Layout = "fronts"
    flip: Flip = "long"
    offset: Offset | None = None  # None leaves it to `saved`
    bleed: int = 0
    gap: int | None = None  # between cut lines; None leaves room for the bleed
    margin: int = INCH // 4
    marks: MarkStyle = "ticks"
    low_ink: bool = False
    card_thickness: int = 320
    sleeves: bool = False
    saved: SavedOffsets = field(default_factory=dict, hash=False)

    @property
    def face_bleed(self) -> int:
        """Faces are drawn with at least the usual bleed, so that backs have some and the cache is shared."""
        return max(BLEED, self.bleed)

    @property
    def needs_backs(self) -> bool:
        return self.layout != "fronts"

    @property
    def turns_over(self) -> bool:
        """Whether backs are printed on the paper's other side, where drift matters."""
        return self.layout in ("duplex", "backs")

    @property
    def paper_name(self) -> str:
        return self.paper.name or str(self.paper)

    def page(self, orientation: str) -> Size:
        return self.paper.turned() if orientation == "landscape" else self.paper

    def offset_for(self, orientation: str) -> Offset:
        return self.offset or self.saved.get((orientation, self.flip), Offset())


def print_settings(deck: Deck | None, **flags: object) -> PrintSettings:
    """Lays the print flags over the deck's `print`.

    A flag is text as on the command line, or a number in mm. One that is None is left to the deck.
    """
    layers = [deck.spec.print] if deck else []
    layers.append(_parse({name: value for name, value in flags.items() if value is not None}))
    settings = PrintSettings(**{name: value for spec in layers for name, value in spec if value is not None})
    if settings.paper.width > settings.paper.height:
        settings = replace(settings, paper=settings.paper.turned())
    if settings.turns_over and settings.offset is None:
        settings = replace(settings, saved=read_offsets())
    return settings


def _parse(flags: dict[str, object]) -> PrintSpec:
    try:
        return PrintSpec.model_validate(flags)
    except ValidationError as failure:
        faults = []
        for error in failure.errors():
            name, cause = str(error["loc"][0]), error.get("ctx", {}).get("error")
            if not isinstance(cause, Mistake):
                cause = Mistake("there is no such option", suggest(name, PRINT_FLAGS))
            faults.append(f"--{name.replace('_', '-')}: {cause.message}; {cause.hint}")
        raise UsageError("\n".join(faults)) from None
