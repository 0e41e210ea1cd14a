"""Turns a card's picture that cannot be found into a problem, worded alike by the check and by the layout."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property

from cardgen.assets.icons import is_picture
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.problems import Mistake, Position, Problem, quoted
from cardgen.source.values import Scalar

_MOST_APART = 3  # so few are reported card by card
_DRAFT = "`--draft` prints placeholders"


def names_art(field: str, value: str) -> bool:
    return field in ("image", "face") or (field == "icon" and is_picture(value))


class MissingArt:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck

    def problem(self, mistake: Mistake, card: Card, position: Position) -> Problem:
        rule, hint = mistake.rule or "missing-file", mistake.hint
        if rule == "missing-file":
            if whole := self._absent_lists.get(position):
                return whole
            hint = f"{hint} Else {_DRAFT}" if hint.endswith("?") else "; ".join(filter(None, [hint, _DRAFT]))
        return Problem(rule, f"{card.label}: {mistake}", position, hint, card=card.id)

    @cached_property
    def _absent_lists(self) -> dict[Position, Problem]:
        """Finds the card lists whose pictures are all missing.

        Where a list has none of its pictures, one folder is missing: one problem serves all its cells.
        """
        lists: defaultdict[str, dict[Position, tuple[Card, str]]] = defaultdict(dict)
        for card in self.deck.printed + self.deck.printed_pieces:
            for source in (card.source, card.back_source):
                for field in ("image", "face", "icon"):
                    cell = source.get(field)
                    if not (isinstance(cell, Scalar) and cell and names_art(field, cell)):
                        continue
                    # A card with its own `lint` may give the problem another level.
                    if cell.literal and "lint" not in card.fields:
                        lists[cell.position.file].setdefault(cell.position, (card, str(cell)))
        absent: dict[Position, Problem] = {}
        for cells in lists.values():
            names = {name for _, name in cells.values()}
            if len(cells) > _MOST_APART and not any(map(self._is_there, names)):
                position, (card, name) = next(iter(cells.items()))
                message = (
                    f"{card.label}: there is no file {quoted(name, 120)}, "
                    f"and the list's {len(cells) - 1:,} other pictures are missing too"
                )
                hint = f"put them beside the list, or name their folder with `images` under `from`; {_DRAFT}"
                absent |= dict.fromkeys(cells, Problem("missing-file", message, position, hint, card=card.id))
        return absent

    def _is_there(self, name: str) -> bool:
        """Whether the file exists. One that is refused for another reason does, and has its own message."""
        try:
            self.deck.find(name)
        except Mistake as mistake:
            return mistake.rule != "missing-file"
        return True
