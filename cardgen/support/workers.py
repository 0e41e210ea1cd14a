"""Spreads work over this process and helper processes.

The helpers are plain subprocesses. Unlike those of `multiprocessing` they never import the caller's
main script, so the Python API needs no `__main__` guard, and they start the same way on every system.
"""

from __future__ import annotations

import os
import pickle
import pkgutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from cardgen.problems import OutputError
from cardgen.support.own_process import claim_process

Item = TypeVar("Item")
Result = TypeVar("Result")
# A function, or its name as "module:function" where the caller need not import it.
WarmUp = Callable[[], object] | str | None

# Each helper costs about 100 MB and half a second, which more of them than this do not win back.
_MOST_BY_DEFAULT = 8
_START = "import sys, pickle; sys.path[:] = pickle.load(sys.stdin.buffer); " + (
    "from cardgen.support.workers import serve; serve()"
)
# After more work than this, starting again costs little beside it, and the memory is better given back.
_MOST_ITEMS_TO_STAY = 60


@dataclass
class _Idle:
    early: list[subprocess.Popen[bytes]] = field(default_factory=list)  # started ahead, and not yet used
    used: list[subprocess.Popen[bytes]] = field(default_factory=list)


_idle: ContextVar[_Idle | None] = ContextVar("idle_helpers", default=None)


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_BY_DEFAULT)


def _started(warm_up: WarmUp) -> subprocess.Popen[bytes]:
    # -P keeps the working folder, which may be a stranger's deck, off the import path.
    command = [sys.executable, "-P", "-c", _START]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=os.name != "nt")
    return _sent(process, sys.path, (_discarding, (warm_up,)))


def _sent(process: subprocess.Popen[bytes], *messages: object) -> subprocess.Popen[bytes]:
    assert process.stdin
    with suppress(OSError):  # one that has died is reported when its answer is read
        process.stdin.write(b"".join(map(pickle.dumps, messages)))
        process.stdin.flush()
    return process


def _end(process: subprocess.Popen[bytes]) -> None:
    """Ends a helper process. Closing its pipes ends an idle helper, which then tidies its temporary files."""
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()
    process.wait()


@contextmanager
def helpers_kept() -> Iterator[_Idle]:
    """Keeps helpers from one `in_parallel` for the next, until the outermost such block ends."""
    if idle := _idle.get():
        yield idle
        return
    token = _idle.set(idle := _Idle())
    try:
        yield idle
    finally:
        _idle.reset(token)
        for unused in idle.early:
            unused.kill()
        for process in (*idle.early, *idle.used):
            _end(process)


@contextmanager
def head_start(warm_up: WarmUp) -> Iterator[None]:
    """Starts a helper now, for the next `in_parallel`, so that it loads while this process reads the deck."""
    with helpers_kept() as idle:
        idle.early.append(_started(warm_up))
        yield


def in_parallel(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    warm_up: WarmUp = None,
    meanwhile: Callable[[], object] | None = None,
) -> Iterator[Result]:
    """Calls a function on each item, on several cores.

    The results in order. Functions and items must pickle. Each helper runs `warm_up` first.

    `meanwhile` is work that the caller will need next. It is called once helpers are at work, if any are.
    """
    waiting = list(items)
    idle = _idle.get() or _Idle()
    for ended in [process for process in idle.used if process.poll() is not None]:
        idle.used.remove(ended)
        _end(ended)
    # A helper that is ready is worth using for work too small to start one for.
    jobs = min(max(jobs or cores(), len(idle.used) + 1), len(waiting))
    if jobs < 2 and not (waiting and idle.early):
        yield from map(function, waiting)
        return
    team = _Team(function, waiting)
    try:
        for _ in range(max(jobs - 1, 1)):
            if idle.used:
                team.hire(_sent(idle.used.pop(), (_discarding, (warm_up,))), is_ready=True)
            elif idle.early:
                team.hire(idle.early.pop(), is_ready=True)
            else:
                team.hire(_started(warm_up), is_ready=False)
        if meanwhile:
            meanwhile()
        yield from team.results(joining_in=jobs > 1)
    finally:
        stays = _idle.get() is idle and len(waiting) <= _MOST_ITEMS_TO_STAY
        idle.used += team.dismiss(stays)


class _Team(Generic[Item, Result]):
    def __init__(self, function: Callable[[Item], Result], items: list[Item]) -> None:
        self.function, self.items = function, items
        self.untaken = iter(range(len(items)))
        self.done: dict[int, Result] = {}
        self.failure: BaseException | None = None
        self.changed = threading.Condition()
        self.helpers: list[tuple[subprocess.Popen[bytes], threading.Thread]] = []

    def hire(self, process: subprocess.Popen[bytes], is_ready: bool) -> None:
        """A helper that is ready gets the next item at once, so a caller can put its longest first."""
        first = self._take() if is_ready else None
        thread = threading.Thread(target=self._feed, args=(process, first), daemon=True)
        self.helpers.append((process, thread))
        thread.start()

    def _take(self) -> int | None:
        with self.changed:
            return None if self.failure else next(self.untaken, None)

    def _feed(self, process: subprocess.Popen[bytes], index: int | None) -> None:
        try:
            _answer(process)  # to its warm-up
            index = self._take() if index is None else index
            while index is not None:
                result = _answer(process, (self.function, (self.items[index],)))
                with self.changed:
                    self.done[index] = result
                    self.changed.notify()
                index = self._take()
        except Exception as error:
            with self.changed:
                self.failure = self.failure or error
                self.changed.notify()

    def results(self, joining_in: bool) -> Iterator[Result]:
        for wanted in range(len(self.items)):
            while wanted not in self.done:
                if self.failure:
                    raise self.failure
                if joining_in and (index := self._take()) is not None:
                    self.done[index] = self.function(self.items[index])
                else:
                    with self.changed:
                        if wanted not in self.done and not self.failure:
                            self.changed.wait(0.2)  # Windows takes Ctrl-C only between waits
            yield self.done.pop(wanted)

    def dismiss(self, keeping: bool) -> list[subprocess.Popen[bytes]]:
        """Ends the helpers. With `keeping`, it returns the sound and idle ones instead."""
        with self.changed:
            self.untaken = iter(())
        kept = []
        for process, thread in self.helpers:
            thread.join(0.01)
            if thread.is_alive():
                process.terminate()
                thread.join()
            elif keeping and not self.failure:
                kept.append(process)
                continue
            _end(process)
        return kept


def _answer(process: subprocess.Popen[bytes], request: object = None) -> Any:
    assert process.stdin and process.stdout
    try:
        if request:
            pickle.dump(request, process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
        succeeded, answer = pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        message = f"a worker process died with status {process.wait()}, perhaps for want of memory"
        raise OutputError(f"{message}; try again with --jobs 1") from None
    if not succeeded:
        raise answer
    return answer


def _discarding(function: WarmUp) -> None:
    if function:
        (pkgutil.resolve_name(function) if isinstance(function, str) else function)()


def serve() -> None:
    """A helper's whole life: answer each request until the pipe closes."""
    import atexit
    import signal
    import traceback

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    claim_process()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not write into the answers

    def leave(*_: object) -> None:
        atexit._run_exitfuncs()
        os._exit(0)  # taking WeasyPrint's objects apart one by one would keep the caller waiting

    signal.signal(signal.SIGTERM, leave)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            try:
                answer = True, function(*arguments)
            except Exception as error:
                error.add_note("In a worker process:\n" + traceback.format_exc())
                answer = False, error
            pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
            answers.flush()
    leave()
