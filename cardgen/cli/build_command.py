from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from cardgen.cli import options
from cardgen.cli.print_options import print_options
from cardgen.cli.source_options import allow_local, source_options
from cardgen.tasks.head_start import head_start


@click.command("build")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@options.output
@click.option(
    "--only",
    multiple=True,
    metavar="PARTS",
    help="Any of cards, pieces, scorepad, rulebook, rulesheet, booklet and box, with commas between.  "
    "[default: all but booklet and box]",
)
@print_options
@options.select
@click.option("--one-each", is_flag=True, help="Print one copy of each card.")
@click.option(
    "--since", metavar="REF", help="Print only what changed since a git revision or an earlier manifest.json."
)
@options.draft
@options.lang
@source_options
@click.option("--pull", is_flag=True, help="First download what the deck links to, as `cardgen pull` does.")
@allow_local
@options.root
@options.jobs
@options.cache
@click.option("--watch", is_flag=True, help="Build again whenever a file of the deck is saved.")
def command(paths: tuple[Path, ...], only: tuple[str, ...], watch: bool, **given: Any) -> None:
    """Check each deck, then write its card sheets and rules to output/DECK/.

    PATH is a deck, its folder, a folder of decks, a card list such as a spreadsheet, a folder of
    finished card pictures, or a print-and-play PDF.

    \b
    Examples:
      cardgen build my-game
      cardgen build my-game --paper letter --layout duplex
      cardgen build my-game --only cards,box --low-ink
      cardgen build my-game --since HEAD~1
      cardgen build cards.xlsx --select "type == 'attack'" --one-each
      cardgen build game.pdf --paper a4 --layout fold
    """
    with head_start(paths[0], given["output"], given["jobs"]):
        from cardgen.cli.building import build  # only now, so that a worker loads meanwhile

        build(paths, only, watch, given)
