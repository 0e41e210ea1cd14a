"""What laying out a face showed, as plain data for the layout rules."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardgen.problems import Position

if TYPE_CHECKING:
    from cardgen.model.card import Card

SMALLEST_TEXT = 6  # pt


@dataclass(frozen=True)
class Spill:
    """Text that is not where it should be."""

    words: str  # its first few
    beyond: float  # mm past the edge
    edge: str  # "fit" (a data-fit box at its smallest), "box", "card" or "safe"
    sideways: bool = False
    layer: str = ""  # the `data-layer` of its box, in a layer template


@dataclass(frozen=True)
class DrawnArt:
    name: str  # the file's, once the faces stage has looked it up
    dpi: float


@dataclass(frozen=True)
class Measured:
    spills: tuple[Spill, ...] = ()
    missing: str = ""  # the characters that no font has
    art: tuple[DrawnArt, ...] = ()
    removed: tuple[str, ...] = ()  # markup that could run code or load from outside
    broken: str = ""  # why the face could not be laid out as one card
    overlap: tuple[str, ...] = ()  # two texts that lie over each other
    shrunk: bool = False  # a `data-fit` box made its text smaller


@dataclass(frozen=True)
class Side:
    """A card's front or back, with the measurements of its face."""

    card: Card
    back: bool
    template: str  # the file that drew it
    measured: Measured

    @property
    def label(self) -> str:
        return f"the back of {self.card.label}" if self.back else self.card.label

    def where(self, *fields: str, holding: str = "") -> Position:
        """The first of these fields that the side has, or the one that holds some text. Else the card."""
        values = (self.card.back or {}) if self.back else self.card.fields
        source = self.card.back_source if self.back else self.card.source
        holders = [k for k, value in values.items() if holding and k != "id" and holding in str(value)]
        field = next((name for name in [*holders, *fields] if name in values), None)
        return source.value_position(field) if field else self.card.position
