import json

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardgen.model.loader import load_deck
from cardgen.pipeline.checking import check_deck
from cardgen.pipeline.paths import find_decks

DECK = """
title: Duel
cards:
  - {name: Strike, text: Deal 2.}
  - {name: Parry, text: Block.}
"""
GERMAN = """
translation: 1
# Use "du" throughout.
deck:
  title: {original: Duel, translated: Duell}
cards:
  strike:
    name: {original: Strike, translated: Hieb}  # not Streik
    text: {original: Deal 2., translated: "2 Schaden #1."}
  parry:
    # a fencing word
    name: {original: Parry, translated: Parade}
    text: {original: Block., translated: Blocke.}
"""


@pytest.fixture
def game(write, cardgen_cli):
    class Game:
        path = write(DECK)
        file = write(GERMAN, "translations/de.yaml")

        def update(self, *options):
            result = cardgen_cli("translate", self.path, *options)
            assert result.exit_code == 0, result.output
            return result.stdout

        def data(self):
            return yaml.safe_load(self.text())

        def text(self):
            return self.file.read_text(encoding="utf-8")

        def cards(self):
            return [(card.name, card.text) for card in load_deck(self.path, lang="de").deck.cards]

        def warnings(self, lang="de"):
            problems = load_deck(self.path, lang=lang).problems
            assert {(p.rule, p.level, p.file) for p in problems} <= {
                ("translation", "warning", str(self.file))
            }
            return [(problem.line, problem.message) for problem in problems]

    return Game()


def test_a_new_file_lists_each_string_beside_its_original(game):
    assert "0 translated, 5 missing" in game.update("--lang", "FR_ca")
    file = game.file.with_name("fr-CA.yaml")
    assert file.read_text(encoding="utf-8").startswith("translation: 1\n")
    assert yaml.safe_load(file.read_bytes())["cards"]["parry"]["text"] == {
        "original": "Block.",
        "translated": "",
    }
    assert find_decks([game.path.parent.parent]) == [game.path]


def test_updating_keeps_comments_and_then_changes_nothing(game):
    assert game.update().startswith("Updated")
    once = game.text()
    assert game.update().startswith("Kept")
    assert game.text() == once
    assert '# Use "du" throughout.' in once
    assert "    # not Streik\n    name:\n" in once
    assert "  parry:\n    # a fencing word\n    name:\n" in once
    assert once.count("#1") == 1


def test_a_missing_string_is_a_warning_and_prints_the_original(game, write):
    write(DECK.replace("Block.", "Block., flavor: Clang!"))
    assert game.warnings() == [(9, "cards.parry.flavor is not translated: 'Clang!'")]
    assert load_deck(game.path, lang="de").deck.cards[1].fields["flavor"] == "Clang!"


def test_an_outdated_string_stays_outdated_until_it_is_mended(game, write):
    write(DECK.replace("Deal 2.", "Deal 3."))
    assert [line for line, message in game.warnings() if "has changed" in message] == [8]
    assert "1 outdated" in game.update()
    write(DECK.replace("Deal 2.", "Deal 4."))
    game.update()
    entry = game.data()["cards"]["strike"]["text"]
    assert entry == {"was": "Deal 2.", "original": "Deal 4.", "translated": "2 Schaden #1."}
    assert len(game.warnings()) == 1
    assert game.cards()[0] == ("Hieb", "Deal 4.")
    write(
        game.text().replace('      was: "Deal 2."\n', "").replace("2 Schaden", "4 Schaden"),
        "translations/de.yaml",
    )
    assert (game.warnings(), game.cards()[0]) == ([], ("Hieb", "4 Schaden #1."))


def test_a_removed_card_keeps_its_translation_until_it_returns(game, write):
    game.update()
    before = game.text()
    write(DECK.replace("  - {name: Parry, text: Block.}\n", ""))
    assert "2 unused" in game.update()
    assert [entry["translated"] for entry in game.data()["unused"]] == ["Parade", "Blocke."]
    assert game.warnings() == []
    write(DECK)
    game.update()
    assert game.text() == before


def test_a_renamed_card_keeps_its_text(game, write):
    write(DECK.replace("Strike", "Slash"))
    assert game.cards()[0] == ("Slash", "2 Schaden #1.")
    assert "1 missing, 1 unused" in game.update()


def test_cards_without_names_survive_renumbering(game, write):
    write("title: Duel\ncards: [{text: New}, {text: One}, {text: Two}]")
    one, two = "{text: {original: One, translated: Eins}}", "{text: {original: Two, translated: Zwei}}"
    numbered = f"{{card-1: {one}, card-2: {two}}}"
    write(f"translation: 1\ndeck: {{title: Duell}}\ncards: {numbered}", "translations/de.yaml")
    for _ in range(2):
        assert [text for _, text in game.cards()] == ["New", "Eins", "Zwei"]
        assert [message for _, message in game.warnings()] == ["cards.card-1.text is not translated: 'New'"]
        game.update()


def test_a_shared_string_is_listed_once_and_one_card_may_differ(game, write):
    write("title: Duel\ncards: [{each: {name: [A, B, C]}, text: Block.}]")
    game.update()
    assert game.text().count('"Block."') == 1
    write(
        game.text().replace("\ncards:\n  a:\n", "\ncards:\n  a:\n    text: Wehre ab.\n"),
        "translations/de.yaml",
    )
    for _ in range(2):
        assert [text for _, text in game.cards()] == ["Wehre ab.", "Blocke.", "Blocke."]
        game.update()


def test_a_misspelt_id_is_not_passed_over(game, write):
    write(GERMAN + "  strke: {name: Schlag}\n", "translations/de.yaml")
    (problem,) = load_deck(game.path, lang="de").problems
    assert (problem.line, problem.hint) == (13, "did you mean cards.strike.name?")


def test_plain_check_has_one_warning_for_a_translation_that_is_behind(game, write, cardgen_cli):
    assert cardgen_cli("check", game.path, "--strict").exit_code == 0
    write(DECK.replace("Deal 2.", "Deal 3., flavor: Ha"))
    assert [message for _, message in game.warnings(None)] == [
        "the translation into de has 1 missing string and 1 outdated string"
    ]
    assert cardgen_cli("check", game.path).exit_code == 0
    assert cardgen_cli("check", game.path, "--strict").exit_code == 1
    assert cardgen_cli("list", game.path).stderr == ""
    write(DECK.replace("Deal 2.", "Deal 3.") + "lint: {translation: off}")
    assert check_deck(game.path).problems == check_deck(game.path, lang="de").problems == ()


@pytest.mark.parametrize(
    ("broken", "words"),
    [
        (GERMAN.replace("translation: 1", "translation: 2"), "upgrade cardgen"),
        (GERMAN.replace("translation: 1", ""), "not a translation"),
        (GERMAN.replace("translated: Hieb", "translatd: Hieb"), "did you mean translated?"),
        (GERMAN.replace("translated: Hieb", "translated: {coin: 2}"), "must be text"),
        (GERMAN.replace("cards:", "card:"), "did you mean cards?"),
        (GERMAN + "  strike: {name: Schlag}\n", "given twice"),
        (GERMAN + "faq: [Ja]\n", "expected a mapping"),
        (GERMAN + "unused: [{translated: Ja}]\n", "needs its `key`"),
        (GERMAN + '  x: "open\n', "[syntax]"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_broken_file_is_reported_and_never_rewritten(game, write, cardgen_cli, broken, words):
    before = write(broken, "translations/de.yaml").read_bytes()
    result = cardgen_cli("translate", game.path, "--lang", "de")
    assert (result.exit_code, words in result.stderr) == (1, True)
    assert game.file.read_bytes() == before
    assert not check_deck(game.path, lang="de").ok
    assert "cannot be read" in game.warnings(None)[0][1]


def test_a_language_without_fixed_words_is_offered_them(game):
    game.update("--lang", "pl", "--lang", "de")
    polish = yaml.safe_load(game.file.with_name("pl.yaml").read_bytes())
    assert polish["labels"]["contents"]["original"] == "Contents"
    assert "labels" not in game.data()


def test_an_edition_inherits_the_translation_and_has_its_own_file(game, write, cardgen_cli):
    edition = write("extends: deck.yaml\ncards: [{id: strike, text: Deal 5.}, {name: Dodge}]", "second.yaml")
    before = game.text()
    assert len(load_deck(edition, lang="de").problems) == 2
    assert cardgen_cli("translate", edition).exit_code == 0
    own = game.file.with_name("second.de.yaml")
    assert {card: list(fields) for card, fields in yaml.safe_load(own.read_bytes())["cards"].items()} == {
        "strike": ["text"],
        "dodge": ["name"],
    }
    own.write_text(own.read_text(encoding="utf-8").replace('""', "Neu"), encoding="utf-8")
    loaded = load_deck(edition, lang="de")
    assert [(c.name, c.text) for c in loaded.deck.cards] == [
        ("Hieb", "Neu"),
        ("Parade", "Blocke."),
        ("Neu", ""),
    ]
    assert (loaded.problems, loaded.deck.name, game.text()) == ((), "second-de", before)


def test_two_decks_in_one_folder_keep_their_translations_apart(write, cardgen_cli):
    for name in ("red.yaml", "blue.csv", "red.yaml"):
        path = write("name\nSea\n" if name.endswith("csv") else DECK, name)
        assert cardgen_cli("translate", path, "--lang", "de").exit_code == 0
    assert sorted(file.name for file in (path.parent / "translations").iterdir()) == [
        "blue.de.yaml",
        "de.yaml",
    ]


TEXT = st.text(st.sampled_from("aß字😀 \n\t\r#:'\"\\|>-*&[]\u2028\x85\xa0"), max_size=12).map(
    lambda t: t[:6] + "x" + t[6:]
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(original=TEXT, translated=TEXT)
def test_any_text_survives_an_update(game, write, original, translated):
    def flow(data):
        return json.dumps(data, ensure_ascii=False).replace("\u2028", "\\L").replace("\x85", "\\N")

    write(flow({"title": "Duel", "cards": [{"id": "a: b", "text": original}]}))
    write(
        flow({"translation": 1, "deck": {"title": "D"}, "cards": {"a: b": {"text": translated}}}),
        "translations/de.yaml",
    )
    before = game.cards()
    game.update()
    assert (game.cards(), game.warnings()) == (before, [])
    assert game.data()["cards"]["a: b"]["text"]["translated"] == translated


def test_a_misspelt_fixed_word_is_not_passed_over(game, write):
    write(GERMAN + "labels: {contnts: Inhalt, glossary: Begriffe}\n", "translations/de.yaml")
    (problem,) = check_deck(game.path, lang="de").problems
    assert (problem.file, problem.line, problem.hint) == (str(game.file), 13, "did you mean contents?")


def test_a_translation_named_as_a_deck_says_what_to_run(game):
    (problem,) = check_deck(game.file).problems
    assert problem.hint == "name the deck, and add --lang de"
