"""`mean` and its kin, `matching` and `hand_odds`."""

import itertools
import math
import random

import pytest

from cardgen.model.expressions.budget import OverLimit
from cardgen.model.loader import load_deck
from cardgen.problems import Mistake
from cardgen.tasks.check import check

DECK = """
    cards:
      - {name: Field, type: land, count: 24}
      - {name: Scout, type: unit, cost: 1, count: 8, text: "Élan vital.\\n", tags: [quick, small]}
      - {name: Knight, type: unit, cost: 3, count: 7, text: Charge}
      - {name: Giant, type: unit, cost: 9, count: 1}
      - {name: Titan, type: unit, cost: 20, count: 0}
      - {name: Surge, type: spell, cost: X, count: 20}
"""


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("mean('cost', type='unit')", 38 / 16),
        ("median('cost', type='unit')", 2),
        ("lowest('cost', 'cost is number')", 1),
        ("highest('cost', type='unit')", 9),
        ("mean('cost', type='land')", None),
        ("copies(\"text is matching('[.!]$')\")", 8),
        (r"copies('text is matching(\'^\\\\w+ \')')", 8),
        ("copies(\"tags is matching('^small$')\")", 8),
        ("copies(\"text is not matching('')\")", 45),
        (r"'a cat' is matching('(?i)\bCAT\b')", True),
        ("('a' * 5000 ~ '!') is matching('^(a+)+$')", False),
        ("hand_odds(7, [{'type': 'land'}, 2]) == odds(24, draw=7, at_least=2)", True),
        ("hand_odds(1, [{'cost': 1}, 1], among={'type': 'unit'})", 0.5),
        ("hand_odds(2, [{'type': 'land'}, '0-0'])", 36 * 35 / (60 * 59)),
        ("hand_odds(3, [{'cost': 9}, 2])", 0),
    ],
)
def test_values(deck_of, expression, value):
    assert deck_of(DECK).evaluator.evaluate(expression) == pytest.approx(value)


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("mean('cost')", "cannot find the mean of `cost`: on 'Surge' it is 'X'"),
        ("mean()", "mean.. cannot take these arguments"),
        ("'a' is matching('(')", "cannot read the pattern"),
        ("'a' is matching('(?=a)')", "cannot read the pattern"),
        ("'a' is matching('(a{1000}){1000}')", "over the limit"),
        ("'a' is matching", "needs a pattern"),
        ("hand_odds(7)", "needs something to look for"),
        ("hand_odds(7, {'type': 'land'})", "needs a selection and a number"),
        ("hand_odds(7, [{'type': 'land'}, 2-4])", "cannot look for -2 cards"),
        ("hand_odds(61, [{'type': 'land'}, 1])", "cannot draw 61 cards among 60"),
        ("hand_odds(7, [{'type': 'lnd'}, 1])", "there is no type 'lnd'"),
    ],
)
def test_mistakes(deck_of, expression, message):
    with pytest.raises(Mistake, match=message):
        deck_of(DECK).evaluator.evaluate(expression)


def tagged(deck_of, chance, cards, tags, most):
    rows = [([t for t in tags if chance.random() < 0.45], chance.randint(1, most)) for _ in range(cards)]
    lines = (f"- {{name: C{n}, count: {count}, tags: {held}}}" for n, (held, count) in enumerate(rows))
    return deck_of("cards:\n" + "\n".join(lines)), [held for held, count in rows for _ in range(count)]


@pytest.mark.parametrize("seed", range(40))
def test_hand_odds_agree_with_dealing_every_hand(deck_of, seed):
    chance = random.Random(seed)
    tags = "abcde"[: chance.randint(1, 5)]
    deck, copies = tagged(deck_of, chance, 6, tags, 3)
    draw = chance.randint(0, 5)
    needs = [(tag, low := chance.randint(0, 2), chance.choice([None, low, low + 2])) for tag in tags]
    hands = list(itertools.combinations(copies, draw))
    met = sum(
        all(
            low <= sum(tag in card for card in hand) <= (9 if high is None else high)
            for tag, low, high in needs
        )
        for hand in hands
    )
    written = [[{"tags": tag}, low if high is None else f"{low}-{high}"] for tag, low, high in needs]
    assert deck.evaluator.evaluate(f"hand_odds({draw}, {str(written)[1:-1]})") == met / len(hands)


def test_five_overlapping_needs_on_a_hundred_cards_fit_the_allowance(deck_of):
    deck, _ = tagged(deck_of, random.Random(1), 100, "abcde", 1)

    def chance(last):
        needs = "".join(f"[{{'tags': '{tag}'}}, '5-12'], " for tag in "abcd")
        return deck.evaluator.evaluate(f"hand_odds(20, {needs}[{{'tags': 'e'}}, '{last}'])")

    assert chance("0-7") > 0
    assert math.isclose(chance("0-7") + chance("8+"), chance("0+"))


def test_hand_odds_refuse_endless_work(deck_of):
    deck, _ = tagged(deck_of, random.Random(1), 100, "abcdefgh", 9)
    needs = ", ".join(f"[{{'tags': '{tag}'}}, 20]" for tag in "abcdefgh")
    with pytest.raises(OverLimit):
        deck.evaluator.evaluate(f"hand_odds(60, {needs})")


def test_a_decks_own_names_win_over_the_later_functions(write):
    path = write("""
        values: {lowest: 2}
        formulas: {mean: {args: [a], is: a + 1}}
        cards: [{highest: 7, value: 4, text: "{{ mean(lowest) }} {{ highest }} {{ median('value') }}"}]
        checks: [{that: "mean('no' | length) == 3"}]
    """)
    write("translation: 1\nlang: de\n", "translations/de.yaml")
    assert check(path).ok
    assert load_deck(path).deck.cards[0].text == load_deck(path, lang="de").deck.cards[0].text == "3 7 4"
    assert "highest" not in load_deck(path).deck.evaluator.template_functions()


def test_a_wrong_pattern_is_found_where_it_never_runs(write):
    path = write("cards: [{name: A}]\nchecks: [{that: \"true or 'a' is matching('[')\"}]")
    assert [problem.rule for problem in check(path).faults] == ["expression"]
