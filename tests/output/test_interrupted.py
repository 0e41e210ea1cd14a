"""A process that is killed at any step of writing leaves a folder that is all old, all new, or says so."""

import subprocess
import sys

import cardgen
from cardgen.output.folder import INCOMPLETE, PRIVATE, write_files

OLD = {"a.pdf": b"old a", "gone.pdf": b"old", "assets/b.png": b"old b"}
NEW = {"a.pdf": b"new a", "added.pdf": b"new", "assets/b.png": b"new b"}
# `os._exit` skips all tidying, as a kill does.
KILLED = f"""
import os, sys
from pathlib import Path
from cardgen.output.folder import write_files

steps = iter(range(int(sys.argv[2])))
def dying(event, _):
    if event in ("os.rename", "os.remove") and next(steps, None) is None:
        os._exit(9)
sys.addaudithook(dying)
write_files(Path(sys.argv[1]), {NEW!r})
"""


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and PRIVATE not in file.parts)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_kill_at_any_step_is_told_and_the_next_run_mends_it(tmp_path):
    seen = []
    while not seen or seen[-1] != "new":
        write_files(folder := tmp_path / str(len(seen)), OLD)
        assert subprocess.run([sys.executable, "-c", KILLED, folder, str(len(seen))]).returncode == 9
        left = contents(folder)
        seen.append("told" if INCOMPLETE in left else "old" if left == OLD else "new")
        assert INCOMPLETE in left or left in (OLD, NEW)
        write_files(folder, {"other.pdf": b"later"})
        assert contents(folder) == {"other.pdf": b"later"}
    assert seen[0] == "old" and seen.count("told") > len(NEW)


def test_a_build_trusts_nothing_in_an_incomplete_folder(tmp_path):
    (deck := tmp_path / "deck.yaml").write_text("title: T\ncards: [{name: A}]\n")
    folder = cardgen.build(deck, output=tmp_path / "out", only=["cards", "box"]).folder
    cardgen.build(deck, output=tmp_path / "out", only=["cards"])
    (folder / INCOMPLETE).touch()
    cardgen.build(deck, output=tmp_path / "out", only=["cards"])
    assert {"cards.pdf", "box.pdf", INCOMPLETE} & set(contents(folder)) == {"cards.pdf"}
