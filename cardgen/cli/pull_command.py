from __future__ import annotations

from pathlib import Path

import click

from cardgen.cli import options
from cardgen.cli.progress import progress_bar
from cardgen.cli.source_options import allow_local, source_options
from cardgen.cli.terminal import show
from cardgen.source.options import SourceOptions
from cardgen.tasks.pull import pull_deck


@click.command("pull")
@click.argument("path", type=options.PATH)
@allow_local
@source_options
@options.root
def command(path: Path, allow_local: bool, source: SourceOptions, root: Path | None) -> None:
    """Download the lists and pictures that a deck names by address, and show what changed.

    Each `url` under `from` is saved as its `file`, and pictures go to the deck's downloads folder.
    A build then needs no network.

    \b
    Examples:
      cardgen pull my-game
      cardgen pull cards.csv      only the pictures that its cells name
    """
    with progress_bar("Downloading"):
        pulled = pull_deck(path, root, allow_local, source)
    show("".join(f"{line}\n" for line in pulled.lines))
