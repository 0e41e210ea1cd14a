"""Turns a file's name into the one that a CI service knows it by."""

from __future__ import annotations

import os
from functools import lru_cache
from pathlib import Path


def repository_path(file: str) -> Path:
    """Gives a file's path as CI tools want it.

    From the top of the git repository that holds the working folder. Absolute for a file outside it.
    """
    return _from_top(file, os.getcwd())


@lru_cache(maxsize=256)
def _from_top(file: str, folder: str) -> Path:
    here = Path(os.path.realpath(folder))
    top = next((parent for parent in (here, *here.parents) if os.path.exists(parent / ".git")), here)
    path = Path(os.path.realpath(here / file))
    return path.relative_to(top) if path.is_relative_to(top) else path
