"""Reads each export back as its consumer would."""

import csv
import io
import json
import zipfile
from collections import Counter

from drawn import near, picture
from PIL import Image

import cardgen

GAME = """
piles:
  red: {back: {face: navy.png}}
  green: {back: {face: black.png}}
cards:
  - {name: Raid, pile: red, count: 3, face: red.png}
  - {name: Trap, pile: red, count: 1, face: orange.png, back: {face: black.png}}
  - {name: Farm, pile: green, count: 2, face: green.png}
pieces:
  - {name: Coin, count: 4, color: orange}
  - {name: Hero, stand: true}
  - {name: Board, size: 300x200mm, color: green}
lint: {marked-cards: off}
"""
COLORS = {
    "red": (255, 0, 0),
    "orange": (255, 165, 0),
    "green": (0, 128, 0),
    "navy": (0, 0, 128),
    "black": (0, 0, 0),
}
CARDS = {("Raid", "red", "navy"): 3, ("Trap", "orange", "black"): 1, ("Farm", "green", "black"): 2}


def exported(write, tmp_path, to):
    for name in COLORS:
        write(picture(name, (750, 1050)), f"{name}.png")
    return cardgen.export(write(GAME), to=to, output=tmp_path, dpi=60, jobs=1).folder


def color_of(image):
    middle = image.convert("RGB").getpixel((image.width // 2, image.height // 2))
    return next((name for name, color in COLORS.items() if near(middle, color)), None)


def test_a_room_for_playingcards_io(write, tmp_path):
    room = zipfile.ZipFile(exported(write, tmp_path, "pcio") / "game.pcio")
    widgets = json.loads(room.read("widgets.json"))
    by_id = {widget["id"]: widget for widget in widgets}
    assert (
        len(by_id) == len(widgets)
        and by_id["hand"]["type"] == "hand"
        and "schemaVersion" not in room.namelist()
    )
    assert all(0 <= widget["x"] < 1600 and 0 <= widget["y"] < 1000 and widget["z"] for widget in widgets)

    def opened(address):
        return Image.open(io.BytesIO(room.read(address.removeprefix("package://"))))

    cards, held = Counter(), Counter()
    for card in (widget for widget in widgets if widget["type"] == "card"):
        deck, holder = by_id[card["deck"]], by_id[card["parent"]]
        assert holder["type"] == "cardPile" and deck["parent"] == holder["id"]
        assert (card["x"] - holder["x"], holder["width"] - deck["cardWidth"]) == (4, 8)
        kind = deck["cardTypes"][card["cardType"]]
        sides = [opened(kind[deck[side]["objects"][0]["value"]]) for side in ("faceTemplate", "backTemplate")]
        held[holder["label"]] += 1
        if kind["label"] == "Coin":
            assert card["faceup"] and sides[0].getpixel((0, 0))[3] == 0
        elif kind["label"] != "Hero":
            assert not card["faceup"]
            cards[kind["label"], *map(color_of, sides)] += 1
    assert cards == CARDS and held == {"Red": 4, "Green": 2, "Coin": 4, "Hero": 1}
    (board,) = [widget for widget in widgets if widget["type"] == "board"]
    assert board["width"] / board["height"] == 1.5 and opened(board["boardImage"]).width > 600


def test_grids_for_screentop(write, tmp_path):
    folder = exported(write, tmp_path, "screentop")

    def rows(name):
        return list(csv.DictReader(io.StringIO((folder / name).read_text("utf-8-sig"))))

    assets = {row["asset"]: row for row in rows("assets.csv")}

    def cell(asset, index):
        grid, columns = Image.open(folder / asset), int(assets[asset]["columns"])
        width, height = grid.width // columns, grid.height // int(assets[asset]["rows"])
        assert width == int(assets[asset]["cell_width"])
        row, column = divmod(int(index) - 1, columns)
        return color_of(grid.crop((column * width, row * height, (column + 1) * width, (row + 1) * height)))

    listed = rows("cards.csv")
    cards = {
        (r["variant"], cell(r["front_asset"], r["front_index"]), cell(r["back_asset"], r["back_index"])): int(
            r["count"]
        )
        for r in listed[:3]
    }
    assert cards == CARDS
    assert [(row["variant"], row["count"]) for row in listed[3:]] == [
        ("Coin", "4"),
        ("Hero", "1"),
        ("Board", "1"),
    ]


def test_pieces_in_tabletop_simulator(write, tmp_path):
    folder = exported(write, tmp_path, "tts")
    states = [s for s in json.loads((folder / "game.json").read_text())["ObjectStates"] if "CustomImage" in s]
    kinds = Counter(
        (s["Nickname"], s["Name"], s["CustomImage"].get("CustomTile", {}).get("Type")) for s in states
    )
    assert kinds == {
        ("Coin", "Custom_Tile", 2): 4,
        ("Hero", "Figurine_Custom", None): 1,
        ("Board", "Custom_Tile", 0): 1,
    }
    assert all(
        (folder / "sheets" / s["CustomImage"]["ImageURL"].rpartition("/")[2]).is_file() for s in states
    )
