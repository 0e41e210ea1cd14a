import json
import shutil
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest

from cardgen.model.loader import load_deck

FOLDER = Path(__file__).parents[2] / "decks" / "hungry-aliens"
NAMED = {
    "food": {"Sour Red Soup", "Sweet Blue Main"},
    "defence": {"Invisibility Shield", "Opportunist"},
    "recon": {"Astral Glasses", "Recycle Bot", "Spy Drone"},
    "attack": {"Red Alien", "Robber Drone", "Sabotage Bot", "Wormhole"},
}


def cards_of(name="deck.yaml", lang=None):
    return load_deck(FOLDER / name, None, lang).deck.cards


@pytest.fixture
def errors_after(tmp_path, cardgen_cli):
    """The errors of a copy of the deck in which each `old` has become its `new`."""

    def check(changes):
        path = shutil.copytree(FOLDER, tmp_path / "aliens") / "deck.yaml"
        text = path.read_text(encoding="utf-8")
        for old, new in changes.items():
            assert old in text
            text = text.replace(old, new, 1)
        path.write_text(text, encoding="utf-8")
        result = cardgen_cli("check", path, "--format", "json")
        assert result.exit_code == 1
        return [problem for problem in json.loads(result.stdout)["problems"] if problem["level"] == "error"]

    return check


@pytest.mark.parametrize(
    ("name", "recon", "attack"), [("deck.yaml", 14, 34), ("second-edition.yaml", 18, 30)]
)
def test_each_edition_has_the_published_figures(name, recon, attack):
    copies = [card.fields for card in cards_of(name) for _ in range(card.count)]
    assert len(copies) == 72
    types = Counter(card["type"] for card in copies)
    assert types == {"rule": 2, "food": 12, "defence": 10, "recon": recon, "attack": attack}
    assert sum(card.get("pile") == "play" for card in copies) == 58
    for kind, names in NAMED.items():
        assert names <= {card["name"] for card in copies if card["type"] == kind}


def test_every_card_but_the_rules_is_provisional_and_has_its_own_picture_and_effect():
    cards = [card.fields for card in cards_of() if card.fields["type"] != "rule"]
    assert all(card["provisional"] for card in cards)
    assert len({(FOLDER / card["image"]).read_bytes() for card in cards}) == len(cards)
    effects = [card["text"] for card in cards if card["pile"] == "play"]
    assert len(set(effects)) == len(effects)


@pytest.mark.parametrize("language", [(), ("--lang", "de")], ids=["en", "de"])
@pytest.mark.parametrize("name", ["deck.yaml", "second-edition.yaml"])
def test_it_passes_strictly(cardgen_cli, name, language):
    result = cardgen_cli("check", "--strict", "--render", FOLDER / name, *language)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("lang", [None, "de"])
def test_each_rule_card_has_the_whole_game_on_its_front(cardgen_cli, tmp_path, lang):
    options = ["--only", "cards", "--select", "type == 'rule'", *(["--lang", lang] if lang else [])]
    assert cardgen_cli("build", FOLDER, "-o", tmp_path, *options).exit_code == 0
    (fronts,) = pypdfium2.PdfDocument(next(tmp_path.rglob("*.pdf")))
    printed = "".join(filter(str.isalnum, fronts.get_textpage().get_text_range()))
    sections = load_deck(FOLDER / "deck.yaml", None, lang).deck.sections()
    summaries = ["".join(filter(str.isalnum, section.summary)) for section in sections if section.summary]
    assert [printed.count(summary) for summary in summaries] == [2] * 8


def test_the_german_cards_keep_their_art_and_decline_their_adjectives():
    english, german = ([card.fields for card in cards_of(lang=lang)] for lang in (None, "de"))
    assert [card.get("image") for card in german] == [card.get("image") for card in english]
    assert {"Saure rote Suppe", "Süßer blauer Hauptgang", "Wurmloch"} <= {
        str(card["name"]) for card in german
    }


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"type: defence\n    count: 4": "type: defence\n    count: 5"}, "composition"),
        ({"Spy Drone\n    type: recon": "Spy Drone\n    type: attack"}, "composition"),  # still 72
        ({"players: 2-4": "players: 2-5"}, "setup"),  # 12 foods do not go round evenly
        ({"deal: hand_size": "deal: 3 * hand_size"}, "setup"),
        ({"full_hand: 7": "full_hand: 20"}, "check"),
        ({"eats: Red": "eats: Green"}, "field"),
        ({"tags: [One use]": "tags: [Free]"}, "check"),
        ({"name: Wormhole": "name: Black Hole"}, "reference"),
    ],
)
def test_a_changed_figure_is_caught(errors_after, changes, rule):
    assert {error["rule"] for error in errors_after(changes)} == {rule}


def test_a_food_that_no_alien_eats_is_caught(errors_after):
    (error,) = errors_after(dict.fromkeys(["eats: Red", "eats: Sour", "eats: Soup"], "eats: Blue"))
    assert error["rule"] == "check"
    assert "Sour Red Soup" in error["message"]


def test_two_foods_alike_are_caught(errors_after):
    errors = errors_after({"[Sour, Sweet]\n": "[Sour, Sour]\n"})
    assert any("No two foods are alike" in f"{error['message']} {error['hint']}" for error in errors)
