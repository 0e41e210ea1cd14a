from __future__ import annotations

import sys
from pathlib import Path

import click

from cardgen.cli import options
from cardgen.cli.progress import progress_bar
from cardgen.cli.source_options import source_options
from cardgen.cli.terminal import show
from cardgen.reports.diff import diff_json
from cardgen.reports.diff_text import diff_markdown, diff_text
from cardgen.source.options import SourceOptions
from cardgen.tasks.diff import compare_paths

_FORMS = {"text": diff_text, "json": diff_json, "markdown": diff_markdown}


@click.command("diff")
@click.argument("old")
@click.argument("new", default=".")
@click.option("--format", "form", type=click.Choice(list(_FORMS)), default="text", show_default=True)
@click.option("--exit-code", is_flag=True, help="Exit with 1 where the decks differ.")
@source_options
@options.root
def command(old: str, new: str, form: str, exit_code: bool, root: Path | None, source: SourceOptions) -> None:
    """Show the cards that were added, removed and changed, and the breakdown before and after.

    OLD and NEW are each a path, REVISION:PATH, or a git revision of the path that the other names. NEW is the
    current folder by default. A reorder is no change, and a renamed card is a changed one.

    \b
    Examples:
      cardgen diff HEAD my-game                       since the last commit
      cardgen diff v1.0 v1.1:my-game                  between two tags
      cardgen diff old.xlsx new.xlsx                  between two lists
      cardgen diff main my-game --format markdown     for a pull request
    """
    with progress_bar("Comparing"):
        diff = compare_paths(old, new, root, source)
    show(_FORMS[form](diff))
    if exit_code and not diff.same:
        sys.exit(1)
