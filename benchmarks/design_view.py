"""Times the Design view in a real browser, from letting go of a box to the card's new picture."""

from __future__ import annotations

import shutil
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.peers.page import QUIET_BROWSER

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
    command = [sys.executable, "-m", "cardgen", "preview", str(folder), "--port", "0", "--no-cache"]
    waits = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=browser, args=QUIET_BROWSER).new_page()
                page.goto(f"{address}#design")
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
        finally:
            server.terminate()
    return waits
