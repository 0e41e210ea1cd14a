"""A designer's own list, with no settings."""

import pytest
from drawn import color_at, draw, found, near, text_size, words

from cardgen.faces.face import FaceOptions
from cardgen.faces.render import face_keys
from cardgen.model.loader import load_deck
from cardgen.pipeline.checking import check_deck
from cardgen.tasks.new import start_deck

CREATURES = """\
ID,Name,Faction,Rarity,Cost,Attack,Health,Wood,Ready,Keywords,Text,Artist,Status,Designer notes
C1,Cinder Imp,Ember,Common,1,2,7,0,yes,Rush,Deal 1 damage.,Studio A,done,too strong
C2,Reef Warden,Tide,Rare,3,4,5,8,no,"Flying, Guard",Deal 1 damage to each unit that attacked you during the \
last round of the game.,Studio B,todo,-
C3,Moss Giant,Grove,Common,6,9,7,0,no,,-,Studio B,done,
"""
LISTS = {
    "creatures": CREATURES,
    "quiz": "Topic,Question,A,B,Answer\nSpace,Which planet is red?,Mars,Venus,Mars\nSea,Which "
    "fish flies?,Cod,None,None\n",
    "words": "Word,Taboo 1,Taboo 2\nAnchor,ship,chain\nPillow,bed,soft\n",
    "paragraphs": "Name,Trigger,Text,Fragile\nTrap,When a rival moves here.,Stop "
    "them.,TRUE\nNet,When you fish.,Draw.,FALSE\n",
    "mixed": "Name,Type,Power\nA,unit,1\nB,unit,2\nC,spell,Twice your level at most.\nD,spell,As "
    "many as you pay for.\n",
}


def bare(write, text):
    return load_deck(write(text, "cards.csv")).deck


def test_a_list_of_creatures_comes_out_as_cards(write):
    faces = draw(bare(write, CREATURES))
    imp, warden = faces.fronts["C1"], faces.fronts["C2"]
    assert found(faces) == []
    printed = "EMBER Rush Deal 1 damage. Cinder Imp Studio A 1 2 7"
    assert sorted(words(imp).split()) == sorted(printed.split())
    assert "8" in words(warden).split()
    assert text_size(imp, "Deal") == text_size(warden, "Deal") >= 8
    red, _, blue = color_at(imp, 1, 44)
    assert red > 2 * blue
    assert not near(color_at(warden, 1, 44), color_at(imp, 1, 44), 60)


def test_one_note_says_where_each_column_went(write):
    checked = check_deck(write(CREATURES, "cards.csv"))
    (note,) = [problem for problem in checked.problems if problem.rule == "places"]
    assert note.level == "note"
    for header in CREATURES.splitlines()[0].split(","):
        assert header in note.message
    assert "top-left: Cost" in note.message
    assert "Designer notes" in note.message.partition("left off")[2]


@pytest.mark.parametrize("name", LISTS)
def test_a_new_deck_prints_as_its_list_did(write, tmp_path, name):
    listed = bare(write, LISTS[name])
    deck = load_deck(start_deck(tmp_path / "new", from_list=listed.path).deck).deck
    keys = [
        {i: front for i, (front, _) in face_keys(d, d.cards, FaceOptions()).items()} for d in (listed, deck)
    ]
    assert keys[0] == keys[1]
    assert "show:" in deck.path.read_text()


def test_a_suit_that_is_named_for_a_colour_has_it(write):
    faces = draw(bare(write, "Name,Farbe,Value\nA,Rot,1\nB,Blau,1\nC,Gelb,2\n"))
    red, blue, yellow = (color_at(faces.fronts[name], 1, 44) for name in "abc")
    assert red[0] > 150 > max(red[1:]) and blue[2] > 150 > max(blue[:2]) and min(yellow[:2]) > 180 > yellow[2]
    assert 'class="cg-emblem"' in faces.fronts["a"].html and "--size:7" in faces.fronts["a"].html


def test_nested_values_print_as_lines(write):
    path = write('[{"name": "Job", "step": {"border": "y", "text": "Go home", "cost": "+1"}}]', "cards.json")
    assert "Go home Cost: +1" in words(draw(load_deck(path).deck).fronts["job"])


def test_a_few_very_long_texts_do_not_shrink_the_rest(write):
    rows = "".join(f"Card {n},Draw {'a card and then ' * (3 + n)}stop.\n" for n in range(3))
    faces = draw(bare(write, f"Name,Text\n{rows}Saga,Draw {'a card and then ' * 55}stop.\n"))
    sizes = [text_size(face, "Draw") for face in faces.fronts.values()]
    assert sizes[0] == sizes[1] == sizes[2] >= 9 > sizes[3]
