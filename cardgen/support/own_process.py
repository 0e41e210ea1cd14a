"""Tells cardgen's own processes from a program that imports it, whose global state it must leave alone."""

import atexit
import gc
import os
import sys
from contextlib import suppress

_is_own = False


def claim_process() -> None:
    """Marks this process as the `cardgen` command or one of its workers, and tunes it for that."""
    global _is_own
    _is_own = True
    gc.set_threshold(150_000)  # reading a deck and loading WeasyPrint make many objects and little garbage
    sys.setswitchinterval(0.0005)  # or a helper waits for its next task while this process works on its own
    # Once glibc has freed a block this large it keeps smaller ones for reuse, and a card's picture is one.
    bytes(16_000_000)
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # looking for them reads every installed package


def is_own_process() -> bool:
    return _is_own


def leave_at_once(status: int) -> None:
    """Tidies up and ends the process. It returns only if output cannot be written, which Python reports."""
    with suppress(OSError):
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
