"""Lets one process at a time write to a folder. The system frees the lock of a process that dies."""

from __future__ import annotations

import errno
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from cardgen.problems import OutputError

PATIENCE = 60.0  # seconds; the lock is held only while finished files are written
# Some network drives have no locks at all, and should still take a build.
_NO_LOCKS = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)


@contextmanager
def locked(file: Path, folder: Path) -> Iterator[None]:
    """Holds `file`, waiting for another holder. `folder` is named in the message. A link is an OSError."""
    from filelock import FileLock, Timeout  # late, for the sake of a build that has nothing to write

    with ExitStack() as held:
        try:
            # A soft lock is a file's mere presence, which a killed build would leave behind.
            held.enter_context(FileLock(file, timeout=PATIENCE, fallback_to_soft=False))
        except Timeout:
            raise OutputError(
                f"another cardgen is writing to {folder}; let it finish, or write elsewhere with -o DIR"
            ) from None
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
        yield
