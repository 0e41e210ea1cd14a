"""Lets a caller break off long work between two faces, where a batch would be too long to wait for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[], None] | None] = ContextVar("at_each_pause", default=None)


@contextmanager
def at_each_pause(listener: Callable[[], None]) -> Iterator[None]:
    """Calls `listener` wherever long work can be broken off.

    What `listener` raises ends the work, and the unfinished batch is not kept.
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def pause() -> None:
    if listener := _listener.get():
        listener()
