"""Whatever is edited, a build through the cache gives the bytes of a build from nothing."""

import os
import random
import shutil
import subprocess
import sys

import pytest
import yaml
from build_tools import contents, png

import cardgen
from cardgen.assets.fonts import font_files
from cardgen.faces import layouts

WORDS = ["draw", "discard", "take", "rival", "moon", "ore", "gain", "lose", "**two**", "{star}"]
FRONT = (
    '<h1>{{ card.name }}%s</h1>{%% include "part.html" %%}<div class="text" data-fit>{{ card.text }}</div>'
)
PART = '{%% if card.image %%}<img src="{{ card.image }}" style="width: %dmm">{%% endif %%}'
CSS = '@import "more.css"; h1 { font-size: 11pt; margin: 5mm 5mm 0; color: %s }'
MORE = ".text { position: absolute; left: 5mm; right: 5mm; bottom: 5mm; height: 11mm; font-size: %dpt }"
DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><circle cx="9" cy="9" r="%d"/></svg>'
FONTS = ("Zilla Slab", "Lilita One", "Russo One", "Righteous")


class FaceTemplates:
    """Each edit steps to a value that differs from the last, so it must change the output."""

    def __init__(self, folder, seed):
        self.folder, self.random, self.step, self.options = folder, random.Random(seed), 0, {}
        cards = [{"name": f"Card {n}", "count": 1, "text": self.words()} for n in range(28)]
        cards[3]["image"] = cards[20]["image"] = "art.png"
        cards[9]["image"] = "art.svg"
        self.deck = {"title": "Edits", "template": "front.html", "css": "own.css", "cards": cards}
        self.deck |= {"fonts": {"body": "own.ttf"}, "back": {"image": "art.svg"}}
        self.turns = {}
        folder.mkdir()
        for kind in ("template", "include", "css", "css_import", "art", "drawing", "font"):
            self.edit(kind)

    def edit(self, kind):
        self.step = self.turns[kind] = self.turns.get(kind, 0) + 1
        getattr(self, kind)()
        self.save("deck.yaml", yaml.safe_dump(self.deck))

    def save(self, name, content):
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    def words(self):
        return " ".join(self.random.choices(WORDS, k=self.random.randint(2, 22)))

    def card(self):
        return self.random.choice(self.deck["cards"])

    def text(self):
        self.card()["text"] = f"{self.words()} {self.step}"

    def count(self):
        self.card()["count"] += 1

    def order(self):
        self.random.shuffle(self.deck["cards"])

    def insert(self):
        self.deck["cards"].insert(self.random.randrange(20), {"name": f"New {self.step}", "count": 2})

    def remove(self):
        self.deck["cards"].remove(self.random.choice([c for c in self.deck["cards"] if "image" not in c]))

    def template(self):
        self.save("front.html", FRONT % ("!" * self.step))

    def include(self):
        self.save("part.html", PART % (10 + self.step))

    def css(self):
        self.save("own.css", CSS % f"#{self.step}0{self.step}")

    def css_import(self):
        self.save("more.css", MORE % (8 + self.step))

    def art(self):
        self.save("art.png", png((40 * self.step, 90, 120)))

    def drawing(self):
        self.save("art.svg", DRAWING % self.step)

    def font(self):
        shutil.copy(font_files(None, FONTS[self.step % len(FONTS)])[0].path, self.folder / "own.ttf")

    def size(self):
        self.deck["size"] = ("poker", "bridge", "euro")[self.step % 3]

    def version(self):
        self.deck["version"] = self.step

    def title(self):
        self.deck["title"] = f"Edits ({self.step} 0 R)"

    def footer_word(self):
        self.deck["labels"] = {"sheet": f"leaf {self.step}"}

    def turned(self):
        card = self.card()
        card["landscape"] = not card.get("landscape")

    def sheet_options(self):
        self.options |= {"layout": ("fronts", "duplex", "fold")[self.step % 3]}
        self.options |= {"paper": self.random.choice(["a4", "letter"])}

    def face_options(self):
        self.options |= {"low_ink": self.step % 2 == 1, "bleed": self.random.choice([0, 2, 4])}


KINDS = [
    "text",
    "count",
    "order",
    "insert",
    "remove",
    "template",
    "include",
    "css",
    "css_import",
    "art",
    "font",
]
KINDS += ["drawing", "size", "version", "title", "footer_word", "turned", "sheet_options", "face_options"]


@pytest.mark.parametrize("seed", [1])
def test_a_cached_build_equals_a_fresh_one(tmp_path, monkeypatch, seed):
    # So few faces would start no second process, and `jobs` would then prove nothing.
    monkeypatch.setattr(layouts, "_FACES_A_PROCESS", 1)
    designer = FaceTemplates(tmp_path / "game", seed)

    def built(output, **options):
        return contents(
            cardgen.build(designer.folder, tmp_path / output, **designer.options, **options).folder
        )

    last = built("cached", jobs=2)
    for number, kind in enumerate(designer.random.sample(KINDS, len(KINDS))):
        designer.edit(kind)
        cached = built("cached", jobs=2 if number % 5 == 0 else 1)
        fresh = built(f"fresh-{number}", cache=False, jobs=3 if number % 5 == 2 else 1)
        assert [name for name in cached | fresh if cached.get(name) != fresh.get(name)] == [], kind
        assert cached["cards.pdf"] != last["cards.pdf"], kind
        last = cached


def test_a_process_that_lays_nothing_out_writes_the_same_bytes(tmp_path):
    """Importing the renderer must not change how any file is named or written."""
    designer = FaceTemplates(tmp_path / "game", 1)
    for output in ("cold", "warm"):
        command = [sys.executable, "-m", "cardgen", "build", designer.folder, "-o", tmp_path / output]
        subprocess.run(
            command, check=True, capture_output=True, env=os.environ | {"CARDGEN_CACHE_DIR": str(tmp_path)}
        )
    assert contents(tmp_path / "cold") == contents(tmp_path / "warm")
