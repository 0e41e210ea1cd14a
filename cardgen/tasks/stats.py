"""Turns a deck's statistics into a page on disk."""

from __future__ import annotations

from pathlib import Path

from cardgen.output.single_file import replace_file
from cardgen.problems import UsageError
from cardgen.reports.stats import Stats
from cardgen.reports.stats_page import MARK, page_of


def write_page(stats: Stats, path: Path) -> None:
    """Writes the page of charts.

    Replaces only a page of statistics, since a card template is an HTML file too. Raises UsageError.
    """
    if path.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"--html takes the name of an HTML file, such as stats.html, and not {path}")
    try:
        foreign = path.exists() and path.stat().st_size > 0 and MARK.encode() not in path.read_bytes()[:1000]
    except OSError as error:
        raise UsageError(f"cannot replace {path}: {error.strerror}; give --html another name") from None
    if foreign:
        raise UsageError(
            f"{path} is not a page of statistics, so it stays as it is; give --html another name"
        )
    replace_file(path, page_of(stats))
