"""Set-up is held against dealing real cards, in every way that a shuffle could fall."""

from itertools import combinations

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.checks.dealing import set_up, set_ups
from cardgen.checks.remaining_cards import RemainingCards
from cardgen.model.loader import load_deck

TYPES = "abcd"
selections = st.sets(st.sampled_from(TYPES), min_size=1).map(sorted)
steps = st.tuples(
    st.sampled_from(["deal", "place"]), st.sampled_from([0, 1, 1, 1, 2, 2, 3, "all"]), selections
)


def after(table, kinds, amount):
    """Every set of cards that can be left. A card is its type, and `amount` of those of `kinds` are taken."""
    others, own = [c for c in table if c not in kinds], [c for c in table if c in kinds]
    return {tuple(sorted([*others, *kept])) for kept in combinations(own, len(own) - amount)}


def first_step_that_can_fail(counts, setup, players):
    tables = {tuple(kind for kind, count in zip(TYPES, counts, strict=True) for _ in range(count))}
    for index, (verb, amount, kinds) in enumerate(setup):
        hands, following = players if verb == "deal" else 1, set()
        for table in tables:
            there = sum(card in kinds for card in table)
            needed = there if amount == "all" else amount * hands
            if needed > there or needed % hands:
                return index
            following |= after(table, kinds, needed)
        tables = following
    return None


@settings(max_examples=300)
@given(st.tuples(*[st.integers(0, 4)] * 4), st.lists(steps, min_size=1, max_size=5), st.integers(1, 3))
def test_set_up_fails_where_some_shuffle_does(tmp_path_factory, counts, setup, players):
    path = tmp_path_factory.getbasetemp() / "dealing.yaml"
    cards = [{"type": kind, "count": count} for kind, count in zip(TYPES, counts, strict=True)]
    written = [{verb: amount, "from": {"type": kinds}} for verb, amount, kinds in setup]
    path.write_text(yaml.safe_dump({"players": players, "cards": cards, "setup": written}), encoding="utf-8")
    result = set_up(load_deck(path).deck, players)
    failed = len(result.draws) if result.problem else None
    assert failed == first_step_that_can_fail(counts, setup, players)


@settings(max_examples=300)
@given(st.lists(st.tuples(selections, st.sampled_from([1, 1, 2, 3, None])), max_size=6), selections)
def test_the_fewest_and_most_left_are_those_of_real_shuffles(draws, asked):
    def lots(kinds):
        return frozenset(map(TYPES.index, kinds))

    remaining, tables = RemainingCards(dict.fromkeys(range(4), 3)), {tuple(sorted(TYPES * 3))}
    for kinds, amount in draws:
        if amount is None:
            remaining.take_all(lots(kinds))
            tables = {tuple(card for card in table if card not in kinds) for table in tables}
        elif amount <= remaining.fewest(lots(kinds)):
            remaining.take(lots(kinds), amount)
            tables = set().union(*(after(table, kinds, amount) for table in tables))
    left = [sum(card in asked for card in table) for table in tables]
    assert (remaining.fewest(lots(asked)), remaining.most(lots(asked))) == (min(left), max(left))


def test_amounts_are_given_for_each_player_count(deck_of):
    deck = deck_of("""
        players: 2-3
        cards: [{name: F, type: food, count: 12}, {name: P, type: play, count: 20}]
        setup:
          - {deal: all, from: {type: food}}
          - {deal: 5, from: "type != 'food'"}
          - {place: players - 1, when: players > 2}
    """)
    found = {s.players: [(draw.amount, draw.total, draw.left) for draw in s.draws] for s in set_ups(deck)}
    assert found == {2: [(6, 12, 0), (5, 10, 10)], 3: [(4, 12, 0), (5, 15, 5), (2, 2, 3)]}
