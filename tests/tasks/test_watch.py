import os
import queue
import subprocess
import sys
import threading

import pytest
from build_tools import copies_in, edit, png

from cardgen.output.folder import write_files
from cardgen.tasks.watch import Watcher

DECK = "title: Coin Toss\ncards:\n  - {name: Heads, count: 3, text: Win.}\n"


def news(watcher):
    """The next news, or none after so long that the test has failed."""
    timer = threading.Timer(30, watcher.stop)
    timer.start()
    try:
        return watcher.wait()
    finally:
        timer.cancel()


@pytest.mark.parametrize("name", ["deck.yaml", "cards.xlsx", "art/new.PNG", "part.j2", "list.txt"])
def test_a_save_of_any_source_is_news_for_its_deck_alone(write, name):
    deck, other = write(DECK + "  - from: list.txt\n", "one/deck.yaml"), write(DECK, "two/deck.yaml")
    with Watcher([deck, other]) as watcher:
        write(b"saved", f"one/{name}")
        assert news(watcher) == [deck]


def test_output_logs_and_an_editors_files_are_not_news(write):
    quiet, other = write(DECK, "one/deck.yaml"), write(DECK, "two/deck.yaml")
    with Watcher([quiet, other]) as watcher:
        write_files(quiet.parent / "output" / "one", {"index.html": b"", "assets/a.png": png("red")})
        write_files(quiet.parent, {"index.html": b"", "assets/a.png": png("red")})
        for name in (".deck.yaml.swp", "deck.yaml~", "~$cards.xlsx", "build.log", ".git/x.json"):
            write(b"", f"one/{name}")
        edit(other, "Heads", "Tails")
        assert news(watcher) == [other]


def test_build_watch_outlives_a_broken_save(write):
    deck, lines = write(DECK), queue.Queue()
    command = [sys.executable, "-m", "cardgen", "build", ".", "--watch"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}

    def one_round():
        return "".join(
            iter(lambda: line if "Watching" not in (line := lines.get(timeout=120)) else None, None)
        )

    def save(text):
        deck.with_name(".saving").write_text(text)
        os.replace(deck.with_name(".saving"), deck)

    with subprocess.Popen(command, cwd=deck.parent, **pipes) as process:
        reader = threading.Thread(target=lambda: list(map(lines.put, process.stdout)))
        reader.start()
        try:
            assert "3 cards" in one_round()
            save(DECK.replace("3", "many"))
            assert "Not built" in one_round()
            save(DECK.replace("3", "5"))
            assert "5 cards" in one_round()
        finally:
            process.terminate()
            reader.join()
    assert copies_in(deck.parent / "output/game/cards.pdf", "Win") == {"Win": 5}
