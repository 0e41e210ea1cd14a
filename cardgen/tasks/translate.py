"""Turns a deck and a language into a translation file, new or brought up to date."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from cardgen.model.deck import Deck
from cardgen.model.translation.file import Translation, parse_translation
from cardgen.model.translation.matching import match
from cardgen.model.translation.paths import language_code, languages, translation_files, translation_path
from cardgen.model.translation.strings import String, deck_strings
from cardgen.model.translation.translate import read_inside
from cardgen.model.translation.writing import is_listed, translation_text
from cardgen.output.single_file import replace_file
from cardgen.problems import DeckError, OutputError, Problem, UsageError, has_errors
from cardgen.source.files import read_text
from cardgen.text import labels


@dataclass(frozen=True)
class Updated:
    path: Path
    lang: str
    action: str  # what happened to the file, as a verb
    translated: int
    missing: int
    outdated: int
    unused: int
    problems: tuple[Problem, ...]


def translate(deck: Deck, langs: tuple[str, ...]) -> list[Updated]:
    """Writes or updates a deck's translation files.

    With no `langs`, updates every translation that there is. Raises UsageError and DeckError.
    """
    codes = list(dict.fromkeys(map(language_code, langs))) or languages(deck.files)
    if not codes:
        raise UsageError(f"{deck.title} has no translations yet; name a language, as in --lang de")
    return [_update(deck, code) for code in codes]


def _update(deck: Deck, lang: str) -> Updated:
    path = translation_path(deck.path, lang)
    exists = os.path.isfile(path)
    if lang.lower() == deck.lang.lower() and not exists:
        raise UsageError(f"{deck.title} is written in {lang}; if it is not, set `lang` in {deck.path}")
    if not deck.root.holds(path):
        raise UsageError(f"{path} leads out of the deck's folder; widen that with --root DIR")
    problems: list[Problem] = []
    own = read_inside(deck, path, problems, comments=True) if exists else Translation.empty(path)
    inherited = [file for file in translation_files(deck.files, lang) if file != path]
    bases = [read_inside(deck, file, problems) for file in inherited]
    if has_errors(problems):
        # What could not be read would be lost in rewriting.
        raise DeckError(*problems)

    strings = deck_strings(deck)
    matched = match([*strings, *_fixed_words(deck, lang)], own, bases)
    text = translation_text(matched, deck.path.name)
    written = parse_translation(text, path, [], comments=True)
    if not _work_in(own) <= _work_in(written):
        raise OutputError(
            f"updating {path} would lose some of it, so it is unchanged; this is a bug in cardgen"
        )
    same = exists and read_text(path).replace("\r\n", "\n") == text
    if not same:
        replace_file(path, text)
    return Updated(
        path,
        lang,
        "Kept" if same else "Updated" if exists else "Wrote",
        translated=len(matched.having("translated", "inherited")),
        missing=len(matched.having("missing")),
        outdated=len(list(filter(is_listed, matched.having("outdated")))),
        unused=sum(entry.unused for entry in written.entries),
        problems=tuple(problems),
    )


def _work_in(translation: Translation) -> set[str]:
    work = {*translation.head, *translation.tail}
    for entry in translation.entries:
        work.update([str(entry.translated or "").strip(), *entry.comments])
    return work - {""}


def _fixed_words(deck: Deck, lang: str) -> list[String]:
    """Lists cardgen's own words for a translation file.

    Where cardgen has no words of its own in a language, the translator is offered them.
    """
    if labels.language(lang) in labels.LANGUAGES:
        return []
    keys = [key for key in labels.KEYS if key not in deck.spec.labels]
    return [String(("labels", key), labels.label(deck, key), needed=False) for key in keys]
