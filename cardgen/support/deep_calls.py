"""Keeps deep recursion from costing a system call at each step.

CPython holds its frames in blocks of 16 kB, and frees a block as soon as it is empty. A loop that happens to
stand at a block's end then gets and frees one for every call, which can slow a layout by a fifth.
"""

from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def with_room(work: Callable[[], Result]) -> Result:
    """Calls `work` from a frame so large that it gets a block of 1 MB, of which half is left for others."""
    return work()


with_room.__code__ = with_room.__code__.replace(co_stacksize=66_000)
