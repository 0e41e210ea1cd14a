"""Times every case, and prints the tables of docs/performance.md."""

from __future__ import annotations

import argparse
import os
import platform
import statistics
import sys
from collections.abc import Callable
from functools import partial

import pikepdf

from benchmarks import cases, decks, timing
from benchmarks.cases import BROWSER, CACHE, WORK, Case
from benchmarks.design_view import drag_seconds
from benchmarks.preview import preview_seconds
from benchmarks.watching import watch_seconds

SLOW = 30  # seconds; a case that takes longer is timed once
GROUPS: dict[str, tuple[str, Callable[[], list[Case]]]] = {
    "30": ("30 distinct cards", partial(cases.card_cases, 30)),
    "500": ("500 distinct cards, and a whole game", partial(cases.card_cases, 500)),
    "5000": ("5,000 distinct cards", lambda: cases.card_cases(5000, ARGUMENTS.all_peers)),
    "exports": ("Exports of 1,000 distinct cards", cases.export_cases),
    "photos": ("200 photographs", cases.photograph_cases),
    "finished": ("A folder of 200 finished cards", cases.finished_cases),
}
WAITS = ("watch", "preview")


def measure(cases: list[Case], runs: int) -> None:
    """The cases take turns, so that a slow spell of the machine falls on all alike."""
    for run in range(runs + 1):
        for case in cases:
            if case.times and case.time > SLOW:
                continue
            case.prepare()
            if case.pdf and not case.name.startswith("cardgen"):
                case.pdf.unlink(missing_ok=True)  # a peer may fail and still exit with 0
            if run == 0:
                case.memory = timing.megabytes(case.command)
            else:
                case.times.append(timing.seconds(case.command))
                print(f"  {case.name}: {case.times[-1]:.2f} s", file=sys.stderr)
            if case.pdf and case.pdf.exists():
                with pikepdf.open(case.pdf) as pdf:
                    case.size, case.pages = case.pdf.stat().st_size / 1e6, len(pdf.pages)


def table(title: str, cases: list[Case]) -> str:
    plain = next((case.time for case in cases if case.name == "plain WeasyPrint"), None)
    lines = [
        f"### {title}\n",
        "| Case | Time | Range | To plain WeasyPrint | Peak memory | PDF | Sheets |",
        "|---|--:|--:|--:|--:|--:|--:|",
    ]
    for case in cases:
        cells = [case.name, f"{case.time:.2f} s", f"{min(case.times):.2f}–{max(case.times):.2f}"]
        cells += [f"{case.time / plain:.3f}" if plain else "", f"{case.memory:,.0f} MB"]
        cells += [f"{case.size:.2f} MB", str(case.pages)] if case.pages else ["none" if case.pdf else "", ""]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def waited(what: str, waits: list[float]) -> str:
    spread = f"{min(waits):.2f}–{max(waits):.2f} s over {len(waits)} edits"
    return f"{what}: {statistics.median(waits):.2f} s ({spread})\n"


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join([*GROUPS, *WAITS])}")
parser.add_argument("--runs", type=int, default=3)
parser.add_argument("--all-peers", action="store_true", help="time the peers on 5,000 cards too")
parser.add_argument("--no-peers", action="store_true", help="time cardgen alone")
ARGUMENTS = parser.parse_args()
if unknown := set(ARGUMENTS.groups) - {*GROUPS, *WAITS}:
    parser.error(f"no such group: {', '.join(unknown)}")
if not BROWSER:
    print("Chromium is not on the PATH, so it and the preview are left out.", file=sys.stderr)
os.environ["CARDGEN_CACHE_DIR"] = str(CACHE)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # few users set it
print(
    f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n"
)
for name in ARGUMENTS.groups or (*GROUPS, *WAITS):
    print(f"{name}:", file=sys.stderr)
    if name == "watch":
        game = decks.released_game(WORK / "game")
        waits = watch_seconds(game, cases.OUTPUT, partial(decks.change_flavor, game))
        print(waited("Hungry Aliens under --watch, from a save to the new files", waits))
    elif name == "preview" and BROWSER:
        waits = preview_seconds(WORK / "preview", decks.cards(500), BROWSER)
        print(waited("Preview, from a save to the new picture", waits))
        print(waited("Design view, from a drop to the new picture", drag_seconds(WORK / "design", BROWSER)))
    elif name in GROUPS:
        title, listed = GROUPS[name]
        chosen = [case for case in listed() if case.name.startswith("cardgen") or not ARGUMENTS.no_peers]
        measure(chosen, ARGUMENTS.runs)
        print(table(title, chosen), flush=True)
