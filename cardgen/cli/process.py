"""Makes the process fit to run a command, whatever its locale and its standard streams."""

from __future__ import annotations

import io
import os
import sys
from contextlib import suppress
from typing import TextIO


def use_utf8_file_names() -> None:
    """Starts Python again in its UTF-8 mode, where the C locale would forbid a file name with an accent."""
    if os.name == "posix" and sys.getfilesystemencoding() == "ascii" and not sys.flags.utf8_mode:
        arguments = [sys.executable, "-X", "utf8", *sys.orig_argv[1:]]
        if sys.orig_argv[1:3] != ["-X", "utf8"]:
            with suppress(OSError):
                os.execve(sys.executable, arguments, os.environ | {"PYTHONUTF8": "1"})


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed, and a file that we open must not take its place
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Piped results are UTF-8 on every system, and no card's name can crash a narrow terminal.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def report_failure(error: OSError) -> None:
    """Says what the system refused, with no traceback."""
    lost_output = not _flushed(sys.stdout)
    reason = (error.strerror or str(error)).lower()
    if error.filename is not None:
        name = os.fsdecode(error.filename) if isinstance(error.filename, bytes) else str(error.filename)
        reason = f"cannot use {name if len(name) <= 100 else f'{name[:60]}…{name[-30:]}'}: {reason}"
    elif lost_output:
        reason = f"cannot write to standard output: {reason}"
    if not isinstance(error, BrokenPipeError):
        with suppress(OSError):
            print(f"error: {reason}", file=sys.stderr)
    _flushed(sys.stderr)


def _flushed(stream: TextIO) -> bool:
    """A stream that cannot be written is turned off, or Python would complain of it again as it ends."""
    try:
        stream.flush()
        os.write(stream.fileno(), b"")
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return False
    return True
