"""The flags for a source that is read on its own. A command gets them all as one keyword, `source`."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import fields
from typing import Any, cast

import click

from cardgen.source.options import SourceKeywords, SourceOptions

# One for each field of SourceOptions.
_OPTIONS = (
    click.option(
        "--sheet",
        multiple=True,
        metavar="NAME|all",
        help="The sheet of a workbook to read, or all that hold cards. May be given more than once.",
    ),
    click.option(
        "--face-bleed", metavar="LENGTH", help="The bleed that finished pictures or a PDF's cards have."
    ),
    click.option("--pages", metavar="RANGE", help="The pages of a PDF that hold cards, as in 2-9."),
    click.option("--grid", metavar="COLUMNSxROWS", help="The cards on each page of a PDF, as in 3x3."),
    click.option("--backs", metavar="even|last|fold|none|PAGE", help="Where a PDF has its backs."),
)

allow_local = click.option(
    "--allow-local", is_flag=True, help="Also download from http addresses, and from your own network."
)


def source_options(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def with_source(**given: Any) -> None:
        keywords = {field.name: given.pop(field.name) for field in fields(SourceOptions)}
        command(source=SourceOptions.of(cast(SourceKeywords, keywords)), **given)

    for option in reversed(_OPTIONS):
        option(with_source)
    return with_source
