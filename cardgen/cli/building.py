"""Builds each deck that the `build` command names, once or at every save, and says how it went."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from cardgen.cli.build_summary import build_summary
from cardgen.cli.progress import progress_bar
from cardgen.cli.terminal import show, show_problems
from cardgen.pipeline.options import BuildOptions, parse_only
from cardgen.problems import CardgenError, DeckError, UsageError, plural
from cardgen.sheets.settings import PRINT_FLAGS
from cardgen.support.collector import collect_while_idle
from cardgen.support.workers import helpers_kept
from cardgen.tasks.build import build_deck, decks_to_build


def build(paths: Sequence[Path], only: Sequence[str], watch: bool, given: dict[str, Any]) -> None:
    flags = {name: given.pop(name) for name in PRINT_FLAGS}
    pull, allow_local = given.pop("pull"), given.pop("allow_local")
    if allow_local and not pull:
        raise UsageError("--allow-local says where --pull may download from; give that too")
    wanted = BuildOptions(only=parse_only(only or None), print_flags=flags, **given)
    decks = decks_to_build(paths, wanted)
    if pull:
        from cardgen.tasks.pull import pull_deck

        for deck in decks:
            with progress_bar("Downloading"):
                pulled = pull_deck(deck, wanted.root, allow_local, wanted.source)
            show("".join(f"{line}\n" for line in pulled.lines))
    with helpers_kept():
        if watch:
            _watch(decks, wanted)
        elif status := _build_each(decks, wanted):
            raise click.exceptions.Exit(status)


def _build_each(decks: Sequence[Path], wanted: BuildOptions) -> int:
    """Builds the decks in turn. One broken deck does not stop the others. Gives the exit status."""
    status, failed = 0, 0
    for number, deck in enumerate(decks):
        if number:
            click.echo()
        try:
            with progress_bar() as progress:
                built = build_deck(deck, wanted, progress)
        except CardgenError as error:
            _show_failure(deck, error, named=len(decks) > 1)
            status, failed = max(status, 2 if isinstance(error, UsageError) else 1), failed + 1
        else:
            show_problems(built.problems)
            show(build_summary(built))
    if failed and len(decks) > 1:
        click.echo(f"\n{failed} of {len(decks)} decks could not be built.", err=True)
    return status


def _show_failure(deck: Path, error: CardgenError, named: bool) -> None:
    if not isinstance(error, DeckError):
        click.echo(f"error: {deck}: {error}" if named else f"error: {error}", err=True)
        return
    show_problems(error.problems)
    errors = plural(sum(problem.level == "error" for problem in error.problems), "error")
    show(
        f"{click.style('Not built:', fg='red', bold=True)} {deck} has {errors}. Nothing was written.\n", True
    )


def _watch(decks: Sequence[Path], wanted: BuildOptions) -> None:
    from cardgen.tasks.watch import Watcher

    try:
        with Watcher(decks, wanted.root) as watcher:
            changed = list(decks)
            while True:
                _build_each(changed, wanted)
                click.echo("Watching for changes. Press Ctrl-C to stop.", err=True)
                collect_while_idle()
                changed = watcher.wait()
                click.echo()
    except KeyboardInterrupt:
        click.echo("\nStopped watching.", err=True)
