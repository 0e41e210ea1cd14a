"""Turns a Deck and a language into that Deck in translation, and into what its translations lack."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cardgen.model.deck import Deck
from cardgen.model.translation import problems as translation_problems
from cardgen.model.translation.file import RULE, Translation, read_translation
from cardgen.model.translation.matching import Matched, match
from cardgen.model.translation.overlay import Overlay
from cardgen.model.translation.paths import command_for, languages, translation_files, translation_path
from cardgen.model.translation.strings import String, deck_strings
from cardgen.problems import DeckError, Position, Problem, UsageError, has_errors


class NoTranslation(UsageError):
    """The deck has no file for the language that was asked for."""

    def __init__(self, message: str, hint: str) -> None:
        super().__init__(message, hint)
        self.message, self.hint = message, hint

    def __str__(self) -> str:
        return f"{self.message}; {self.hint}"


def read_inside(deck: Deck, path: Path, problems: list[Problem], comments: bool = False) -> Translation:
    """Reads a translation file. Raises DeckError, also where a link leads out of the deck's folder."""
    if not deck.root.holds(path):
        hint = "move the file into the deck's folder, or widen that with --root DIR"
        raise DeckError(
            Problem("outside-root", "this is outside the deck's folder", Position(str(path)), hint)
        )
    return read_translation(path, problems, comments)


def _matched(deck: Deck, lang: str, strings: Sequence[String], problems: list[Problem]) -> Matched:
    nearest, *bases = (read_inside(deck, path, problems) for path in translation_files(deck.files, lang))
    matched = match(strings, nearest, bases)
    if nearest.path == translation_path(deck.path, lang):
        return matched
    # An edition with no file of its own. The base's file is not outdated or astray for differing from it.
    inherited = match(strings, Translation.empty(nearest.path), [nearest, *bases])
    return replace(inherited, translation=nearest)


def translated(deck: Deck, lang: str, problems: list[Problem]) -> Deck:
    """Gives the deck in another language.

    Raises UsageError where there is no such translation, and DeckError where it cannot be read.
    """
    known = languages(deck.files)
    if not translation_files(deck.files, lang):
        if lang.lower() == deck.lang.lower():
            return deck
        others = f" (it has {', '.join(known)})" if known else ""
        raise NoTranslation(
            f"{deck.title} has no translation into {lang}{others}",
            f"{command_for('translate', deck.path, lang)} starts {translation_path(deck.path, lang)}",
        )
    whole = not has_errors(problems)
    matched = _matched(deck, lang, deck_strings(deck), problems)
    if whole:
        problems.extend(translation_problems.each_string(deck, lang, matched))
    return Overlay(deck, lang, matched.texts(), problems).translated()


def survey(deck: Deck) -> Iterator[Problem]:
    """A warning for each translation that is behind or broken. Neither keeps the original from printing."""
    codes = languages(deck.files)
    strings = deck_strings(deck) if codes else []
    for lang in codes:
        faults: list[Problem] = []
        try:
            matched = _matched(deck, lang, strings, faults)
        except DeckError as error:
            faults.extend(error.problems)
        if fault := next((problem for problem in faults if problem.level == "error"), None):
            message = f"the translation into {lang} cannot be read: {fault.message}"
            yield Problem(RULE, message, fault.position, fault.hint, "warning")
        elif matched.translation.path == translation_path(deck.path, lang):
            yield from translation_problems.summary(deck, lang, matched)
