"""Turns what a layout of the rules met into problems, each at the text that caused it."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterator

from cardgen.model.deck import Deck
from cardgen.problems import Position, Problem, plural, quoted
from cardgen.rulebook.printed import Printed
from cardgen.rulebook.sheet import SMALLEST
from cardgen.text.links import texts

_MOST_OF_A_KIND = 10


def layout_problems(deck: Deck, printed: Printed, only_form: bool) -> Iterator[Problem]:
    layout, file = printed.layout, f"{printed.form}.pdf"
    if not printed.pdf:
        yield _too_long(deck, layout.length, only_form)
    for character in layout.missing[:_MOST_OF_A_KIND]:
        name = f"U+{ord(character[0]):04X} {unicodedata.name(character[0], '')}".strip()
        message = f"no font has {quoted(character)} ({name}), so the rules would show an empty box"
        hint = "install a font that has it, or name a font file under `fonts`"
        yield Problem("missing-glyph", message, _place_of(deck, character), hint)
    for text in layout.cut[:1]:
        message = f"in {file}, {quoted(text)} runs off the page"
        hint = "split the table or the line that holds it, or make it shorter"
        yield Problem("overflow", message, _place_of(deck, text), hint)
    own = deck.where("rulebook")
    for address in layout.refused[:_MOST_OF_A_KIND]:
        message = f"a rulebook template asks for {quoted(address)}, which is not one of the deck's files"
        yield Problem("outside-root", message, own, "load a file of the deck's with picture('name')")
    warnings = [line for line in layout.warnings if not any(address in line for address in layout.refused)]
    for line in warnings[:_MOST_OF_A_KIND]:
        if line.startswith("Failed to load"):
            message = f"the rules lack a file: {quoted(line, 200)}"
            yield Problem("missing-file", message, deck.where("rules"), "save the file again, or replace it")
        else:
            hint = "the printed rules are laid out by WeasyPrint, which knows most but not all of CSS"
            yield Problem("css", f"in the printed rules: {line[:300]}", own, hint, "warning")


def _too_long(deck: Deck, length: float, only_form: bool) -> Problem:
    """Reports a rule sheet that does not fit its page.

    A long game has no use for a rule sheet, so this stops the build only where nothing else was wanted.
    """
    excess = max(1, math.ceil((length - 1) * 100))
    message = (
        f"the rule sheet is left out: at {SMALLEST:g} pt it is {excess}% too long for one page "
        f"(it takes {plural(math.ceil(length), 'page')})"
    )
    if deck.spec.rulebook.sheet == "text":
        hint = "shorten the rules, or remove `sheet: text`"
    elif any(section.summary.strip() for section in deck.sections()):
        hint = "shorten the sections' summaries, or take some away"
    else:
        hint = "give the main sections a `summary`, and the sheet prints only those"
    return Problem("overflow", message, deck.where("rules"), hint, "error" if only_form else "warning")


def _place_of(deck: Deck, words: str) -> Position:
    for text in (*(text for text, _ in texts(deck)), *(term.term for term in deck.glossary)):
        if words in text:
            return text.at(text.index(words))
    for card in deck.cards:
        for field, value in card.fields.items():
            if isinstance(value, str) and words in value:
                return card.where(field)
    return deck.where(next((key for key in ("title", "subtitle") if words in getattr(deck, key)), "rules"))
