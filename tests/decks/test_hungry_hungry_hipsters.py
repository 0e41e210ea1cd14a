import json
import re
import shutil
from pathlib import Path

import pytest
from drawn import draw, ink, words

from cardgen.model.loader import load_deck

FOLDER = Path(__file__).parents[2] / "decks" / "hungry-hungry-hipsters"
NAMED = {
    *("Ironically", "How Quaint", "Food Poisoning", "Good Review", "Freegan", "Cage-free"),
    *("That looks so delicious…", "Donut", "Lactose-Free"),
}


@pytest.fixture(scope="module")
def deck():
    return load_deck(FOLDER / "deck.yaml").deck


@pytest.fixture(scope="module")
def faces(deck):
    return draw(deck, backs=True)


@pytest.fixture
def errors_after(tmp_path, cardgen_cli):
    """The errors of a copy of the deck in one of whose files `old` has become `new`."""

    def check(name, old, new):
        folder = shutil.copytree(FOLDER, tmp_path / "hipsters")
        text = (folder / name).read_text(encoding="utf-8")
        assert text.count(old) == 1
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")
        result = cardgen_cli("check", folder, "--format", "json")
        assert result.exit_code == 1
        return [problem for problem in json.loads(result.stdout)["problems"] if problem["level"] == "error"]

    return check


def test_it_has_the_published_figures(deck):
    assert {card.name for card in deck.cards} > NAMED
    assert str(deck.players) == "3-8"
    assert deck.spec.values["hand_size"] == 4
    ending = [(str(players), foods) for players, foods in deck.spec.tables["ending"].rows]
    assert ending == [("3-4", 6), ("5-6", 5), ("7-8", 4)]
    assert sum("House rule" not in question.a for question in deck.faq) == 5


def test_every_card_is_a_provisional_row_of_a_spreadsheet(deck):
    assert {Path(card.position.file).name for card in deck.cards} == {"food.csv", "hipster.csv"}
    assert all(card.provisional for card in deck.cards)


def test_it_passes_strictly(cardgen_cli):
    result = cardgen_cli("check", "--strict", "--render", FOLDER)
    assert result.exit_code == 0, result.output


def test_each_pile_has_one_back_of_its_own(deck, faces):
    backs = {
        (card.pile, words(faces.backs[card.id]).replace(" ", "").partition("Hipsters")[2])
        for card in deck.cards
    }
    assert backs == {("food", "FOOD"), ("hipster", "HIPSTER")}
    assert len(set(faces.backs.values())) == 2


def test_modifiers_print_their_signed_number_in_both_corners(deck, faces):
    modifiers = [card for card in deck.cards if card.type in ("plus", "minus")]
    assert len(modifiers) == 20
    for card in modifiers:
        signed = f"{int(card.fields['value']):+}".replace("-", "\N{MINUS SIGN}")
        assert words(faces.fronts[card.id]).split()[:2] == [signed, signed]


def test_every_word_of_a_portrait_is_one_that_is_drawn(deck):
    drawn = set(
        re.findall(r"""["'](\w+)["'] (?:not )?in has""", (FOLDER / "portrait.html").read_text("utf-8"))
    )
    used = {word for card in deck.cards for word in card.fields.get("portrait", "").split()}
    assert used == drawn


def test_the_scoring_example_uses_the_cards_as_printed(deck):
    (scoring,) = (section for section in deck.sections() if section.title == "Scoring")
    example = scoring.text.replace("\N{MINUS SIGN}", "-").replace("]]", "")
    values = {card.name: card.fields.get("value") for card in deck.cards}
    names = ["Oat Latte", "Lactose-Free", "Served in a Jar", "Donut", "Microwaved", "Mainstream", "Organic"]
    assert all(f"{name} ({values[name]})" in example for name in names)
    pairing, bonus = 2, 4
    assert f"You score **{sum(values[name] for name in names) + pairing + bonus}**" in example


def test_low_ink_takes_under_a_third(deck, faces):
    for ordinary, thin in zip(faces.distinct(), draw(deck, backs=True, low_ink=True).distinct(), strict=True):
        assert ink(thin) < ink(ordinary) / 3


@pytest.mark.parametrize(
    ("name", "old", "new", "rule", "said"),
    [
        ("deck.yaml", "[7-8, 4]", "[7-8, 5]", "check", "8 players"),
        ("deck.yaml", "[5-6, 5]", "[5-6, 6]", "check", "6 players"),
        ("deck.yaml", "count: 3", "count: 2", "check", "The food must last"),
        ("deck.yaml", "hand_size: 4", "hand_size: 14", "setup", "8 players"),
        ("deck.yaml", "garnish: 2", "garnish: 0", "check", "as fast as possible"),
        ("hipster.csv", "irony,12", "irony,2", "check", "implode"),
        ("hipster.csv", "Organic,plus,5", "Organic,plus,6", "composition", "108"),
        ("hipster.csv", "Mainstream,minus,4,-3", "Mainstream,minus,4,3", "check", "sign must agree"),
        ("hipster.csv", "Artisanal,plus,4,+3", "Artisanal,plus,4,-3", "check", "sign must agree"),
        ("food.csv", "Donut,0", "Donut,1", "check", "published"),
        ("food.csv", "Oat Latte,2", "Oat Latte,3", "check", "scoring example"),
        ("food.csv", "Small Batch", "Big Batch", "check", "Kombucha"),
    ],
)
def test_a_changed_figure_is_caught(errors_after, name, old, new, rule, said):
    errors = errors_after(name, old, new)
    assert any(e["rule"] == rule and said in f"{e['message']} {e['hint']}" for e in errors), errors
