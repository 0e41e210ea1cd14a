from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.checks.expression_text import as_text
from cardgen.model.expressions.expression import parse
from cardgen.model.expressions.functions import odds
from cardgen.model.loader import load_deck
from cardgen.problems import Mistake

DECK = """
    players: 2-4
    values: {hand: 5, bonus: +2, ready: No, costs: [1, 2, 3], prices: {ice: 3}}
    cards:
      - {name: Raid, type: attack, count: 20, value: 3, tags: [free, rare], items: rope}
      - {name: Siege, type: attack, count: 4, value: +2, tags: [rare], total: 9}
      - {name: Soup, type: food, count: 6, Cook Time: 2}
      - {name: Cut, type: food, count: 0, value: 100}
    tables:
      sets: {columns: [cards, mixed, matching], rows: [[2, 1, 2], [3, 2, 4], [4-6, 4, 6], [7+, 5, 9]]}
      names: {columns: [key, word], rows: [[a, Ace]]}
    formulas:
      score: {args: [n, kind, extra], is: "lookup('sets', n, kind) + extra"}
      dealt: {is: hand * players}
      factorial: {args: [n], is: 1 if n < 2 else n * factorial(n - 1)}
      forever: {args: [n], is: forever(n + 1)}
      wide: {args: [n], is: 1 if n == 0 else wide(n - 1) + wide(n - 1)}
      itself: {is: itself}
"""

RESULTS = [
    ("copies()", 30),
    ("copies(type='attack')", 24),
    ("copies(type='Attack', value=2)", 4),
    ("copies(type=['attack', 'food'])", 30),
    ("copies(tags='rare')", 24),
    ("copies(tags=none)", 6),
    ("copies(value=range(1, 3))", 4),
    ("copies({'type': 'food'})", 6),
    ("copies(cook_time=2)", 6),
    ("copies(provisional=false)", 30),
    ("copies(\"type != 'attack'\")", 6),
    ("copies('value > 2', type='attack')", 20),
    ("copies('value < 100')", 24),
    ("copies('card.value is none')", 6),
    ("copies('value is even')", 4),
    ("copies('value is odd')", 20),
    ("copies(\"'free' in tags\")", 20),
    ("copies('value >= players')", 20),
    ("distinct('type')", 2),
    ("distinct('value')", 2),
    ("distinct('tags', type='attack')", 2),
    ("total('value')", 68),
    ("total('value', 'value == 2')", 8),
    ("total('value', type='food')", 0),
    ("odds(4, among=52, draw=5) | round(6)", 0.341158),
    ("odds(copies(type='food'))", 0.2),
    ("odds(6, draw=2) | percent", "37%"),
    ("lookup('sets', 5, 'matching')", 6),
    ("lookup('sets', 40, 'mixed')", 5),
    ("lookup('sets', 1, 'mixed', default=0)", 0),
    ("lookup('names', 'a')", "Ace"),
    ("score(3, 'mixed', 7)", 9),
    ("score(3, extra=1, kind='matching')", 5),
    ("dealt + dealt()", 30),
    ("factorial(5)", 120),
    ("min(hand, 2) + max(costs)", 5),
    ("hand + bonus", 7),
    ("bonus ~ ''", "+2"),
    ("prices.ice + costs[0]", 4),
    ("not ready and ready == false and ready is false", True),
    ("0.1 + 0.2 == 0.3", True),
    ("2.5 | round", 3),
    ("1 < players < 3", False),
    ("-(1 - 2) * 3 - (4 - 1) // 2 ** 1", 2),
    ("(costs | map('string') | join('-'))[1:] if hand not in [1] else 'x'", "-2-3"),
]


@pytest.fixture
def deck(deck_of):
    return deck_of(DECK)


@pytest.mark.parametrize(("text", "expected"), RESULTS)
def test_an_expression_gives_its_value(deck, text, expected):
    assert deck.evaluator.evaluate(text, players=3) == expected


@pytest.mark.parametrize("text", [text for text, _ in RESULTS])
def test_an_expression_spelt_out_again_is_the_same_expression(text):
    assert parse(as_text(parse(text))) == parse(text)


@pytest.mark.parametrize(
    ("text", "message", "hint"),
    [
        ("hnad", "'hnad' is not defined", "did you mean hand?"),
        ("true or hnad", "'hnad' is not defined", "hand"),
        ("value", "'value' is not defined", "there is no card here"),
        ("copies(type=attack)", "'attack' is not defined", "put quotes round"),
        ("copis()", "there is no function or formula 'copis'", "copies"),
        ("copies > 1", "'copies' is a function", "call it"),
        ("copies(type='atack')", "there is no type 'atack'", "attack"),
        ("copies(\"type == 'atack'\")", "there is no type 'atack'", "attack"),
        ("copies(pile='play')", "there is no pile 'play'", "no card has a `pile`"),
        ("copies(vlaue=1)", "no card has a field 'vlaue'", "value"),
        ("copies('attack')", "'attack' is a type, not a selection", "type='attack'"),
        ("copies(3)", "3 is not a selection", "copies(type="),
        ("total('name')", "cannot add up `name`: on 'Raid'", "is number"),
        ("total()", "total() cannot take these arguments", "total('value'"),
        ("odds(31)", "odds() cannot find 31 hits among 30 cards", "among"),
        ("odds(1.5)", "odds() needs a whole number", "copies"),
        ("lookup('set', 2, 'mixed')", "there is no table 'set'", "sets"),
        ("lookup('sets', 1, 'mixed')", "the table 'sets' has no row for 1", "default"),
        ("lookup('sets', 2, 'mixd')", "the table 'sets' has no column 'mixd'", "mixed"),
        ("lookup('sets', 2)", "lookup() needs a column", "mixed, matching"),
        ("score(1)", "score() takes 3 and was given 1", "score(n, kind, extra)"),
        ("max(1, 'a')", "max() cannot compare", "numbers"),
        ("1 / 0", "this divides by zero", "when"),
        ("hand = 5", "cannot read 'hand = 5'", "=="),
        ("{{ hand }}", "is already an expression", "leave out"),
        ("", "this expression is empty", "fill it in"),
        ("hand.__class__", "has no part called '__class__'", ""),
    ],
)
def test_a_mistake_is_put_in_the_designers_terms(deck, text, message, hint):
    with pytest.raises(Mistake) as caught:
        deck.evaluator.evaluate(text, players=3)
    assert message in caught.value.message
    assert hint in caught.value.hint


@pytest.mark.parametrize(
    "text",
    [
        "9 ** (9 ** 9)",
        "forever(1)",
        "itself",
        "wide(30)",
        "'a' * 10 ** 9",
        "[[0] * 9999] * 9999",
        "range(10 ** 12) | list",
        "'a' | center(10 ** 9)",
        "'%999999999d' % 1",
        "1 | round(10 ** 9)",
        "[1] | slice(10 ** 9)",
        "range(30000) | select('in', range(30000, 60000) | list)",
        "odds(10 ** 6, among=10 ** 9, draw=10 ** 6)",
        "(" * 2000 + "1" + ")" * 2000,
    ],
    ids=lambda text: text[:40],
)
def test_runaway_work_is_refused_and_leaves_the_deck_usable(deck, text):
    with pytest.raises(Mistake) as caught:
        deck.evaluator.evaluate(text)
    assert caught.value.rule == "limit"
    assert deck.evaluator.evaluate("factorial(3)") == 6


def test_a_field_is_named_bare_or_on_card_and_wins_over_methods(deck):
    raid, siege, soup, _ = (card.fields for card in deck.cards)
    assert deck.evaluator.fill("{{ value }} {{ card.value }} {{ card.items }}", raid) == "3 3 rope"
    assert deck.evaluator.fill("{{ total }} {{ total('value') }}", siege) == "9 68"
    assert deck.evaluator.fill("[{{ value }}{{ card.items }}] {{ value < 1 }}", soup) == "[] false"


def test_players_is_the_range_in_text_and_a_count_in_checks(deck):
    assert deck.evaluator.fill("{{ players }}") == "2-4"
    assert [deck.evaluator.evaluate("copies('value >= players')", players=n) for n in (2, 3, 4)] == [
        24,
        20,
        0,
    ]


def test_only_double_braces_are_special_and_a_result_is_final(deck):
    assert (
        deck.evaluator.fill("{% if %} {# x #} {coin} {{ '{{ hand }}' }}")
        == "{% if %} {# x #} {coin} {{ hand }}"
    )


@pytest.mark.parametrize("definition", ["values: {copies: 1}", "formulas: {min: {is: 1}}"])
def test_a_definition_may_not_take_a_functions_name(write, definition):
    (problem,) = load_deck(write(f"cards: [{{name: A}}]\n{definition}")).problems
    assert "already the name of a built-in" in problem.message


@given(st.data(), st.integers(0, 11))
def test_odds_match_the_count_of_every_hand(data, among):
    hits, draw, at_least = (data.draw(st.integers(0, among + extra)) for extra in (0, 0, 1))
    hands = list(combinations(range(among), draw))
    good = sum(sum(card < hits for card in hand) >= at_least for hand in hands)
    assert odds(hits, among, draw, at_least) == float(Fraction(good, len(hands)))
