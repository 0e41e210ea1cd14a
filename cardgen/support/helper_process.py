"""A process that calls functions for this one, from both sides of its pipes.

It is a plain subprocess. Unlike those of `multiprocessing` it never imports the caller's main script, so the
Python API needs no `__main__` guard, and it starts the same way on every system.

A twin is a helper that another helper has forked. A helper is warm once it has run its warm-up functions.
"""

from __future__ import annotations

import gc
import os
import pickle
import pkgutil
import select
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from cardgen.problems import OutputError
from cardgen.support.collector import collector_paused
from cardgen.support.own_process import claim_process

# A function, or its name as "module:function" where the caller need not import it.
WarmUp = Callable[[], object] | str | None

_START = "import sys, pickle; sys.path[:] = pickle.load(sys.stdin.buffer.raw); " + (
    "from cardgen.support.helper_process import serve; serve()"
)


class Helper:
    """The pipes to one helper. `process` is None for a twin, which is not a child of this process."""

    def __init__(
        self, requests: IO[bytes], answers: IO[bytes], process: subprocess.Popen[bytes] | None
    ) -> None:
        self._requests, self._answers, self._process = requests, answers, process
        self._id: int | None = None  # of its process, which it tells once it is warm
        self._unheard = 0  # answers that nobody has waited for

    def _send(self, message: object) -> None:
        with suppress(OSError):  # one that has died is reported when its answer is read
            pickle.dump(message, self._requests, pickle.HIGHEST_PROTOCOL)
            self._requests.flush()

    def _answer(self) -> Any:
        try:
            succeeded, answer = pickle.load(self._answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = f" with status {self._process.wait()}" if self._process else ""
            message = f"a worker process died{status}, perhaps for want of memory"
            raise OutputError(f"{message}; try again with --jobs 1") from None
        if not succeeded:
            raise answer
        return answer

    def wait_until_warm(self) -> None:
        self._id = self._id or self._answer()

    def call(self, function: Callable[[Any], Any], item: object) -> Any:
        """Raises what the function does, or OutputError if the process dies."""
        self.wait_until_warm()
        for _ in range(self._unheard):
            self._unheard -= 1
            self._answer()
        self._send((function, item))
        return self._answer()

    def tell(self, function: Callable[[Any], Any], item: object) -> None:
        """As `call`, without waiting. The function must raise nothing."""
        self._send((function, item))
        self._unheard += 1

    def has_died(self) -> bool:
        """Asked of an idle helper. A warm one has nothing to say, so its pipe is ready only at its end."""
        if self._process:
            return self._process.poll() is not None
        return bool(self._id and not self._unheard and select.select([self._answers], [], [], 0)[0])

    def interrupt(self) -> None:
        if self._process:
            self._process.terminate()
        elif self._id:
            with suppress(ProcessLookupError):
                os.kill(self._id, signal.SIGTERM)

    def dismiss(self) -> None:
        """Closing its pipe ends an idle helper, which then tidies its temporary files."""
        if not self._id or self._unheard:  # it is still getting ready for work that will not come
            self.interrupt()
        with suppress(OSError):
            self._requests.close()

    def end(self) -> None:
        """Dismisses the helper, and waits until it has gone."""
        self.dismiss()
        with suppress(OSError), self._answers:
            self._answers.read()
        if self._process:
            self._process.wait()


def start_helpers(number: int, load: WarmUp, warm_up: WarmUp = None) -> list[Helper]:
    """Starts one helper, which imports what `load` does and then copies itself until there are `number`.

    `load` must start no thread, and whatever might is left to `warm_up`. Only Linux can be trusted to copy a
    process that has loaded such libraries, so elsewhere there is one helper.
    """
    pipes = [(*os.pipe(), *os.pipe()) for _ in range(number - 1 if sys.platform == "linux" else 0)]
    theirs = [(requests, answers) for requests, _, _, answers in pipes]
    passed = [end for pair in theirs for end in pair]
    # -P keeps the working folder, which may be a stranger's deck, off the import path.
    command, pipe = [sys.executable, "-P", "-c", _START], subprocess.PIPE
    process = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, pass_fds=passed, start_new_session=os.name != "nt"
    )
    for end in passed:
        os.close(end)
    assert process.stdin and process.stdout
    helpers = [Helper(process.stdin, process.stdout, process)]
    helpers += [Helper(os.fdopen(ask, "wb"), os.fdopen(hear, "rb"), None) for _, ask, hear, _ in pipes]
    helpers[0]._send(sys.path)
    helpers[0]._send((load, theirs))
    for helper in helpers:
        helper._send((_warmed, (load, warm_up)))
    return helpers


def _run(function: WarmUp) -> None:
    if function:
        (pkgutil.resolve_name(function) if isinstance(function, str) else function)()


def _warmed(steps: tuple[WarmUp, ...]) -> int:
    for step in steps:
        _run(step)
    return os.getpid()


def _split_into_twins(pipes: list[tuple[int, int]], answers: int) -> None:
    """Forks a twin for each pair of pipes, which it takes as its standard input and as `answers`."""
    gc.freeze()  # or the collector would touch, and so copy, all that the twins share
    for own_requests, own_answers in pipes:
        if os.fork() == 0:
            os.dup2(own_requests, 0)
            os.dup2(own_answers, answers, inheritable=False)
            break
    for end in (end for pair in pipes for end in pair):
        os.close(end)


def serve() -> None:
    """A helper's whole life: answer each request until the pipe closes."""
    import atexit
    import traceback

    def leave(*_: object) -> None:
        atexit._run_exitfuncs()
        os._exit(0)  # taking WeasyPrint's objects apart one by one would keep the caller waiting

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    claim_process()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library that prints must not write into the answers
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        # Unbuffered, so that no twin starts with a copy of the first helper's requests.
        load, pipes = pickle.load(sys.stdin.buffer.raw)  # type: ignore[union-attr]
        if pipes:
            with suppress(Exception):  # each helper meets it again as it warms up, and reports it
                _run(load)
            _split_into_twins(pipes, answers.fileno())
        signal.signal(signal.SIGTERM, leave)
        while True:
            function, item = pickle.load(sys.stdin.buffer)
            with collector_paused():  # the caller need not wait while the garbage is collected
                try:
                    answer = True, function(item)
                except Exception as error:
                    error.add_note("In a worker process:\n" + traceback.format_exc())
                    answer = False, error
                pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
                answers.flush()
    leave()
