"""Starts workers before the deck is read, where files' sizes and times say that they will be needed.

This runs before the other stages are imported, and so cannot ask them.
"""

from __future__ import annotations

import os
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from cardgen.support import workers
from cardgen.support.own_process import is_own_process

_LARGE = 40_000  # bytes of cards; a program that has WeasyPrint loaded is done sooner with a smaller deck
_FEW_HELPERS = 4  # more are started later, if the work is worth them
_LOAD, _WARM_UP = (f"cardgen.faces.batch_worker:{name}" for name in ("load_worker", "warm_up_worker"))
_SOURCES = (".yaml", ".yml", ".csv", ".tsv", ".json", ".xlsx", ".ods", ".html", ".css", ".md")


def head_start(path: Path, output: Path, jobs: int | None) -> AbstractContextManager[None]:
    """Starts workers early if the deck looks changed.

    A wrong guess costs only a little work on another core.
    """
    try:
        path = Path(os.path.abspath(path.parent if path.stem == "deck" and path.is_file() else path))
        manifest = output / (path.name if path.is_dir() else path.stem) / "manifest.json"
        built = manifest.stat().st_mtime_ns if manifest.exists() else 0
        files = path.iterdir() if path.is_dir() else [path]
        sources = [file.stat() for file in files if file.suffix.lower() in _SOURCES]
    except (OSError, ValueError):
        return nullcontext()
    changed = sum(source.st_size for source in sources if source.st_mtime_ns > built)
    helpers = min(jobs or workers.cores(), workers.MOST_HELPERS if changed > _LARGE else _FEW_HELPERS)
    if changed <= (0 if is_own_process() else _LARGE) or helpers < 2:
        return nullcontext()
    # After an edit there is mostly one batch to lay out.
    return workers.head_start(_LOAD, _WARM_UP, 1 if built else helpers)
