"""Checking does work in proportion to the deck, and refuses a deck that asks for too much."""

import pytest

from cardgen import limits
from cardgen.model.expressions.expression import Expression
from cardgen.pipeline.checking import check_deck

CARDS = "cards: [{name: 'C{{ n }}', value: 1, each: {n: [%s]}}]\n" % ", ".join(map(str, range(200)))  # noqa: UP031


@pytest.fixture
def runs(monkeypatch):
    """Counts the expressions that are run."""
    counted, run = [], Expression.run
    monkeypatch.setattr(Expression, "run", lambda self, find: counted.append(1) or run(self, find))
    return counted


def test_what_does_not_depend_on_the_players_is_worked_out_once(write, runs):
    deck = """
players: 1-100
setup: [{deal: 1, from: value > 0}]
checks: [{for_each: value > 0, that: "n < copies('value == 1')"}]
"""
    assert check_deck(write(CARDS + deck)).ok
    assert len(runs) < 200 * 6


@pytest.mark.parametrize(
    "rest",
    [
        "checks: [{for_each: {}, that: 'players ** (9 ** 9) > 0'}, {that: 9 ** (9 ** 9) > 0}]",
        "formulas: {f: {args: [n], is: f(n + 1)}}\nchecks: [{for_each: {}, that: f(players) > 0}]",
        "setup: [{deal: players ** (9 ** 9)}]\nchecks: [{that: 9 ** (9 ** 9) > 0}]",
    ],
)
def test_the_first_limit_ends_the_check(write, runs, rest):
    problems = check_deck(write(f"{CARDS}players: 2-100\n{rest}")).problems
    assert [problem.rule for problem in problems] == ["limit"]
    assert len(runs) < 200 * 3


@pytest.mark.parametrize(
    "rest",
    [
        "checks: [{for_each: {}, that: 'range(2000) | sum > players'}]",
        "checks: [{for_each: {}, that: \"copies('n > ' ~ n ~ ' + players') >= 0\"}]",
        "back: {text: '{{ range(20000) | sum }}'}",
    ],
)
def test_work_that_is_fair_once_is_refused_in_bulk(write, monkeypatch, rest):
    monkeypatch.setattr(limits, "DECK_STEPS", 50_000)
    (problem,) = check_deck(write(f"{CARDS}players: 2-100\n{rest}")).problems
    assert problem.rule == "limit"
    assert "together" in problem.message


def test_the_search_for_seats_gives_up_without_failing_the_deck(write, monkeypatch):
    monkeypatch.setattr(limits, "DECK_STEPS", 50_000)
    (note,) = check_deck(write(CARDS + "players: 2+\nsetup: [{deal: 1, from: n >= players}]")).problems
    assert (note.level, note.message[:23]) == ("note", "the deck seats at least")
