from __future__ import annotations

import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from cardgen.cli import options
from cardgen.cli.print_options import print_options
from cardgen.cli.source_options import allow_local, source_options
from cardgen.cli.terminal import show, show_problems
from cardgen.pipeline.options import BuildOptions
from cardgen.pipeline.paths import find_deck
from cardgen.problems import Problem
from cardgen.sheets.settings import PRINT_FLAGS


@click.command("preview")
@click.argument("path", type=options.PATH)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen here.  [default: 8463, or any if taken]",
)
@click.option(
    "--open/--no-open", "browse", default=None, help="Open the browser.  [default: from a desktop's terminal]"
)
@click.option("--read-only", is_flag=True, help="Let the page change no file: no Design edits, and no Pull.")
@click.option("--proofread", is_flag=True, help="Also show the slips that `check --proofread` finds.")
@print_options
@options.lang
@source_options
@click.option("--pull", is_flag=True, help="First download what the deck links to, as `cardgen pull` does.")
@allow_local
@options.root
@options.jobs
@options.cache
def command(
    path: Path,
    port: int | None,
    browse: bool | None,
    read_only: bool,
    pull: bool,
    allow_local: bool,
    **given: Any,
) -> None:
    """Show a deck's cards, sheets, rulebook and statistics in the browser, and follow every save.

    Its Design view changes how the cards look, and saves that in the deck's YAML files. The page is
    served to this computer alone, and nothing is written to the output folder.

    \b
    Examples:
      cardgen preview my-game
      cardgen preview cards.xlsx --port 9000 --no-open
      cardgen preview my-game --paper letter --low-ink
    """
    from cardgen.preview.server import serving

    flags = {name: given.pop(name) for name in PRINT_FLAGS}
    wanted, deck = BuildOptions(print_flags=flags, **given), find_deck(path)
    if pull:
        from cardgen.tasks.pull import pull_deck

        show("".join(f"{line}\n" for line in pull_deck(deck, wanted.root, allow_local, wanted.source).lines))
    shown: list[Problem] = []

    def report(problems: Sequence[Problem]) -> None:
        if list(problems) != shown:
            show_problems(problems)
            click.echo("" if problems else "No problems now.", err=True)
            shown[:] = problems

    try:
        with serving(deck, wanted, port, report, read_only=read_only, allow_local=allow_local) as address:
            click.echo(f"Previewing {deck} at {address}")
            click.echo("Each save shows there. Press Ctrl-C to stop.", err=True)
            if browse or (browse is None and _at_a_desktop()):
                click.launch(address)
            while True:
                time.sleep(60)
    except KeyboardInterrupt:
        click.echo("\nStopped.", err=True)


def _at_a_desktop() -> bool:
    screen = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    return sys.stdout.isatty() and bool(screen)
