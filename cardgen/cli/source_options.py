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
)


def source_options(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def with_source(**given: Any) -> None:
        keywords = {field.name: given.pop(field.name) for field in fields(SourceOptions)}
        command(source=SourceOptions.of(cast(SourceKeywords, keywords)), **given)

    for option in reversed(_OPTIONS):
        option(with_source)
    return with_source
