"""Reading and layout make many objects and free few, so looking for garbage meanwhile only costs time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from cardgen.support.own_process import is_own_process


@contextmanager
def collector_paused() -> Iterator[None]:
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def collect_while_idle() -> None:
    """Looks for garbage now, so that the next save does not have to wait for that."""
    if is_own_process():
        gc.collect()


@cache
def spare_what_is_loaded() -> None:
    """Keeps the collector off the modules and the deck. Only once, since what is spared is never freed."""
    if is_own_process():
        gc.freeze()
