"""Finds the templates and example decks, in a checkout and in an installed wheel alike."""

from pathlib import Path
from typing import Literal

PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: Literal["templates", "decks"]) -> Path:
    # An editable install has `shipped` elsewhere, if at all, so the checkout's own folders are used.
    installed = PACKAGE / "shipped" / folder
    return installed if installed.is_dir() else PACKAGE.parent / folder
