from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from cardgen.cli import options
from cardgen.cli.progress import progress_bar
from cardgen.cli.source_options import source_options
from cardgen.cli.terminal import show, show_problems
from cardgen.model.spec.release import OMITTABLE
from cardgen.pipeline.options import BuildOptions
from cardgen.pipeline.paths import find_deck
from cardgen.problems import DeckError, plural
from cardgen.support.safe_text import printable
from cardgen.tasks.head_start import head_start
from cardgen.tasks.release import FIRST_PAGE, ReleaseOptions, release_deck


@click.command("release")
@click.argument("path", type=options.PATH)
@options.output
@click.option(
    "--paper", "--papers", "papers", multiple=True, metavar="LIST", help="Paper sizes.  [default: a4,letter]"
)
@click.option(
    "--layout",
    "--layouts",
    "layouts",
    multiple=True,
    metavar="LIST",
    help="Any of duplex, fold and fronts.  [default: duplex,fold]",
)
@click.option("--low-ink/--no-low-ink", default=None, help="Low ink alone, or colour alone.  [default: both]")
@click.option("--omit", multiple=True, metavar="LIST", help=f"Leave out any of {', '.join(OMITTABLE)}.")
@click.option("--lang", metavar="CODE", help="Release this translation; `all` adds each one to the deck.")
@click.option("--since", metavar="REF", help="Add an update pack, from a git revision or a manifest.")
@source_options
@options.root
@options.jobs
@options.cache
def command(path: Path, lang: str | None, **given: Any) -> None:
    """Check a deck, then write one zip with all that a stranger needs to print and play it.

    \b
    Examples:
      cardgen release my-game
      cardgen release my-game --paper a4 --omit box
      cardgen release my-game --lang all --since v1.0
    """
    flags = {key: given.pop(key) for key in ("papers", "layouts", "low_ink", "omit")}
    wanted, deck = ReleaseOptions(BuildOptions(**given), lang, flags), find_deck(path)
    try:
        with head_start(path, given["output"], given["jobs"]), progress_bar() as progress:
            released = release_deck(deck, wanted, progress)
    except DeckError as error:
        show_problems(error.problems)
        errors = plural(sum(problem.level == "error" for problem in error.problems), "error")
        failed = click.style("Not released:", fg="red", bold=True)
        show(f"{failed} {printable(str(deck))} has {errors}. Nothing was written.\n", True)
        raise click.exceptions.Exit(1) from None
    show_problems(released.problems)
    warnings = sum(problem.level == "warning" for problem in released.problems)
    warned = click.style(f", {plural(warnings, 'warning')}", fg="yellow") if warnings else ""
    title = click.style(printable(released.deck.title), bold=True)
    pdfs = plural(sum(name.endswith(".pdf") for name in released.contents), "PDF")
    lines = [
        f"{click.style('Released', fg='green', bold=True)} {title}{warned}",
        f"  {printable(str(released.file))}  {pdfs}, {released.file.stat().st_size / 1e6:.1f} MB",
        *map(printable, released.notes),
        f"Unzip it, and read {FIRST_PAGE} as a player would before you upload it.",
    ]
    show("".join(f"{line}\n" for line in lines))
