"""Shows a person at a terminal how far a long piece of work has come."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cardgen.faces.face import Progress, no_progress
from cardgen.support.safe_text import printable

_DELAY = 0.7  # seconds; quicker work shows no bar, which would only flicker
_REDRAW = 0.1


@contextmanager
def progress_bar(first_task: str = "Reading") -> Iterator[Progress]:
    """Gives the function to report to. Nothing else may be printed within the block."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    latest: tuple[str, int, int | None] = first_task, 0, None
    ended = threading.Event()

    def report(task: str, done: int, total: int) -> None:
        nonlocal latest
        latest = task, done, total

    def draw() -> None:
        if ended.wait(_DELAY):
            return
        from rich import progress
        from rich.console import Console

        columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn()
        with progress.Progress(
            *columns,
            progress.TextColumn("{task.fields[count]}"),
            console=Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
        ) as bar:
            row = bar.add_task("", total=None, count="")
            while not ended.is_set():
                task, done, total = latest
                count = f"{done}/{total}" if total and total > 1 else ""
                bar.update(row, description=printable(task), completed=done, total=total, count=count)
                bar.refresh()
                ended.wait(_REDRAW)

    (thread := threading.Thread(target=draw, daemon=True)).start()
    try:
        yield report
    finally:
        ended.set()
        thread.join()
