from __future__ import annotations

import os
import re
import shlex
import subprocess
from pathlib import Path

import click

from cardgen.assets.themes import built_in_themes
from cardgen.cli import options
from cardgen.cli.progress import progress_bar
from cardgen.cli.source_options import allow_local, source_options
from cardgen.cli.terminal import show
from cardgen.source.options import SourceOptions
from cardgen.tasks.new import THEME, examples, start_deck

_MOST_LISTED = 12


@click.command("new")
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--example", metavar="NAME", help=f"Copy an example: {', '.join(examples())}.")
@click.option(
    "--from",
    "origin",
    metavar="LIST|URL",
    help="Read the cards from this list, folder of pictures, PDF or address.",
)
@click.option("--theme", metavar="NAME", help=f"Copy a theme to edit: {', '.join(built_in_themes())}.")
@source_options
@allow_local
def command(
    folder: Path,
    example: str | None,
    origin: str | None,
    theme: str | None,
    source: SourceOptions,
    allow_local: bool,
) -> None:
    """Start a deck in the folder DIR. It builds as it is, and none of your files is overwritten.

    Where DIR holds a deck already, --theme adds the theme to that deck.

    \b
    Examples:
      cardgen new my-game
      cardgen new aliens --example hungry-aliens
      cardgen new my-game --from cards.xlsx
      cardgen new my-game --from "https://docs.google.com/spreadsheets/d/KEY/edit"
      cardgen new my-game --theme classic
    """
    linked = origin is not None and example is None and bool(re.match(r"(?i)\s*[a-z]{2,9}://", origin))
    if origin and linked:
        from cardgen.tasks.new_from_address import start_from_address

        with progress_bar("Downloading"):
            started, failures = start_from_address(folder, origin, theme, source, allow_local)
        show("".join(f"warning: {line}\n" for line in failures), True)
    else:
        with progress_bar():
            started = start_deck(folder, example, None if origin is None else Path(origin), theme, source)
    if started.existed:
        lines = [f"{click.style('Set', fg='green', bold=True)} `theme: {THEME}` in {started.deck}"]
    else:
        lines = [f"{click.style('Started', fg='green', bold=True)} a deck in {folder}"]
    files = sorted(started.files, key=lambda file: (file != started.deck, len(file.parts)))
    lines += [f"  {file}" for file in files[:_MOST_LISTED]]
    if len(files) > _MOST_LISTED:
        lines.append(f"  and {len(files) - _MOST_LISTED} more")
    path = subprocess.list2cmdline([folder]) if os.name == "nt" else shlex.quote(str(folder))
    lines += [
        "",
        f"Edit {folder / THEME / 'theme.css' if started.existed else started.deck}, and try:",
        f"  cardgen preview {path}   see the cards change as you save",
        f"  cardgen check {path}     find what is wrong",
        f"  cardgen build {path}     write the sheets to print",
    ]
    lines += [f"  cardgen pull {path}      download the list again"] * linked
    show("\n".join(lines) + "\n")
