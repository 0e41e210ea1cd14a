"""Turns rows into CSV that a spreadsheet opens without running any cell as a formula."""

from __future__ import annotations

import re
from collections.abc import Iterable

# Apostrophes that are already there get one more, so that the reader can always take one off.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_NEGATIVE = re.compile(r"-[0-9]+(\.[0-9]+)?")
# Semicolons and tabs are quoted too: a spreadsheet may split on them, and start a formula mid-cell.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    """Writes CSV in which no cell can run as a formula.

    `-1` stays a number. `+2` is guarded like a formula, since a spreadsheet would drop its sign.
    """
    return "".join((",".join(map(_cell, row)) or '""') + "\n" for row in rows)


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    if _FORMULA.match(text) and not _NEGATIVE.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
