"""Turns a request for a PDF into the file that `cardgen build` would write."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from cardgen.faces.face import Progress
from cardgen.pipeline.options import RULE_FORMS, BuildOptions
from cardgen.problems import UsageError
from cardgen.tasks.build import build_deck

PARTS = ("cards", "pieces", "scorepad", *RULE_FORMS)


def built_pdf(
    deck: Path, options: BuildOptions, part: str, chosen: Mapping[str, str], draft: bool, progress: Progress
) -> bytes:
    """Builds one part and returns its PDF. As in any build, a deck with errors raises DeckError."""
    with tempfile.TemporaryDirectory(prefix="cardgen-") as folder:
        flags = {**options.print_flags, **chosen}
        wanted = replace(options, output=Path(folder), only=(part,), draft=draft, print_flags=flags)
        built = build_deck(deck, wanted, progress)
        for file in built.files:
            if file.name == f"{part}.pdf":
                return file.read_bytes()
    raise UsageError(f"this deck gives no {part}.pdf" + "".join(f". {note}" for note in built.notes))
