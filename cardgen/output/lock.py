"""Lets one process at a time write to a folder. The system frees the lock of a process that dies.

The `filelock` package does the same, but importing it would cost a tenth of a build that has nothing to do.
"""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardgen.problems import OutputError

PATIENCE = 60.0  # seconds; the lock is held only while finished files are written
_BUSY = (errno.EAGAIN, errno.EACCES, errno.EDEADLK)


@contextmanager
def locked(file: Path, folder: Path) -> Iterator[None]:
    """Holds `file`, waiting for another holder. `folder` is named in the message."""
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o666)
    try:
        deadline = time.monotonic() + PATIENCE
        while not _taken(descriptor):
            if time.monotonic() > deadline:
                raise OutputError(
                    f"another cardgen is writing to {folder}; let it finish, or write elsewhere with -o DIR"
                )
            time.sleep(0.05)
        yield
    finally:
        os.close(descriptor)


def _taken(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Some network drives have no locks at all, and should still take a build.
        return error.errno not in _BUSY
    return True
