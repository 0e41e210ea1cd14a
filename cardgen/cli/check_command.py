from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from cardgen.cli import options
from cardgen.cli.progress import progress_bar
from cardgen.cli.source_options import source_options
from cardgen.cli.terminal import show
from cardgen.pipeline.checking import check_each
from cardgen.pipeline.paths import find_decks
from cardgen.problems import UsageError
from cardgen.reports.check_report import FORMATS, check_report
from cardgen.source.options import SourceOptions
from cardgen.tasks import check as task


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=options.PATH)
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS),
    default="text",
    show_default=True,
    help="The report's form: for a person, a script or a CI service.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--render", is_flag=True, help="Also lay out the cards, sheets and rules, as a build does.")
@click.option(
    "--proofread", is_flag=True, help="Also look for slips in the wording, and for cards that play alike."
)
@click.option(
    "--suggest", is_flag=True, help="Only print a `composition` and `fields` that fit the deck, to paste in."
)
@click.option(
    "--editions", is_flag=True, help="Also check the editions that stand beside a folder's deck.yaml."
)
@options.draft
@options.lang
@source_options
@options.root
@options.jobs
@options.cache
def command(
    paths: tuple[Path, ...],
    form: str,
    strict: bool,
    render: bool,
    proofread: bool,
    suggest: bool,
    editions: bool,
    draft: bool,
    lang: str | None,
    source: SourceOptions,
    root: Path | None,
    jobs: int | None,
    cache: bool,
) -> None:
    """Find what is wrong with decks, and show each one's composition, expected beside actual.

    PATH is a deck, a folder of decks or a card list. No output is written. The exit status is 0 where
    every deck passes, 1 where one fails, and 2 for wrong usage or a path with no deck.

    \b
    Examples:
      cardgen check my-game
      cardgen check my-game --render           also find text that does not fit
      cardgen check my-game --proofread        also find misspellings and other slips
      cardgen check my-game --suggest          print checks to paste into the deck
      cardgen check decks --strict             every deck in a folder; warnings fail
      cardgen check decks --format github      annotate a pull request
    """
    decks = find_decks(paths, editions)
    if suggest:
        if len(decks) > 1 or form != "text" or lang or render or proofread:
            raise UsageError("--suggest takes one deck, and no --format, --lang, --render or --proofread")
        from cardgen.pipeline.loading import load_checked
        from cardgen.reports.suggestions import suggested_checks

        click.echo(suggested_checks(load_checked(decks[0], root, None, source)[0]), nl=False)
        return
    with progress_bar("Checking") as progress:
        check = partial(
            task.check,
            root=root,
            source=source,
            lang=lang,
            render=render,
            draft=draft,
            proofread=proofread,
            jobs=jobs,
            cache=cache,
            progress=progress,
        )
        results = check_each(decks, check)
    show(check_report(results, form, strict))
    if not all(checked.passes(strict) for checked in results):
        raise click.exceptions.Exit(1)
