from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from cardgen.cli import options
from cardgen.cli.progress import progress_bar
from cardgen.cli.source_options import source_options
from cardgen.cli.terminal import show, show_problems
from cardgen.pipeline.options import BuildOptions
from cardgen.pipeline.paths import find_deck
from cardgen.problems import DeckError, plural
from cardgen.support.safe_text import printable
from cardgen.tasks.export import TARGETS, Exported, ExportOptions, export_deck
from cardgen.tasks.head_start import head_start

_SHARED = ("output", "select", "draft", "lang", "source", "root", "jobs", "cache")


@click.command("export")
@click.argument("path", type=options.PATH)
@click.option(
    "--to", required=True, type=click.Choice(TARGETS, case_sensitive=False), help="What to write; see above."
)
@options.output
@click.option(
    "--dpi",
    type=int,
    metavar="N",
    help="Pixels to the inch.  [default: 300; 200 for tts; 150 for pcio and screentop]",
)
@click.option("--bleed", metavar="LENGTH", help="png: keep this much round each card, as in 3mm or 0.125in.")
@click.option("--rounded", is_flag=True, help="png: round the corners, and leave them transparent.")
@click.option("--base-url", metavar="URL", help="tts: the web folder that will hold the sheets.")
@click.option(
    "--icc", type=options.PATH, metavar="FILE", help="drivethru: the CMYK profile.  [default: the system's]"
)
@click.option("--strict", is_flag=True, help="Write nothing if there is a warning, from preflight or not.")
@options.select
@options.draft
@options.lang
@source_options
@options.root
@options.jobs
@options.cache
def command(path: Path, **given: Any) -> None:
    """Check a deck, then write its files for a virtual table or a print shop to output/DECK/TARGET/.

    \b
    Targets:
      png        a picture of each distinct front and back, and a list of them
      tts        Tabletop Simulator: sheets and a saved object
      pcio       PlayingCards.io and VirtualTabletop: a room to import
      screentop  Screentop.gg: grids to upload, and what to type in
      tgc        The Game Crafter: pictures with bleed, quantities and a proof
      mpc        MakePlayingCards: pictures with bleed, quantities and a proof
      drivethru  DriveThruCards: a CMYK PDF/X-1a and a proof

    \b
    Examples:
      cardgen export my-game --to png --dpi 150 --rounded
      cardgen export my-game --to tts --base-url https://example.com/my-game/
      cardgen export my-game --to tgc --strict
      cardgen export my-game --to drivethru --icc press.icc --lang de
    """
    shared = BuildOptions(**{name: given.pop(name) for name in _SHARED})
    wanted = ExportOptions(shared=shared, **given)
    deck = find_deck(path)
    try:
        with head_start(path, shared.output, shared.jobs), progress_bar() as progress:
            exported = export_deck(deck, wanted, progress)
    except DeckError as error:
        show_problems(error.problems)
        errors, warnings = (sum(p.level == level for p in error.problems) for level in ("error", "warning"))
        why = plural(errors, "error") if errors else f"{plural(warnings, 'warning')}, and --strict is on"
        failed = click.style("Not exported:", fg="red", bold=True)
        show(f"{failed} {printable(str(deck))} has {why}. Nothing was written.\n", True)
        raise click.exceptions.Exit(1) from None
    show_problems(exported.problems)
    show("".join(f"{line}\n" for line in _summary(exported)))


def _summary(exported: Exported) -> Iterator[str]:
    warnings = sum(problem.level == "warning" for problem in exported.problems)
    counted = (
        f"{plural(sum(card.count for card in exported.cards), 'card')}, {len(exported.cards):,} different"
    )
    warned = click.style(f", {plural(warnings, 'warning')}", fg="yellow") if warnings else ""
    title = click.style(printable(exported.deck.title), bold=True)
    yield f"{click.style('Exported', fg='green', bold=True)} {title}: {counted}{warned}"
    paths = {printable(str(exported.folder / name)): about for name, about in exported.about.items()}
    width = max(map(len, paths))
    for name, about in paths.items():
        yield f"  {name:{width}}  {click.style(about, dim=True)}"
    yield from map(printable, exported.advice)
