"""Finds a deck's theme, and the templates that it names."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from cardgen.model.deck import Deck
from cardgen.problems import Mistake, nearest, quoted, suggest
from cardgen.support.shipped_files import shipped

THEME_TEMPLATES = ("front", "back", "rules")


def built_in_themes() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted((shipped("templates") / "themes").iterdir())}


def theme_folders(deck: Deck) -> list[Path]:
    """Where templates are sought, in order. Raises Mistake."""
    themes, name = built_in_themes(), deck.spec.theme
    folder = themes.get(name.lower().replace(" ", "-").replace("_", "-"))
    if folder is None:
        try:
            folder = deck.find(f"{name}/theme.css").parent
        except Mistake as mistake:
            if mistake.rule != "missing-file":
                raise
            hint = suggest(name, themes) + ("" if nearest(name, themes) else ", or a folder with a theme.css")
            raise Mistake(f"there is no theme {quoted(name)}", hint, "schema") from None
    return list(dict.fromkeys([folder, shipped("templates") / "cards", themes["classic"]]))


def template_file(deck: Deck, folders: list[Path], name: str) -> Path:
    """Finds a template's file.

    `front` is the theme's, `classic/front.html` a built-in theme's, and the rest are the deck's.
    """
    themes = built_in_themes()
    theme, _, file = name.rpartition("/")
    if "." in name or theme:
        try:
            return deck.find(name)
        except Mistake as mistake:
            folders = [themes[theme]] if theme in themes else [] if theme else folders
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
