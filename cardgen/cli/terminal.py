"""Prints problems and results for a person at a terminal."""

from __future__ import annotations

import os
from collections.abc import Iterable

import click

from cardgen.problems import Problem
from cardgen.reports.problem_text import problem_text


def show_problems(problems: Iterable[Problem], err: bool = True) -> None:
    """Prints each problem with its line of source and its hint, on standard error by default."""
    show(problem_text(problems), err)


def show(text: str, err: bool = False) -> None:
    """Prints text, in colour only at a terminal, unless NO_COLOR or FORCE_COLOR says otherwise."""
    color = False if os.environ.get("NO_COLOR") else True if os.environ.get("FORCE_COLOR") else None
    click.echo(text, nl=False, err=err, color=color)
