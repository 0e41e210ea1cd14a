"""Turns a deck's statistics into lines with bars, for a terminal."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence

from click import style
from rich.cells import cell_len, set_cell_size

from cardgen.problems import plural
from cardgen.reports.field_counts import figure
from cardgen.reports.hands import AT_LEAST
from cardgen.reports.stats import Stats, hand_detail, hand_title, percent, spread_detail
from cardgen.support.safe_text import printable

_BAR = 24
_LABEL = 26
_EIGHTHS = " ▏▎▍▌▋▊▉"


def padded(text: str, width: int) -> str:
    text = printable(text)
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def _bar(share: float, color: str) -> str:
    whole, part = divmod(max(round(share * _BAR * 8), share > 0), 8)
    bar = "█" * whole + _EIGHTHS[part].strip()
    return style(bar, fg=color) + " " * (_BAR - len(bar))


def _chart(
    rows: Sequence[tuple[str, float, Sequence[str]]], heads: Sequence[str], color: str, width: int
) -> Iterator[str]:
    """Draws a bar chart in text. Each row is a label, the length of its bar from 0 to 1, and its figures."""
    widths = [max(len(head), *(len(row[2][n]) for row in rows)) for n, head in enumerate(heads)]

    def aligned(cells: Sequence[str]) -> str:
        return "  ".join(cell.rjust(size) for cell, size in zip(cells, widths, strict=True))

    yield " " * (width + _BAR + 6) + style(aligned(heads), dim=True)
    for label, share, cells in rows:
        yield f"  {padded(label, width)}  {_bar(share, color)}  {aligned(cells)}"


def _heading(title: str, detail: str = "") -> str:
    return f"\n{style(printable(title), bold=True)}" + (f" ({printable(detail)})" if detail else "")


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first row holds the headings, and the first column the labels."""
    widths = [min(_LABEL, max(cell_len(printable(row[n])) for row in rows)) for n in range(len(rows[0]))]
    for number, (label, *cells) in enumerate(rows):
        fitted = (padded(cell, size).rstrip() for cell, size in zip(cells, widths[1:], strict=True))
        right = (" " * (size - cell_len(cell)) + cell for cell, size in zip(fitted, widths[1:], strict=True))
        line = "  ".join(["", padded(label, widths[0]), *right]).rstrip()
        yield line if number else style(line, dim=True)


def _balance(stats: Stats) -> Iterator[str]:
    for cross in stats.crosses:
        yield _heading(cross.title)
        yield from _table(cross.table())
    for curve in stats.curves:
        yield _heading(curve.title)
        yield from _table(curve.table())
    for title, mentions in (("Keywords", stats.keywords), ("Icons in text", stats.icons)):
        if mentions:
            most, width = mentions[0].copies or 1, min(_LABEL, max(cell_len(m.name) for m in mentions))
            rows = [
                (m.name, m.copies / most, (f"{m.copies:,}", f"{m.distinct:,}", f"{m.times:,}"))
                for m in mentions
            ]
            yield _heading(title)
            yield from _chart(rows, ("cards", "distinct", "times"), "magenta", width)
    for fit in stats.fits:
        yield _heading(fit.title, plural(len(fit.cards), "distinct card"))
        # A line of the formula breaks only between its terms.
        terms = re.sub(r"\u00a0(?=[+−]\u00a0)", " ", fit.formula.replace(" ", "\u00a0"))
        for sentence in (terms, fit.verdict):
            lines = textwrap.wrap(sentence, 100, break_on_hyphens=False)
            yield from (f"  {printable(line.replace(chr(0xA0), ' '))}" for line in lines)
        if fit.furthest:
            rows_of_cards = ([c.name, figure(c.cost), f"{c.expected:.1f}", c.verdict] for c in fit.furthest)
            yield from _table([["furthest from it", fit.cost, "expected", ""], *rows_of_cards])
    for table in stats.turns:
        yield _heading(table.title, table.detail)
        heads = ["", *(f"turn {turn}" if turn else "start" for turn in range(len(table.seen)))]
        yield from _table([heads, *([row.label, *map(percent, row.chances)] for row in table.rows)])


def stats_text(stats: Stats) -> str:
    """Writes the statistics for a terminal.

    With colour codes, which click leaves out where the output is not a terminal.
    """
    deck = stats.deck
    labels = [group.label for counted in stats.breakdowns for group in counted.groups]
    labels += [step.label for spread in stats.spreads for step in spread.bins]
    labels += [chance.label for hand in stats.hands for chance in hand.chances]
    width = min(_LABEL, max(map(cell_len, labels), default=0))
    provisional = f", {stats.provisional:,} provisional" if stats.provisional else ""
    totals = f"{plural(deck.copies, 'card')}, {len(deck.printed):,} distinct{provisional}"
    lines = [f"{style(printable(deck.title), bold=True)}: {totals}"]
    rows: list[tuple[str, float, Sequence[str]]]
    for counted in (counted for counted in stats.breakdowns if counted.groups):
        most = max(group.copies for group in counted.groups)
        rows = [
            (
                g.label,
                g.copies / most,
                (f"{g.copies:,}", percent(g.copies / deck.copies), f"{len(g.cards):,}"),
            )
            for g in counted.groups
        ]
        lines += [
            _heading(f"By {counted.field}"),
            *_chart(rows, ("cards", "share", "distinct"), "cyan", width),
        ]
    for spread in stats.spreads:
        most = max(step.copies for step in spread.bins)
        rows = [
            (step.label, step.copies / most, (f"{step.copies:,}", percent(step.copies / spread.copies)))
            for step in spread.bins
        ]
        lines.append(_heading(f"Spread of {spread.field}", spread_detail(spread)))
        lines += _chart(rows, ("cards", "share"), "yellow", width)
    for hand in stats.hands:
        rows = [
            (c.label, c.at_least[0], (*map(percent, c.at_least), f"{c.expected:.2f}")) for c in hand.chances
        ]
        lines.append(_heading(hand_title(hand), hand_detail(hand)))
        lines += _chart(rows, (*(f"{number}+" for number in AT_LEAST), "average"), "green", width)
    lines += _balance(stats)
    if stats.notes:
        lines += ["", *map(printable, stats.notes)]
    return "\n".join(lines) + "\n"
