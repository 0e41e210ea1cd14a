import errno
import json
from pathlib import Path

import pytest
from build_tools import contents

import cardgen
from cardgen.assets.themes import built_in_themes
from cardgen.faces.face import FaceOptions
from cardgen.faces.render import face_keys
from cardgen.tasks.new import examples

LIST = "Name,Type,Qty\nHeads,side,3\nTails,side,2\n"


def test_the_starter_builds_as_it_is(cardgen_cli, tmp_path):
    folder = tmp_path / "games" / "moon market_2"
    result = cardgen_cli("new", folder)
    assert result.exit_code == 0
    assert "cardgen build" in result.stdout
    built = cardgen.build(folder, tmp_path / "out")
    assert (built.deck.title, built.problems) == ("Moon Market 2", ())
    first = (folder / "deck.yaml").read_text("utf-8").splitlines()[0]
    assert (
        "cards"
        in json.loads((folder / first.removeprefix("# yaml-language-server: $schema=")).read_bytes())[
            "properties"
        ]
    )


@pytest.mark.parametrize(
    ("name", "title"), [("null", "Null"), ("a#b, [c]", "A#b, [c]"), ("{{x}}", "X"), ("größe", "Größe")]
)
def test_any_folder_name_makes_a_title(cardgen_cli, tmp_path, name, title):
    cardgen_cli("new", tmp_path / name)
    assert cardgen.load(tmp_path / name).title == title


@pytest.mark.parametrize("example", examples())
def test_every_example_stands_alone(cardgen_cli, tmp_path, example):
    assert cardgen_cli("new", tmp_path / "g", "--example", example).exit_code == 0
    checked = cardgen.check(tmp_path / "g")
    assert checked.ok
    assert checked.deck.title == cardgen.load(examples()[example]).title


def test_a_list_becomes_a_deck_even_in_its_own_folder(cardgen_cli, write):
    cards = write(LIST, "cards.csv")
    assert cardgen_cli("new", cards.parent, "--from", cards, "--theme", "classic").exit_code == 0
    deck = cardgen.check(cards.parent).deck
    assert (deck.title, deck.copies, deck.spec.theme, cards.read_text()) == ("Game", 5, "theme", LIST)


@pytest.mark.parametrize("theme", built_in_themes())
def test_a_copied_theme_draws_the_same_cards(cardgen_cli, write, theme):
    def keys():
        deck = cardgen.load(path)
        return face_keys(deck, deck.cards, FaceOptions())

    path = write(f"title: Coins\ntheme: {theme}  # for now\ncards:\n  - {{name: Heads, text: Win.}}\n")
    before = keys()
    assert cardgen_cli("new", path.parent, "--theme", theme).exit_code == 0
    assert (
        path.read_text() == "title: Coins\ntheme: theme  # for now\ncards:\n  - {name: Heads, text: Win.}\n"
    )
    assert keys() == before
    with (path.parent / "theme/theme.css").open("a") as css:
        css.write(".card { color: red }")
    assert keys() != before


def test_a_deck_gains_one_line_and_keeps_the_rest(cardgen_cli, write):
    path = write(b"\xef\xbb\xbf# mine\r\ntitle: Coins\r\ncards:\r\n  - name: Heads\r\n")
    assert cardgen_cli("new", path.parent, "--theme", "classic").exit_code == 0
    assert (
        path.read_bytes()
        == b"\xef\xbb\xbf# mine\r\ntitle: Coins\r\ntheme: theme\r\ncards:\r\n  - name: Heads\r\n"
    )


@pytest.mark.parametrize(
    ("there", "flags", "message"),
    [
        ({"deck.yaml": "title: Mine"}, [], "already holds a deck"),
        ({"deck.yml": "title: Mine"}, ["--theme", "classic", "--example", "starter"], "already holds a deck"),
        ({"deck.yaml": "{title: Mine, cards: []}"}, ["--theme", "classic"], "cannot set `theme`"),
        (
            {"deck.yaml": "title: Mine\n", "theme/theme.css": "mine"},
            ["--theme", "classic"],
            "would overwrite",
        ),
        ({"deck.schema.json": "mine"}, [], "would overwrite"),
        ({"notes.txt": ""}, ["--example", "startr"], "did you mean starter?"),
        ({"notes.txt": ""}, ["--theme", "../rulebook"], "there is no theme"),
        ({"notes.txt": ""}, ["--from", "lost.csv"], "there is no file"),
        ({"notes.txt": ""}, ["--from", "a.csv", "--example", "starter"], "give one of them"),
    ],
)
def test_a_refusal_changes_nothing(cardgen_cli, write, tmp_path, there, flags, message):
    for name, text in there.items():
        write(text, name)
    before = contents(tmp_path)
    result = cardgen_cli("new", tmp_path / "game", *flags)
    assert result.exit_code == 2
    assert message in result.stderr
    assert contents(tmp_path) == before


def test_a_full_disk_leaves_no_half_deck(cardgen_cli, tmp_path, monkeypatch):
    real = Path.open

    def filling(path, mode="r", *arguments, **keywords):
        if mode == "xb" and path.name == "deck.schema.json":
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, mode, *arguments, **keywords)

    monkeypatch.setattr(Path, "open", filling)
    result = cardgen_cli("new", tmp_path / "a" / "b")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "No space left" in result.stderr
