"""Turns the path of a deck into its output folder: check, lay out, make each part, then write them all."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from cardgen.faces.face import Progress, no_progress
from cardgen.output.built import Built
from cardgen.output.last_build import LastBuild
from cardgen.pipeline.checking import check_deck
from cardgen.pipeline.options import BuildOptions
from cardgen.pipeline.paths import StrPath, find_decks
from cardgen.problems import DeckError, UsageError
from cardgen.sheets.settings import print_settings
from cardgen.support.workers import helpers_kept


def decks_to_build(paths: Iterable[StrPath], options: BuildOptions) -> list[Path]:
    """Finds the decks that these paths name.

    Raises UsageError where two decks would share a folder, on any system.
    """
    decks = find_decks(paths, pictures=True)
    taken: dict[str, Path] = {}
    for deck in decks:
        folder = options.folder(deck)
        if (other := taken.setdefault(folder.name.casefold(), deck)) != deck:
            raise UsageError(
                f"{other} and {deck} would both be written to {folder}; "
                "rename one, or build each with its own -o DIR"
            )
    return decks


@helpers_kept()
def build_deck(path: Path, options: BuildOptions, progress: Progress = no_progress) -> Built:
    """Checks one deck and writes its output folder.

    `path` is a file. Raises DeckError, UsageError or OutputError, and has then written nothing.
    """
    checked = check_deck(
        path, root=options.root, lang=options.lang, source=options.source, draft=options.draft
    )
    if checked.deck is None or not checked.ok:
        raise DeckError(*checked.problems)
    settings = print_settings(checked.deck, **options.print_flags)
    last = LastBuild(checked.deck, options, settings)
    if built := last.recall(checked.problems):
        return built

    from cardgen.pipeline.run import Run
    from cardgen.tasks.build_folder import write_build
    from cardgen.tasks.build_parts import PartBuilder

    builder = PartBuilder(Run(last.deck, settings, options, progress, checked.problems), last.fingerprint)
    builder.make()
    progress("Writing", 0, 1)
    built, ledger = write_build(builder)
    last.remember(built, ledger, checked.problems)
    return built
