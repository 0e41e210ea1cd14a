from pathlib import Path

import browser
import pytest
from rules_kit import NO_FACES, game
from search_score import missed, questions

from cardgen.model.loader import load_deck
from cardgen.rulebook.formats import render_web_rules

DECKS = Path(__file__).parents[2] / "decks"


@pytest.fixture(scope="module")
def page():
    with browser.chromium() as chromium, browser.visit(chromium, "about:blank") as visit:
        yield visit.page
        assert [error for error in visit.errors if "ERR_FILE_NOT_FOUND" not in error] == []  # its fonts


@pytest.fixture
def show(page, tmp_path):
    def shown(deck):
        (path := tmp_path / "rulebook.html").write_bytes(render_web_rules(deck, NO_FACES).files[path.name])
        page.goto(path.as_uri())

    return shown


def titles(page, query):
    page.fill(".search input", query)
    return page.locator(".results b").all_inner_texts()


def sections(**texts):
    return [{"title": title, "text": text} for title, text in texts.items()]


def test_the_five_games_answer_19_questions_in_20(page, show):
    misses = []
    for name, asked in questions().items():
        show(load_deck(DECKS / name / "deck.yaml").deck)
        misses += missed(page, asked)
    assert sum(map(len, questions().values())) == 100
    assert len(misses) <= 5, misses


def test_it_knows_stems_split_words_synonyms_and_aliases(page, show, deck_of):
    rules = sections(
        A="You may die here.",
        B="Setup is quick.",
        C="The youngest begins.",
        D="The richest wins.",
        E="Tied players share.",
        F="A face-down heap.",
    )
    show(deck_of(game(rules=[*rules, {"title": "G", "text": "Swim.", "aliases": ["getting wet", "ocean"]}])))
    best = {"died": "A", "dying": "A", "set up": "B", "setting up": "B", "start": "C", "first player": "C"}
    best |= {"victory": "D", "is it a draw?": "E", "draw": "E", "facedown": "F", "oceans": "G", "wet": "G"}
    assert {query: titles(page, query)[:1] for query in best} == {query: [t] for query, t in best.items()}


@pytest.mark.parametrize(
    ("lang", "text", "query"),
    [
        ("de-CH", "Die Häuser brennen.", "haus"),
        ("de", "Bei Gleichstand teilt ihr.", "was passiert bei unentschieden"),
        ("fr", "Les chevaux courent.", "cheval"),
        ("es", "Los dragones volaban.", "volar"),
        ("ru", "Игрок берёт карты.", "картами"),
        ("fi", "Olet talossa.", "talon"),
        ("pl", "Dobierz karty.", "kartami kart"),
    ],
)
def test_it_stems_in_the_decks_language(page, show, deck_of, lang, text, query):
    show(deck_of(game(lang=lang, rules=sections(A="…", B=text))))
    assert titles(page, query)[0] == "B"


def test_every_stemmer_runs(page):
    from cardgen.rulebook.search_language import STEMMERS, language_script

    run = "script => new Function(script + ' return LANGUAGE.stemmer.stemWord(`7`)')()"
    assert [page.evaluate(run, language_script(code)) for code in STEMMERS] == ["7"] * 34


def test_a_table_is_quoted_row_by_row_with_its_headings(page, show, deck_of):
    text = "Long ago. " * 30 + "\n\n| Ore | Price | Weight |\n|-|-|-|\n| Tin | 1 | 2 |\n| Zinc | 3 | 4 |"
    show(deck_of(game(rules=sections(Ores=text))))
    titles(page, "zinc")
    assert page.inner_text(".results a span span") == "Ore: Zinc · Price: 3 · Weight: 4"
