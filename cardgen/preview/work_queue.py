"""One thread that does all the work on a deck, since neither pdfium nor WeasyPrint is safe on two."""

from __future__ import annotations

import threading
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from cardgen.support.collector import collect_while_idle
from cardgen.support.pauses import at_each_pause

T = TypeVar("T")

# Spare work waits this long after anything else, for the page to ask for the pictures that it needs.
_LULL = 0.15


class Superseded(Exception):
    """More pressing work has come, and this is given up."""


class WorkQueue:
    """Does the preview's work on one thread, the most pressing first.

    A save comes first, then what the page asks for, and when there is neither, `spare_work`.
    """

    def __init__(self, reload: Callable[[], None], spare_work: Callable[[], None]) -> None:
        self._reload, self._spare_work = reload, spare_work
        self._jobs: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._news = threading.Condition()
        self._saved, self._spare_due, self._closed = True, False, False
        self._thread = threading.Thread(target=self._run, name="cardgen work queue", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        with self._news:
            self._closed = True
            self._news.notify()
        self._thread.join(10)

    def saved(self) -> None:
        with self._news:
            self._saved = True
            self._news.notify()

    def do(self, job: Callable[[], T]) -> T:
        """Waits for the job's turn and its result. A job that a save cut short runs again after it.

        Raises Superseded once the queue is closed.
        """
        future: Future[T] = Future()
        with self._news:
            if self._closed:
                raise Superseded
            self._jobs.append((job, future))
            self._news.notify()
        return future.result()

    def give_way(self, task: str, done: int, total: int) -> None:
        """The Progress callback for long work. It raises Superseded if a save waits or the queue is closed.

        Finished batches are in the cache, so little is lost.
        """
        if self._closed or self._saved:
            raise Superseded

    def _work_while_idle(self) -> None:
        def step_aside() -> None:
            if self._closed or self._saved or self._jobs:
                raise Superseded

        with at_each_pause(step_aside):
            self._spare_work()
        if not (self._saved or self._jobs):
            collect_while_idle()

    def _run(self) -> None:
        while work := self._next():
            try:
                work()
            except Superseded:
                self._spare_due = True
            except Exception:  # a bug is shown, and the next save is still heard
                traceback.print_exc()
        for _, future in self._jobs:
            future.set_exception(Superseded())

    def _next(self) -> Callable[[], None] | None:
        with self._news:
            self._news.wait_for(
                lambda: self._closed or self._saved or self._jobs, _LULL if self._spare_due else None
            )
            if self._closed:
                return None
            if self._saved:
                self._saved, self._spare_due = False, True
                return self._reload
            if self._jobs:
                return self._first_job
            self._spare_due = False
            return self._work_while_idle

    def _first_job(self) -> None:
        job, future = self._jobs.popleft()
        try:
            future.set_result(job())
        except Superseded:
            self._jobs.append((job, future))
        except Exception as error:
            future.set_exception(error)
