"""Loads WeasyPrint, and gathers what it would only have logged."""

from __future__ import annotations

import io
import logging
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache, partial
from typing import Any

from cardgen.problems import OutputError
from cardgen.weasy.quick_import import quick_import

_INSTALL = {
    "darwin": "brew install pango",
    "win32": "install MSYS2, then run in its shell: pacman -S mingw-w64-x86_64-pango",
    "debian": "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "fedora": "sudo dnf install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "apk add pango",
    "suse": "sudo zypper install pango",
}
# Advice on the machine's libraries, which says nothing about the deck.
_NOT_THE_DECKS = ("subset", "_harfbuzz_subset")


def pango_install_line() -> str:
    import platform

    if sys.platform in _INSTALL:
        return _INSTALL[sys.platform]
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        release = {}
    systems = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
    return next((_INSTALL[system] for system in systems if system in _INSTALL), _INSTALL["debian"])


@cache
def weasyprint() -> Any:
    """The module. Raises OutputError where Pango is missing."""
    try:
        with redirect_stdout(io.StringIO()), quick_import():  # it prints advice on a failed import
            import weasyprint
    except OSError:
        message = "laying out cards needs the Pango library, which is not installed; `check` works without it"
        raise OutputError(f"{message}\n  To install it: {pango_install_line()}") from None
    from cardgen.weasy.patches import inline_svg, line_breaks

    inline_svg.install()
    line_breaks.install()
    # Emoji and variable fonts are saved by fontTools, which would write the time of day into them.
    fonts = sys.modules["weasyprint.pdf.fonts"]
    vars(fonts)["TTFont"] = partial(fonts.TTFont, recalcTimestamp=False)
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    return weasyprint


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
def renderer_log() -> Iterator[list[Logged]]:
    """Collects the warnings of this thread, and keeps them from any other handler."""
    lines: list[Logged] = []
    thread = threading.get_ident()

    def collect(record: logging.LogRecord) -> bool:
        if record.thread != thread or record.levelno < logging.WARNING:
            return True
        if record.funcName not in _NOT_THE_DECKS:
            lines.append(line := Logged(record.getMessage()))
            line.record = record
        return False

    weasyprint()
    logger = logging.getLogger("weasyprint")
    level, disabled = logger.level, logger.disabled
    logger.filters.insert(0, collect)
    # A program that has silenced WeasyPrint must still be told of a missing glyph.
    logger.setLevel(logging.WARNING)
    logger.disabled = False
    try:
        yield lines
    finally:
        logger.removeFilter(collect)
        logger.setLevel(level)
        logger.disabled = disabled
