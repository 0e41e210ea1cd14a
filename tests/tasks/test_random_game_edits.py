"""A game with places, layers, pictures, pieces and figures builds the same with or without the cache."""

import json
import random

import yaml
from build_tools import contents, png

import cardgen
from cardgen.faces import layouts

LAYERS = (
    "layers: [{text: '{{ name }}', box: [6, %d, 50, 12], outline: red}, {image: art.png, box: "
    "[6, 40, 20, 20]}]"
)
BLURRED = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><filter id="f">'
    '<feGaussianBlur stdDeviation="%d"/></filter><circle cx="9" cy="9" r="6" filter="url(#f)"/></svg>'
)
PARTS = ["cards", "pieces", "scorepad", "rulebook"]
RULES = "![[anatomy:Wolf]]\n\n![[figure:turn]]\n\n![[setup]]"


def first_game():
    cards = [
        {"name": "Wolf", "type": "beast", "cost": 1, "text": "Flying {own:dot}", "count": 3},
        {"name": "Bear", "type": "beast", "cost": 2, "text": "Roar.", "image": "art.png", "count": 3},
        {"name": "Mist", "type": "spell", "image": "blurred.svg"},
        {"name": "Framed", "type": "spell", "template": "layers.yaml"},
        {"from": "faces/"},
    ]
    return {
        "title": "Edits",
        "players": 2,
        "long_text": "next-card",
        "keywords": {"Flying": "Only flyers block it."},
        "icon_sets": ["own.json"],
        "cards": cards,
        "pieces": [{"name": "Coin", "count": 2, "size": "20x20mm", "shape": "round"}],
        "score_pad": {"rows": ["Round 1"]},
        "setup": [{"deal": 1, "from": {"type": "beast"}}],
        "figures": {"turn": {"rows": [[{"card": "Wolf"}, "arrow", {"piece": "Coin"}]]}},
        "rules": [{"title": "Play", "text": RULES}],
    }


def files(step):
    icons = {"prefix": "own", "icons": {"dot": {"body": f'<circle cx="8" cy="8" r="{3 + step}"/>'}}}
    return {
        "layers.yaml": (LAYERS % (6 + step)).encode(),
        "art.png": png((90 * step, 90, 120)),
        "blurred.svg": (BLURRED % (1 + step)).encode(),
        "own.json": json.dumps(icons).encode(),
        "faces/Knight.png": png((20, 90 * step, 20), (250, 350)),
    }


EDITS = {
    "place": lambda game: game.update(fields={"cost": {"show": "stats"}}),
    "theme": lambda game: game.update(theme="full-art"),
    "keyword": lambda game: game["keywords"].update(Flying="It cannot be blocked."),
    "long text": lambda game: game["cards"][1].update(text="Roar at every rival. " * 120),
    "fit": lambda game: game["cards"][1].update(image_fit="contain"),
    "piece": lambda game: game["pieces"][0].update(icon="star"),
    "piece's shape": lambda game: game["pieces"][0].update(shape="hex"),
    "score pad": lambda game: game["score_pad"]["rows"].append("Bonus"),
    "set-up": lambda game: game["setup"][0].update(deal=2),
    "figure": lambda game: game["figures"]["turn"]["rows"][0].append({"card": "Bear"}),
}


def test_a_cached_game_equals_a_fresh_one(tmp_path, monkeypatch):
    monkeypatch.setattr(layouts, "_FACES_A_PROCESS", 1)
    folder = tmp_path / "game"
    (folder / "faces").mkdir(parents=True)
    game = first_game()
    for name, data in files(0).items():
        (folder / name).write_bytes(data)

    def built(output, **options):
        (folder / "deck.yaml").write_text(yaml.safe_dump(game, sort_keys=False))
        return contents(cardgen.build(folder, tmp_path / output, only=PARTS, **options).folder)

    last = built("cached", jobs=2)
    kinds = [*EDITS, *files(1)]
    for number, kind in enumerate(random.Random(1).sample(kinds, len(kinds)), 1):
        if kind in EDITS:
            EDITS[kind](game)
        else:
            (folder / kind).write_bytes(files(1)[kind])
        cached = built("cached", jobs=1)
        assert any(cached[name] != last[name] for name in cached if name.endswith(".pdf")), kind
        last = cached
        # A stale entry would stay through the edits that follow, so not each needs a fresh build.
        if number % 7 == 0 or number == len(kinds):
            fresh = built(f"fresh-{number}", cache=False, jobs=1 + number % 2)
            assert [name for name in cached | fresh if cached.get(name) != fresh.get(name)] == [], kind
