"""Runs a function in a process of its own, for a library that a stranger's file could stall or crash."""

from __future__ import annotations

import importlib
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import Any

from cardgen.support.shipped_files import PACKAGE

MEMORY = 3_000_000_000  # bytes, on the systems that can bound it
_START = (
    "import sys; sys.path.append(sys.argv[1]); from cardgen.support.bounded_process import serve; serve()"
)


class Stopped(Exception):
    """The function gave no result. The text completes a sentence such as `drawing it …`."""


def call_bounded(function: str, seconds: float, *arguments: object) -> Any:
    """Calls `module:name`. Raises Stopped, or the ValueError that the function raised."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", _START, str(PACKAGE.parent)],
            input=pickle.dumps((function, arguments)),
            capture_output=True,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise Stopped(f"takes longer than the limit of {seconds:g} seconds") from None
    if done.returncode:
        last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        if not last or "memory" in last.lower() or "alloc" in last:
            raise Stopped(f"fails, or needs more than the limit of {MEMORY // 10**9} GB of memory")
        raise Stopped(f"fails ({last})")
    result = pickle.loads(done.stdout)
    if isinstance(result, ValueError):
        raise result
    return result


def serve() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    with os.fdopen(os.dup(1), "wb") as answer:
        os.dup2(2, 1)  # what a library prints must not mix with the result
        function, arguments = pickle.load(sys.stdin.buffer)
        module, _, name = function.partition(":")
        try:
            result = getattr(importlib.import_module(module), name)(*arguments)
        except ValueError as error:
            result = error
        pickle.dump(result, answer)
