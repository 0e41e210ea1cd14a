"""What cardgen wrote as pictures, or as sheets, reads back as the same deck."""

from collections import Counter

import pytest
from looks import faces_of, unlike

import cardgen
from cardgen.faces.face import FaceOptions
from cardgen.faces.pictures import face_picture
from cardgen.faces.render import render_faces
from cardgen.sheets.printing import print_sheets
from cardgen.sheets.settings import print_settings
from cardgen.source.pdf import cards as pdf_cards
from cardgen.source.pdf import survey
from cardgen.tasks.new import examples

LAYOUTS = ("duplex", "fold", "fronts")
MIXED = """
    cards:
      - {name: =Ace, count: 3, color: crimson, pile: play, type: Big deal}
      - {name: Wide, landscape: true, count: 2, back: {text: Own, color: teal}}
      - {name: Bare, back: none, size: mini}
      - {name: Coin, size: 30x30mm, shape: round, count: 4}
      - {name: Tile, size: 43.5x50mm, shape: hex}
      - {name: Long, size: 80x40mm}
"""


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(pdf_cards, "within_limits", lambda name, *given: getattr(survey, name)(*given))


def sample(deck):
    """One card of each size, shape and way up, and the first and last, which keeps these tests short."""
    kinds = {(card.size, card.shape, card.landscape): card for card in deck.printed}
    return [card for card in deck.printed if card in (*kinds.values(), deck.printed[0], deck.printed[-1])]


def same_look(one, other, dpi):
    if one is None or other is None:
        return one is other
    return unlike(face_picture(one, dpi), face_picture(other, dpi), 80) < 0.002


def outline(card):
    return card.size, card.shape, card.landscape, card.count, card.back is None


def through_pictures(path, tmp_path, cards=None, to="png", **options):
    deck = cardgen.load(path)
    cards = cards(deck) if cards else deck.printed
    chosen = f"id in {[str(card.id) for card in cards]}"
    exported = cardgen.export(path, to, tmp_path / "out", select=chosen, jobs=1, **options)
    again = cardgen.load(exported.folder)
    assert [(c.id, c.name, *outline(c)) for c in again.cards] == [(c.id, c.name, *outline(c)) for c in cards]
    old, new = render_faces(deck, cards, FaceOptions(jobs=1)), faces_of(again)
    for card in cards:
        for side in ("fronts", "backs"):
            one, other = (getattr(faces, side).get(card.id) for faces in (old, new))
            assert same_look(one, other, options["dpi"]), (card.id, side)
    return cards, again.cards


def through_sheets(path, tmp_path, layout, cards=None, **flags):
    deck = cardgen.load(path)
    cards = cards(deck) if cards else deck.printed
    settings = print_settings(deck, layout=layout, **flags)
    old = render_faces(deck, cards, FaceOptions(settings.face_bleed, jobs=1))
    sheets = print_sheets(deck, [(card, card.count) for card in cards], old, settings)
    (file := tmp_path / "cards.pdf").write_bytes(sheets.files["cards.pdf"])
    again, backs = cardgen.load(file), layout != "fronts"
    new, wanted = faces_of(again, dpi=50), Counter()
    for card in cards:
        for each in old.in_print(card, backs):
            wanted[old.fronts[each.id], old.backs.get(each.id) if backs else None] += card.count
    assert len(again.cards) == len(wanted)
    for (front, back), count in wanted.items():
        found = (
            c
            for c in again.cards
            if (c.count, c.shape, new.fronts[c.id].size) == (count, front.shape, front.size)
        )
        alike = [card for card in found if same_look(front, new.fronts[card.id], 50)]
        assert alike and (not backs or any(same_look(back, new.backs.get(card.id), 50) for card in alike))


@pytest.mark.parametrize(("number", "name"), list(enumerate(examples())))
def test_each_example_comes_back(number, name, tmp_path):
    before, after = through_pictures(examples()[name], tmp_path, sample, dpi=100)
    assert [(card.type, card.pile) for card in after] == [(card.type, card.pile) for card in before]
    through_sheets(examples()[name], tmp_path, LAYOUTS[number % 3], sample)


@pytest.mark.parametrize("options", [{}, {"bleed": 2}, {"rounded": True}])
def test_sizes_shapes_and_piles_come_back_from_pictures(write, tmp_path, options):
    before, after = through_pictures(write(MIXED), tmp_path, dpi=100, **options)
    assert [(card.type, card.pile) for card in after] == [(card.type, card.pile) for card in before]


@pytest.mark.parametrize("shop", ["tgc", "mpc"])
def test_an_order_for_a_shop_comes_back(write, tmp_path, shop):
    through_pictures(
        write("cards: [{name: A, count: 2}, {name: B, back: {color: red}}]"), tmp_path, to=shop, dpi=300
    )


@pytest.mark.parametrize(
    ("layout", "flags"),
    [
        ("fronts", {}),
        ("duplex", {"flip": "short", "offset": "1,-2"}),
        ("fold", {"bleed": 5, "paper": "letter"}),
    ],
)
def test_sizes_and_shapes_come_back_from_each_layout(write, tmp_path, layout, flags):
    through_sheets(write(MIXED), tmp_path, layout, **flags)
