import json

import pytest
from drawn import color_at, draw, found, near, words
from PIL import Image

import cardgen
from cardgen.assets import icon_words
from cardgen.assets.built_in_icons import built_in_path, drawn_path
from cardgen.assets.icons import Icons
from cardgen.pipeline.checking import check_deck

LARGE = '<div style="font-size:40mm;line-height:1;color:blue">{{ card.text }}</div>'
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
SET = {
    "prefix": "mine",
    "width": 10,
    "height": 10,
    "info": {"name": "My Shapes", "author": {"name": "The cardgen tests"}, "license": {"title": "CC0"}},
    "icons": {
        "left-half": {
            "body": '<path fill="currentColor" d="M0 0h5v10H0z" onclick="x()"/><script>x()</script>'
        },
        "old-half": {"body": "<g/>", "hidden": True},
    },
    "aliases": {"right-half": {"parent": "left-half", "hFlip": True}, "ring": {"parent": "ring"}},
}


def test_every_word_of_the_table_has_its_icon():
    assert [
        e.icon for entries in icon_words.table().values() for e in entries if not drawn_path(e.icon)
    ] == []
    assert all(built_in_path(word) for word in ("coin", "wood", "stone", "mana", "vp", "VP", "broadsword"))
    assert built_in_path("health") == built_in_path("heart")
    assert built_in_path("gold") != built_in_path("coin"), "a name that release 1.0 draws keeps its icon"


@pytest.mark.parametrize(
    ("phrase", "lang", "icon"),
    [
        ("Ember Wolf", "en", "wolf"),
        ("Eisenschwert", "de", "sword"),
        ("Power Surge", "en", "lightning"),
        ("Zork", "en", None),
    ],
)
def test_an_icon_for_a_name(phrase, lang, icon):
    found = icon_words.icon_for(phrase, lang)
    assert found == icon or icon in found


def test_an_icon_with_its_own_colour_and_a_number(write, deck_of):
    write(LARGE, "card.html")
    icons = "icons: {gem: {icon: square, color: red}}"
    deck = deck_of(
        f'{icons}\ncards: [{{name: A, template: card.html, text: "{{gem}}"}}, '
        f'{{name: B, text: "{{gem:X}} {{a:b}}"}}]'
    )
    faces = draw(deck)
    assert near(color_at(faces.fronts["a"], 22, 22), (255, 0, 0))
    assert (
        "X" in words(faces.fronts["b"])
        and "{a:b}" in words(faces.fronts["b"])
        and "gem" not in words(faces.fronts["b"])
    )


@pytest.mark.parametrize(
    ("body", "takes_color"),
    [
        ('<path d="M0 0h9v9H0z"/>', True),
        ('<style>.a{fill:#fff}</style><path class="a" d="M0 0h9v9H0z"/>', True),
        ('<path style="fill:none;stroke:currentColor" d="M0 0h9v9H0z"/>', True),
        ('<path fill="red" d="M0 0h9v9H0z"/>', False),
        ('<path fill="windowtext" d="M0 0h9v9H0z"/>', False),
        ('<path d="M0 0h9v9H0z"/><path fill="#fff" d="M1 1h2v2H1z"/>', False),
    ],
)
def test_a_drawing_of_one_neutral_colour_takes_the_texts(write, deck_of, body, takes_color):
    write(SQUARE.format(body), "own.svg")
    write(LARGE, "card.html")
    cards = '[{name: A, text: "{own}"}, {name: B, text: "{own}", template: card.html}]'
    themed, own = draw(deck_of(f"icons: {{own: own.svg}}\ncards: {cards}")).fronts.values()
    assert ('<img class="icon"' not in themed.html) == takes_color
    assert '<img class="icon"' in own.html, "a deck's own template keeps its look"


def test_an_iconify_set(write, deck_of, tmp_path, cardgen_cli):
    write(json.dumps(SET), "sets/mine.json")
    write(LARGE, "card.html")
    cards = '[{name: A, text: "{mine:left-half}"}, {name: B, text: "{mine:right-half}"}]'
    deck = deck_of(
        f"icon_sets: sets/mine.json\ntemplate: card.html\nrules: [{{title: A, text: B}}]\ncards: {cards}"
    )
    left, right = (faces := draw(deck)).fronts.values()
    assert found(faces) == [] and "x()" not in left.html
    assert near(color_at(left, 10, 20), (0, 0, 255)) and near(color_at(left, 35, 20), (255, 255, 255))
    assert near(color_at(right, 35, 20), (0, 0, 255))
    assert not Icons(deck).knows("mine:ring")
    built = cardgen.build(deck.path, output=tmp_path / "out", only=["rulebook"], jobs=1)
    assert "My Shapes by The cardgen tests (CC0)" in (built.folder / "rulebook.html").read_text()
    listed = cardgen_cli(
        "icons", "half", "--deck", deck.path, "--picture", tmp_path / "half.png"
    ).stdout.split()
    assert "mine:right-half" in listed and "mine:old-half" not in listed
    assert Image.open(tmp_path / "half.png").convert("L").getextrema()[0] < 50


def test_a_file_that_is_no_set_and_a_name_that_it_lacks(write):
    write("[1]", "bad.json")
    write(json.dumps(SET), "mine.json")
    problems = check_deck(
        write('icon_sets: [bad.json, mine.json]\ncards: [{text: "{mine:left-hlf}"}]')
    ).problems
    assert (
        "is not an Iconify set" in problems[0].message and "did you mean mine:left-half?" in problems[1].hint
    )
