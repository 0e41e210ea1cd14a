"""`--to png`, and the names of files."""

import random
import re
import unicodedata

import pytest
from export_tools import FLAT, WHITE, contents, encoded, export, picture, rim, rows, spot
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cardgen.exporters.names import stems

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def flat(write):
    write(FLAT, "flat.html")
    return lambda cards: write(f"template: flat.html\ncards: {cards}")


def test_each_distinct_face_is_written_once_and_listed(write):
    write(FLAT, "flat.html")
    deck = write("""
        template: flat.html
        piles:
          play: {back: {template: flat.html, color: blue}}
          shop: {back: {template: flat.html, color: lime}}
        cards:
          - {name: Ace, color: red, pile: play, count: 3}
          - {name: Twin, color: red, pile: play}
          - {name: =Ace, color: yellow, pile: shop}
          - {name: Bare, color: black, back: none}
          - {name: Unprinted, count: 0}
    """)
    folder = export(deck, "png")
    listed = rows(folder / "cards.csv")
    assert [(row["name"], row["count"]) for row in listed] == [
        ("Ace", "3"),
        ("Twin", "1"),
        ("'=Ace", "1"),
        ("Bare", "1"),
    ]
    colors = [[row[s] and rim(picture(folder / row[s])) for s in ("front", "back")] for row in listed]
    assert colors == [[{RED}, {BLUE}], [{RED}, {BLUE}], [{(255, 255, 0)}, {(0, 255, 0)}], [{(0, 0, 0)}, ""]]
    assert [row["back"] for row in listed] == ["backs/play.png", "backs/play.png", "backs/shop.png", ""]
    assert len(contents(folder)) == len(set(contents(folder).values())) == 3 + 2 + 1


@pytest.mark.parametrize(
    ("card", "flags", "size", "dpi"),
    [
        ("size: poker", [], (750, 1050), 300),
        ("size: standard", [], (744, 1039), 300),
        ("size: poker", ["--bleed", "0.125in"], (825, 1125), 300),
        ("size: poker", ["--bleed", "10", "--dpi", 100], (329, 429), 100),
        ("landscape: true", ["--dpi", 600], (2100, 1500), 600),
    ],
)
def test_sizes_are_exact_and_the_dpi_is_recorded(flat, card, flags, size, dpi):
    image = picture(export(flat(f"[{{name: A, color: red, {card}}}]"), "png", *flags) / "fronts/a.png")
    assert (image.size, image.mode, rim(image), spot(image)) == (size, "RGB", {RED}, "top left")
    assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.02)


def test_corners_and_shapes_are_cut_away(flat):
    deck = flat("[{name: A}, {name: Hex, size: 50x50mm, shape: hex}, {name: O, size: 50x50mm, shape: round}]")
    folder = export(deck, "png", "--rounded", "--dpi", 254)
    areas = {"a": 63.5 * 88.9 - (4 - 3.1416) * 9, "hex": 2.598 * 25**2, "o": 3.1416 * 25**2}
    for name, area in areas.items():
        alpha = picture(folder / f"fronts/{name}.png").getchannel("A")
        assert alpha.getpixel((1, 1)) == 0
        assert sum(alpha.tobytes()) / 255 / 100 == pytest.approx(area, abs=4)
    export(deck, "png", "--dpi", 50)
    assert [picture(folder / f"fronts/{name}.png").mode for name in areas] == ["RGB", "RGBA", "RGBA"]


def test_a_finished_picture_keeps_its_pixels_and_its_edge_is_extended(write):
    art = Image.frombytes("RGB", (750, 1050), random.Random(1).randbytes(750 * 1050 * 3))
    write(encoded(art), "art.png")
    deck = write("cards: [{name: A, face: art.png, back: none}]")
    assert picture(export(deck, "png") / "fronts/a.png").tobytes() == art.tobytes()
    wide = picture(export(deck, "png", "--bleed", "0.12in") / "fronts/a.png")
    assert wide.crop((36, 36, 786, 1086)).tobytes() == art.tobytes()
    assert wide.getpixel((0, 536)) == art.getpixel((0, 500)) != WHITE
    assert wide.getpixel((136, 1121)) == art.getpixel((100, 1049))
    assert wide.getpixel((821, 0)) == art.getpixel((749, 0))


def test_awkward_names_get_files_of_their_own(flat):
    names = [
        "name: 火の竜",
        "name: 火の竜",
        "name: CON",
        "id: a/b",
        "id: 'a:b'",
        "id: Ace",
        "id: ace",
        "id: ../up",
    ]
    deck = flat("[" + ", ".join(f"{{{name}, color: '#00000{n}'}}" for n, name in enumerate(names)) + "]")
    folder = export(deck, "png", "--dpi", 30)
    files = [row["front"] for row in rows(folder / "cards.csv")]
    assert [rim(picture(folder / file)) for file in files] == [{(0, 0, n)} for n in range(8)]
    assert files[:3] == ["fronts/火の竜.png", "fronts/火の竜-2.png", "fronts/con-card.png"]
    # A selection changes no name.
    export(deck, "png", "--dpi", 30, "--select", "id == 'a:b'")
    assert [row["front"] for row in rows(folder / "cards.csv")] == [files[4]]


@given(st.sets(st.text(max_size=200) | st.text("aAßs -./éé", max_size=4) | st.sampled_from(["NUL", "com1"])))
def test_stems_are_safe_and_never_meet(ids):
    named = stems(sorted(ids))
    assert named == stems(sorted(ids, reverse=True))
    assert len({unicodedata.normalize("NFD", stem).casefold() for stem in named.values()}) == len(ids)
    for stem in named.values():
        assert 0 < len(stem.encode()) < 100
        assert not re.search(r'[<>:"/\\|?*.\[\]\s\x00-\x1f]|^(nul|com1)$', stem)
