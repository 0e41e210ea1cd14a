"""Shares, counts within counts, `equal`, uniqueness over several fields, and checks that test nothing."""
# ruff: noqa: E501

import json

import jsonschema
import pytest
import yaml
from check_tools import assert_as_commented

from cardgen.checks.breakdown import counts_within
from cardgen.tasks.check import check

CARDS = """
        cards:
          - {name: A, type: attack, suit: red, value: 1, count: 6, tags: [Free]}
          - {name: B, type: attack, suit: red, value: 2, count: 6}
          - {name: C, type: attack, suit: blue, value: 1, count: 12}
          - {name: D, type: attack, suit: green, value: 1, count: 10}
          - {name: E, type: defence, suit: red, value: 3, count: 6}
"""
DECKS = {
    "shares hold at their very ends": """
        composition:
          type: {attack: 85-90%, defence: 10%-15%}
          suit: {red: 45%, blue: 30%+, green: 25.0 %}
    """,
    "the nearest whole card meets one share": "composition: {suit: {red: 44%, blue: 31%}}",
    "a share is of the enclosing total": """
        composition:
          type:
            attack:
              suit:
                green: 20-25%  # error: 10 attack cards with suit green are 29.4% of 34; expected 20-25%, which is 7 to 8
    """,
    "three deep": """
        composition:
          type:
            attack:
              total: 34
              suit:
                red:
                  total: 12
                  value: {1: 6, 2: 5}  # error: 6 attack cards with suit red and value 2; expected 5  # error: the figures for `value` add up to 11
    """,
    "equal blames the odd one": """
        composition:
          type:
            attack: {suit: Equal}  # error: 10 attack cards with suit green; expected 12, as many as 'red' has (2 too few)
    """,
    "equal counts a choice that no card has": """
        fields: {type: {choices: [attack, defence, trick]}}
        composition:
          type: equal  # error: 6 defence cards; expected 34  # error: 0 trick cards; expected 34
    """,
    "shares that cannot add up": """
        composition:
          type:  # error: the shares for `type` add up to at least 105%
            attack: 85%+
            defence: 20%+  # error: 6 defence cards are 15% of 40
    """,
    "wrong figures are placed, and the rest still runs": """
        composition:
          total: 50%  # error [schema]: '50%' is not a number or a range
          suit: 3  # error [schema]: expected a mapping of this field's values
          type:
            attack:
              suit: {red: 120%}  # error [schema]: '120%' is not a share
              valeu: {1: 2}  # error [reference]: no card has a field 'valeu'
              value: {2: 5}  # error [composition]: 6 attack cards with value 2
            defence: equal  # error [schema]: `equal` compares the values of a field
    """,
    "unique over several fields": """
        fields:
          value: {unique: [suit]}
          name: {unique: y}
          suit: {unique: [valeu]}  # error [reference]: no card has a field 'valeu'
    """,
    "counts that test nothing": """
        composition:
          tags: {free: 0, promo: 0}  # warning [empty-check]: no card has 'free' as its `tags`
          value: {7-9: 0-4, 10+: 0%}  # warning [empty-check]: no card has '7-9'
          type:
            defence: {suit: equal}  # warning [empty-check]: `suit` has only 'red' here
            attack: {value: {3: 0-2}}
    """,
    "checks that test nothing": """
        players: 2-4
        checks:
          - {for_each: value > 5, that: value < 9}  # warning [empty-check]: `for_each` selects no card
          - {for_each: {}, when: value > 5, that: value < 9}  # warning [empty-check]: `when` is never true
          - {when: players == 5, that: copies() > 0}  # warning [empty-check]: `when` is never true
          - {for_each: {tags: free}, that: value < 9}  # warning [reference]: no card has 'free'
          - that: "hand_odds(5, [{'suit': 'Red'}, 1]) < 1"  # warning [reference]: no card has 'Red'
          - that: copies("'RED' in suit") + copies("'pink' in suit") == 0  # warning [reference]: no card has 'RED' in its `suit`
          - {when: players == 4, that: copies() > 0}
          - {for_each: value == players - 1 and value > 2, that: count == 6}
          - {for_each: value > 5, that: false}
          - {when: players > 9, that: false}
    """,
}  # fmt: skip


def game(write, text, name="deck.yaml"):
    return write(CARDS + (text if text.startswith("\n") else f"        {text}\n"), name)


@pytest.mark.parametrize("name", DECKS)
def test_a_deck_gives_just_the_problems_in_its_comments(write, name):
    assert_as_commented(game(write, DECKS[name]))


def test_two_cards_may_not_share_both_fields(write):
    (problem,) = check(game(write, "fields: {suit: {unique: type}}")).faults
    assert problem.message == "`suit` is 'red' and `type` is 'attack' on both 'B' and 'A' (line 2)"


@pytest.mark.parametrize(
    ("share", "advice"),
    [("25-30%", "add 6 cards, or swap 4 of the others"), ("5-10%", "take out 3 cards, or swap 2 of them")],
)
def test_a_failed_share_says_what_mends_it(write, share, advice):
    # 12 of 46 is the first to reach a quarter, and 3 of 37 the first within a tenth.
    (problem,) = check(game(write, f"composition: {{type: {{defence: {share}}}}}")).faults
    assert problem.hint.startswith(advice)


NESTED = "composition: {type: {attack: {total: 80-90%, suit: {red: 12, blue: 10}}}}"


def test_the_table_the_json_and_the_components_show_counts_within_counts(write, cardgen_cli):
    path = game(write, NESTED)
    rows = [line.split() for line in cardgen_cli("check", path).stdout.splitlines()]
    start = rows.index(["type", "attack", "80-90%", "34", "ok", "(85%)"])
    assert rows[start + 1 : start + 5] == [
        ["suit", "red", "12", "12", "ok"],
        ["blue", "10", "12", "2", "too", "many"],
        ["green", "10"],
        ["defence", "6"],
    ]
    (deck,) = json.loads(cardgen_cli("check", path, "--format", "json").stdout)["decks"]
    attack = deck["composition"]["by"]["type"][0]
    assert attack["expected"] == {"text": "80-90%", "min": 32, "max": 36}
    assert [(suit["value"], suit["excess"]) for suit in attack["by"]["suit"]] == [
        ("red", 0),
        ("blue", 2),
        ("green", 0),
    ]
    loaded = check(path).deck
    assert counts_within(loaded, loaded.cards[:4]).replace("\u00a0", " ") == "12 red, 12 blue, 10 green"
    assert counts_within(loaded, loaded.cards[4:]) == ""


def test_the_schema_takes_every_form(cardgen_cli):
    schema = json.loads(cardgen_cli("schema").stdout)
    for text in (NESTED, "composition: {suit: equal}", "fields: {value: {unique: [suit], better: lower}}"):
        jsonschema.validate(yaml.safe_load(text), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"composition": {"type": {"attack": {"suit": 3}}}}, schema)


def test_the_summary_counts_the_checks_that_ran_and_their_cards(write, cardgen_cli):
    checks = "checks: [{for_each: {suit: red}, that: value < 9}, {for_each: value > 5, that: false}]"
    assert "\n1 of 2 checks ran on 18 cards.\n" in cardgen_cli("check", game(write, checks)).stdout
    (deck,) = json.loads(cardgen_cli("check", game(write, checks), "--format", "json").stdout)["decks"]
    assert [(run["ran"], run["cards"]) for run in deck["checks"]] == [(True, 18), (False, 0)]


def test_an_inherited_check_is_empty_only_if_it_is_so_in_the_base(write):
    game(write, "checks: [{for_each: {type: defence}, that: value < 9}, {for_each: value > 5, that: 1 < 2}]")
    edition = write("extends: deck.yaml\ncards: [{id: e, count: 0}]", "small.yaml")
    (problem,) = check(edition).faults
    assert (problem.rule, problem.file.endswith("deck.yaml")) == ("empty-check", True)
    assert problem.column > 60
