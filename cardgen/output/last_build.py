"""Remembers a build's inputs and results, so that asking for it again costs no more than a check.

The record lives in the cache, since it holds paths and times that no output file may.
"""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardgen.checks.checked import in_order
from cardgen.model.deck import Deck
from cardgen.output.built import Built
from cardgen.output.fingerprints import deck_fingerprint, file_fingerprint, hashed, program_fingerprint
from cardgen.output.folder import OutputFolder
from cardgen.output.parts import read_parts
from cardgen.pipeline.options import BuildOptions
from cardgen.problems import Position, Problem
from cardgen.sheets.settings import PrintSettings
from cardgen.source.root import Root
from cardgen.support.cache import Cache


@dataclass(frozen=True)
class _NotingRoot(Root):
    """A Root that notes each file that is read.

    No file of a deck is read before its root is asked about it, so this hears of them all, in time.
    """

    seen: dict[str, str] = field(default_factory=dict, compare=False)

    def holds(self, path: Path) -> bool:
        inside = super().holds(path)
        if inside and str(path) not in self.seen:
            self.seen[str(path)] = file_fingerprint(str(path))
        return inside


class LastBuild:
    """The record of a deck's last build. Build from `self.deck`, which notes the files that are read."""

    def __init__(self, deck: Deck, options: BuildOptions, settings: PrintSettings) -> None:
        self._root = _NotingRoot(deck.root.folder)
        self.deck = replace(deck, root=self._root)
        self._folder = options.folder(deck.path)
        # What `since` names may have changed as well.
        self._cache = Cache(options.cache and options.since is None)
        # One record for each output folder, so that an evening's edits do not pile up in the cache.
        self._key = f"last build {os.path.abspath(self._folder)}"
        self.fingerprint = deck_fingerprint(deck)
        sources = {
            str(deck.path),
            *map(str, deck.files),
            *(card.position.file for card in deck.cards_and_pieces),
        }
        self._inputs = hashed(
            program_fingerprint(),
            self.fingerprint,
            [(file, file_fingerprint(file)) for file in sorted(sources)],
            [os.getcwd(), deck.root.folder, replace(options, jobs=None), settings],
        )

    def recall(self, checked: Sequence[Problem]) -> Built | None:
        """The last result, where no input has changed and every file is as it was left."""
        record = json.loads(self._cache.get(self._key) or "{}")
        if record.get("inputs") != self._inputs:
            return None
        output = OutputFolder(self._folder)
        if (
            output.ledger != record["ledger"]
            or output.interrupted
            or any(file_fingerprint(path) != then for path, then in record["read"].items())
            or any(output.read(name) is None for name in output.ledger)
        ):
            return None
        found = [Problem(**(each | {"position": Position(*each["position"])})) for each in record["problems"]]
        parts = read_parts(output)
        return Built(
            deck=self.deck,
            folder=self._folder,
            files=tuple(map(Path, record["files"])),
            copies=record["copies"],
            sheets=record["sheets"],
            advice=tuple(record["advice"]),
            problems=in_order([*checked, *found]),
            notes=tuple(record["notes"]),
            reprint=None,
            outdated=tuple(map(Path, record["outdated"])),
            parts=tuple(parts[name] for name in record["parts"]),
        )

    def remember(self, built: Built, ledger: dict[str, str], checked: Sequence[Problem]) -> None:
        known = set(checked)
        found = [problem for problem in built.problems if problem not in known]
        # A warning's line moves with any edit to its file.
        warned = {file: file_fingerprint(file) for file in {problem.file for problem in found}}
        record = {
            "inputs": self._inputs,
            "read": warned | self._root.seen,
            "ledger": ledger,
            "problems": list(map(vars, found)),
            "parts": [part.name for part in built.parts],
        }
        plain = ("files", "copies", "sheets", "advice", "notes", "outdated")
        record |= {name: getattr(built, name) for name in plain}
        self._cache.put(self._key, json.dumps(record, default=str).encode())
