"""No state of the machine gives a traceback."""

import os
import subprocess
import sys

import pikepdf
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full, and names of any bytes")


def run(folder, line, **environment):
    command = f'"{sys.executable}" -m cardgen '.encode() + os.fsencode(line)
    done = subprocess.run(command, shell=True, cwd=folder, env=os.environ | environment, capture_output=True)
    said = done.stderr.decode()
    assert "Traceback" not in said and "Exception ignored" not in said
    return done.returncode, said


@pytest.fixture
def folder(write):
    return write("Name,Qty\nOgre,2\n", "cards.csv").parent


def test_a_full_standard_output(folder):
    status, said = run(folder, "list cards.csv >/dev/full")
    assert status == 1 and "cannot write to standard output: no space left" in said


def test_closed_standard_streams(folder):
    assert run(folder, "list cards.csv >&- 2>&- <&-")[0] == 0


def test_a_name_too_long_for_the_file_system(folder):
    status, said = run(folder, f"new {'x' * 300}")
    assert status == 2 and "file name too long" in said


def test_a_folder_whose_name_is_not_utf8_in_the_c_locale(folder):
    name = os.fsdecode(b"caf\xe9")
    (folder / name).mkdir()
    (folder / name / "deck.yaml").write_bytes("cards: [{from: été.csv}]".encode())
    (folder / "cards.csv").rename(folder / name / os.fsdecode("été.csv".encode()))
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run(folder, f"build {name} --jobs 1", **plain)[0] == 0
    with pikepdf.open(next(folder.glob("output/*/cards.pdf"))) as pdf:
        assert "Café" in str(pdf.docinfo.Title)
