"""Tells cardgen's own processes from a program that imports it, whose global state it must leave alone."""

import gc

_is_own = False


def claim_process() -> None:
    """Marks this process as the `cardgen` command or one of its workers, and tunes it for that."""
    global _is_own
    _is_own = True
    gc.set_threshold(50_000)  # reading a deck and loading WeasyPrint make many objects and little garbage


def is_own_process() -> bool:
    return _is_own
