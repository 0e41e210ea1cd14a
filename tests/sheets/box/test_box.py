import io
from collections import Counter

import pikepdf
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageStat
from sheet_tools import faces_of, found, page_sizes, pictures, texts

from cardgen.assets.fonts import font_file
from cardgen.assets.system_fonts import font_with
from cardgen.faces.face import Faces
from cardgen.model.measures import MM, Size
from cardgen.problems import DeckError
from cardgen.sheets.box.nets import STOCK, Stack, tuck_box, two_piece_box
from cardgen.sheets.box.pdf import box_pdf, origin_of
from cardgen.sheets.box.plan import plan_boxes
from cardgen.sheets.geometry import Rect
from cardgen.sheets.settings import print_settings


def folded(net):
    """Each panel's lowest and highest corner in space, once every fold is bent a right angle inward."""
    first = net.panels[0]
    places = {first.name: lambda x, y, z: (x, y, z)}
    waiting = [first]
    while waiting:
        panel = waiting.pop()
        for other in net.panels:
            if other.name not in places and (shared := set(panel.edges()) & set(other.edges())):
                (hinge,) = shared
                assert hinge in net.folds
                places[other.name] = bent(places[panel.name], hinge, other.rect.centre)
                waiting.append(other)
    assert len(places) == len(net.panels) == len(net.folds) + 1  # one piece, with no fold that locks it flat
    spans = {}
    for panel in net.panels:
        axes = list(zip(*(places[panel.name](x, y, 0) for x, y in panel.corners), strict=True))
        spans[panel.name] = tuple(map(min, axes)), tuple(map(max, axes))
    return spans


def bent(place, hinge, towards):
    if hinge.x1 == hinge.x2:
        way = 1 if towards[0] > hinge.x1 else -1
        return lambda x, y, z: place(hinge.x1 - way * z, y, way * (x - hinge.x1))
    way = 1 if towards[1] > hinge.y1 else -1
    return lambda x, y, z: place(x, hinge.y1 - way * z, way * (y - hinge.y1))


def room_inside(net, open_sides):
    """Checks that the walls meet edge to edge, and that every tab lies flat against one of them."""
    spans = folded(net)
    walls = [spans[panel.name] for panel in net.panels if panel.role not in ("flap", "glue")]
    low = tuple(map(min, zip(*(wall[0] for wall in walls), strict=True)))
    high = tuple(map(max, zip(*(wall[1] for wall in walls), strict=True)))
    sides = {
        ((*low[:axis], at, *low[axis + 1 :]), (*high[:axis], at, *high[axis + 1 :]))
        for axis in range(3)
        for at in (low[axis], high[axis])
    }
    assert set(walls) <= sides and len(set(walls)) == len(walls) == 6 - open_sides
    for start, end in spans.values():
        assert any(all(wall[0][n] <= start[n] and end[n] <= wall[1][n] for n in range(3)) for wall in walls)
    return [top - bottom for bottom, top in zip(low, high, strict=True)]


def assert_holds(room, stack):
    for have, need in zip(room, stack, strict=True):
        assert need + 2 * STOCK < have <= max(need + 2 * MM, 5 * MM)


stacks = st.builds(
    Stack, st.integers(10 * MM, 90 * MM), st.integers(10 * MM, 140 * MM), st.integers(50, 70 * MM)
)


@given(stacks)
def test_a_folded_tuck_box_is_closed_and_holds_the_deck(stack):
    (net,) = tuck_box(stack)
    assert_holds(room_inside(net, open_sides=0), stack)


@given(stacks)
def test_a_folded_base_holds_the_deck_and_its_lid_slides_over_it(stack):
    lid, base = (room_inside(net, open_sides=1) for net in two_piece_box(stack))
    assert_holds(base, stack)
    assert all(2 * STOCK < lid[n] - base[n] < 1.5 * MM for n in (0, 1)) and lid[2] == base[2]


@given(stacks)
def test_each_piece_has_one_closed_outline_and_no_panel_on_another(stack):
    for net in (*tuck_box(stack), *two_piece_box(stack)):
        assert set(Counter(end for cut in net.cuts for end in (cut[:2], cut[2:])).values()) <= {2, 4}
        assert not any(a.rect.overlaps(b.rect) for a in net.panels for b in net.panels if a is not b)


def boxes(deck, **flags):
    planned = plan_boxes(deck, print_settings(deck, **flags))
    assert Counter(card for box in planned for card in box.copies) == {c: c.count for c in deck.printed}
    return [(box.nets[0].kind, len(box.copies), box.name) for box in planned]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("cards", "flags", "expected"),
    [
        ("[{count: 1}]", {}, [("tuck", 1, "")]),
        ("[{count: 72}]", {}, [("tuck", 72, "")]),
        ("[{count: 110}]", {}, [("tuck", 110, "")]),
        ("[{count: 72}]", {"sleeves": True}, [("tuck", 72, "")]),
        ("[{count: 110}]", {"sleeves": True}, [("lid", 110, "")]),
        ("[{count: 72}]", {"card_thickness": 0.8}, [("lid", 72, "")]),
        ("[{count: 60}, {count: 15, size: 30x30mm, shape: hex}]", {}, [("tuck", 75, "")]),
        (
            "[{count: 160, pile: food}, {count: 90, pile: sauce}]",
            {},
            [("lid", 160, "Food"), ("tuck", 90, "Sauce")],
        ),
        ("[{count: 170}, {count: 4, size: jumbo, type: map}]", {}, [("lid", 170, ""), ("tuck", 4, "Map")]),
        ("[{count: 431}]", {}, [("lid", 143, "1/3"), ("lid", 144, "2/3"), ("lid", 144, "3/3")]),
    ],
)
def test_the_kind_of_box(deck_of, paper, cards, flags, expected):
    assert boxes(deck_of(f"cards: {cards}"), paper=paper, **flags) == expected


def test_sleeves_need_more_room_every_way(deck_of):
    deck = deck_of("size: standard\ncards: [{count: 40}]")
    plain, sleeved = (plan_boxes(deck, print_settings(deck, sleeves=each))[0].stack for each in (False, True))
    assert (plain, sleeved) == ((63_000, 88_000, 12_800), (66_000, 91_000, 21_000))


def test_a_card_too_large_for_any_box_is_an_error(deck_of):
    with pytest.raises(DeckError, match=r"190 x 280 mm.*does not fit 210 x 297 mm"):
        boxes(deck_of("cards: [{name: Map, size: 190x280mm}]"))


GAME = """
    title: Moon Market
    players: 2-4
    color: "#0e6f7c"
    icon: rocket
    cards: [{name: Ambush, count: 60}, {name: Silk, count: 12}]
"""


def pdf_of(deck, **flags):
    settings = print_settings(deck, **flags)
    return box_pdf(deck, faces_of(deck, settings), settings)


@pytest.mark.parametrize("flags", [{}, {"paper": "letter", "sleeves": True}, {"card_thickness": 0.8}])
def test_the_page_shows_the_planned_net_with_its_words(deck_of, flags):
    deck = deck_of(GAME)
    settings, pdf = print_settings(deck, **flags), pdf_of(deck, **flags)
    (box,) = plan_boxes(deck, settings)
    shown = zip(box.nets, pictures(pdf, 5), page_sizes(pdf), texts(pdf), strict=True)
    for number, (net, picture, size, text) in enumerate(shown):
        page = Size(*(round(side * MM) for side in size))
        x, y = origin_of(net, page, settings)
        assert Rect(0, 0, page.width, page.height).grown(-6350).holds(net.rect.moved(x, y))
        for cut in net.cuts:
            u, v = round((x + (cut.x1 + cut.x2) / 2) / 200), round((y + (cut.y1 + cut.y2) / 2) / 200)
            assert picture.crop((u - 2, v - 2, u + 2, v + 2)).convert("L").getextrema()[0] == 0
        assert (14, 111, 124) in [color for _, color in picture.getcolors(1 << 24)]
        assert all(
            words in text for words in ("Moon", "2–4 players", "72 cards", "Cut", "Fold", "Glue", "0 mm")
        )
        for _, u, v in found(pdf, number, "Cut|Fold|Glue|Print"):
            word = Rect(round(u * MM) - x, round(v * MM) - y, 1, 1)
            assert not any(panel.rect.overlaps(word) for panel in net.panels)


def test_the_low_ink_box_takes_under_a_third_of_the_ink(deck_of):
    deck = deck_of(GAME)
    full, low = (
        255 - ImageStat.Stat(pictures(pdf_of(deck, low_ink=each), 6, grey=True)[0]).mean[0]
        for each in (False, True)
    )
    assert 0 < low < full / 3


def test_the_icon_may_be_a_picture(write, deck_of):
    Image.new("RGB", (600, 600), (255, 0, 255)).save(picture := io.BytesIO(), "PNG")
    write(picture.getvalue(), "logo.png")
    (page,) = pictures(pdf_of(deck_of(GAME.replace("rocket", "logo.png"))), 2)
    assert {color: count for count, color in page.getcolors(1 << 24)}[255, 0, 255] > 4 * 18**2


@pytest.mark.parametrize("title", ["腹ぺこ宇宙人の大冒険", "Wordy " * 60, "W" * 90])
def test_any_title_stays_on_its_panel(deck_of, title):
    if not font_with(title[0]):
        pytest.skip("no CJK font is installed")
    deck = deck_of(f"title: {title}\nback: none\ncards: [{{name: A, count: 30}}]")
    settings, pdf = print_settings(deck), pdf_of(deck)
    (net,) = plan_boxes(deck, settings)[0].nets
    x, y = origin_of(net, settings.paper, settings)
    letters = [
        Rect(round(u * MM) - x, round(v * MM) - y, 1, 1)
        for _, u, v in found(pdf, 0, f"[{title[0]}{title[-2]}]")
    ]
    walls = [panel.rect.grown(-MM) for panel in net.panels if panel.role not in ("flap", "glue")]
    assert all(any(wall.holds(letter) for wall in walls) for letter in letters)
    assert all(any(wall.holds(letter) for letter in letters) for wall in walls)


@pytest.mark.parametrize("flavor", [None, "woff"])
def test_the_title_is_in_the_decks_own_font(write, deck_of, flavor):
    font = TTFont(font_file(deck_of("fonts: {title: Lilita One}\ncards: [{name: A}]"), "title"))
    font.flavor, name = flavor, f"own.{flavor or 'ttf'}"
    font.save(data := io.BytesIO())
    write(data.getvalue(), name)
    deck = deck_of(f"title: Moon Market\nfonts: {{title: {name}}}\ncards: [{{name: A, count: 50}}]")
    pdf = box_pdf(deck, Faces({}, {}, "", {}, ()), print_settings(deck))
    assert "Moon Market" in texts(pdf)[0]
    with pikepdf.open(io.BytesIO(pdf)) as opened:
        streams = [each.read_bytes() for each in opened.objects if isinstance(each, pikepdf.Stream)]
    embedded = [TTFont(io.BytesIO(data)) for data in streams if data.startswith(b"\0\1\0\0")]
    assert font["hhea"].ascent in [each["hhea"].ascent for each in embedded]


def test_the_box_is_the_same_bytes_each_time(deck_of):
    assert pdf_of(deck_of(GAME)) == pdf_of(deck_of(GAME))
