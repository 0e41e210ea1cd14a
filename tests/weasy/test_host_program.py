"""cardgen leaves a program that imports it as it was. Each case needs a process that is still fresh."""

import subprocess
import sys

import pytest

from cardgen.weasy.pango_advice import pango_advice

DECK = """
cards: [{name: Heads, text: one **two**}, {name: Tails}]
rules: [{title: Play, text: Toss.}]
"""

THREADS = """
import ctypes.util, gc, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
import cardgen

before = sys.stdout, ctypes.util.find_library
def build(number):
    return cardgen.build(".", f"out{number}", cache=False, jobs=1).folder

with ThreadPoolExecutor(4) as pool:
    builds, printed = [pool.submit(build, number) for number in range(4)], 0
    while not all(each.done() for each in builds):
        print("tick")
        printed += 1
        time.sleep(0.005)
assert (sys.stdout, ctypes.util.find_library) == before and gc.isenabled()
for name in ("cards.pdf", "rulebook.pdf"):
    assert len({(each.result() / name).read_bytes() for each in builds}) == 1
print(printed)
"""

OWN_PDF = """
import logging
import cardgen, weasyprint

words = "".join(f'<p style="width: {w}px">one two three four <b>five</b> six</p>' for w in range(60, 160))
drawing = '<p style="color: red"><svg width="9"><rect width="9" height="9" fill="currentColor"/></svg>'
columns = '<div data-flow style="columns: 2">' + "<p>Words</p>" * 5 + "</div>"

def state():
    levels = [logging.getLogger(name).level for name in ("weasyprint", "fontTools")]
    return levels, weasyprint.HTML(string=words + drawing + columns).write_pdf()

before = state()
cardgen.build(".", cache=False, jobs=1)
print(state() == before)
"""

NO_PANGO = """
import cffi, cardgen

def refuse(self, name, *flags):
    raise OSError(name)

cffi.FFI.dlopen = refuse
assert cardgen.check(".").ok
try:
    cardgen.build(".", cache=False, jobs=1)
except cardgen.OutputError as error:
    print(error)
"""


@pytest.fixture
def output_of(write):
    folder = write(DECK).parent
    return lambda script: subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)


def test_builds_on_four_threads_agree_and_lose_no_other_output(output_of):
    *ticks, printed = output_of(THREADS).split()
    assert len(ticks) == int(printed) > 0


def test_the_programs_own_pdf_is_the_same_after_a_build(output_of):
    assert output_of(OWN_PDF).strip() == "True"


def test_a_missing_pango_is_explained_and_nothing_else_is_printed(output_of):
    said = output_of(NO_PANGO)
    assert said.startswith("laying out cards needs the Pango library")
    assert said.endswith(pango_advice() + "\n")


@pytest.mark.parametrize(
    ("system", "words"),
    [
        ("win32", ["mingw-w64-ucrt-x86_64-pango", "UCRT64", "WEASYPRINT_DLL_DIRECTORIES"]),
        ("darwin", ["brew install pango", "DYLD_FALLBACK_LIBRARY_PATH"]),
        ("linux", ["Without root", "conda-forge pango glib", "LD_LIBRARY_PATH"]),
    ],
)
def test_the_advice_suits_the_system(monkeypatch, system, words):
    monkeypatch.setattr(sys, "platform", system)
    assert [word for word in words if word not in pango_advice()] == []
