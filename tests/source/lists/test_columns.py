import pytest
from list_files import cards_of, error_of, follow, problems_of, said

from cardgen.model.loader import load_deck


@pytest.mark.parametrize(
    "header",
    [
        "NAME,TYPE,TEXT,COUNT",
        "Title,Category,Description,Qty.",
        "Card Name,Card Type,Rules Text,# of Copies",
        "CardTitle,kind,Effect,Quantity (pcs)",
        "Card,Type,Ability,Number of cards",
        "Titel,Typ,Beschreibung,Anzahl",
        "Kartenname,Kategorie,Kartentext,Stückzahl",
        "Titre,Catégorie,Texte,Nombre",
        "Nom de la carte,Type,Effet,Quantité",
        "Nombre,Tipo,Descripción,Cantidad",
        "Título,Tipo,Texto,Número de copias",
        "Title,Type,Text,Duplication",
    ],
)
def test_the_usual_words(write, header):
    cards = cards_of(write(f"{header}\nOgre,beast,Roar,3\n", "cards.csv"))
    assert cards == [{"name": "Ogre", "type": "beast", "text": "Roar", "count": 3}]


@pytest.mark.parametrize("header", ["ID", "Number", "No.", "#", "Card #", "Card number", "Cost", "Nr"])
def test_no_other_number_is_the_count(write, header):
    path = write(f"{header},Name\n1162167,Ogre\n7,Imp\n", "cards.csv")
    assert [(card["name"], card["count"]) for card in cards_of(path)] == [("Ogre", 1), ("Imp", 1)]
    assert "no column gives a count" in said(path, "note")


@pytest.mark.parametrize("header", ["Amount", "Quantitiy", "Quantity needed", "cuont", "Number"])
def test_a_column_that_may_be_the_count_is_pointed_out(write, header):
    path = write(f"Name,{header}\nOgre,2\nImp,2\n", "cards.csv")
    assert [card["count"] for card in cards_of(path, warnings=1)] == [1, 1]
    assert [card["count"] for card in cards_of(follow(problems_of(path, "warning")[0], write))] == [2, 2]


def test_two_counts_that_differ_must_be_settled(write):
    error = error_of(write("Name,Qty,Copies\nOgre,2,5\n", "cards.csv"))
    assert cards_of(follow(error, write)) == [{"name": "Ogre", "count": 2, "copies": "5"}]


@pytest.mark.parametrize("count", ["-1", "1.5", "many", "1.000", "2-3"])
def test_a_bad_count_is_an_error_at_its_cell(write, count):
    error = error_of(write(f"Name,Qty\nOgre,\nImp,{count}\n", "cards.csv"))
    assert error.position[1:] == (3, 2) and count in error.message


def test_the_note_says_which_columns_were_used(write):
    (note,) = problems_of(write("Titre,Qty,Coût d'entrée\nOgre,2,4\n", "cards.csv"), "note")
    assert note.message == "columns used: name from 'Titre', count from 'Qty'; other fields: cout_d_entree"


def test_other_columns_are_shown_under_their_headers(write):
    deck = load_deck(write("Name,Title,VP,Coût\nOgre,the Bold,3,4\n", "cards.csv")).deck
    assert deck.cards[0].extras == ("title", "vp", "cout")
    assert {name: field.label for name, field in deck.spec.fields.items()} == {"vp": "VP", "cout": "Coût"}


def test_no_column_is_lost_to_a_repeated_or_missing_header(write):
    cards = cards_of(write("Name,Cost,Cost,\nOgre,1,2,3\n", "cards.csv"), warnings=1)
    assert cards == [{"name": "Ogre", "count": 1, "cost": "1", "cost_2": "2", "column_4": "3"}]


def test_from_and_each_are_ordinary_columns(write):
    expected = [{"name": "Ferry", "count": 1, "from": "Oslo", "each": "2"}]
    assert cards_of(write("Name,From,Each\nFerry,Oslo,2\n", "cards.csv")) == expected
    assert cards_of(write("cards: [{from: cards.csv}]")) == expected


@pytest.mark.parametrize(
    ("column", "one", "other", "warnings"),
    [
        ("Size", "Large", "Tiny", 0),
        ("Shape", "Triangle", "Circle", 1),
        ("Color", "Colorless", "Red", 1),
        ("Back", "Keep this secret", "Pass it on", 0),
        ("Template", "Creature", "Spell", 0),
        ("Icon", "grinning-gnoll", "sword", 0),
        ("Face", "King", "Queen", 0),
        ("Image", "An ogre at dusk", "An imp", 0),
        ("Landscape", "Forest", "Swamp", 0),
        ("ID", "7", "7", 0),
    ],
)
def test_a_column_with_a_meaning_of_its_own_is_kept_as_such(write, column, one, other, warnings):
    path = write(f"Name,{column}\nOgre,{one}\nImp,{other}\n", "cards.csv")
    own = f"own_{column.lower()}"
    assert cards_of(path, warnings) == [
        {"name": "Ogre", "count": 1, own: one},
        {"name": "Imp", "count": 1, own: other},
    ]
    assert f"`{own}`" in said(path, "warning" if warnings else "note")
    assert load_deck(path).deck.spec.fields[own].label == column


def test_a_column_that_fits_its_field_is_used(write):
    path = write(
        "id,Name,Size,Colour,Icon,Back,back.text\nx1,Ogre,tarot,Dark Red,sword,art\\b.png,Hi\n", "cards.csv"
    )
    (card,) = load_deck(path).deck.cards
    assert (card.id, card.size.name, card.fields["color"], card.extras) == ("x1", "tarot", "Dark Red", ())
    assert card.back == {"face": "art/b.png", "text": "Hi"}


def test_under_a_deck_one_odd_value_is_a_slip(write):
    write("Name,Size\nA,poker\nB,pokr\nC,tarot\n", "cards.csv")
    error = error_of(write("cards: [{from: cards.csv}]"))
    assert error.file.endswith("cards.csv") and error.line == 3 and error.hint == "did you mean poker?"


def test_a_blank_column_is_a_known_field(write):
    write("Name,Notes\nOgre,\n", "cards.csv")
    assert cards_of(write('cards: [{from: cards.csv, text: "[{{ notes }}]"}]'))[0]["text"] == "[]"
