"""Times the Design view in a real browser, from letting go of a box to the card's new picture."""

from __future__ import annotations

import shutil
import time
from pathlib import Path

from benchmarks.preview_page import preview_page

_FEAST = Path(__file__).parent.parent / "decks" / "feast"
_DRAGS = 9
_TIMER = """() => { window.waited = new Promise(done => addEventListener("pointerup", () => {
    const start = performance.now();
    document.getElementById("stage-face").addEventListener("load", () => done(performance.now() - start));
}, {once: true, capture: true})) }"""


def drag_seconds(folder: Path, browser: str) -> list[float]:
    """On a copy of Feast, whose words are dragged a little further each time."""
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(_FEAST, folder)
    waits = []
    with preview_page(folder, browser, "--port", "0", "--no-cache", view="#design") as page:
        page.wait_for_selector("#stage-face[data-loaded]")
        page.get_by_label("words", exact=True).click()
        page.keyboard.down("Alt")
        for _ in range(_DRAGS):
            time.sleep(2)  # a designer's pause, in which the rest of the deck follows
            box = page.locator("#selection").bounding_box()
            assert box
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] - 12
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x, y - 5)
            page.evaluate(_TIMER)
            page.mouse.up()
            waits.append(page.evaluate("window.waited") / 1000)
    return waits
