import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from drawn import draw, ink, words

from cardgen.model.loader import load_deck

FOLDER = Path(__file__).parents[2] / "decks" / "tacopocalypse"
FOODS = {"Toxic Burrito", "Tyranny of Tacos", "Unspeakable Quesadilla", "Dire Tostada", "Empanadas"}
CONDIMENTS = {"Chips & Dip", "Glowing Guacamole", "Chalupacabra", *(f"Hot Sauce {n}" for n in (3, 4, 5, 6))}


@pytest.fixture(scope="module")
def deck():
    return load_deck(FOLDER / "deck.yaml").deck


@pytest.fixture
def errors_after(tmp_path, cardgen_cli):
    """The errors of a copy of the deck in which `old` has become `new`."""

    def check(old, new):
        path = shutil.copytree(FOLDER, tmp_path / "tacos") / "deck.yaml"
        text = path.read_text(encoding="utf-8")
        assert text.count(old) == 1
        path.write_text(text.replace(old, new), encoding="utf-8")
        result = cardgen_cli("check", path, "--format", "json")
        assert result.exit_code == 1
        return [problem for problem in json.loads(result.stdout)["problems"] if problem["level"] == "error"]

    return check


def test_it_has_the_published_figures(deck):
    assert Counter(card.pile for card in deck.cards for _ in range(card.count)) == {
        "food": 78,
        "condiment": 32,
    }
    foods = {card.name for card in deck.cards if card.pile == "food"}
    assert len(foods) == 6
    assert foods > FOODS
    assert {card.name for card in deck.cards if card.pile == "condiment"} == CONDIMENTS
    assert str(deck.players) == "3-6"
    assert (deck.spec.values["hand_size"], deck.spec.values["rounds"]) == (10, 3)
    assert all(card.provisional for card in deck.cards)


def test_it_passes_strictly(cardgen_cli):
    result = cardgen_cli("check", "--strict", "--render", FOLDER)
    assert result.exit_code == 0, result.output


def test_each_food_prints_its_own_letter_and_the_published_scores(deck):
    fronts = draw(deck).fronts
    printed = [words(fronts[card.id]) for card in deck.cards if card.pile == "food"]
    assert sorted(text.split()[0] for text in printed) == list("BDEMQT")
    for text in printed:
        assert "FOODS 2 3 4 5 6 DIFFERENT 1 2 4 6 8 MATCHING 2 4 6 9 13" in text


def test_the_rulebook_works_the_example_out_to_nine(deck):
    (scoring,) = (section for section in deck.sections() if section.title == "Scoring")
    assert "the plate scores **9**" in scoring.text


def test_low_ink_takes_under_a_third(deck):
    full, low = draw(deck, backs=True), draw(deck, backs=True, low_ink=True)
    assert len(set(full.backs.values())) == 2
    for ordinary, thin in zip(full.distinct(), low.distinct(), strict=True):
        assert ink(thin) < ink(ordinary) / 3


@pytest.mark.parametrize(
    ("old", "new", "rule", "said"),
    [
        ("count: 13", "count: 12", "composition", "78"),
        ("count: 7", "count: 8", "composition", "32"),
        ("value: 6, count: 1", "value: 6, count: 3", "check", "lucky grab"),
        ("hand_size: 10", "hand_size: 14", "setup", "6 players"),
        ("[3, 2, 4]", "[3, 3, 4]", "check", "worked example"),
        ("foods - chips", "foods", "check", "score as three"),
        ("full_plate: 6", "full_plate: 7", "check", "one of each"),
        ("full_plate: 6", "full_plate: 14", "check", "fill a matching plate"),
        ("icon: paw", "icon: crown", "check", "more than their colour"),
        ("letter: D", "letter: T", "field", "letter"),
        ("value: 6,", "value: 5,", "check", "3, 4, 5 and 6"),
    ],
)
def test_a_changed_figure_is_caught(errors_after, old, new, rule, said):
    errors = errors_after(old, new)
    assert any(e["rule"] == rule and said in f"{e['message']} {e['hint']}" for e in errors), errors
