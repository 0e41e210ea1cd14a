"""A folder of finished pictures is a deck: its names give the pairs, the counts and the piles."""

import subprocess

import pytest
from build_tools import png

import cardgen

CARD = png("teal", (250, 350))


@pytest.fixture
def folder(write):
    def make(*names):
        files = [write(CARD, name) for name in names]
        return files[0].parents[names[0].count("/")]

    return make


def read(folder):
    """Each card as name, count, back and pile, less what it lacks."""
    cards = cardgen.load(folder).cards
    parts = (
        (c.name, f"x{c.count}" * (c.count != 1), c.back.get("face"), c.pile and f"in {c.pile}") for c in cards
    )
    return [" ".join(filter(None, each)) for each in parts]


@pytest.mark.parametrize(
    ("names", "cards"),
    [
        (
            "archer x3.png|back.png|knight_back.png|knight_front.png|Wizard.PNG",
            "archer x3 back.png|knight knight_back.png|Wizard back.png",
        ),
        ("1_front.png|1_back.jpg|2_front.png|global_back.png", "1 1_back.jpg|2 global_back.png"),
        ("10-front.png|2-front.png|2-back.png|card_back.png", "2 2-back.png|10 card_back.png"),
        ("orc.png|elf.png|dungeon_back.png", "elf dungeon_back.png|orc dungeon_back.png"),
        ("orc_front_3.png|orc_rear_3.png", "orc x3 orc_rear_3.png"),
        ("orc_front_1.png|orc_front_2.png|orc_back_2.png", "orc 1|orc 2 orc_back_2.png"),
        ("a[face,3].png|a[back,1].png|b[all,2].png", "a x3 a[back,1].png|b x2 b[all,2].png"),
        (
            "front/a.png|front/b.png|back/cover.png|double_sided/b.png",
            "a back/cover.png|b double_sided/b.png",
        ),
        ("Fronts/a x2.png|Backs/A.webp", "a x2 Backs/A.webp"),
        ("3x Orc.png|Elf (x2).png|1x.png|3x5 card.png", "1x|Orc x3|3x5 card|Elf x2"),
        ("Orc x2_front.png|Orc_back.png|Elf-front x4.png", "Elf x4|Orc x2 Orc_back.png"),
        ("Fight Back.png|Home Front.png|Poker Face.png", "Fight Back|Home Front|Poker Face"),
        ("Orc Front.png|Orc Back.png|ElfFront.png|ElfBack.png", "Elf ElfBack.png|Orc Orc Back.png"),
        ("front1.png|back1.png|front_2.png|back_2.png", "1 back1.png|2 back_2.png"),
        (
            "hero_1.png|hero_back.png|foe_1.png|foe_back.png",
            "foe_1 foe_back.png|hero_1 hero_back.png",
        ),
        (
            "aid.png|back.png|Loot/gem.png|Loot/back.png|Foes/orc.png",
            "aid back.png|orc back.png in Foes|gem Loot/back.png in Loot",
        ),
        ("a.png|._a.png|.DS_Store|Thumbs.db|__MACOSX/a.png|output/x/assets/b.png|a.psd|notes.txt", "a"),
        ("{{ 1 + 1 }}.png|Cafe\u0301_front.png|Caf\xe9_back.png", "Caf\xe9 Caf\xe9_back.png|{{ 1 + 1 }}"),
    ],
)
def test_names_give_pairs_counts_and_piles(folder, names, cards):
    assert read(folder(*names.split("|"))) == cards.split("|")


@pytest.mark.parametrize(
    ("names", "words"),
    [
        ("1_front.png|1_back.png|2_front.png|3_back.png", "'3_back.png' is a back with no front"),
        ("a.png|a_back.png|a_back.jpg", "are both the back of 'a.png'"),
        ("a.png|back.png|card_back.png", "are both the back of the cards"),
        ("back.png", "only backs"),
    ],
)
def test_a_back_that_belongs_nowhere_is_an_error(folder, names, words):
    with pytest.raises(cardgen.DeckError, match=words):
        cardgen.load(folder(*names.split("|")))


def test_a_build_says_what_it_paired_and_counted(folder, cardgen_cli, monkeypatch):
    monkeypatch.chdir(folder("orc x3.png", "elf_front.png", "elf_back.png", "back.png"))
    for _ in range(2):  # the output folder is then among the pictures
        said = cardgen_cli("build", ".", "--jobs", 1).output
        assert "Built Game: 4 cards, 2 different" in said
    assert "paired 'elf_front.png' with 'elf_back.png'" in said
    assert "counted 3 of 'orc x3.png'" in said


def test_only_a_folder_of_pictures_alone_is_read_so(folder, write, cardgen_cli):
    game = folder("a.png")
    assert cardgen_cli("list", game).exit_code == 0
    assert cardgen_cli("check", game).exit_code == 2
    with pytest.raises(cardgen.UsageError):
        cardgen.check(game)
    write("name\nA\n", "cards.csv")
    refused = cardgen_cli("build", game)
    assert refused.exit_code == 2 and "cards.csv" in refused.output
    write("cards: [{name: Inner}]", "deep/er/deck.yaml")
    assert [card.name for card in cardgen.load(game).cards] == ["Inner"]


def test_a_deck_reads_a_folder_by_its_names_and_a_glob_as_before(folder, write):
    folder("faces/a x2.png", "faces/a_back.png")
    (card,) = cardgen.load(write("size: bridge\ncards: [{from: faces/, type: spell}]")).cards
    assert (card.count, card.type, card.size.name, card.back["face"]) == (
        2,
        "spell",
        "bridge",
        "faces/a_back.png",
    )
    assert [card.count for card in cardgen.load(write('cards: [{from: "faces/*.png"}]')).cards] == [1, 1]


def test_no_picture_is_read_through_a_link_out_of_the_folder(folder, tmp_path):
    (tmp_path / "secret.png").write_bytes(CARD)
    ((game := folder("a.png")) / "b.png").symlink_to(tmp_path / "secret.png")
    with pytest.raises(cardgen.DeckError, match="outside the deck's folder"):
        cardgen.build(game, tmp_path / "out", jobs=1)


@pytest.mark.parametrize("in_place", [False, True])
def test_new_makes_a_deck_of_the_same_cards(folder, cardgen_cli, tmp_path, in_place):
    game = folder("Loot/gem x2.png", "back.png")
    made = game if in_place else tmp_path / "made"
    assert cardgen_cli("new", made, "--from", game, "--face-bleed", 0).exit_code == 0
    assert read(made) == [f"gem x2 {'' if in_place else 'faces/'}back.png in Loot"]
    assert cardgen_cli("check", made, "--strict").exit_code == 0


def test_since_prints_only_the_picture_that_changed(folder, write, tmp_path):
    game = folder("a.png", "b x2.png")
    for command in ("init -q", "add .", "-c user.name=T -c user.email=t@example.com commit -qm one"):
        subprocess.run(["git", *command.split()], cwd=game, check=True)
    write(png("red", (250, 350)), "b x2.png")
    assert cardgen.build(game, tmp_path / "out", since="HEAD", jobs=1).copies == 2
