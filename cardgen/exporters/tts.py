"""Turns cards into a saved object for Tabletop Simulator, with a deck for each pile: `--to tts`."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cardgen.assets.icons import Icons
from cardgen.exporters.card_images import image_of, turns
from cardgen.exporters.light_images import LightImage
from cardgen.exporters.names import safe_stem
from cardgen.exporters.rendering import ImageRenderer
from cardgen.exporters.stacks import stack_label
from cardgen.exporters.target import Delivery
from cardgen.exporters.tts_pieces import piece_states
from cardgen.exporters.tts_sheets import Grid, Sheet, sheets_of, slot_of
from cardgen.faces.face import Faces
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.measures import BLEED, CARD_SIZES, INCH
from cardgen.model.typed import shown
from cardgen.problems import plural
from cardgen.support.cache import digest
from cardgen.text.card_text import plain_text
from cardgen.text.inline import inline_html

Json = dict[str, Any]

DPI = 200  # forty poker cards a sheet
MOST_PIXELS = 4096
_SHAPES = {"rectangle": 0, "hex": 3, "round": 4}
_CARD_HEIGHT = 3.2  # about what a card of scale 1 measures, in the table's units
_STACKS_A_ROW = 8
_THUMBNAIL = 256


@dataclass(frozen=True)
class _Stack:
    label: str
    cards: list[Card]
    sheets: dict[int, Sheet]  # by their keys, which no two stacks share: players will mix the cards

    @property
    def scale(self) -> float:
        return round(slot_of(self.cards[0]).height / CARD_SIZES["poker"].height, 3)


class _WordsForIcons(Icons):
    def html(self, name: str, colored: bool = True) -> None:
        return None


class Table:
    bleed = BLEED

    def __init__(
        self, deck: Deck, cards: Sequence[Card], dpi: int | None, base_url: str | None, folder: Path
    ) -> None:
        spec = deck.spec.vendors.tts
        self.deck, self.dpi, self.folder = deck, dpi or DPI, folder
        self.cards, self.pieces = ([card for card in cards if card.piece == piece] for piece in (False, True))
        self.piece_urls: dict[tuple[str, bool], str] = {}
        self.base_url, self.most_pixels = base_url or spec.base_url, spec.max_pixels or MOST_PIXELS
        self.icons = _WordsForIcons(deck)
        self.name = safe_stem(folder.parent.name, "deck")
        self.urls: dict[tuple[int, bool], str] = {}  # by the sheet's key, and whether for its back

    def deliver(self, faces: Faces, renderer: ImageRenderer) -> Delivery:
        stacks = self._stacks(faces)
        sheets = plural(sum(len(stack.sheets) for stack in stacks), "sheet")
        pieces = f", and {plural(sum(p.count for p in self.pieces), 'piece')}" if self.pieces else ""
        about = {
            f"{self.name}.json": f"the saved object: {plural(len(stacks), 'deck')}{pieces}",
            "sheets/": f"{sheets} of fronts, and their backs",
        }
        advice = [f"Copy {self.name}.json and {self.name}.png into Tabletop Simulator's Saves/Saved Objects."]
        if self.base_url:
            advice.append(f"Upload the files in sheets/ to {self.base_url}")
        else:
            advice.append("Only this computer will see the pictures. To play with others, see --base-url.")
        if bare := sum(card.id not in faces.backs for card in self.cards):
            advice.append(f"{plural(bare, 'card')} with `back: none` got a white back.")
        return Delivery(self._files(stacks, faces, renderer), about, advice=advice)

    def _stacks(self, faces: Faces) -> list[_Stack]:
        """Sorts the cards into Tabletop Simulator's decks.

        A deck in the game holds cards of one size and shape, so a mixed pile is several.
        """
        piles: dict[object, list[Card]] = {}
        for card in self.cards:
            piles.setdefault((card.pile, slot_of(card), card.shape), []).append(card)
        stacks, key = [], 1
        for cards in piles.values():
            sheets = dict(enumerate(sheets_of(cards, faces, self.dpi, self.most_pixels), key))
            stacks.append(_Stack(stack_label(self.deck, cards, alone=len(piles) == 1), cards, sheets))
            key += len(sheets)
        return stacks

    def _files(
        self, stacks: list[_Stack], faces: Faces, renderer: ImageRenderer
    ) -> Iterator[tuple[str, bytes]]:
        grids: list[tuple[int, bool, str, Grid]] = []
        for stack in stacks:
            stem = safe_stem(stack.cards[0].pile or "", "cards")
            stem = stem if stem.isascii() else "cards"  # web hosts differ in how they spell other letters
            for number, (key, sheet) in enumerate(stack.sheets.items(), 1):
                grids += [(key, False, f"{stem}-{number}", sheet.fronts), (key, True, "back", sheet.backs)]
        written: set[str] = set()
        for at, data in renderer.render("Drawing sheets", [grid for *_, grid in grids]):
            key, back, stem, _ = grids[at]
            # The game keeps a picture by its address for good, so a changed sheet needs a new name.
            self.urls[key, back] = self._url(name := f"{stem}-{digest(data)[:10]}.png")
            if name not in written:
                written.add(name)
                yield f"sheets/{name}", data
        sides = [
            (piece, back) for piece in self.pieces for back in (False, True)[: 1 + (piece.id in faces.backs)]
        ]
        jobs = [LightImage.of(piece, faces, back, self.dpi) for piece, back in sides]
        for at, data in renderer.render("Drawing pieces", jobs) if jobs else ():
            name = f"piece-{digest(data)[:10]}.{jobs[at].suffix}"
            self.piece_urls[sides[at][0].id, sides[at][1]] = self._url(name)
            if name not in written:
                written.add(name)
                yield f"sheets/{name}", data

        first = [*self.cards, *self.pieces][0]
        dpi = _THUMBNAIL * INCH / max(first.size.width, first.size.height)
        size = faces.fronts[first.id].size
        canvas = max(1, round(size.width * dpi / INCH)), max(1, round(size.height * dpi / INCH))
        yield f"{self.name}.png", replace(image_of(first, faces, False, dpi, canvas), cut=True)()
        saved = json.dumps(self._saved_object(stacks), indent=1, ensure_ascii=False)
        yield f"{self.name}.json", saved.encode(errors="replace") + b"\n"

    def _url(self, name: str) -> str:
        return self.base_url + name if self.base_url else (self.folder.resolve() / "sheets" / name).as_uri()

    def _saved_object(self, stacks: list[_Stack]) -> Json:
        widest = max((max(s.cards[0].size.width, s.cards[0].size.height) for s in stacks), default=0)
        pitch = _CARD_HEIGHT * widest / CARD_SIZES["poker"].height + 0.4
        states = []
        for number, stack in enumerate(stacks):
            row, column = divmod(number, _STACKS_A_ROW)
            place = {"posX": round(column * pitch, 2), "posY": 1, "posZ": round(-row * pitch, 2)}
            face_down = {"rotX": 0, "rotY": 180, "rotZ": 180}
            scale = {"scaleX": stack.scale, "scaleY": 1, "scaleZ": stack.scale}
            states.append(self._stack(stack, place | face_down | scale))
        states += piece_states(self.pieces, self.piece_urls, _CARD_HEIGHT / CARD_SIZES["poker"].height)
        blank = dict.fromkeys(("GameMode", "Date", "Table", "Sky", "Note", "Rules", "LuaScript"), "")
        return {"SaveName": self.deck.title, **blank, "ObjectStates": states}

    def _stack(self, stack: _Stack, transform: Json) -> Json:
        sheets = {
            str(key): {
                "FaceURL": self.urls[key, False],
                "BackURL": self.urls[key, True],
                "NumWidth": sheet.fronts.columns,
                "NumHeight": sheet.fronts.rows,
                "BackIsHidden": True,  # else the last cell would be the face of every hidden card
                "UniqueBack": sheet.unique_back,
                "Type": _SHAPES[stack.cards[0].shape],
            }
            for key, sheet in stack.sheets.items()
        }
        places = {i: (key, slot) for key, sheet in stack.sheets.items() for i, slot in sheet.slots.items()}
        cards = []
        for card in stack.cards:
            key, slot = places[card.id]
            state = {
                "Name": "Card",
                "Transform": transform,
                "Nickname": card.name,
                "Description": self._description(card),
                "GMNotes": card.id,
                "Hands": True,
                "HideWhenFaceDown": True,
                "CardID": 100 * key + slot,
                "SidewaysCard": turns(card, slot_of(card))[0] != 0,
                "CustomDeck": {str(key): sheets[str(key)]},
            }
            cards += [state] * card.count
        if len(cards) == 1:  # the game has no deck of one
            return cards[0]
        return {
            "Name": "DeckCustom",
            "Transform": transform,
            "Nickname": stack.label,
            "Description": "",
            "HideWhenFaceDown": True,
            "SidewaysCard": all(state["SidewaysCard"] for state in cards),
            "DeckIDs": [state["CardID"] for state in cards],
            "CustomDeck": sheets,
            "ContainedObjects": cards,
        }

    def _description(self, card: Card) -> str:
        """Writes a card's tooltip, in which the game knows [b] and [i]."""
        text, flavor = (self._bb_code(shown(card.fields.get(name))) for name in ("text", "flavor"))
        return "\n\n".join(filter(None, [text, flavor and f"[i]{flavor}[/i]"]))

    def _bb_code(self, text: str) -> str:
        markup = str(inline_html(plain_text(text, self.deck).strip(), self.icons))
        markup = re.sub(r"<span[^>]*></span>", "\n\n", markup).replace("<br>", "\n")
        return html.unescape(re.sub(r"<(/?[bi])>", r"[\1]", markup))
