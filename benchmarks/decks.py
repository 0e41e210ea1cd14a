"""Writes the seeded decks that are timed, and the same cards as CSV for the peers."""

from __future__ import annotations

import compileall
import csv
import json
import random
import re
import shutil
import subprocess
from pathlib import Path

from PIL import Image, ImageFilter

HERE = Path(__file__).parent
TYPES = {"attack": "#b3401f", "defence": "#1d4e89", "event": "#5b2c83", "goods": "#96650a", "ally": "#2a7a4b"}
ICONS = {
    "attack": "sword",
    "defence": "shield",
    "event": "flash",
    "goods": "package-variant",
    "ally": "account",
}
_FIRST = "Amber Broken Crimson Distant Elder Frozen Gilded Hollow Iron Jade Keen Lost Molten Night Old Pale"
_SECOND = "Anvil Beacon Caravan Dagger Ember Falcon Gate Harbour Idol Jester Keep Lantern Mirror Nomad Oath"
_WORDS = """draw discard two three cards from your hand rival the pile then gain lose one coin each player
may reveal top of and put it under any ally if you have no goods take turn again until end round attack"""

_RULES = "rules: [{title: A turn, summary: Draw and play., text: Draw a card. Then play one.}]\n"
_RELEASE = "502a9f5"  # cardgen 1.0.0

Card = dict[str, str | int]


def _sentence(chance: random.Random, fewest: int, most: int) -> str:
    return " ".join(chance.choices(_WORDS.split(), k=chance.randint(fewest, most))).capitalize() + "."


def cards(number: int) -> list[Card]:
    """About 2.5 copies a card. One card in twenty has more text than fits without shrinking."""
    chance = random.Random(number)
    made: list[Card] = []
    for index in range(number):
        sentences = 9 if index % 20 == 7 else chance.randint(1, 3)
        made.append(
            {
                "name": f"{chance.choice(_FIRST.split())} {chance.choice(_SECOND.split())} {index + 1}",
                "type": chance.choice(list(TYPES)),
                "count": chance.randint(1, 4),
                "value": chance.randint(0, 9),
                "text": " ".join(_sentence(chance, 6, 12) for _ in range(sentences)),
                "flavor": _sentence(chance, 4, 9),
            }
        )
    return made


def deck_text(listed: list[Card], template: str | None) -> str:
    """With a `template` the deck has the peers' design; without, the classic theme."""
    lines = ["title: Benchmark", "players: 2-4"]
    if template:
        lines += [f"template: {template}", "css: card.css"]
    lines += [
        "types:",
        *(f'  {name}: {{color: "{color}", icon: {ICONS[name]}}}' for name, color in TYPES.items()),
    ]
    counts = {name: sum(int(card["count"]) for card in listed if card["type"] == name) for name in TYPES}
    lines += [
        f"composition: {json.dumps({'total': sum(counts.values()), 'type': counts})}",
        "fields: {value: {type: integer, range: 0-9, required: true}}",
        "setup: [{deal: 5}]",
        "checks: [{for_each: {type: attack}, that: card.value <= 9}]",
        "cards:",
    ]
    for card in listed:
        lines += [
            f"  {'  ' if index else '- '}{key}: {value}" for index, (key, value) in enumerate(card.items())
        ]
    return "\n".join(lines) + "\n"


def write_deck(
    folder: Path, listed: list[Card], template: str | None = "card.html", rules: bool = False
) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "deck.yaml").write_text(deck_text(listed, template) + _RULES * rules, encoding="utf-8")
    for name in (template, "card.css") if template else ():
        shutil.copy(HERE / "design" / name, folder)
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, [*listed[0], "color"])
        writer.writeheader()
        writer.writerows({**card, "color": TYPES[str(card["type"])]} for card in listed)
    return folder


def _from_release(part: str, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    archive = folder / "release.zip"
    subprocess.run(["git", "archive", "-o", str(archive), f"{_RELEASE}:{part}"], check=True, cwd=HERE.parent)
    shutil.unpack_archive(archive, folder)
    archive.unlink()
    return folder


def released_game(folder: Path) -> Path:
    """Hungry Aliens as release 1.0 had it, so that its times compare across releases."""
    return _from_release("decks/hungry-aliens", folder)


def released_program(folder: Path) -> Path:
    """The source of release 1.0, which runs on today's libraries."""
    compileall.compile_dir(_from_release("", folder) / "cardgen", quiet=1)
    return folder


def change_flavor(game: Path) -> None:
    """Adds a full stop to the flavour of one card, a different one each time."""
    text = (game / "deck.yaml").read_text(encoding="utf-8")
    ends = [line.end() for line in re.finditer(r"(?m)^ +flavor: \w.*\w\.$", text)]
    at = random.Random(text).choice(ends)
    (game / "deck.yaml").write_text(f"{text[:at]}.{text[at:]}", encoding="utf-8")


def photograph(path: Path, seed: int, size: tuple[int, int] = (4000, 3000), dpi: int = 72) -> None:
    """Soft shapes under fine grain, which compress about as a camera's picture does."""
    if path.exists():
        return
    chance = random.Random(seed)
    scene = Image.frombytes("RGB", (16, 12), chance.randbytes(16 * 12 * 3)).resize(
        size, Image.Resampling.BICUBIC
    )
    small = (size[0] // 4, size[1] // 4)
    grain = Image.frombytes("L", small, chance.randbytes(small[0] * small[1])).filter(ImageFilter.SMOOTH)
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.blend(scene, grain.resize(size).convert("RGB"), 0.3).save(path, quality=88, dpi=(dpi, dpi))
