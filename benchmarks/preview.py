"""Times the live preview in a real browser, from a save to the card's new picture."""

from __future__ import annotations

import shutil
import time
from pathlib import Path

from benchmarks import decks
from benchmarks.preview_page import preview_page

_PICTURES = "[...document.querySelectorAll('img[src*=\"face/\"]')].filter(i => i.complete && i.naturalWidth)"
_EDITS = 9


def preview_seconds(folder: Path, listed: list[decks.Card], browser: str) -> list[float]:
    """On the classic theme. Each edit is to another of the cards in view."""
    shutil.rmtree(folder, ignore_errors=True)
    decks.write_deck(folder, listed, None)
    waits = []
    with preview_page(folder, browser) as page:
        page.wait_for_function(f"() => {_PICTURES}.length >= 3")
        for edit in range(_EDITS):
            time.sleep(2)  # a designer's pause, in which the page finishes loading
            before = page.evaluate(f"{_PICTURES}.map(i => i.src)")
            listed[edit % 3]["flavor"] = f"Edit number {edit}."
            text = decks.deck_text(listed, None)
            start = time.perf_counter()
            (folder / "deck.yaml").write_text(text, encoding="utf-8")
            changed = f"before => {_PICTURES}.some(i => !before.includes(i.src))"
            page.wait_for_function(changed, arg=before, polling=10)
            waits.append(time.perf_counter() - start)
    return waits
