import re

import pytest
from drawn import draw, words

from cardgen.assets.icons import Icons
from cardgen.model.loader import load_deck
from cardgen.text.card_text import card_html

KEYWORDS = (
    "keywords:\n  Flying: Only flyers can block it.\n  Burn: {text: Take 1 damage., icon: fire, color: red}\n"
)
OWN = '<p data-fit style="margin:4mm;height:16mm">{{ card.text }}</p>'


def test_a_keyword_is_bold_as_a_whole_word_and_joins_the_glossary(deck_of):
    deck = deck_of(f"{KEYWORDS}glossary: {{Burn: Its own words.}}\ncards: [{{name: A}}]")
    html = card_html("Gains flying, not Flyingfish or {fire}. Burn!", deck, Icons(deck))
    assert html.count('class="cg-keyword"') == 2 and ">flying</b>" in html and "Flyingfish" in html
    assert [(term.term, term.meaning) for term in deck.glossary] == [
        ("Burn", "Its own words."),
        ("Flying", "Only flyers can block it."),
    ]


@pytest.mark.parametrize(("setting", "times"), [("", 150), ("template: card.html", 18)])
def test_a_reminder_is_printed_where_the_card_has_room(write, deck_of, setting, times):
    write(OWN, "card.html")
    cards = f"[{{name: A, text: Flying}}, {{name: B, text: Flying. {'It goes on. ' * times}}}]"
    short, full = draw(deck_of(f"{KEYWORDS}{setting}\ncards: {cards}")).fronts.values()
    assert "Flying (Only flyers can block it.)" in words(short)
    assert "flyers" not in words(full)


def test_a_translation_has_its_own_keywords_and_the_same_places(write, cardgen_cli):
    path = write(f"{KEYWORDS}cards: [{{name: Wyvern, text: Flying, cost: 2, faction: Red}}]")
    assert cardgen_cli("translate", path, "--lang", "de").exit_code == 0
    file = path.parent / "translations" / "de.yaml"
    text = file.read_text()
    for old, new in (("Flying", "Fliegend"), ("Only flyers can block it.", "Nur Flieger."), ("Red", "Feuer")):
        text = re.sub(rf'(original: "{old}"\n\s*translated:).*', rf'\1 "{new}"', text)
    file.write_text(text)
    before, after = (draw(load_deck(path, lang=lang).deck).fronts["wyvern"] for lang in (None, "de"))
    assert "Fliegend (Nur Flieger.)" in words(after) and "FEUER" in words(after)
    assert re.search("--color:#\\w+", before.html)[0] in after.html


def test_a_cell_is_a_list_where_fields_says_so(write, deck_of):
    write('Name,Abilities,Traits\nWyvern,"Flying, Rush","Big, Red"\n', "cards.csv")
    deck = deck_of("fields: {abilities: {type: list, choices: [Flying, Rush]}}\ncards: [{from: cards.csv}]")
    assert (
        deck.cards[0].fields["abilities"] == ("Flying", "Rush")
        and deck.cards[0].fields["traits"] == "Big, Red"
    )
