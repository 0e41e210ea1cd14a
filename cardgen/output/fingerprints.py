"""Turns a deck, a file or cardgen itself into a hash that changes when it does."""

from __future__ import annotations

import hashlib
import json
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from cardgen.assets import system_fonts
from cardgen.model.deck import Deck
from cardgen.support.shipped_files import shipped

# Hashing a folder of photographs would take longer than the rest of a build that has nothing to do.
_MOST_HASHED = 500_000


def hashed(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, default=repr).encode()).hexdigest()[:32]


def deck_fingerprint(deck: Deck) -> str:
    """Hashes what was read into the deck, from any file. Its templates, styles and art are read later."""
    return hashed(
        deck.tree,
        [deck.title, deck.subtitle, deck.version, deck.lang, deck.credits, deck.components],
        [dict(deck.types), dict(deck.piles)],
        [(card.as_typed(), card.extras) for card in deck.cards_and_pieces],
        [(section.title, section.text, section.summary) for section in deck.sections()],
        [(each.q, each.a) for each in deck.faq],
        [(each.term, each.meaning) for each in deck.glossary],
        *[section.aliases for section in deck.sections() if section.aliases],
        *[list(figure.texts.values()) for figure in deck.figures.values()],
        *[(each.name, each.reminder) for each in deck.keywords],
    )


def file_fingerprint(path: str) -> str:
    """Hashes a file. An absent one gives the empty text, so that its coming is seen as a change."""
    try:
        real, status = os.path.realpath(path), os.stat(path)
        if stat.S_ISREG(status.st_mode) and status.st_size <= _MOST_HASHED:
            return hashed(real, hashlib.sha256(Path(path).read_bytes()).hexdigest())
    except (OSError, ValueError):
        return ""
    return hashed(real, status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


def program_fingerprint() -> str:
    """Hashes the built-in templates and the machine's fonts. The cache's own stamp covers the code."""
    return hashed(sorted(_stamps(shipped("templates"))), system_fonts.fingerprint())


def _stamps(folder: Path | str) -> Iterator[tuple[str, int, int]]:
    for entry in os.scandir(folder):
        if entry.is_file():
            yield entry.path, entry.stat().st_size, entry.stat().st_mtime_ns
        elif entry.is_dir():
            yield from _stamps(entry.path)
