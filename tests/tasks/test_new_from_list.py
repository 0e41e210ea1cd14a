import pytest
from list_files import as_xlsx, cards_of

from cardgen.model.loader import load_deck
from cardgen.problems import DeckError, UsageError
from cardgen.tasks.new_from_list import deck_for_list


@pytest.fixture
def new_deck(write):
    def make(path):
        return {name: write(content, f"new/{name}") for name, content in deck_for_list(path).items()}

    return make


def test_the_new_deck_has_the_same_cards_and_their_composition(write, new_deck):
    write(b"png", "art/ogre.png")
    write(b"png", "art/unused.png")
    rows = [["Name", "Qty", "Type", "Image", "Icon", "VP"], ["Ogre", 2, "Big: #1", "art\\ogre.png", "grr", 1]]
    path = write(as_xlsx([*rows, ["Imp", 3, "no", "gone.png"]]), "my cards, v2.xlsx")
    files = new_deck(path)
    assert sorted(files) == ["art/ogre.png", "deck.yaml", "my cards, v2.xlsx"]
    assert cards_of(files["deck.yaml"]) == cards_of(path)
    spec = load_deck(files["deck.yaml"]).deck.spec
    assert str(spec.composition.total) == "5" and spec.fields["own_icon"].label == "Icon"
    assert {word: counts.total.low for word, counts in spec.composition.by_field["type"].items()} == {
        "Big: #1": 2,
        "no": 3,
    }


def test_likely_options_are_written_with_their_reasons(write, new_deck):
    deck = new_deck(write("Le garçon;1800\nFrançois;1515\n".encode("cp850"), "dates.csv"))["deck.yaml"]
    assert [card["name"] for card in cards_of(deck)] == ["Le garçon", "François"]
    assert deck.read_text(encoding="utf-8").count("# A guess") == 2


def test_a_layer_file_is_not_taken_for_a_list(write):
    path = write("layers:\n  - {name: title, text: Hello, box: [5, 4, 44, 8]}", "front.yaml")
    with pytest.raises(DeckError, match="this file is a layer file"):
        deck_for_list(path)


def test_a_totals_row_is_left_out(write, new_deck):
    assert len(cards_of(new_deck(write("Name,Qty\nA,1\nB,2\nTotal,3\n", "a.csv"))["deck.yaml"])) == 2


def test_a_list_called_deck_yaml_is_not_overwritten(write, new_deck):
    assert cards_of(new_deck(write("- name: Ogre\n"))["deck.yaml"]) == [{"name": "Ogre", "count": 1}]


def test_a_fault_is_reported_in_the_designers_file(write):
    path = write("Name,Qty\nOgre,many\n", "cards.csv")
    with pytest.raises(DeckError) as raised:
        deck_for_list(path)
    assert [p.position for p in raised.value.problems if p.level == "error"] == [(str(path), 2, 2)]


def test_a_deck_or_a_missing_file_is_wrong_usage(write):
    deck = write("cards: [{name: A}]")
    for path in (deck, deck.with_name("gone.csv")):
        with pytest.raises(UsageError):
            deck_for_list(path)
