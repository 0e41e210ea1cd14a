import pytest

from cardgen.model.loader import load_deck
from cardgen.model.measures import CARD_SIZES, Size


@pytest.fixture
def problems_of(write):
    return lambda text: [(p.line, p.rule, p.level) for p in load_deck(write(text)).problems]


def test_a_blank_count_is_one_and_zero_is_listed_but_not_counted(deck_of):
    deck = deck_of("cards: [{name: A}, {name: B, count: }, {name: C, count: 0}, {name: D, count: 3.0}]")
    assert [card.count for card in deck.cards] == [1, 1, 0, 3]
    assert (deck.copies, [card.name for card in deck.printed]) == (5, ["A", "B", "D"])


@pytest.mark.parametrize("count", ["-1", "1.5", "many", "[1]", "1.000"])
def test_a_count_must_be_a_whole_number(problems_of, count):
    assert problems_of(f"cards: [{{name: A, count: {count}}}]") == [(1, "schema", "error")]


def test_ids_come_from_names_and_are_numbered_where_those_repeat(deck_of):
    deck = deck_of("cards: [{name: Red Alien}, {name: Red Alien}, {text: x}, {name: Z, id: own}]")
    assert [card.id for card in deck.cards] == ["red-alien", "red-alien-2", "card-1", "own"]


def test_each_with_lists_gives_every_combination(deck_of):
    deck = deck_of("""
        cards:
          - {name: "{{ grade }} {{ ware }}", count: 2, each: {grade: [Plain, Fine], ware: [Ice, Ore]}}
    """)
    assert [card.name for card in deck.cards] == ["Plain Ice", "Plain Ore", "Fine Ice", "Fine Ore"]
    assert (deck.copies, deck.cards[3].fields["ware"]) == (8, "Ore")


def test_each_with_mappings_gives_one_card_each(deck_of):
    deck = deck_of("cards: [{name: Sauce, count: 2, each: [{value: 3}, {value: 4, count: 5}]}]")
    assert [(card.fields["value"], card.count) for card in deck.cards] == [(3, 2), (4, 5)]


@pytest.mark.parametrize("each", ["3", "[]", "{suit: Sun}", "{suit: []}", "[1, 2]"])
def test_a_wrong_each_is_an_error(problems_of, each):
    assert problems_of(f"cards: [{{name: A, each: {each}}}]") == [(1, "schema", "error")]


def test_each_is_refused_before_it_multiplies_out(problems_of):
    lists = ", ".join(f"f{n}: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]" for n in range(12))
    assert problems_of(f"cards: [{{each: {{{lists}}}}}]") == [(1, "limit", "error")]


def test_a_type_gives_defaults_for_any_field(deck_of):
    deck = deck_of("""
        types: {attack: {label: Attack!, pile: play, count: 4, cost: 1, text: "Pay {{ cost }}."}}
        cards: [{name: A, type: attack}, {name: B, type: Attack, cost: 2, count: 1}]
    """)
    found = [(card.type, card.pile, card.count, card.text) for card in deck.cards]
    assert found == [("attack", "play", 4, "Pay 1."), ("attack", "play", 1, "Pay 2.")]
    assert deck.types == {"attack": "Attack!"}
    assert deck.cards[0].where("cost").line == 1


def test_types_and_piles_are_free_words_until_declared(problems_of):
    cards = "cards: [{name: A, type: a, pile: p}]"
    assert problems_of(cards) == []
    assert problems_of(f"types: {{b: }}\npiles: {{q: }}\n{cards}") == [(3, "schema", "error")] * 2


def test_backs_merge_from_deck_pile_type_and_card(deck_of):
    deck = deck_of("""
        back: {text: Deck, color: red, icon: star, flavor: Deck}
        piles: {p: {back: {color: blue, icon: sun, flavor: Pile}}}
        types: {t: {back: {icon: moon, flavor: Type}}, bare: {back: none}}
        cards:
          - {name: A, pile: p, type: t, back: {flavor: "Of {{ name }}"}}
          - {name: B, back: none}
          - {name: C, type: bare}
          - {name: D, type: bare, back: {text: Own}}
    """)
    merged = {"text": "Deck", "color": "blue", "icon": "moon", "flavor": "Of A"}
    assert [card.back for card in deck.cards] == [merged, None, None, {"text": "Own"}]


def test_without_a_back_the_theme_draws_one(deck_of):
    assert deck_of("cards: [{name: A}]").cards[0].back == {}


def test_a_card_overrides_the_decks_size_and_keeps_its_slot_when_turned(deck_of):
    deck = deck_of("size: mini\ncards: [{landscape: true}, {size: 2.5x3.5in, shape: hex}, {size: 63x88mm}]")
    assert [card.size for card in deck.cards] == [
        CARD_SIZES["mini"],
        CARD_SIZES["poker"],
        Size(63_000, 88_000),
    ]
    assert [card.shape for card in deck.cards] == ["rectangle", "hex", "rectangle"]


def test_text_may_count_the_cards_and_a_count_may_not(deck_of, problems_of):
    assert deck_of("cards: [{text: 'One of {{ copies() }}'}, {count: 4}]").cards[0].text == "One of 5"
    assert problems_of("cards: [{count: '{{ copies() }}'}]") == [(1, "expression", "error")]


def test_fields_that_need_each_other_are_an_error(problems_of):
    assert set(problems_of("cards: [{a: '{{ b }}', b: '{{ a }}'}]")) == {(1, "expression", "error")}


def test_text_from_a_list_is_literal_unless_asked(write, deck_of):
    write("name,text\nA,{{ 1 + 1 }}\n", "cards.csv")
    deck = deck_of("cards: [{from: cards.csv, count: 2}, {from: {file: cards.csv, expressions: true}}]")
    assert [(card.text, card.count) for card in deck.cards] == [("{{ 1 + 1 }}", 2), ("2", 1)]


def test_anchors_and_merge_keys_work(deck_of):
    deck = deck_of("cards:\n  - &base {name: A, value: 1}\n  - {<<: *base, name: B}")
    assert [(card.name, card.fields["value"]) for card in deck.cards] == [("A", 1), ("B", 1)]


def test_a_near_miss_is_a_warning_until_it_is_declared(problems_of):
    assert problems_of("cards: [{cuont: 2, cost: 1}]") == [(1, "misspelt-field", "warning")]
    assert problems_of("fields: {cuont: }\ncards: [{cuont: 2}]") == []


def test_a_later_format_is_refused(write):
    (problem,) = load_deck(write("format: 2\nnew_key: 1")).problems
    assert "upgrade cardgen" in problem.message


def test_the_first_unknown_key_of_an_icon_is_the_one_reported(write):
    others = ", ".join(f"key{number}: 1" for number in range(50))
    deck = write(f"icons: {{coin: {{icon: circle, size: 3, {others}}}}}\ncards: [{{name: A}}]")
    assert [p.message for p in load_deck(deck).problems] == ["an icon has `icon` and `color`, and no 'size'"]
