import json
import shutil
import subprocess
from collections import Counter

import pytest
from build_tools import contents, copies_in, edit, png
from hypothesis import given
from hypothesis import strategies as st

import cardgen
from cardgen.reprint.changes import compare
from cardgen.reprint.manifest import PrintedCard

DECK = """
title: Skirmish
version: 1
cards:
  - {name: Ambush, type: attack, count: 4, text: Take one.}
  - {name: Bunker, type: defence, count: 3, image: art.png}
  - {name: Charge, type: attack, count: 2, template: own.html}
"""
NAMES = ("Ambush", "Bunker", "Charge", "Decoy")


@pytest.fixture
def deck(write):
    write(png("teal"), "art.png")
    write("<p>{{ card.name }}</p>", "own.html")
    return write(DECK)


@pytest.fixture
def build(deck, tmp_path):
    return lambda **options: cardgen.build(deck, tmp_path / "out", **options)


@pytest.fixture
def manifest(build):
    return build().folder / "manifest.json"


def listed(changes):
    return [(change.name, change.copies, change.reason) for change in changes]


def test_only_changed_cards_and_added_copies_are_printed(deck, manifest, cardgen_cli, tmp_path):
    edit(deck, "Take one.", "Take two.")
    edit(deck, "count: 3", "count: 5")
    edit(deck, "Charge, type: attack, count: 2", "Decoy, count: 1")
    whole = {
        name: data for name, data in contents(manifest.parent).items() if name.startswith(("cards.", "man"))
    }
    for _ in range(2):  # the first reprint does not spoil the second
        result = cardgen_cli("build", deck, "-o", tmp_path / "out", "--since", manifest)
        assert copies_in(manifest.with_name("cards-changed.pdf"), *NAMES) == {
            "Ambush": 4,
            "Bunker": 2,
            "Decoy": 1,
        }
        assert "Take out of the box: 4 x Ambush (changed) 2 x Charge (removed) Put in:" in " ".join(
            result.stdout.split()
        )
        assert whole.items() <= contents(manifest.parent).items()
    assert "Take out of the box" in manifest.with_name("index.html").read_text("utf-8")


def test_order_version_and_ids_change_nothing(deck, build, manifest):
    head, *cards = (
        DECK.replace("version: 1", "version: 2").replace("{name: A", "{id: new, name: A").split("  - ")
    )
    deck.write_text("  - ".join([head, *reversed(cards)]))
    built = build(since=manifest)
    assert (built.copies, built.reprint.put_in, built.reprint.take_out) == (0, (), ())
    assert built.notes[0].startswith("Nothing to print")
    assert not manifest.with_name("cards-changed.pdf").exists()


def test_a_picture_or_template_counts(write, build, manifest):
    write(png("navy"), "art.png")
    write("<h1>{{ card.name }}</h1>", "own.html")
    assert listed(build(since=manifest).reprint.put_in) == [
        ("Bunker", 3, "changed"),
        ("Charge", 2, "changed"),
    ]


def test_fewer_copies_are_taken_out_with_nothing_printed(deck, build, manifest):
    edit(deck, "count: 4", "count: 1")
    built = build(since=manifest.parent.parent)
    assert (built.copies, listed(built.reprint.take_out)) == (0, [("Ambush", 3, "fewer copies")])


def test_a_back_counts_where_backs_are_printed(deck, build, manifest):
    edit(deck, "text: Take one.", "text: Take one., back: {text: Trap}")
    fronts = build(since=manifest)
    assert fronts.copies == 0
    assert "4 other cards changed on the back alone" in fronts.notes[-1]
    assert listed(build(since=manifest, layout="duplex").reprint.put_in) == [("Ambush", 4, "changed")]


def test_a_manifest_made_with_other_options_is_compared_under_them(deck, build, manifest):
    edit(deck, "Take one.", "Take two.")
    built = build(since=manifest, low_ink=True, bleed=5)
    assert listed(built.reprint.put_in) == [("Ambush", 4, "changed")]
    assert "made without --low-ink and with 3.175 mm of bleed" in built.notes[0]


def test_a_manifest_of_another_cardgen_is_said_to_be(build, manifest, tmp_path):
    (tmp_path / "old.json").write_text(json.dumps(json.loads(manifest.read_bytes()) | {"cardgen": "0.9"}))
    assert "written by cardgen 0.9" in build(since=tmp_path / "old.json").notes[1]


def test_an_outdated_partial_print_is_removed(deck, build, manifest):
    edit(deck, "Take one.", "Take two.")
    reprint = build(since=manifest).files[0]
    build()
    assert reprint.exists()
    edit(deck, "Take two.", "Take three.")
    build()
    assert not reprint.exists()


@pytest.mark.parametrize(
    ("options", "name", "copies"),
    [
        ({"select": "type == 'attack'"}, "cards-selected", {"Ambush": 4, "Charge": 2}),
        ({"one_each": True}, "cards-one-each", {"Ambush": 1, "Bunker": 1, "Charge": 1}),
        ({"select": "count > 2", "one_each": True}, "cards-selected", {"Ambush": 1, "Bunker": 1}),
    ],
)
def test_a_part_of_the_deck_has_files_of_its_own(build, options, name, copies):
    built = build(**options)
    assert [file.name for file in built.files] == [f"{name}.pdf", f"{name}.html", "index.html"]
    assert copies_in(built.files[0], *NAMES) == copies


def test_a_changed_card_that_is_not_selected_stays_in_the_box(deck, write, build, manifest):
    edit(deck, "Take one.", "Take two.")
    write(png("navy"), "art.png")
    reprint = build(since=manifest, select="type == 'defence'").reprint
    assert listed(reprint.put_in) == listed(reprint.take_out) == [("Bunker", 3, "changed")]


def test_a_selection_of_nothing_is_a_message(build):
    built = build(select="count > 9")
    assert built.notes == ("Nothing to print: no card matches count > 9.",)
    assert not list(built.folder.glob("*.pdf"))


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: [data],
        lambda data: data | {"cards": [3]},
        lambda data: data | {"cards": [data["cards"][0] | {"count": -1}]},
        lambda data: data | {"faces": data["faces"] | {"bleed_mm": float("nan")}},
        lambda data: data | {"format": 2},
    ],
)
def test_a_damaged_manifest_is_refused(build, manifest, damage):
    manifest.write_text(json.dumps(damage(json.loads(manifest.read_bytes()))))
    with pytest.raises(cardgen.UsageError, match=r"is damaged|upgrade cardgen"):
        build(since=manifest)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_a_git_revision_brings_its_own_art(deck, write, build):
    for words in ("init -q", "add .", "commit -qm first"):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *identity, *words.split()], cwd=deck.parent, check=True)
    assert build(since="HEAD").copies == 0
    write(png("navy"), "art.png")
    assert copies_in(build(since="HEAD").files[0], *NAMES) == {"Bunker": 3}
    with pytest.raises(cardgen.UsageError, match="no git revision 'v9'"):
        build(since="v9")


_LOOKS = st.tuples(st.integers(1, 4), st.sampled_from("xyz"), st.sampled_from(["p", "q", None]))
_DECKS = st.dictionaries(st.sampled_from("abcdef"), _LOOKS).map(
    lambda cards: [PrintedCard(name, name, *look) for name, look in cards.items()]
)


@given(_DECKS, _DECKS, st.booleans())
def test_the_swap_turns_the_old_box_into_the_new_with_the_fewest_cards(old, new, backs):
    def looks(cards, counts):
        return Counter((c.front, backs and c.back) for c in cards for _ in range(counts.get(c.id, 0)))

    box, wanted = (looks(cards, {card.id: card.count for card in cards}) for cards in (old, new))
    reprint = compare("", old, new, backs)
    assert looks(new, {change.id: change.copies for change in reprint.put_in}) == wanted - box
    assert looks(old, {change.id: change.copies for change in reprint.take_out}) == box - wanted
