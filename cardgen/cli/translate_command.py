from __future__ import annotations

from pathlib import Path

import click

from cardgen.cli import options
from cardgen.cli.progress import progress_bar
from cardgen.cli.source_options import source_options
from cardgen.cli.terminal import show_problems
from cardgen.pipeline.loading import load_checked
from cardgen.source.options import SourceOptions
from cardgen.tasks.translate import translate


@click.command("translate")
@click.argument("path", type=options.PATH)
@click.option(
    "--lang",
    "langs",
    multiple=True,
    metavar="CODE",
    help="The language, such as de or pt-BR.  [default: every translation that there is]",
)
@source_options
@options.root
def command(path: Path, langs: tuple[str, ...], root: Path | None, source: SourceOptions) -> None:
    """Write or update translations/CODE.yaml, with each printed string beside its original.

    An update adds new strings and marks those whose original has changed. It loses no translation and no
    comment. Print the result with `cardgen build PATH --lang CODE`.

    \b
    Examples:
      cardgen translate my-game --lang de     start a German translation, or update it
      cardgen translate my-game               update all of them
    """
    with progress_bar():
        deck, problems = load_checked(path, root, source=source)
    show_problems(problems)
    for done in translate(deck, langs):
        show_problems(done.problems)
        counts = {"missing": done.missing, "outdated": done.outdated, "unused": done.unused}
        rest = "".join(f", {count:,} {state}" for state, count in counts.items() if count)
        click.echo(f"{done.action} {done.path}: {done.translated:,} translated{rest}")
