"""What the faces stage gives the later ones. Importing this loads no renderer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from cardgen.checks.measurements import Measured
from cardgen.faces.forms import Forms
from cardgen.model.card import Card
from cardgen.model.measures import BLEED, Shape, Size
from cardgen.problems import Problem

# Called with what is being done, how much is done, and how much there is.
Progress = Callable[[str, int, int], None]


def no_progress(task: str, done: int, total: int) -> None:
    """The Progress of a caller that shows none."""


@dataclass(frozen=True)
class FaceOptions:
    bleed: int = BLEED  # drawn round every face; a sheet may clip it to less
    low_ink: bool = False
    draft: bool = False
    dpi: int = 300  # larger art is scaled down to this
    jobs: int | None = None  # every core by default
    cache: bool = True


@dataclass(frozen=True, eq=False)
class Face:
    """One front or back. Cards that look alike share one Face."""

    key: str  # a hash of all that decides its look: markup, style, art, fonts and size
    size: Size  # the trim as it is read, so a landscape front is the card's size turned
    shape: Shape
    bleed: int
    pdf: bytes  # the whole batch, shared with its other faces
    page: int  # from 0; the page is the trim with `bleed` all round
    html: str  # one `<div class="card">` of the trim size, fitted, that draws its bleed outside itself
    measured: Measured
    forms: Forms  # of the whole batch


@dataclass(frozen=True)
class Faces:
    fronts: Mapping[str, Face]  # by card id
    backs: Mapping[str, Face]  # by card id; a card with `back: none` is absent
    css: str  # for any Face.html; it names its fonts and pictures as `assets/NAME`, as the markup does
    assets: Mapping[str, Callable[[], bytes]]  # by `assets/NAME`, relative to the page that shows the faces
    problems: tuple[Problem, ...]
    # By card id, the keys of its sides before any second try. A back that was not laid out has None.
    keys: Mapping[str, tuple[str, str | None]] = field(default_factory=dict)
    # By card id, the cards that its text goes on to. They have ids and faces of their own.
    further: Mapping[str, tuple[Card, ...]] = field(default_factory=dict)
    # By card id, a card whose front is that card's back, where a player must read the back.
    backs_as_cards: Mapping[str, Card] = field(default_factory=dict)
    cache: bool = False  # whether what is made from them may use the cache, as they did

    def in_print(self, card: Card, backs: bool = True) -> list[Card]:
        """The cards that one copy takes, where backs are printed and where they are not."""
        cards = [card, *self.further.get(card.id, ())]
        apart = {} if backs else self.backs_as_cards
        return [each for sheet in cards for each in (sheet, apart.get(sheet.id)) if each]

    def distinct(self) -> list[Face]:
        return list(dict.fromkeys([*self.fronts.values(), *self.backs.values()]))
