import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgen.assets.icons import Icons
from cardgen.assets.references import asset_problems
from cardgen.model.loader import load_deck
from cardgen.text.card_text import card_html, plain_text


@pytest.fixture(scope="module")
def formatted(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "deck.yaml"
    path.write_text('icons: {gold: circle, ":coin:": circle, "[T]": sword, "<x>": star}\ncards: [{name: A}]')
    deck = load_deck(path).deck
    return lambda text: re.sub(
        r'<svg .*?aria-label="(.*?)".*?</svg>', r"(\1)", str(card_html(text, deck, Icons(deck)))
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Free** and *easy*", "<b>Free</b> and <i>easy</i>"),
        ("***Both***", "<b><i>Both</i></b>"),
        ("**Bold *and* more**", "<b>Bold <i>and</i> more</b>"),
        ("*Soft **and** loud*", "<i>Soft <b>and</b> loud</i>"),
        ("**Cost:**2", "<b>Cost:</b>2"),
        ("これは**太字**です", "これは<b>太字</b>です"),
        ("One\nTwo\r\nThree", "One<br>Two<br>Three"),
        ("{sword} **{gold}** :coin: [T] <x>", "(sword) <b>(gold)</b> (:coin:) ([T]) (&lt;x&gt;)"),
    ],
)
def test_markup(formatted, text, expected):
    assert formatted(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Rest a <Slash> unit",
            "Spell & Trap",
            "&amp;",
            "2*3*4",
            "2 * 3 * 4",
            "2**3**4",
            "*A footnote",
            "* item",
        ),
        *(
            "+ 1 card",
            "1. First",
            "# Title",
            "_x_",
            "[a](b)",
            "`x`",
            "</script>",
            "{no-such}",
            "{% x %}",
            "a\\*b",
        ),
        "Gain 1* or 2* coins",
    ],
)
def test_anything_else_prints_as_typed(formatted, text):
    assert "<" not in formatted(text)
    assert html.unescape(formatted(text)) == text


@given(st.text("ab1 *<>&\"'"))
def test_only_stars_are_ever_lost(formatted, text):
    assert html.unescape(re.sub("</?[bi]>", "", formatted(text))).replace("*", "") == text.replace("*", "")


def test_a_table_on_a_card(deck_of):
    deck = deck_of(
        """
        tables: {sets: {columns: [cards, points], rows: [[2, "+1"], [3-4, <b>]]}}
        cards: [{name: A, text: "Score:\\n{{ table('sets') }}"}]
        """
    )
    assert "<td>+1</td></tr><tr><td>3-4</td><td>&lt;b&gt;</td>" in card_html(
        deck.cards[0].text, deck, Icons(deck)
    )
    assert plain_text(deck.cards[0].text, deck) == "Score:\ncards | points\n2 | +1\n3-4 | <b>"


def test_unknown_icons_colours_and_themes_get_suggestions(deck_of):
    deck = deck_of(
        """
        theme: clasic
        types: {a: {icon: swrod, color: blu}}
        cards:
          - {name: A, type: a, text: "Pay {sheild}."}
          - {name: B, type: a}
        """
    )
    assert [(p.rule, p.level, p.line, p.hint.partition("?")[0]) for p in asset_problems(deck)] == [
        ("schema", "error", 1, "did you mean classic"),
        ("schema", "error", 2, "did you mean blue"),
        ("unknown-icon", "error", 2, "did you mean sword"),
        ("unknown-icon", "warning", 4, "did you mean shield"),
    ]


def test_icon_search(cardgen_cli):
    assert cardgen_cli("icons", "sword").stdout.split()[0] == "sword"
    assert "dice-6" in cardgen_cli("icons", "dice", "6").stdout.split()
    assert cardgen_cli("icons", "qqqq").exit_code == 1
