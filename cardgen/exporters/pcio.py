"""Turns cards and pieces into a room for PlayingCards.io, which VirtualTabletop opens too: `--to pcio`.

The file has no `schemaVersion` and calls a holder `cardPile`, which is the form that every reader knows.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cardgen.exporters.light_images import LightImage
from cardgen.exporters.names import safe_stem
from cardgen.exporters.rendering import ImageRenderer
from cardgen.exporters.stacks import is_board, stack_label, stacks_of
from cardgen.exporters.target import Delivery
from cardgen.faces.face import Faces
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.measures import BLEED, CARD_SIZES
from cardgen.problems import plural
from cardgen.support.archives import zip_bytes
from cardgen.support.cache import digest

Json = dict[str, Any]

DPI = 150
_SCALE = 160 / CARD_SIZES["poker"].height  # px of the table in a micrometre
_TABLE_WIDTH, _HAND_TOP, _EDGE = 1600, 820, 30
_RIM = 4  # of a holder, round its cards
_LABEL, _BUTTON, _NARROWEST = 26, 44, 84


@dataclass
class _Table:
    """Lays things out in rows, above the hand."""

    left: float = _EDGE
    x: float = _EDGE
    y: float = _EDGE
    row_height: float = 0

    def place(self, width: float, height: float) -> tuple[int, int]:
        if self.x > self.left and self.x + width > _TABLE_WIDTH - _EDGE:
            self.x, self.y, self.row_height = self.left, self.y + self.row_height, 0
        at = round(self.x), round(min(self.y + _LABEL, max(_HAND_TOP - height, _LABEL)))
        self.x += max(width, _NARROWEST) + _EDGE
        self.row_height = max(self.row_height, _LABEL + height + _BUTTON)
        return at


def _template(side: str, width: int, height: int, shaped: bool) -> Json:
    image = {
        "type": "image",
        "x": 0,
        "y": 0,
        "w": width,
        "h": height,
        "color": "transparent" if shaped else "white",
    }
    picture = image | {"valueType": "dynamic", "value": side}
    return {"includeBorder": False, "includeRadius": not shaped, "objects": [picture]}


class PlayingCardsRoom:
    bleed = BLEED

    def __init__(self, deck: Deck, cards: Sequence[Card], dpi: int | None, name: str) -> None:
        self.deck, self.cards, self.dpi, self.name = (
            deck,
            cards,
            dpi or DPI,
            f"{safe_stem(name, 'deck')}.pcio",
        )

    def deliver(self, faces: Faces, renderer: ImageRenderer) -> Delivery:
        pieces = sum(card.count for card in self.cards if card.piece)
        held = plural(sum(card.count for card in self.cards) - pieces, "card")
        about = {self.name: f"a room with {held}" + f" and {plural(pieces, 'piece')}" * bool(pieces)}
        advice = [
            f"On PlayingCards.io, start a custom room, open its editor, and import {self.name} "
            "under the room's options.",
            "On VirtualTabletop, add the same file as a game.",
        ]
        return Delivery(self._files(faces, renderer), about, advice=advice)

    def _files(self, faces: Faces, renderer: ImageRenderer) -> Iterator[tuple[str, bytes]]:
        sides = [
            (card, back) for card in self.cards for back in (False, True) if not (back and is_board(card))
        ]
        jobs = [LightImage.of(card, faces, back, self.dpi) for card, back in sides]
        files, addresses = {}, {}
        for at, data in renderer.render("Drawing pictures", jobs):
            name = f"userassets/{digest(data)[:20]}.{jobs[at].suffix}"
            files[name], addresses[sides[at]] = data, f"package://{name}"
        widgets = list(self._widgets(faces, addresses))
        for z, widget in enumerate(widgets, 1):
            widget["z"] = z
        listed = json.dumps(widgets, ensure_ascii=False).encode(errors="replace")
        yield self.name, zip_bytes({"widgets.json": listed, **dict(sorted(files.items()))})

    def _widgets(self, faces: Faces, addresses: dict[tuple[Card, bool], str]) -> Iterator[Json]:
        table = _Table()
        boards = [card for card in self.cards if is_board(card) for _ in range(card.count)]
        for number, board in enumerate(boards, 1):
            scale = min(_SCALE, (_HAND_TOP - 2 * _EDGE) / board.size.height, 1000 / board.size.width)
            width, height = round(board.size.width * scale), round(board.size.height * scale)
            x, y = table.place(width, height)
            box = {"x": x, "y": y, "width": width, "height": height}
            yield {"id": f"board-{number}", "type": "board", **box, "boardImage": addresses[board, False]}
        stacks = stacks_of([card for card in self.cards if not is_board(card)], faces)
        if table.x < _TABLE_WIDTH - 400:  # the rows of holders go beside the boards
            table = _Table(table.x, table.x, table.y)
        for number, cards in enumerate(stacks, 1):
            yield from self._stack(number, cards, faces, addresses, table, alone=len(stacks) == 1)
        yield {
            "id": "hand",
            "type": "hand",
            "x": 50,
            "y": _HAND_TOP,
            "width": 1500,
            "height": 180,
            "enabled": True,
        }

    def _stack(
        self,
        number: int,
        cards: list[Card],
        faces: Faces,
        addresses: dict[tuple[Card, bool], str],
        table: _Table,
        alone: bool,
    ) -> Iterator[Json]:
        first, size = cards[0], faces.fronts[cards[0].id].size
        width, height = (max(round(side * _SCALE), 24) for side in (size.width, size.height))
        x, y = table.place(width + 2 * _RIM, height + 2 * _RIM)
        holder, deck = f"holder-{number}", f"deck-{number}"
        yield {
            "id": holder,
            "type": "cardPile",
            "x": x,
            "y": y,
            "width": width + 2 * _RIM,
            "height": height + 2 * _RIM,
            "label": stack_label(self.deck, cards, alone),
            "hasShuffleButton": True,
        }
        kinds = {
            f"type-{n}": {
                "label": card.name or card.id,
                "face": addresses[card, False],
                "back": addresses[card, True],
            }
            for n, card in enumerate(cards, 1)
        }
        shaped, within = first.shape != "rectangle", {"parent": holder, "x": x + _RIM, "y": y + _RIM}
        yield {
            "id": deck,
            "type": "cardDeck",
            **within,
            "cardTypes": kinds,
            "cardWidth": width,
            "cardHeight": height,
            "enlarge": not first.piece,
            "faceTemplate": _template("face", width, height, shaped),
            "backTemplate": _template("back", width, height, shaped),
        }
        for kind, card in zip(kinds, cards, strict=True):
            for copy in range(1, card.count + 1):
                state = {"deck": deck, "cardType": kind, "faceup": card.piece or card.back is None}
                yield {"id": f"{deck}-{kind}-{copy}", "type": "card", **within, **state}
