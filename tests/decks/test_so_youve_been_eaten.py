from collections import Counter
from pathlib import Path

import pypdfium2
import pytest
from deck_changes import errors_after

from cardgen.model.loader import load_deck

FOLDER = Path(__file__).parents[2] / "decks" / "so-youve-been-eaten"


@pytest.fixture(scope="module")
def deck():
    return load_deck(FOLDER / "deck.yaml").deck


def copies(deck, kind):
    return [card for card in deck.cards_and_pieces if card.type == kind for _ in range(card.count)]


def test_it_passes_strictly(cardgen_cli):
    result = cardgen_cli("check", "--strict", "--render", FOLDER)
    assert result.exit_code == 0, result.output


def test_it_has_the_published_figures(deck):
    values = {name: int(value) for name, value in deck.spec.values.items()}
    assert values == {
        "tract": 7,
        "beast_hand": 7,
        "on_offer": 3,
        "dice": 3,
        "fatal_level": 4,
        "fatal_responses": 5,
    }
    counts = {"mutation": 9, "upgrade-tile": 3, "crystal-tile": 8, "bacteria-tile": 4}
    assert {kind: len(copies(deck, kind)) for kind in counts} == counts

    stomach = [card.fields for card in copies(deck, "stomach")]
    assert len({card["bacterium"] for card in stomach}) == 4
    assert list(Counter(card["crystal"] for card in stomach if card.get("crystal")).values()) == [2] * 8
    tools = {card["tool"] for card in stomach if card.get("tool")}
    assert tools == {"Wrench", "Teleporter", "Magnet", "Adjuster", "Drill"}


def test_a_stomach_card_names_its_bacterium_and_what_it_holds(cardgen_cli, tmp_path):
    options = ["--only", "cards", "--select", "name in ('Coil with Helion', 'Gloop with Wrench')"]
    assert cardgen_cli("build", FOLDER, "-o", tmp_path, *options).exit_code == 0
    (page,) = pypdfium2.PdfDocument(tmp_path / FOLDER.name / "cards-selected.pdf")
    printed = "".join(page.get_textpage().get_text_range().split())
    assert "COILCRYSTALHELION" in printed
    assert "GLOOPTOOLWRENCHUpgradeanyaction." in printed


def test_the_tiles_differ_in_shape_and_every_roll_upgrades_something(deck):
    shapes = [copies(deck, f"{kind}-tile")[0].shape for kind in ("crystal", "bacteria", "upgrade")]
    assert shapes == ["hex", "round", "rectangle"]
    rolls = [int(roll) for tile in copies(deck, "upgrade-tile") for roll in tile.fields["rolls"]]
    assert rolls == [1, 2, 3, 4, 5, 6]


def test_every_card_is_provisional_and_the_beasts_have_their_own_picture_and_effect(deck):
    assert all(card.provisional for card in deck.cards)
    cards = copies(deck, "immune-response") + copies(deck, "mutation")
    assert len({(FOLDER / card.fields["image"]).read_bytes() for card in cards}) == len(cards)
    assert len({card.text for card in cards}) == len(cards)


def test_the_rules_work_the_energy_example_and_name_the_other_modes(deck):
    texts = {section.title: " ".join(section.text.replace("> ", "").split()) for section in deck.sections()}
    assert "costs 5. The Tract holds 3 Crystals, so you play 2 cards that show none, for 5" in texts["Energy"]
    for name in ("Hibernating Beast", "Robot Miner", "S.C.R.E.W.E.D.", "LudiCreations"):
        assert name in texts["Other ways to play"]


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("is: crystals_in_tract +", "is: 2 * crystals_in_tract +", "pay for Stomach Cramp"),
        (
            "Cramp\n    type: immune-response\n    value: 5",
            "Cramp\n    type: immune-response\n    value: 6",
            "pay for",
        ),
        ("[2, 1], [3, 2]", "[2, 1], [3, 3]", "scoring example"),
        ("value: 4\n    points: 3", "value: 4\n    points: 2", "one Crystal short"),
        ("beast_hand: 7", "beast_hand: 6", "able to pay"),
        ("fatal_responses: 5", "fatal_responses: 10", "a full choice"),
        ("beast_hand: 7", "beast_hand: 30", "setup:"),
        ("Gizzard\n    type: mutation", "Gizzard\n    type: mutation\n    count: 2", "composition:"),
    ],
)
def test_a_changed_figure_is_caught(tmp_path, old, new, error):
    assert any(error in found for found in errors_after(FOLDER, tmp_path, old, new))


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("Spike,Amberite,", "Spike,Helion,", "on two Stomach cards"),
        ("Spike,Amberite,", "Coil,Amberite,", "equally common"),
        ("Spike,Amberite,", "Spike,Amberite,Drill", "never both"),
        ("Gloop,,Drill", "Gloop,,Magnet", "five Tools"),
        ("Gloop,,Drill", "Glop,,Drill", "field:"),
    ],
)
def test_a_slip_in_the_spreadsheet_is_caught(tmp_path, old, new, error):
    assert any(error in found for found in errors_after(FOLDER, tmp_path, old, new, "stomach.csv"))
