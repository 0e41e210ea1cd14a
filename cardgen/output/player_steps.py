"""Turns a build's parts into the steps by which a player with only the files makes the game."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cardgen.output.parts import Part

_COMMAND = re.compile(r"(?<!\w)--\w|`|\boffset\b|backs are moved")
_FRONTS_ONLY = "For the backs too"
_BOTH_SIDES = ("Print on both sides", "Print on the reverse")


def names_a_command(line: str) -> bool:
    """Whether a line of advice is of use only to someone who has cardgen."""
    return bool(_COMMAND.search(line))


def player_steps(
    parts: Sequence[Part], cards: Part | None, deck_hash: str, has_backs: bool
) -> list[tuple[str, list[str]]]:
    """Each step's title and sentences. `cards` is the part with the card sheets."""
    current = {part.name: part for part in parts if part.deck_hash == deck_hash}
    steps = _card_steps(cards, has_backs) if cards else []
    for name in ("pieces", "pieces-changed"):
        if name in current:
            lines = ["Print it at 100%, glue the sheets to cardboard if you like, and cut the pieces out."]
            lines += (line for line in current[name].advice if not names_a_command(line))
            steps.append((f"Make the pieces in {name}.pdf.", lines))
    if steps and "rulebook" in current:
        lines = ["Read rulebook.pdf, or open rulebook.html, which you can search."]
        lines += ["Print rulesheet.pdf for the table."] * ("rulesheet" in current)
        steps.append(("Learn the game.", lines))
    return steps


def _card_steps(cards: Part, has_backs: bool) -> list[tuple[str, list[str]]]:
    printing = [line for line in cards.advice if not names_a_command(line)]
    cutting = ["Cut along the cards’ edges, with a knife and a ruler or with scissors."]
    if any(_FRONTS_ONLY in line for line in cards.advice):
        printing.append("Print on one side.")
        cutting.append(
            "The sheets hold the fronts of the cards only, and you can play without the backs. "
            "To hide the fronts, slip each into a card sleeve with a spare playing card behind it."
        )
        cutting += [
            "If you want printed backs, ask whoever sent you the game for double-sided sheets."
        ] * has_backs
    elif any(line.startswith(_BOTH_SIDES) for line in cards.advice):
        printing.append("Try one sheet first, and hold it to the light to see that the backs line up.")
    printing.append("Card stock is best, but paper will do.")
    return [(f"Print {cards.documents[0]}.", printing), ("Cut out the cards.", cutting)]
