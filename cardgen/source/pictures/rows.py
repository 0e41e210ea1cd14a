"""Makes the rows of cards that were found as pictures, or on the pages of a PDF."""

from __future__ import annotations

from cardgen.problems import Position
from cardgen.source.values import Map, Node, Scalar


class FoundFace(Scalar):
    """The `face` of a card that nobody wrote down, so that its picture decides its size."""

    __slots__ = ("proof",)
    proof: bytes  # for a PDF, a picture of its pages with the cuts drawn on them


def found_face(name: str, position: Position, proof: bytes = b"") -> FoundFace:
    face = FoundFace(name, position, True)
    assert isinstance(face, FoundFace)
    face.proof = proof
    return face


def row_of(position: Position, **fields: Node | str) -> Map:
    """A mapping of the fields that are not blank. Its text is never evaluated."""
    row = Map(position)
    for key, value in fields.items():
        if value:
            row.put(key, value if isinstance(value, Scalar | Map) else Scalar(str(value), position, True))
    return row


def unmarked(position: Position) -> Map:
    """The `lint` of a card whose own back, or size, came with the pictures, and so is no slip."""
    return row_of(position, **{"marked-cards": "off"})
