import json

import pytest
import yaml
from list_files import cards_of, error_of, follow, names_of, problems_of, said

CARDS = [{"name": "Ogre", "count": 2, "text": "Roar"}, {"name": "Imp", "count": 1}]
SHAPES = {
    "list of cards": [{"Title": "Ogre", "Qty": 2, "text": "Roar"}, {"title": "Imp", "qty": None}],
    "mixed synonyms": [{"title": "Ogre", "count": 2, "text": "Roar"}, {"name": "Imp"}],
    "name to card": {"Ogre": {"count": 2, "text": "Roar"}, "Imp": None},
    "list of named cards": [{"Ogre": {"count": 2, "text": "Roar"}}, {"Imp": {}}],
    "one list a column": {"Title": ["Ogre", "Imp"], "Qty": ["2", None], "Text": ["Roar", ""]},
    "numbered columns": {"name": {"0": "Ogre", "1": "Imp"}, "count": {"0": 2}, "text": {"0": "Roar"}},
    "rows": [["Name", "Qty", "Text"], ["Ogre", 2, "Roar"], ["Imp", 1]],
    "one named list": {"beasts": [{"name": "Ogre", "count": 2, "text": "Roar"}, "Imp"]},
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("dump", "name"), [(json.dumps, "a.json"), (lambda v: yaml.dump(v, sort_keys=False), "a.yml")]
)
def test_each_shape_gives_the_same_cards(write, shape, dump, name):
    assert cards_of(write(dump(SHAPES[shape]), name)) == CARDS
    assert cards_of(write(f"cards: [{{from: {name}}}]")) == CARDS


def test_named_lists_are_piles(write):
    path = write(
        '{"tasks": [{"title": "Work", "sub": {"cost": -1}}], "events": {"Storm": {"count": 2}}}', "a.json"
    )
    assert cards_of(path) == [
        {"name": "Work", "count": 1, "sub": {"cost": "-1"}, "pile": "tasks"},
        {"name": "Storm", "count": 2, "pile": "events"},
    ]
    assert names_of(write("cards: [{from: {file: a.json, sheet: events}}]")) == ["Storm"]
    assert {card["pile"] for card in cards_of(write("cards: [{from: a.json, pile: all}]"))} == {"all"}


def test_nested_fields_are_not_taken_for_lists_of_cards(write):
    assert names_of(write('{"Ogre": {"stats": {"a": 1}}, "Imp": {"stats": {"a": 2}}}', "a.json")) == [
        "Ogre",
        "Imp",
    ]
    assert names_of(write('{"name": "Ogre", "moves": [{"reach": 1}]}', "a.json")) == ["Ogre"]
    assert cards_of(write('[{"name": {"en": "Ogre"}}]', "a.json")) == [
        {"count": 1, "own_name": {"en": "Ogre"}}
    ]


def test_a_list_inside_a_named_group_takes_its_name(write):
    cards = cards_of(write('{"a": {"cards": [{"name": "A"}]}, "b": {"cards": [{"name": "B"}]}}', "a.json"))
    assert [card["pile"] for card in cards] == ["a", "b"]


def test_named_lists_of_bare_text(write):
    cards = cards_of(write("black: [Why?]\nwhite: [Bees, Soup]\n", "party.yaml"))
    assert [(card["pile"], card["name"]) for card in cards] == [
        ("black", "Why?"),
        ("white", "Bees"),
        ("white", "Soup"),
    ]
    error = error_of(write("black: [Why?, Who?]\nwhite: [Bees, Soup]\n", "party.yaml"))
    assert cards_of(follow(error, write))[0] == {"text": "Why?", "count": 1, "white": "Bees"}


def test_a_number_beside_a_name_is_not_taken_for_the_count(write):
    path = write("Ogre: 3\nImp: 2\n", "a.yaml")
    assert [card["count"] for card in cards_of(path, warnings=1)] == [1, 1]
    assert [card["count"] for card in cards_of(follow(problems_of(path, "warning")[0], write))] == [3, 2]


def test_keys_beside_the_lists_are_named(write):
    path = write('{"name": "My game", "cards": [{"name": "Ogre"}]}', "a.json")
    assert names_of(path) == ["Ogre"] and "not 'name'" in said(path, "note")


def test_columns_of_unequal_length_are_an_error(write):
    assert "'qty' has 1 value" in error_of(write('{"name": ["A", "B"], "qty": [1]}', "a.json")).message


@pytest.mark.parametrize(
    "text",
    [
        "card:\n  - name: Ogre\n",
        "Crads:\n  - name: Ogre\n",
        "title: Beasts\nbeasts:\n  - name: Ogre\n",
        "titel: Beasts\nkarten:\n  - name: Ogre\n",
        "types: {beast: {color: red}}\nbeasts:\n  - name: Ogre\n",
    ],
)
def test_a_deck_with_a_slip_is_not_read_as_a_list(write, text):
    assert "unknown key" in said(write(text, "game.yaml"), "error")


@pytest.mark.parametrize(
    ("text", "name"), [("- name: A\n  name: B\n", "a.yaml"), ('[{"name": "A",\n"name": "B"}]', "a.json")]
)
def test_in_a_list_the_last_of_two_keys_stands(write, text, name):
    path = write(text, name)
    assert names_of(path, warnings=1) == ["B"] and "lines 1 and 2" in said(path, "warning")


def test_json_values_stay_as_typed(write):
    text = '// beasts\n[{"name": "\\u00c9 \\ud83d\\ude00", "cost": 1.10, "rare": true, "text": ["a", "b"],},]'
    assert cards_of(write(text, "a.json")) == [
        {"name": "É 😀", "count": 1, "cost": "1.10", "rare": "true", "text": "a\nb"}
    ]


def test_json_lines(write):
    assert names_of(write('{"name": "A"}\n{"name": "B"}\n', "a.json")) == ["A", "B"]


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ('{"name": "B" "count": 1}]', 14, "expected a comma"),
        ("{'name': 'B'}]", 2, "double quotes"),
        ('{"name": "B}]', 10, "not closed"),
        ('{"image": "art\\ogre.png"}]', 11, "backslash"),
        ('{"name": "\\ud83d"}]', 10, "half of"),
        ('{"name": "B"}', 14, "end of the file"),
        ('{"name": "B", "count": -1}]', 24, "count"),
    ],
)
def test_a_fault_in_json_has_its_place(write, line, column, words):
    error = error_of(write('[{"name": "A"},\n' + line, "a.json"))
    assert error.position[1:] == (2, column) and words in error.message
