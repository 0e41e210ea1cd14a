"""A process that calls functions for this one, from both sides of its pipes.

It is a plain subprocess. Unlike those of `multiprocessing` it never imports the caller's main script, so the
Python API needs no `__main__` guard, and it starts the same way on every system.
"""

from __future__ import annotations

import os
import pickle
import pkgutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cardgen.problems import OutputError
from cardgen.support.own_process import claim_process

# A function, or its name as "module:function" where the caller need not import it.
WarmUp = Callable[[], object] | str | None

_START = "import sys, pickle; sys.path[:] = pickle.load(sys.stdin.buffer); " + (
    "from cardgen.support.helper_process import serve; serve()"
)


class Helper:
    def __init__(self, warm_up: WarmUp) -> None:
        # -P keeps the working folder, which may be a stranger's deck, off the import path.
        command, pipe = [sys.executable, "-P", "-c", _START], subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=os.name != "nt")
        self._send(sys.path)
        self._send((_discarding, (warm_up,)))
        self.is_warm = False

    def _send(self, message: object) -> None:
        assert self.process.stdin
        with suppress(OSError):  # one that has died is reported when its answer is read
            pickle.dump(message, self.process.stdin, pickle.HIGHEST_PROTOCOL)
            self.process.stdin.flush()

    def _answer(self) -> Any:
        assert self.process.stdout
        try:
            succeeded, answer = pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            message = f"a worker process died with status {self.process.wait()}, perhaps for want of memory"
            raise OutputError(f"{message}; try again with --jobs 1") from None
        if not succeeded:
            raise answer
        return answer

    def wait_until_warm(self) -> None:
        if not self.is_warm:
            self._answer()
            self.is_warm = True

    def call(self, function: Callable[[Any], Any], item: object) -> Any:
        """Raises what the function does, or OutputError if the process dies."""
        self.wait_until_warm()
        self._send((function, (item,)))
        return self._answer()

    def end(self) -> None:
        """Closing its pipes ends an idle helper, which then tidies its temporary files."""
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()
        self.process.wait()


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
