"""Says what is timed: the commands of each group, and what is done before each run."""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from benchmarks import decks

WORK = decks.HERE / "work"
OUTPUT, CACHE = WORK / "output", WORK / "cache"
CARDGEN = [sys.executable, "-m", "cardgen"]
PROTOGRAF = "protograf==0.5.2"
BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@dataclass
class Case:
    name: str
    command: list[object]
    pdf: Path | None
    prepare: Callable[[], object] = lambda: None
    times: list[float] = field(default_factory=list)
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


@cache
def _release() -> list[object]:
    source = str(decks.released_program(WORK / "release"))
    start = f"import sys; sys.path.insert(0, {source!r}); from cardgen.cli.main import main; main()"
    return [sys.executable, "-P", "-c", start]


def with_release(case: Case) -> list[Case]:
    """The case, and before it the same command in release 1.0."""
    name, arguments = case.name.replace("cardgen", "release 1.0", 1), case.command[len(CARDGEN) :]
    return [Case(name, [*_release(), *arguments], case.pdf, case.prepare), case]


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
    return [*cases, peer("Typst", "typst", deck), peer("ReportLab by hand", "reportlab", deck)]


def change_one(deck: Path, listed: list[decks.Card], edits: list[int]) -> None:
    """A different card each time, since the cost of an edit is that of its card's batch."""
    edits.append(index := (len(edits) * 137 + 61) % len(listed))
    listed[index]["flavor"] = f"Changed {len(edits)} times."
    decks.write_deck(deck, listed)


def game_cases() -> list[Case]:
    game = decks.released_game(WORK / "game")
    command: list[object] = [*CARDGEN, "build", game, "-o", WORK / "game-output"]

    def afresh() -> None:
        forget()
        shutil.rmtree(WORK / "game-output", ignore_errors=True)

    release: list[object] = [*CARDGEN, "release", game, "-o", WORK / "game-output"]
    return [
        Case("cardgen release, Hungry Aliens", release, None, afresh),
        Case("cardgen, Hungry Aliens, first build", command, None, afresh),
        Case("cardgen, Hungry Aliens, one card changed", command, None, partial(decks.change_flavor, game)),
    ]


def card_cases(number: int, all_peers: bool = False) -> list[Case]:
    listed = decks.cards(number)
    deck = decks.write_deck(WORK / f"plain-{number}", listed)
    cases = [
        build("cardgen, first build", deck),
        build("cardgen, nothing changed", deck, lambda: None),
        build("cardgen, one card changed", deck, partial(change_one, deck, listed, [])),
        Case("cardgen check", [*CARDGEN, "check", deck], None),
    ]
    if number == 500:
        cases.append(build("cardgen, classic theme", decks.write_deck(WORK / "classic", listed, None)))
        with_art = [{**card, "image": "art.jpg"} for card in listed]
        pictured = decks.write_deck(WORK / "one-picture", with_art, "photo.html")
        decks.photograph(pictured / "art.jpg", 0, (3400, 2550))
        cases += [build("cardgen, one picture on every card", pictured), *game_cases()]
    if number == 5000:
        cases.append(Case("cardgen check --proofread", [*CARDGEN, "check", deck, "--proofread"], None))
        ruled = decks.write_deck(WORK / "with-rules", listed, rules=True)
        whole = Case("cardgen, with a rulebook", [*CARDGEN, "build", ruled, "-o", OUTPUT], None, forget)
        cases += with_release(whole)
    # Plain WeasyPrint and protograf need minutes for 5,000 cards, so these are timed only on request.
    return cases + (peers(deck) if number < 5000 or all_peers else [peer("Typst", "typst", deck)])


def export_cases() -> list[Case]:
    deck = decks.write_deck(WORK / "exported", decks.cards(1000))
    cases = [
        Case(f"cardgen export --to {to}", [*CARDGEN, "export", deck, "--to", to, "-o", OUTPUT], None, forget)
        for to in ("png", "tts", "drivethru")
    ]
    return [each for case in cases for each in with_release(case)]


def photograph_cases() -> list[Case]:
    listed = [{**card, "count": 1, "image": f"art/{n}.jpg"} for n, card in enumerate(decks.cards(200))]
    deck = decks.write_deck(WORK / "photos", listed, "photo.html")
    for number in range(len(listed)):
        decks.photograph(deck / "art" / f"{number}.jpg", number)
    again = build("cardgen, nothing changed", deck, lambda: None)
    # Chromium fills the memory on these, and writes nothing.
    others = [case for case in peers(deck, protograf=False) if "Chromium" not in case.name]
    return [*with_release(build("cardgen, first build", deck)), again, *others]


def finished_cases() -> list[Case]:
    for number in range(200):
        decks.photograph(WORK / "finished" / f"card {number:03}.jpg", number, (750, 1050), dpi=300)
    return [build("cardgen, first build", WORK / "finished")]
