"""Turns a finished build into the lines that close it: the paths, what to swap, and how to print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import click

from cardgen.output.built import Built
from cardgen.problems import plural
from cardgen.reprint.changes import Change

_ABOUT = {
    "index.html": "start here: every card, and links to the rest",
    "manifest.json": "keep a copy when you print, for --since",
}


def build_summary(built: Built) -> str:
    return "".join(f"{line}\n" for line in _lines(built))


def _lines(built: Built) -> Iterator[str]:
    deck = built.deck
    warnings = sum(problem.level == "warning" for problem in built.problems)
    counted = f"{plural(deck.copies, 'card')}, {len(deck.printed):,} different"
    if deck.printed_pieces:
        counted += f", and {plural(sum(piece.count for piece in deck.pieces), 'piece')}"
    warned = click.style(f", {plural(warnings, 'warning')}", fg="yellow") if warnings else ""
    title = click.style(_plain(deck.title), bold=True)
    yield f"{click.style('Built', fg='green', bold=True)} {title}: {counted}{warned}"

    about = _ABOUT | {f"{part.name}.pdf": part.about for part in built.parts}
    width = max(len(str(file)) for file in built.files)
    for file in built.files:
        said = about.get(file.name)
        yield f"  {file!s:{width}}  {click.style(said, dim=True)}" if said else f"  {file}"
    if built.outdated:
        names = ", ".join(file.name for file in built.outdated)
        yield click.style(f"Out of date, and not built this time: {names}", fg="yellow")
    if built.reprint:
        yield from _changes("Take out of the box", built.reprint.take_out)
        yield from _changes("Put in", built.reprint.put_in)
    yield from built.notes
    yield from built.advice


def _changes(title: str, changes: Sequence[Change]) -> Iterator[str]:
    if changes:
        yield click.style(f"{title}:", bold=True)
    for change in changes:
        yield f"  {change.copies:>3} x {_plain(change.name or change.id)} ({change.reason})"


def _plain(text: str) -> str:
    """Makes text safe to print. On one line, and with nothing that a terminal would obey."""
    return "".join(c for c in " ".join(text.split()) if not (c < " " or "\x7f" <= c <= "\x9f"))
