from __future__ import annotations

import shutil
import sys
from pathlib import Path

import click

from cardgen.cli import options
from cardgen.cli.progress import progress_bar
from cardgen.cli.source_options import source_options
from cardgen.cli.terminal import show_problems
from cardgen.pipeline.loading import load_checked
from cardgen.reports.listing import listing
from cardgen.source.options import SourceOptions


@click.command("list")
@click.argument("path", type=options.PATH)
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "json", "csv"]),
    default="table",
    show_default=True,
    help="A table to read, or every field as JSON or CSV.",
)
@click.option("--pieces", is_flag=True, help="List the tokens, tiles and boards, and not the cards.")
@options.lang
@source_options
@options.root
def command(
    path: Path, form: str, pieces: bool, lang: str | None, root: Path | None, source: SourceOptions
) -> None:
    """Print the cards of a deck or card list as they were read, with defaults filled in.

    \b
    Examples:
      cardgen list my-game
      cardgen list cards.xlsx --format json
      cardgen list my-game --format csv > cards.csv
    """
    with progress_bar():
        deck, problems = load_checked(path, root, lang, source)
    show_problems(problems)
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    click.echo(listing(deck, form, width, pieces), nl=False)
