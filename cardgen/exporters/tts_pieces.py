"""Turns pieces into Tabletop Simulator's tiles and figurines."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardgen.exporters.stacks import is_board
from cardgen.model.card import Card

_SHAPES = {"rectangle": 0, "hex": 1, "round": 2}
_TILE = 2  # about what the shorter side of a tile of scale 1 measures, in the table's units
_THICKNESS = 0.1
_ROW = 30


def piece_states(
    pieces: Sequence[Card], urls: Mapping[tuple[str, bool], str], unit: float
) -> Iterator[dict[str, Any]]:
    """One object a copy, in rows behind the decks. `unit` is the table's units in a micrometre."""
    x, z, depth = 0.0, 3.0, 0.0
    for piece in pieces:
        width, height = piece.size.width * unit, piece.size.height * unit
        if x and x + width > _ROW:
            x, z, depth = 0, z + depth + 0.5, 0
        scale = round((height if piece.stands else min(width, height)) / _TILE, 3)
        front = urls[piece.id, False]
        image: dict[str, Any] = {"ImageURL": front, "ImageSecondaryURL": urls.get((piece.id, True), front)}
        if not piece.stands:
            tile = {
                "Type": _SHAPES[piece.shape],
                "Thickness": _THICKNESS,
                "Stackable": False,
                "Stretch": True,
            }
            image |= {"ImageScalar": 1.0, "WidthScale": 0.0, "CustomTile": tile}
        for copy in range(piece.count):
            place = {
                "posX": round(x + width / 2 + piece.stands * copy * width, 2),
                "posZ": round(z + height / 2, 2),
            }
            place["posY"] = round(1 + (not piece.stands) * copy * 1.5 * _THICKNESS, 2)
            sizes = {"scaleX": scale, "scaleY": scale if piece.stands else 1, "scaleZ": scale}
            yield {
                "Name": "Figurine_Custom" if piece.stands else "Custom_Tile",
                "Transform": place | {"rotX": 0, "rotY": 180, "rotZ": 0} | sizes,
                "Nickname": piece.name,
                "GMNotes": piece.id,
                "Locked": is_board(piece),
                "CustomImage": image,
            }
        x, depth = x + width * (piece.count if piece.stands else 1) + 0.5, max(depth, height)
