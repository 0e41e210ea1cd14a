"""Spreads work over this process and helper processes."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Generic, Self, TypeVar

from cardgen.support.helper_process import Helper, WarmUp, start_helpers

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each helper costs about 100 MB and half a second, which more of them than this do not win back.
MOST_HELPERS = 8
# After more work than this only one helper stays, since the others' memory is better given back.
_MOST_ITEMS_TO_STAY = 60

_idle: ContextVar[list[Helper] | None] = ContextVar("idle_helpers", default=None)


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_HELPERS)


@contextmanager
def helpers_kept() -> Iterator[list[Helper]]:
    """Keeps helpers from one piece of work for the next, until the outermost such block ends."""
    if (idle := _idle.get()) is not None:
        yield idle
        return
    token = _idle.set(idle := [])
    try:
        yield idle
    finally:
        _idle.reset(token)
        for helper in idle:
            helper.dismiss()
        for helper in idle:
            helper.end()


def has_idle_helper() -> bool:
    return bool(_idle.get())


def prepare_helpers(function: Callable[[Item], None], item: Item, most: int = MOST_HELPERS) -> None:
    """Has idle helpers call a function that makes their next items quicker, and does not wait for them."""
    for helper in (_idle.get() or [])[-most:]:
        helper.tell(function, item)


@contextmanager
def head_start(load: WarmUp, warm_up: WarmUp = None, helpers: int = 1) -> Iterator[None]:
    """Starts helpers now, so that they load while this process reads the deck."""
    with helpers_kept() as idle:
        idle += reversed(start_helpers(helpers, load, warm_up))
        yield


def in_parallel(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None = None
) -> Iterator[Result]:
    """Calls a function on each item, on several cores, and gives the results in order."""
    with Team(function) as team:
        for item in items:
            team.add(item)
        yield from team.results(jobs)


class Team(Generic[Item, Result]):
    """Calls a function on items. Idle helpers begin at once, while the caller is still making the others.

    Functions and items must pickle.
    """

    def __init__(self, function: Callable[[Item], Result]) -> None:
        self._function, self._count = function, 0
        self._untaken: deque[tuple[int, Item]] = deque()
        self._done: dict[int, Result] = {}
        self._failure: BaseException | None = None
        self._is_complete = False  # no further item will come
        self._changed = threading.Condition()
        self._helpers: list[tuple[Helper, threading.Thread]] = []
        self._idle = _idle.get()

    def __enter__(self) -> Self:
        for ended in [helper for helper in self._idle or () if helper.has_died()]:
            assert self._idle
            self._idle.remove(ended)
            ended.end()
        return self

    def add(self, item: Item) -> None:
        """The first items go to idle helpers, so a caller should add the slowest first."""
        numbered, self._count = (self._count, item), self._count + 1
        if self._idle:
            self._hire(self._idle.pop(), numbered)
        else:
            with self._changed:
                self._untaken.append(numbered)
                self._changed.notify_all()

    @property
    def has_helpers(self) -> bool:
        return bool(self._helpers)

    def _hire(self, helper: Helper, first: tuple[int, Item] | None = None) -> None:
        thread = threading.Thread(target=self._feed, args=(helper, first), daemon=True)
        self._helpers.append((helper, thread))
        thread.start()

    def _take(self) -> tuple[int, Item] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._untaken or self._is_complete)
            return self._untaken.popleft() if self._untaken and not self._failure else None

    def _feed(self, helper: Helper, numbered: tuple[int, Item] | None) -> None:
        try:
            helper.wait_until_warm()
            while numbered := numbered or self._take():
                result = helper.call(self._function, numbered[1])
                with self._changed:
                    self._done[numbered[0]], numbered = result, None
                    self._changed.notify_all()
        except Exception as error:
            with self._changed:
                self._failure = self._failure or error
                self._changed.notify_all()

    def _complete(self) -> None:
        with self._changed:
            self._is_complete = True
            self._changed.notify_all()

    def results(
        self, jobs: int | None, warm_up: WarmUp = None, meanwhile: Callable[[], object] | None = None
    ) -> Iterator[Result]:
        """The results in order. This process joins in unless `jobs` helpers were idle.

        A new helper runs `warm_up` first. `meanwhile` is work that the caller will need next, and is
        called while helpers work, if any do.
        """
        self._complete()
        jobs = min(jobs or cores(), self._count)
        joins_in = jobs > len(self._helpers)
        for _ in range(min(jobs - 1 - len(self._helpers), len(self._untaken))):
            self._hire(start_helpers(1, warm_up)[0])
        if meanwhile and self._helpers:
            meanwhile()
        for wanted in range(self._count):
            while wanted not in self._done:
                if self._failure:
                    raise self._failure
                if joins_in and (numbered := self._take()):
                    self._done[numbered[0]] = self._function(numbered[1])
                else:
                    with self._changed:
                        if wanted not in self._done and not self._failure:
                            self._changed.wait(0.2)  # Windows takes Ctrl-C only between waits
            yield self._done.pop(wanted)

    def __exit__(self, *_: object) -> None:
        """Ends the helpers. Within `helpers_kept`, those that have finished without a fault stay."""
        with self._changed:
            self._untaken.clear()
        self._complete()
        is_long = self._count > _MOST_ITEMS_TO_STAY
        for helper, thread in self._helpers:
            thread.join(0.01)
            if thread.is_alive():
                helper.interrupt()
                thread.join()
            elif self._idle is not None and not self._failure and not (self._idle and is_long):
                self._idle.append(helper)
                continue
            helper.end()
