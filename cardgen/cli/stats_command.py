from __future__ import annotations

from pathlib import Path

import click

from cardgen.cli import options
from cardgen.cli.source_options import source_options
from cardgen.cli.terminal import show_problems
from cardgen.pipeline.loading import load_checked
from cardgen.reports.stats import deck_stats, stats_json
from cardgen.reports.stats_text import stats_text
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
    page: Path | None,
    source: SourceOptions,
    root: Path | None,
    lang: str | None,
) -> None:
    """Print a deck's breakdowns, the spread of its numbers, and the exact odds of an opening hand.

    \b
    Examples:
      cardgen stats my-game
      cardgen stats my-game --hand 7 --by rarity
      cardgen stats my-game --html balance.html
      cardgen stats cards.xlsx --format json
    """
    deck, problems = load_checked(path, root, lang, source)
    show_problems(problems)
    stats = deck_stats(deck, hand, by)
    if page:
        write_page(stats, page)
    click.echo(stats_json(stats) if form == "json" else stats_text(stats), nl=False)
    if page:
        click.echo(f"Wrote {page}", err=True)
