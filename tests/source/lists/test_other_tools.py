"""JSON and YAML as other tools keep them."""

import json

import pytest
from list_files import cards_of, error_of, follow, names_of, problems_of, said

import cardgen

OWL, FOX = {"name": "Owl", "text": "Look."}, {"name": "Fox", "text": "Swap."}
WORDS = {f"Word {letter}": ["sea", "salt", "sand"] for letter in "ABCDEFGHIJKL"}


@pytest.mark.parametrize(
    "data",
    [
        {"assets": {"companion": {"name": "Companions", "contents": {"owl": OWL, "fox": FOX}}}},
        {"data": {"game": {"version": 2, "deck": {"cards": [OWL, FOX]}}}},
        {"title": "Game", "sets": [{"name": "Base", "cards": [OWL]}, {"name": "More", "cards": [FOX]}]},
        [
            {"name": "Base", "description": "The first box.", "cards": [OWL, FOX]},
            {"name": "Soon", "cards": []},
        ],
        [{"birds": [OWL]}, {"beasts": [FOX]}],
        [[OWL], [FOX]],
        {"base": {"beasts": [OWL]}, "more": {"beasts": [FOX]}},
        {
            "a": {
                "name": "A",
                "type": "set",
                "collections": {"b": {"name": "B", "contents": {"owl": OWL, "fox": FOX}}},
            }
        },
        {"decks": [{"name": "Base", "beasts": [OWL | {"qty": 1}, FOX]}]},
        {"settings": {"fonts": {"title": {"size": 9}}}, "dpi": 300, "cards": [OWL, FOX]},
        {"layouts": [{"name": "Wide"}], "page": {"size": "A4"}, "beasts": [OWL, FOX]},
    ],
)
def test_cards_are_found_at_any_depth_and_beside_settings(write, data):
    assert names_of(write(json.dumps(data), "a.json")) == ["Owl", "Fox"]


@pytest.mark.parametrize(
    "data",
    [
        [{"name": "Ogre", "abilities": [OWL, FOX]}],
        [{"name": "Ogre", "cost": 2, "pets": [OWL, FOX]}],
        {"Ogre": {"attacks": [OWL]}, "Imp": {"attacks": [FOX]}},
        [{"name": "Ogre", "front": OWL, "reverse": FOX}],
    ],
)
def test_named_things_inside_a_card_are_no_cards(write, data):
    assert names_of(write(json.dumps(data), "a.json"))[0] == "Ogre"


def test_a_name_over_a_list_of_named_things_is_questioned(write):
    path = write(json.dumps([{"name": "Base", "beasts": [OWL, FOX]}]), "a.json")
    assert names_of(path, warnings=1) == ["Base"] and "--sheet beasts" in said(path, "warning")
    assert [card.name for card in cardgen.load(path, sheet="beasts").cards] == ["Owl", "Fox"]


def test_many_words_each_with_a_short_list_are_cards(write):
    cards = cards_of(write(json.dumps(WORDS | {"Name": ["first", "last", "call"]}), "a.json"))
    assert len(cards) == 13 and cards[0] == {"name": "Word A", "count": 1, "words": ["sea", "salt", "sand"]}


def test_a_few_words_with_their_lists_are_offered_both_ways(write):
    path = write('{"Anchor": ["ship", "sea"], "Pillow": ["bed", "soft", "head"]}', "a.json")
    error = error_of(path)
    assert names_of(follow(error, write)) == ["Anchor", "Pillow"]
    assert "--sheet all" in error.hint and len(cardgen.load(path, sheet="all").cards) == 5
    assert len(cards_of(write("cards: [{from: a.json}]"))) == 5


def test_cards_beside_keys_that_are_not_ours_get_the_from_line(write):
    path = write("dpi: 300\nmargins: {top: 3}\ncards:\n  - {name: Owl, qty: 2}\n", "birds.yaml")
    assert cards_of(follow(problems_of(path)[0], write), warnings=0) == [{"name": "Owl", "count": 2}]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("cards:\n  - {name: Owl, template: wide-left}\n", "birds.yaml"),
        ("font: Arial\ncards:\n  - {name: Owl, template: wide-left}\n", "birds.yaml"),
        ("dpi: 300\nbirds:\n  - {name: Owl}\n", "birds.yaml"),
        ("Name,Template\nOwl,bird.html\n", "birds.csv"),
    ],
)
def test_the_templates_and_settings_of_another_tool_do_not_stop_a_list(write, text, name):
    checked = cardgen.check(write(text, name))
    assert checked.faults == () and checked.deck.cards[0].name == "Owl"


def test_a_misspelt_template_of_ours_is_still_an_error(write):
    assert not cardgen.check(write("cards:\n  - {name: Owl, template: promt}\n", "birds.yaml")).ok


@pytest.mark.parametrize("key", ["qty", "copies", "Quantity"])
def test_qty_on_a_card_of_a_deck_is_a_warning(write, key):
    (warning,) = cardgen.check(write(f"cards:\n  - name: Ferry\n    {key}: 4\n")).faults
    assert (warning.level, warning.line) == ("warning", 3) and "`count`" in warning.hint


@pytest.mark.parametrize(
    "deck",
    [
        "cards: [{name: Ferry, qty: 4, count: 2}]",
        "fields: {qty: }\ncards: [{name: Ferry, qty: 4}]",
        'cards: [{name: Ferry, qty: 4, text: "Carry {{ qty }}."}]',
        "template: own.html\ncards: [{name: Ferry, qty: 4}]",
        "checks: [{that: \"copies('qty > 1') == 1\"}]\ncards: [{name: Ferry, qty: 4}]",
    ],
)
def test_qty_that_the_deck_uses_is_no_warning(write, deck):
    write("<p>{{ card.qty }}</p>", "own.html")
    assert cardgen.check(write(deck)).faults == ()
