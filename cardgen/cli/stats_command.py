from __future__ import annotations

from pathlib import Path

import click

from cardgen.cli import options
from cardgen.cli.progress import progress_bar
from cardgen.cli.source_options import source_options
from cardgen.cli.terminal import show, show_problems
from cardgen.pipeline.loading import load_checked
from cardgen.reports.stats import deck_stats, stats_json
from cardgen.reports.stats_text import stats_text
from cardgen.reports.turns import USUAL_TURNS, Turns
from cardgen.source.options import SourceOptions
from cardgen.tasks.stats import write_page


@click.command("stats")
@click.argument("path", type=options.PATH)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option(
    "--hand",
    type=click.IntRange(1),
    metavar="N",
    help="Deal N from each pile.  [default: the set-up's deals]",
)
@click.option(
    "--by", multiple=True, metavar="FIELD", help="Count by this field. May be given more than once."
)
@click.option(
    "--cross", multiple=True, metavar="A,B", help="Add a table of two fields. May be given more than once."
)
@click.option(
    "--find",
    multiple=True,
    metavar="CARDS",
    help="Follow these cards turn by turn: a name, or an expression. May be given more than once.",
)
@click.option(
    "--turns",
    type=click.IntRange(1, 50),
    default=USUAL_TURNS.last,
    metavar="N",
    show_default=True,
    help="The turns to follow.",
)
@click.option(
    "--draw",
    type=click.IntRange(1),
    default=USUAL_TURNS.draw,
    metavar="N",
    show_default=True,
    help="The cards that a player draws each turn.",
)
@click.option(
    "--html",
    "page",
    type=options.PATH,
    is_flag=False,
    flag_value="stats.html",
    metavar="[FILE]",
    help="Also write a page with charts.  [default FILE: stats.html]",
)
@source_options
@options.root
@options.lang
def command(
    path: Path,
    form: str,
    hand: int | None,
    by: tuple[str, ...],
    cross: tuple[str, ...],
    find: tuple[str, ...],
    turns: int,
    draw: int,
    page: Path | None,
    source: SourceOptions,
    root: Path | None,
    lang: str | None,
) -> None:
    """Print a deck's breakdowns, its balance, and the exact odds of drawing each kind of card.

    \b
    Examples:
      cardgen stats my-game
      cardgen stats my-game --hand 7 --by rarity
      cardgen stats my-game --cross faction,type
      cardgen stats my-game --find "cost <= 2" --turns 4
      cardgen stats my-game --html balance.html
      cardgen stats cards.xlsx --format json
    """
    with progress_bar():
        deck, problems = load_checked(path, root, lang, source)
    show_problems(problems)
    with progress_bar("Counting"):
        stats = deck_stats(deck, hand, by, cross, Turns(turns, draw, find))
    if page:
        write_page(stats, page)
    show(stats_json(stats) if form == "json" else stats_text(stats))
    if page:
        click.echo(f"Wrote {page}", err=True)
