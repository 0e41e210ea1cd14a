"""Cuts each sheet by the saved object's own numbers, as Tabletop Simulator does."""

import json
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from export_tools import FLAT, WHITE, contents, export, picture, rim, spot


class Table:
    def __init__(self, folder):
        self.folder = folder
        self.objects = json.loads((folder / "game.json").read_text(encoding="utf-8"))["ObjectStates"]
        self.sheet = cache(lambda url: picture(folder / "sheets" / url.rpartition("/")[2]))

    def cut(self, card):
        key, slot = divmod(card["CardID"], 100)
        sheet = card["CustomDeck"][str(key)]
        assert 2 <= sheet["NumWidth"] <= 10 and 2 <= sheet["NumHeight"] <= 7 and sheet["BackIsHidden"]
        assert slot < sheet["NumWidth"] * sheet["NumHeight"]

        def cell(url):
            image = self.sheet(url)
            assert image.mode == "RGB" and max(image.size) <= 4096
            assert image.width % sheet["NumWidth"] == image.height % sheet["NumHeight"] == 0
            width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
            row, column = divmod(slot, sheet["NumWidth"])
            return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))

        return cell(sheet["FaceURL"]), (cell if sheet["UniqueBack"] else self.sheet)(sheet["BackURL"])


@pytest.fixture(autouse=True)
def template(write):
    write(FLAT, "flat.html")


def card(name, front, back, **more):
    front, back = ("#{:02x}{:02x}{:02x}".format(*color) for color in (front, back))
    return {"name": name, "color": front, "back": {"template": "flat.html", "color": back}, **more}


def deck_text(cards, **more):
    return json.dumps({"template": "flat.html", "size": "standard", "cards": cards, **more})


def test_every_copy_has_its_own_front_and_back_and_nothing_of_a_neighbour(write):
    wanted = {f"P{n}": ((n * 3, 0, 200), (0, 90, 0), "play", n % 3 + 1) for n in range(75)}
    wanted |= {f"T{n}": ((200, n * 9, 0), (n * 9, 0, 0), "play", 2) for n in range(5)}
    wanted |= {"Twin": ((0, 0, 200), (0, 90, 0), "play", 1), "S": ((9, 9, 9), (0, 0, 90), "shop", 4)}
    cards = [card(name, *look[:2], pile=look[2], count=look[3]) for name, look in wanted.items()]
    piles = {"play": {"label": "Play cards"}, "shop": None}
    table = Table(
        export(write(deck_text([*cards, {"name": "Z", "count": 0}], piles=piles)), "tts", "--dpi", 40)
    )

    play, shop = table.objects
    assert (play["Name"], play["Nickname"], len(play["CustomDeck"])) == ("DeckCustom", "Play cards", 3)
    assert not play["CustomDeck"].keys() & shop["CustomDeck"].keys()
    assert play["Transform"]["posX"] != shop["Transform"]["posX"]
    found = Counter()
    for pile, deck in (("play", play), ("shop", shop)):
        assert deck["DeckIDs"] == [copy["CardID"] for copy in deck["ContainedObjects"]]
        for copy in deck["ContainedObjects"]:
            assert copy["CustomDeck"].items() <= deck["CustomDeck"].items()
            (front,), (back,) = map(rim, table.cut(copy))
            found[copy["Nickname"], front, back, pile] += 1
    assert found == {(name, *look[:3]): look[3] for name, look in wanted.items()}


def test_sheets_stay_within_the_texture_size(write):
    cards = [card(f"C{n}", (n, 0, 0), (0, 0, 0)) for n in range(5)]
    table = Table(export(write(deck_text(cards, vendors={"tts": {"max_pixels": 600}})), "tts"))
    sheets = [table.sheet(sheet["FaceURL"]) for sheet in table.objects[0]["CustomDeck"].values()]
    assert [max(sheet.size) for sheet in sheets] == [600, 600]
    fronts = [rim(table.cut(copy)[0]) for copy in table.objects[0]["ContainedObjects"]]
    assert fronts == [{(n, 0, 0)} for n in range(5)]


def test_piles_of_one_sideways_cards_tiles_and_missing_backs(write):
    red, blue = (255, 0, 0), (0, 0, 255)
    cards = [
        card("Side", red, blue, pile="one", landscape=True),
        card("Wide", red, blue, pile="two", size="88x63mm", count=2),
        card("Hex", red, blue, pile="two", size="44x44mm", shape="hex"),
        {"name": "Bare", "back": "none"},
    ]
    table = Table(export(write(deck_text(cards)), "tts", "--dpi", 50))
    side, wide, tile, bare = table.objects
    assert [state["Name"] for state in table.objects] == ["Card", "DeckCustom", "Card", "Card"]
    assert [state["SidewaysCard"] for state in table.objects] == [True, True, False, False]
    assert [(image.size, spot(image)) for image in table.cut(side)] == [
        ((124, 173), "bottom left"),
        ((124, 173), "top left"),
    ]
    assert list(map(spot, table.cut(wide["ContainedObjects"][0]))) == ["bottom left", "top right"]
    assert [sheet["Type"] for sheet in tile["CustomDeck"].values()] == [3]
    assert tile["Transform"]["scaleX"] / side["Transform"]["scaleX"] == pytest.approx(0.5, abs=0.01)
    assert table.cut(bare)[1].getcolors() == [(124 * 173, WHITE)]


def test_names_descriptions_and_addresses(write):
    text = 'cards: [{name: Меч & <Ice>, text: "**Take** 2*3 {sword}\\n<now>", flavor: Brr, color: COLOR}]'
    deck = write(text.replace("COLOR", "red"))
    folder = export(deck, "tts", "--dpi", 30)
    (state,) = Table(folder).objects
    assert state["Nickname"] == "Меч & <Ice>"
    assert state["Description"] == "[b]Take[/b] 2*3 {sword}\n<now>\n\n[i]Brr[/i]"
    (before,) = state["CustomDeck"].values()
    assert Path(url2pathname(urlparse(before["FaceURL"]).path)).is_file()
    assert max(picture(folder / "game.png").size) == 256

    export(write(text.replace("COLOR", "blue")), "tts", "--dpi", 30, "--base-url", "https://example.com/a")
    (after,) = Table(folder).objects[0]["CustomDeck"].values()
    hosted = {name.replace("sheets", "https://example.com/a") for name in contents(folder) if "/" in name}
    assert hosted == {after["FaceURL"], after["BackURL"]}
    # The game caches by address, so only the sheet that changed has a new name.
    same = [before[url].rpartition("/")[2] == after[url].rpartition("/")[2] for url in ("FaceURL", "BackURL")]
    assert same == [False, True]
