"""Turns a deck's file and a language into the path of its translation."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from cardgen.model.spec.kinds import LANGUAGE_CODE
from cardgen.problems import UsageError, quoted

FOLDER = "translations"
_MAIN = ("deck.yaml", "deck.yml")


def language_code(text: str) -> str:
    """Gives a code one spelling, so that its file is found on any system. Raises UsageError.

    `PT_br` gives `pt-BR`.
    """
    if not re.fullmatch(LANGUAGE_CODE, text):
        raise UsageError(f"{quoted(text)} is not a language code; write one such as de, ja or pt-BR")
    first, *rest = re.split("[-_]", text.lower())
    return "-".join([first, *(p.upper() if len(p) == 2 else p.title() if len(p) == 4 else p for p in rest)])


def translation_path(deck: Path, lang: str) -> Path:
    """Names a deck's translation file.

    `translations/de.yaml`, or `translations/NAME.de.yaml` where that belongs to another deck there.
    """
    plain, named = (deck.parent / FOLDER / f"{stem}.yaml" for stem in (lang, f"{deck.stem}.{lang}"))
    if deck.name.lower() in _MAIN:
        return plain
    rivals = [name for name in (*_MAIN, _owner(plain)) if name and name != deck.name]
    shared = any(os.path.isfile(deck.parent / name) for name in rivals)
    return named if shared or os.path.isfile(named) else plain


def _owner(translation: Path) -> str:
    if not os.path.isfile(translation):
        return ""
    try:
        with translation.open(encoding="utf-8-sig", errors="replace") as file:
            found = re.search(r"^of: *(.*)", file.read(10_000), re.MULTILINE)
    except OSError:
        return ""
    return found[1].strip("\"' ") if found else ""


def translation_files(decks: Sequence[Path], lang: str) -> list[Path]:
    """The files for a language that exist, of a deck and of the decks that it extends."""
    paths = dict.fromkeys(translation_path(deck, lang) for deck in decks)
    return [path for path in paths if os.path.isfile(path)]


def languages(decks: Sequence[Path]) -> list[str]:
    stems = {file.stem for deck in decks for file in (deck.parent / FOLDER).glob("*.yaml")}
    codes = {code for stem in stems if re.fullmatch(LANGUAGE_CODE, code := stem.rpartition(".")[2])}
    return sorted(code for code in set(map(language_code, codes)) if translation_files(decks, code))


def command_for(verb: str, deck: Path, lang: str) -> str:
    named = deck.parent if deck.name.lower() in _MAIN else deck
    return f"`cardgen {verb} {shlex.quote(named.as_posix())} --lang {lang}`"
