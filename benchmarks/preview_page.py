"""Starts the preview of a deck, and opens it in a real browser."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.peers.page import QUIET_BROWSER


@contextmanager
def preview_page(deck: Path, browser: str, *options: str, view: str = "") -> Iterator[Page]:
    command = [sys.executable, "-m", "cardgen", "preview", str(deck), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=browser, args=QUIET_BROWSER).new_page()
                page.goto(address + view)
                yield page
        finally:
            server.terminate()
