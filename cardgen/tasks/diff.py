"""Turns the two arguments of `diff`, each a path or a git revision, into the decks' differences."""

from __future__ import annotations

import os
import re
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from cardgen.model.deck import Deck
from cardgen.pipeline.loading import load_checked
from cardgen.pipeline.paths import find_deck
from cardgen.problems import UsageError
from cardgen.reports.diff import Diff, compare
from cardgen.reprint.revisions import NoRevision, deck_at
from cardgen.source.options import NO_OPTIONS, NotBare, SourceOptions

# A revision may hold a colon between braces, as in main@{10:30}. One letter and a slash is a Windows drive.
_REVISION = re.compile(r"(?![A-Za-z]:[\\/])((?:[^:{]|\{[^}]*\})+):(.*)", re.DOTALL)


@dataclass(frozen=True)
class _Side:
    typed: str
    ref: str | None
    path: str | None

    @staticmethod
    def parse(text: str) -> _Side:
        """Reads one argument of `diff`.

        What exists on disk is a path, so a branch that shares a folder's name is written `NAME:`.
        """
        if os.path.exists(text):
            return _Side(text, None, text)
        if found := _REVISION.fullmatch(text):
            return _Side(text, found[1], found[2] or None)
        return _Side(text, text, None)


def compare_paths(old: str, new: str, root: Path | None = None, source: SourceOptions = NO_OPTIONS) -> Diff:
    """Compares two decks, each a path or a git revision.

    Raises UsageError, and DeckError where either deck cannot be read.
    """
    sides = _Side.parse(old), _Side.parse(new)
    path = sides[1].path or sides[0].path or "."
    with ExitStack() as copies:
        decks, refused = [], False
        for side in sides:
            try:
                decks.append(_deck(side, side.path or path, root, source, copies))
            except NotBare:  # a list may be compared with a deck, and the options are then for the list
                if refused:
                    raise
                refused = True
                decks.append(_deck(side, side.path or path, root, NO_OPTIONS, copies))
        return compare(decks[0], decks[1], (old, new))


def _deck(side: _Side, path: str, root: Path | None, source: SourceOptions, copies: ExitStack) -> Deck:
    if side.ref is None:
        return load_checked(path, root, source=source)[0]
    try:
        return copies.enter_context(deck_at(path, side.ref, root, source=source))
    except NoRevision as error:
        if side.ref != side.typed:
            raise
        try:
            find_deck(side.typed)
        except UsageError as missing:
            raise UsageError(f"{missing}\nNor is that a revision: {error}") from None
        raise
