"""On Windows, Pango finds the system's fonts though `fc-list` is seldom on the PATH."""

import os
import subprocess
import sys

import pytest
from sheet_tools import texts

from cardgen.assets.system_fonts import font_with

TITLE = "Moon★♥"


@pytest.mark.skipif(not all(map(font_with, TITLE)), reason=f"no installed font has all of {TITLE}")
def test_the_footer_and_the_box_keep_their_characters(write, tmp_path):
    deck = write(f"title: {TITLE}\nback: none\ncards: [{{name: A, count: 40}}]")
    command = [sys.executable, "-m", "cardgen", "build", deck, "--only", "cards,box", "--jobs", "1"]
    result = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": ""}, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    for name in ("cards.pdf", "box.pdf"):
        assert set(TITLE) <= set(texts((tmp_path / "output" / "game" / name).read_bytes())[0])
