from pathlib import Path

import pytest

from cardgen import limits
from cardgen.model.loader import load_deck
from cardgen.pipeline.checking import check_deck
from cardgen.problems import UsageError

BASE = """
title: Duel
color: navy
values: {reach: 2, spare: 1}
types: {attack: {color: darkred, icon: sword}}
cards:
  - {name: Strike, type: attack, count: 3, text: "Reach {{ reach }}.", back: {text: Duel, color: red}}
  - {name: Parry, count: 2, flavor: Clang}
composition: {total: 5, type: {attack: 3}}
components: [A die, A board]
glossary: {Reach: How far., Guard: A stance.}
"""


@pytest.fixture
def edition(write):
    def load(text, base=BASE):
        write(base)
        return load_deck(write(f"extends: deck.yaml\n{text}", "second.yaml"))

    return load


def counts(loaded):
    assert [problem for problem in loaded.problems if problem.level != "note"] == []
    return {card.id: card.count for card in loaded.deck.cards}


def placed(problems):
    return [(Path(problem.file).name, problem.line, problem.rule) for problem in problems]


def test_mappings_merge_cards_merge_by_id_and_other_lists_replace(edition):
    loaded = edition(
        "values: {reach: 4}\ntypes: {attack: {color: teal}}\ncomponents: [Two dice]\n"
        "cards: [{name: Dodge}, {id: strike, count: 5, back: {color: blue}}]"
    )
    deck, strike = loaded.deck, loaded.deck.cards[0]
    assert list(counts(loaded).items()) == [("strike", 5), ("parry", 2), ("dodge", 1)]
    assert (deck.name, deck.title, deck.components) == ("second", "Duel", ("Two dice",))
    assert (strike.name, strike.text) == ("Strike", "Reach 4.")
    assert (strike.fields["color"], strike.fields["icon"]) == ("teal", "sword")
    assert strike.back == {"text": "Duel", "color": "blue"}


@pytest.mark.parametrize("card", ["{id: parry, count: 0}", "{name: Parry, count: 0}"])
def test_a_count_of_zero_takes_a_card_out(edition, card):
    assert [card.id for card in edition(f"cards: [{card}]").deck.printed] == ["strike"]


def test_a_card_that_names_only_its_id_is_unchanged(edition):
    assert edition("cards: [{id: parry}]").deck.cards[1].as_typed() == edition("").deck.cards[1].as_typed()


@pytest.mark.parametrize(
    ("card", "level", "hint"),
    [
        ("{id: pary}", "error", "did you mean parry?"),
        ("{id: pary, count: 0}", "error", "did you mean parry?"),
        ("{id: strke, value: 4}", "error", "did you mean strike?"),
        ("{name: Pary, count: 0}", "warning", "did you mean Parry?"),
    ],
)
def test_a_change_to_no_card_is_reported(edition, card, level, hint):
    problems = edition(f"cards:\n  - {card}").problems
    assert placed(problems) == [("second.yaml", 3, "reference")]
    assert (problems[0].level, problems[0].hint) == (level, hint)


def test_a_blank_takes_a_value_away_but_leaves_a_type(edition):
    loaded = edition(
        "glossary: {Guard: }\ncomposition: {type: {attack: }}\ntypes: {attack: }\n"
        "cards: [{id: parry, flavor: }]"
    )
    assert loaded.problems == ()
    assert [term.term for term in loaded.deck.glossary] == ["Reach"]
    assert loaded.deck.spec.composition.by_field == {"type": {}}
    assert loaded.deck.cards[0].fields["icon"] == "sword"
    assert "flavor" not in loaded.deck.cards[1].fields


def test_either_spelling_of_a_key_replaces_the_other(edition):
    loaded = edition("Colour: teal")
    assert (loaded.problems, loaded.deck.spec.color) == ((), "teal")


def test_ids_that_are_alike_by_chance_do_not_merge(edition):
    base = 'cards: [{name: "+1"}, {name: ♠}, {name: ♥}, {text: One}]'
    loaded = edition('cards: [{name: "-1"}, {name: ♥, count: 4}, {name: ♦}, {text: Two}]', base)
    assert len(counts(loaded)) == 7
    assert [(card.name or card.text, card.count) for card in loaded.deck.cards] == [
        *[("+1", 1), ("♠", 1), ("♥", 4), ("One", 1)],
        *[("-1", 1), ("♦", 1), ("Two", 1)],
    ]


def test_a_plain_list_can_be_the_base(write):
    write("Name,Count\nStrike,3\nParry,2\n", "cards.csv")
    loaded = load_deck(write("extends: cards.csv\ntitle: Duel\ncards: [{id: parry, count: 7}]"))
    assert counts(loaded) == {"strike": 3, "parry": 7}


def test_a_base_in_another_folder_brings_its_files_within_the_root(write):
    write("name,image\nStrike,art/strike.svg\n", "base/cards.csv")
    write("name\nWrong\n", "more/cards.csv")
    art = write("<svg/>", "base/art/strike.svg")
    write("Fight.", "base/rules.md")
    write("cards: [{from: cards.csv}]\nrules: [{title: Play, file: rules.md}]", "base/deck.yml")
    path = write("extends: ../base\ntitle: More", "more/deck.yaml")

    (refusal,) = load_deck(path).problems
    assert placed([refusal]) == [("deck.yaml", 1, "outside-root")]
    assert f"--root {path.parent.parent.resolve()}," in refusal.hint
    loaded = load_deck(path, path.parent.parent)
    assert (counts(loaded), loaded.deck.rules[0].text) == ({"strike": 1}, "Fight.")
    image = loaded.deck.cards[0].fields["image"]
    assert loaded.deck.find(image) == art
    repainted = write("<svg/>", "more/art/strike.svg")
    assert loaded.deck.find(image) == repainted
    with pytest.raises(UsageError, match="does not hold"):
        load_deck(path, art.parent)


def test_each_fault_is_in_its_own_file(edition):
    loaded = edition(
        "cards: [{id: parry, size: huge}]\nplayers: many", BASE.replace("count: 2", "count: two")
    )
    expected = [("deck.yaml", 7, "schema"), ("second.yaml", 2, "schema"), ("second.yaml", 3, "schema")]
    assert sorted(placed(loaded.problems)) == expected


def test_a_declared_figure_fails_in_the_deck_that_broke_it(edition, write):
    def errors(path):
        return [problem for problem in check_deck(path).problems if problem.level == "error"]

    second = edition("cards: [{id: parry, count: 3}]").deck.path
    (problem,) = errors(second)
    assert placed([problem]) == [("second.yaml", 1, "composition")]
    assert "deck.yaml:8" in problem.hint
    assert placed(errors(write("extends: second.yaml", "third.yaml"))) == [("second.yaml", 1, "composition")]
    edition("title: Other", BASE.replace("count: 2", "count: 3"))
    assert placed(errors(second)) == [("deck.yaml", 8, "composition")]


@pytest.mark.parametrize(
    ("target", "file"), [("deck.yaml", "deck.yaml"), (".", "deck.yaml"), ("b.yaml", "b.yaml")]
)
def test_a_ring_is_refused(write, target, file):
    write("extends: deck.yaml", "b.yaml")
    loaded = load_deck(write(f"extends: {target}"))
    assert (loaded.deck, placed(loaded.problems)) == (None, [(file, 1, "schema")])
    assert "leads back" in loaded.problems[0].message


def test_a_missing_base_and_an_endless_chain_are_refused(write):
    write(BASE, "base.yaml")
    (problem,) = load_deck(write("extends: bsae.yaml")).problems
    assert (problem.rule, problem.hint) == ("missing-file", "did you mean base.yaml?")
    for number in range(limits.EXTENDS + 1):
        path = write(f"extends: {number - 1 if number else 'base'}.yaml", f"{number}.yaml")
    assert [problem.rule for problem in load_deck(path).problems] == ["limit"]
