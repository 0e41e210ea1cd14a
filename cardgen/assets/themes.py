"""Finds a deck's theme, and the templates that it names."""

from __future__ import annotations

import filecmp
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from cardgen.model.deck import Deck
from cardgen.problems import DeckError, Mistake, nearest, quoted, suggest
from cardgen.source.files import read_text
from cardgen.support.shipped_files import shipped

KINDS = ("pips", "prompt", "word-list", "question", "two-ended", "stat-block", "aid")
THEME_TEMPLATES = ("front", "back", "rules", *KINDS)
PLACES_CSS = "places.css"


def built_in_themes() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted((shipped("templates") / "themes").iterdir())}


def _as_released(name: str) -> Path:
    """A built-in theme as release 1.0 had it, which a deck's own templates were written against."""
    return shipped("templates") / "format1" / name


def _untouched_copy_of(deck: Deck) -> str | None:
    """Until it is edited, a copy stands for its original, so that copying a theme reprints no card."""
    with suppress(Mistake, OSError):
        folder = deck.find(f"{deck.spec.theme}/theme.css").parent
        names = {file.name for file in folder.iterdir()}
        for name, original in built_in_themes().items():
            files = list(original.iterdir())
            if names == {file.name for file in files} and all(
                filecmp.cmp(deck.root.find(file.name, [folder]), file, shallow=False) for file in files
            ):
                return name
    return None


class Theme:
    """A deck's theme. It has two lists of folders, in which templates are sought in order.

    `placed` serves the designs that print fields in their places, and `own` serves all the others.
    """

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        name = deck.spec.theme.lower().replace(" ", "-").replace("_", "-")
        self.name = name if name in built_in_themes() else _untouched_copy_of(deck) or name
        self.is_built_in = self.name in built_in_themes()
        self._knows: dict[str, bool] = {}

    @cached_property
    def folder(self) -> Path:
        """The theme's folder. Raises Mistake."""
        themes, name = built_in_themes(), self.deck.spec.theme
        if self.is_built_in:
            return themes[self.name]
        try:
            return self.deck.find(f"{name}/theme.css").parent
        except Mistake as mistake:
            if mistake.rule != "missing-file":
                raise
            hint = suggest(name, themes) + ("" if nearest(name, themes) else ", or a folder with a theme.css")
            raise Mistake(f"there is no theme {quoted(name)}", hint, "schema") from None

    @cached_property
    def has_places(self) -> bool:
        """False for a theme folder that was copied from release 1.0, or written from nothing."""
        with suppress(Mistake, DeckError):
            imports = rf"@import[^;]*{re.escape(PLACES_CSS)}"
            return self.is_built_in or bool(re.search(imports, read_text(self.folder / "theme.css")))
        return False

    @cached_property
    def own(self) -> list[Path]:
        first = _as_released(self.name) if self.is_built_in else self.folder
        return list(dict.fromkeys([first, shipped("templates") / "cards", _as_released("classic")]))

    @cached_property
    def placed(self) -> list[Path]:
        classic = built_in_themes()["classic"]
        first = self.folder if self.has_places else classic
        return list(dict.fromkeys([first, shipped("templates") / "cards", classic]))

    def knows_places(self, template: str) -> bool:
        if template not in self._knows:
            self._knows[template] = template in ("front", *KINDS) and self.has_places
            if template in KINDS and not self.has_places:
                with suppress(Mistake):
                    self._knows[template] = not (self.folder / f"{template}.html").is_file()
        return self._knows[template]


def template_file(deck: Deck, folders: list[Path], name: str) -> Path:
    """Finds a template's file.

    `front` is the theme's, `classic/front.html` a built-in theme's, and the rest are the deck's.
    """
    theme, _, file = name.rpartition("/")
    if "." in name or theme:
        try:
            return deck.find(name)
        except Mistake as mistake:
            folders = [_as_released(theme)] if theme in built_in_themes() else [] if theme else folders
            failure = mistake
    else:
        file = f"{name}.html"
        hint = suggest(name, THEME_TEMPLATES)
        with suppress(Mistake):
            hint = f"did you mean {deck.find(file).name}?"
        failure = Mistake(f"the theme has no template {quoted(name)}", hint, "missing-file")
    for folder in folders:
        with suppress(Mistake):
            built_in = folder.is_relative_to(shipped("templates"))
            if built_in and file in (entry.name for entry in folder.iterdir()):
                return folder / file
            if not built_in:
                return deck.root.find(file, [folder])
    raise failure
