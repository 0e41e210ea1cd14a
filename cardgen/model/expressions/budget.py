"""Bounds the work of one expression or template. Jinja's sandbox stops access, but not effort."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from cardgen import limits
from cardgen.problems import Mistake

_STEPS_TO_START = 10
_CHARACTERS_A_STEP = 50
_left: ContextVar[list[float] | None] = ContextVar("steps_left", default=None)


class OverLimit(Mistake):
    def __init__(self, message: str, hint: str = "simplify it", rule: str | None = "limit") -> None:
        super().__init__(message, hint, rule)


@contextmanager
def budget() -> Iterator[None]:
    """Starts an allowance, unless one is running: a formula spends that of its caller."""
    if _left.get() is not None:
        yield
        return
    token = _left.set([limits.STEPS])
    try:
        yield
    finally:
        _left.reset(token)


class Account:
    """Adds up the work that a deck's expressions do.

    Bounds all of a deck's expressions together, since each may run for every card and player count.
    """

    def __init__(self) -> None:
        self._spent = 0.0
        self._open = False

    def clear(self) -> None:
        self._spent = 0

    @property
    def share_spent(self) -> float:
        return self._spent / limits.DECK_STEPS

    @contextmanager
    def charged(self, apart: bool = False) -> Iterator[None]:
        """Runs within a budget, and adds what that spends. Work done `apart` has an allowance of its own."""
        if self._open and not apart:
            yield
            return
        if self._spent > (most := limits.DECK_STEPS):
            message = f"together, the deck's expressions pass the limit of {most:,} steps of work here"
            raise OverLimit(message, "simplify those that run for each card or each player count")
        left = (None if apart else _left.get()) or [limits.STEPS]
        token, before, was_open, self._open = _left.set(left), left[0], self._open, True
        try:
            yield
        finally:
            self._spent += max(before, 0) - max(left[0], 0) + _STEPS_TO_START
            self._open = was_open
            _left.reset(token)


def spend(steps: float = 1) -> None:
    left = _left.get()
    if left is not None:
        left[0] -= steps
        if left[0] < 0:
            raise OverLimit(f"this takes more than the limit of {limits.STEPS:,} steps of work")


def allow(length: float) -> None:
    """Pays for text or a list of this length, before it is built."""
    if length > limits.TEXT:
        raise OverLimit(f"this builds a value over the limit of {limits.TEXT:,} characters or items")
    spend(1 + length / _CHARACTERS_A_STEP)


def weight(value: object) -> int:
    """About how long a value is in print. A list that holds another twice is cheap to make, not to use."""
    if isinstance(value, str):
        return len(value)
    total, waiting = 0, [value]
    while waiting and total <= limits.TEXT:
        item = waiting.pop()
        if isinstance(item, str):
            total += len(item) + 10
        elif isinstance(item, int):
            total += 10 + item.bit_length() // 3
        elif isinstance(item, list | tuple | range):
            total += 10
            waiting.extend(item)
        elif isinstance(item, dict):
            total += 10
            waiting.extend(item.items())
        else:
            total += 10
    return total
