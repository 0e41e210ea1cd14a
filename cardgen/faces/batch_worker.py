"""Lays out batches, in this process or in a worker. WeasyPrint is loaded only when one is called."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from contextlib import suppress

from cardgen.faces.batches import Batch, LaidOut
from cardgen.weasy.library import weasyprint


def warm_up() -> Callable[[Batch], LaidOut]:
    """Loads the renderer. Raises OutputError where Pango is missing."""
    weasyprint()
    from cardgen.faces.layout import lay_out

    return lay_out


def load_worker() -> None:
    """Imports all that a batch needs."""
    warm_up()
    for name in ("pikepdf", "fontTools.svgLib.path", "cardgen.weasy.book_layout"):
        importlib.import_module(name)


def warm_up_worker() -> None:
    """Lays out a sample while a worker is idle, since the first text costs as much as ten faces."""
    warm_up()
    from cardgen.weasy.typesetter import set_a_sample

    set_a_sample()


def practise(batch: Batch) -> None:
    """Lays out a batch only to have its style sheets and fonts loaded. A fault shows in the real batches."""
    with suppress(Exception):
        laid_out(batch)


def laid_out(batch: Batch) -> LaidOut:
    if batch.faces[0].finished:
        from cardgen.faces.finished.drawing import draw_finished

        return draw_finished(batch)
    return warm_up()(batch)
