"""Prints problems and progress for a person at a terminal."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from cardgen.faces.face import Progress, no_progress
from cardgen.problems import Problem
from cardgen.reports.problem_text import problem_text
from cardgen.support.safe_text import printable


def show_problems(problems: Iterable[Problem], err: bool = True) -> None:
    """Prints problems. Each with its line of source and its hint, on standard error unless `err` is false."""
    show(problem_text(problems), err)


def show(text: str, err: bool = False) -> None:
    """Prints text. Keeps the text's colours for a terminal, unless NO_COLOR or FORCE_COLOR says otherwise."""
    color = False if os.environ.get("NO_COLOR") else True if os.environ.get("FORCE_COLOR") else None
    click.echo(text, nl=False, err=err, color=color)


@contextmanager
def progress_bar(wanted: bool = True) -> Iterator[Progress]:
    if not (wanted and sys.stderr.isatty()):
        yield no_progress
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.TextColumn("{task.description}", markup=False), progress.BarColumn())
    with progress.Progress(
        *columns, progress.MofNCompleteColumn(), console=Console(stderr=True), transient=True
    ) as bar:
        row = bar.add_task("Reading", total=None)
        yield lambda task, done, total: bar.update(
            row, description=printable(task), completed=done, total=total
        )
