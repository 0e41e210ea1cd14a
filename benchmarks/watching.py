"""Times `build --watch`, from a save to the end of the build that it sets off."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

_EDITS = 7


def watch_seconds(deck: Path, output: Path, edit: Callable[[], object]) -> list[float]:
    command = [sys.executable, "-m", "cardgen", "build", str(deck), "-o", str(output), "--watch"]
    waits = []
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as watcher:
        assert watcher.stderr
        built = (line for line in watcher.stderr if line.startswith("Watching for changes"))
        try:
            next(built)
            for _ in range(_EDITS):
                time.sleep(0.5)
                start = time.perf_counter()
                edit()
                next(built)
                waits.append(time.perf_counter() - start)
        finally:
            watcher.terminate()
    return waits
