"""Gives a card with a finished picture its size and its way up, and says where a picture does not suit it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cardgen.model import picture_sizes
from cardgen.model.card import Card
from cardgen.model.finished_sides import FACE_FIELDS, FinishedSide, face_bleed, finished_side
from cardgen.model.measures import MM, Size
from cardgen.model.typed import Value, shown
from cardgen.problems import Mistake, Position, Problem, plural, quoted
from cardgen.source.pdf.area import parse_area
from cardgen.source.pictures.rows import FoundFace
from cardgen.source.root import Root
from cardgen.source.values import Map

_MOST_WARNINGS = 10


def written_size(size: Size) -> str:
    return size.name or f"{size.width / MM:g}x{size.height / MM:g}mm"


class FinishedCards:
    """A card from a folder or a PDF takes its picture's size, unless the deck gives one.

    A card that the deck writes out keeps the size that it always had.
    """

    def __init__(self, tree: Map, root: Root, problems: list[Problem]) -> None:
        self.tree, self.root, self.problems = tree, root, problems
        self.sizes: list[Size] = []
        self._sides: dict[object, FinishedSide | None] = {}
        self._judged: set[object] = set()
        self._read_as: defaultdict[str, list[Position]] = defaultdict(list)
        self._misfits: list[Problem] = []

    def fitted(self, card: Card) -> Card:
        if "face" in card.fields:
            card = replace(card, extras=tuple(name for name in card.extras if name not in FACE_FIELDS))
        if front := self._side(card, card.fields, card.source):
            found = isinstance(card.source["face"], FoundFace)
            card = self._sized(card, front) if found else card
            lies_down = card.size.width < card.size.height and front.header.width > 1.05 * front.header.height
            if lies_down and not card.piece and "landscape" not in card.fields:
                _set(card, "landscape", True)
            self._judge(card, front, False, found)
        if card.back and (back := self._side(card, card.back, card.back_source)):
            self._judge(card, back, True, False)
        return card

    def _side(self, card: Card, fields: Mapping[str, Value], source: Map) -> FinishedSide | None:
        if "face" not in fields:
            return None
        key = (
            fields["face"],
            shown(card.fields.get("face_bleed")),
            *(shown(fields.get(n)) for n in FACE_FIELDS),
        )
        if key not in self._sides:
            self._sides[key] = None
            self._check(fields, source)
            files = (self.tree.position.file, source.value_position("face").file)
            # A picture that is missing or damaged is reported with the others, where `--draft` can pass it.
            with suppress(Mistake):
                path = self.root.find(fields["face"], [Path(file).parent for file in files])
                self._sides[key] = finished_side(path, fields, card.fields)
        return self._sides[key]

    def _check(self, fields: Mapping[str, Value], source: Map) -> None:
        try:
            face_bleed(fields)
        except Mistake as mistake:
            message = f"`face_bleed` is passed over, since {mistake}"
            self.problems.append(
                Problem("picture", message, source.value_position("face_bleed"), mistake.hint, "warning")
            )
        if "face_area" in fields and fields["face"].lower().endswith(".pdf"):
            try:
                parse_area(shown(fields["face_area"]))
            except Mistake as mistake:
                self.problems.append(mistake.at(source.value_position("face_area")))

    def _sized(self, card: Card, side: FinishedSide) -> Card:
        size, shape = picture_sizes.noted(side.header) or (None, card.shape)
        of_deck = () if card.piece else self.tree  # a piece never takes the deck's size or shape
        if card.piece and size is None and abs(side.header.width / side.header.height - 1) > 0.02:
            shape = "rectangle"
        if "shape" not in card.fields and "shape" not in of_deck and shape != card.shape:
            _set(card, "shape", shape)
            card = replace(card, shape=shape)
        if "size" in card.fields or "size" in of_deck:
            return card
        size = size or picture_sizes.card_size(side.header, side.bleed, self.sizes)
        if card.piece and (size.width > size.height) != (side.header.width > side.header.height):
            size = size.turned()
        if size not in self.sizes:
            self.sizes.append(size)
        if size != card.size:
            _set(card, "size", written_size(size))
        return replace(card, size=size)

    def _judge(self, card: Card, side: FinishedSide, back: bool, found: bool) -> None:
        fields, source = (card.back or {}, card.back_source) if back else (card.fields, card.source)
        face = card.size.turned() if card.landscape and not back else card.size
        if (key := (fields["face"], side, face, back)) in self._judged:
            return
        self._judged.add(key)
        header, position = side.header, source.value_position("face")
        fit = picture_sizes.fit(header, face, side.bleed, back)
        pixels = f"{header.width:g} x {header.height:g} px"
        if fit.misfit:
            own = picture_sizes.card_size(header, side.bleed)
            shape = str(Size(*side.area.upright)) if side.area else pixels
            bleed = f" and {fit.bleed / MM:g} mm of bleed" if fit.bleed else ""
            message = (
                f"{'the back of ' * back}{card.label}: {quoted(fields['face'])} is {shape}, another shape "
                f"than the card's {face}{bleed}, so it is printed whole and does not fill the card"
            )
            resize = "" if back else f"write `size: {written_size(own)}`, "
            hint = f"{resize}crop the picture to the card's shape, or give its `face_bleed`"
            self._misfits.append(Problem("picture", message, position, hint, "warning", card.id))
        elif found or (fit.bleed and side.bleed is None):
            name = f"{card.size.name}, {card.size}" if card.size.name else str(card.size)
            bleed = f"{own_bleed / MM:.1f} mm of" if (own_bleed := fit.bleed or side.spare) else "no"
            self._read_as[f"{name}, with {bleed} bleed of its own"].append(position)

    def report(self) -> None:
        for words, positions in self._read_as.items():
            which = "this face is" if len(positions) == 1 else f"each of {len(positions):,} faces is"
            hint = "if that is wrong, give --face-bleed, or a deck's `face_bleed` or `size`"
            self.problems.append(Problem("picture", f"{which} read as {words}", positions[0], hint, "note"))
        self.problems += _capped(self._misfits)


def _capped(misfits: Sequence[Problem]) -> list[Problem]:
    if len(misfits) <= _MOST_WARNINGS:
        return list(misfits)
    first = misfits[0]
    return [
        replace(
            first, message=f"{first.message}; nor do {plural(len(misfits) - 1, 'other picture')}", card=None
        )
    ]


def _set(card: Card, field: str, value: Value) -> None:
    """Fields that count cards are filled in later, into this very mapping."""
    assert isinstance(card.fields, dict)
    card.fields[field] = value
