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

<<<<<<< HEAD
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
=======
WORK = decks.HERE / "work"
OUTPUT, CACHE = WORK / "output", WORK / "cache"
CARDGEN = [sys.executable, "-m", "cardgen"]
PROTOGRAF = "protograf==0.5.2"
BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
SLOW = 60  # seconds; a case that takes longer is timed once
GROUPS = ("30", "500", "5000", "photos", "finished")
TITLES = {"photos": "200 photographs", "finished": "200 finished pictures"}


@dataclass
class Case:
    name: str
    command: list[object]
    pdf: Path | None
    prepare: Callable[[], object] = lambda: None
    times: list[float] = field(default_factory=list)
    work: list[float] = field(default_factory=list)  # seconds of CPU, in all its processes
    memory: float = 0
    size: float = 0
    pages: int = 0

    @property
    def time(self) -> float:
        return statistics.median(self.times)


def forget() -> None:
    for folder in (OUTPUT, CACHE):
        shutil.rmtree(folder, ignore_errors=True)


def build(name: str, deck: Path, prepare: Callable[[], object] = forget) -> Case:
    command: list[object] = [*CARDGEN, "build", deck, "--only", "cards", "-o", OUTPUT]
    return Case(name, command, OUTPUT / deck.name / "cards.pdf", prepare)


def peer(name: str, script: str, deck: Path, *more: object) -> Case:
    pdf = WORK / f"{script}.pdf"
    return Case(name, [sys.executable, "-m", f"benchmarks.peers.with_{script}", deck, pdf, *more], pdf)


def peers(deck: Path, protograf: bool = True) -> list[Case]:
    cases = [peer("plain WeasyPrint", "weasyprint", deck)]
    if BROWSER:
        cases.append(peer("headless Chromium", "chromium", deck, BROWSER))
    if protograf:
        python = WORK / "protograf" / ("Scripts" if os.name == "nt" else "bin") / "python"
        if not (installed := WORK / "protograf" / PROTOGRAF).exists():
            subprocess.run([sys.executable, "-m", "venv", WORK / "protograf"], check=True)
            subprocess.run([python, "-m", "pip", "install", "--quiet", PROTOGRAF], check=True)
            installed.touch()
        pdf = WORK / "protograf.pdf"
        cases.append(Case("protograf", [python, decks.HERE / "peers" / "with_protograf.py", deck, pdf], pdf))
    return [*cases, peer("ReportLab by hand", "reportlab", deck)]


def change_one(deck: Path, listed: list[decks.Card], edits: list[int]) -> None:
    """A different card each time, since the cost of an edit is that of its card's batch."""
    edits.append(index := (len(edits) * 137 + 61) % len(listed))
    listed[index]["flavor"] = f"Changed {len(edits)} times."
    decks.write_deck(deck, listed)


def cases_of(group: str) -> list[Case]:
    if group == "finished":
        folder = decks.finished_pictures(WORK / "finished", 200)
        return [build("cardgen, first build", folder), build("cardgen, nothing changed", folder, lambda: None)]
    if group == "photos":
        listed = [{**card, "count": 1, "image": f"art/{n}.jpg"} for n, card in enumerate(decks.cards(200))]
        deck = decks.write_deck(WORK / "photos", listed, "photo.html")
        for number in range(len(listed)):
            decks.photograph(deck / "art" / f"{number}.jpg", number)
        again = build("cardgen, nothing changed", deck, lambda: None)
        return [build("cardgen, first build", deck), again, *peers(deck, protograf=False)]
    listed = decks.cards(int(group))
    deck = decks.write_deck(WORK / f"plain-{group}", listed)
    cases = [
        build("cardgen, first build", deck),
        build("cardgen, nothing changed", deck, lambda: None),
        build("cardgen, one card changed", deck, partial(change_one, deck, listed, [])),
        Case("cardgen check", [*CARDGEN, "check", deck], None),
        Case("cardgen check --proofread", [*CARDGEN, "check", deck, "--proofread"], None),
    ]
    if group == "500":
        cases.append(build("cardgen, classic theme", decks.write_deck(WORK / "classic", listed, None)))
        pictured = decks.write_deck(
            WORK / "one-picture", [{**c, "image": "art.jpg"} for c in listed], "photo.html"
        )
        decks.photograph(pictured / "art.jpg", 0, (3400, 2550))
        cases.append(build("cardgen, one picture on every card", pictured))
    # Plain WeasyPrint and protograf need minutes for 5,000 cards, so these are timed only on request.
    return cases + (peers(deck) if group != "5000" or ARGUMENTS.all_peers else [])
>>>>>>> 3e04367 (TEMP)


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
                before = sum(os.times()[2:4])
                case.times.append(timing.seconds(case.command))
                case.work.append(sum(os.times()[2:4]) - before)
                print(f"  {case.name}: {case.times[-1]:.2f} s", file=sys.stderr)
            if case.pdf and case.pdf.exists():
                with pikepdf.open(case.pdf) as pdf:
                    case.size, case.pages = case.pdf.stat().st_size / 1e6, len(pdf.pages)


def table(title: str, cases: list[Case]) -> str:
    plain = next((case.time for case in cases if case.name == "plain WeasyPrint"), None)
    lines = [
<<<<<<< HEAD
        f"### {title}\n",
=======
        f"### {TITLES.get(group) or f'{int(group):,} distinct cards'}\n",
>>>>>>> 3e04367 (TEMP)
        "| Case | Time | Range | To plain WeasyPrint | Peak memory | PDF | Sheets |",
        "|---|--:|--:|--:|--:|--:|--:|",
    ]
    for case in cases:
        cells = [case.name, f"{case.time:.2f} s", f"{min(case.times):.2f}–{max(case.times):.2f}"]
        cells += [f"{case.time / plain:.3f}" if plain else "", f"{case.memory:,.0f} MB"]
        cells += [f"{case.size:.2f} MB", str(case.pages)] if case.pages else ["none" if case.pdf else "", ""]
        lines.append(f"| {' | '.join(cells)} |")
    if group == "finished":
        lines += ["", f"The first build took {statistics.median(cases[0].work):.2f} s of CPU time."]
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
