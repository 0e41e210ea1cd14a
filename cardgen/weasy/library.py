"""Loads WeasyPrint, and runs cardgen's own layouts without disturbing any other user of it."""

from __future__ import annotations

import importlib
import logging
import pkgutil
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

from cardgen.problems import OutputError
from cardgen.support.own_process import is_own_process
from cardgen.weasy import patches, shortcuts
from cardgen.weasy.patches.switch import patches_on
from cardgen.weasy.quick_import import quick_import

# Held by whatever lays out or draws. Kept styles, Pango's objects and ReportLab's fonts are all shared.
DRAWING = threading.RLock()
# Advice on the machine's libraries, which says nothing about the deck.
_NOT_THE_DECKS = ("subset", "_harfbuzz_subset")


def weasyprint() -> Any:
    """Returns the module, loaded once and patched. Raises OutputError where Pango is missing."""
    with DRAWING:
        return _loaded()


@cache
def _loaded() -> Any:
    try:
        # A failed import prints advice of its own.
        with _this_thread_muted(), quick_import() if is_own_process() else nullcontext():
            import weasyprint
    except OSError:
        from cardgen.weasy.pango_advice import pango_advice

        message = "laying out cards needs the Pango library, which is not installed; `check` works without it"
        raise OutputError(f"{message}\n  {pango_advice()}") from None
    for package in (shortcuts, patches):  # in this order, so that no shortcut goes round a patch
        for patch in pkgutil.iter_modules(package.__path__):
            importlib.import_module(f"{package.__name__}.{patch.name}")
    return weasyprint


class _Muted:
    """Stands in for standard output, and drops only what one thread writes."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self.thread: int | None = threading.get_ident()

    def write(self, text: str) -> Any:
        is_dropped = self._stream is None or threading.get_ident() == self.thread
        return len(text) if is_dropped else self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


# `print` does not hold on to the stream that it writes to, so a stand-in must outlive its use.
_stand_ins: list[_Muted] = []


@contextmanager
def _this_thread_muted() -> Iterator[None]:
    usual = sys.stdout
    _stand_ins.append(muted := _Muted(usual))
    sys.stdout = muted
    try:
        yield
    finally:
        muted.thread = None  # another thread may have taken it for the usual stream, to put back later
        if sys.stdout is muted:
            sys.stdout = usual


def fonts_for(owner: object) -> Any:
    """A FontConfiguration, whose temporary files go with `owner` or at exit, when no garbage is collected."""
    fonts = weasyprint().text.fonts.FontConfiguration()
    weakref.finalize(owner, fonts.__del__)
    return fonts


class Logged(str):
    """One of WeasyPrint's warnings, with the record that it came in."""

    record: logging.LogRecord

    @property
    def missing_character(self) -> str | None:
        """The character, where this says that no font has it."""
        given = self.record.args
        if isinstance(given, tuple) and len(given) == 2 and self.record.funcName == "draw_first_line":
            return str(given[0])
        return None


@contextmanager
def own_layout() -> Iterator[list[Logged]]:
    """Takes the lock and switches the patches on. Gives a list that fills with WeasyPrint's warnings."""
    weasyprint()
    with DRAWING, patches_on(), _collected_warnings() as lines:
        yield lines


@contextmanager
def _collected_warnings() -> Iterator[list[Logged]]:
    """Keeps this thread's warnings from every handler. Other threads log as the program has set them to."""
    lines: list[Logged] = []
    thread = threading.get_ident()
    logger, font_logger = logging.getLogger("weasyprint"), logging.getLogger("fontTools")
    level, shown, disabled = logger.level, logger.getEffectiveLevel(), logger.disabled
    font_level = font_logger.level

    def collect(record: logging.LogRecord) -> bool:
        if record.thread != thread or record.levelno < logging.WARNING:
            return not disabled and record.levelno >= shown
        if record.funcName not in _NOT_THE_DECKS:
            lines.append(line := Logged(record.getMessage()))
            line.record = record
        return False

    logger.filters.insert(0, collect)
    # A program that has silenced WeasyPrint must still be told of a missing glyph.
    logger.setLevel(min(shown, logging.WARNING))
    logger.disabled = False
    font_logger.setLevel(logging.ERROR)
    try:
        yield lines
    finally:
        logger.removeFilter(collect)
        logger.setLevel(level)
        logger.disabled = disabled
        font_logger.setLevel(font_level)
