import io
import sys
import time

from cardgen.cli import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_long_work_shows_its_task_and_count(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    monkeypatch.setattr(progress, "_DELAY", 0)
    monkeypatch.setenv("TERM", "xterm")
    with progress.progress_bar() as report:
        report("Laying out [faces]", 3, 8)
        for _ in range(3000):
            if "3/8" not in screen.getvalue():
                time.sleep(0.01)
    assert "Laying out [faces]" in screen.getvalue() and "3/8" in screen.getvalue()


def test_quick_work_shows_nothing(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    monkeypatch.setattr(progress, "_DELAY", 600)
    with progress.progress_bar() as report:
        report("Reading", 0, 1)
    assert screen.getvalue() == ""
