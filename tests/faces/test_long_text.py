import re

import pytest
from build_tools import edit, pdf_text
from drawn import draw, found, text_size, words

import cardgen
from cardgen.model.loader import load_deck
from cardgen.pipeline.checking import check_deck

SAGA = " ".join(f"In round {n} the **walls of w{n}x** shift again." for n in range(60))
OWN = '<h3 style="margin:4mm">{{ name }}</h3><p data-fit style="margin:4mm;height:66mm">{{ card.text }}</p>'


def numbers(text):
    return [int(n) for n in re.findall(r"w(\d+)x", text)]


@pytest.mark.parametrize("setting", ["theme: classic", "theme: full-art", "template: card.html"])
def test_long_text_goes_on_to_further_cards_with_every_word(write, deck_of, setting):
    write(OWN, "card.html")
    deck = deck_of(f"{setting}\nlong_text: next-card\ncards: [{{name: Maze, text: {SAGA}, level: 7}}]")
    faces = draw(deck)
    parts = [words(faces.fronts[card.id]) for card in faces.in_print(deck.cards[0])]
    assert found(faces) == [("overflow", "note")]
    assert numbers(" ".join(parts)) == list(range(60)) and "*" not in "".join(parts)
    assert all("Maze" in part and f"{n}/{len(parts)}" in part for n, part in enumerate(parts, 1))
    assert text_size(faces.fronts["maze"], "round") >= 7.5


def test_a_deck_refuses_it_and_a_bare_list_goes_on(write, deck_of):
    assert found(draw(deck_of(f"cards: [{{name: Maze, text: {SAGA}}}]"))) == [("overflow", "error")]
    assert draw(load_deck(write(f"Name,Text\nMaze,{SAGA}\n", "cards.csv")).deck).further


@pytest.mark.parametrize("layout", ["fronts", "duplex", "fold"])
@pytest.mark.parametrize("mode", ["next-card", "back"])
def test_no_layout_loses_a_word_or_an_answer(write, tmp_path, layout, mode):
    cards = f"[{{name: Maze, count: 2, text: {SAGA}}}, {{name: Riddle, answer: Piano, landscape: true}}]"
    path = write(
        f"long_text: {mode}\nfields: {{answer: {{show: back}}}}\ncomposition: {{total: 3}}\ncards: {cards}"
    )
    built = cardgen.build(path, output=tmp_path / "out", layout=layout, jobs=1)
    text = pdf_text(built.folder / "cards.pdf")
    assert sorted(numbers(text)) == sorted(2 * list(range(60))) and text.count("Piano") == 1
    assert built.copies == 3


def test_an_export_has_the_further_cards(write, tmp_path):
    path = write(f"long_text: next-card\ncards: [{{name: Maze, text: {SAGA}}}]")
    names = [file.name for file in cardgen.export(path, to="png", output=tmp_path, dpi=40, jobs=1).files]
    assert {"maze.png", "maze-2.png", "maze-3.png"} <= set(names)


def test_a_changed_answer_is_reprinted_without_backs(write, tmp_path):
    path = write(
        "template: question\ncards: [{id: a, text: Up?, answer: Sky}, {id: b, text: Down?, answer: Sea}]"
    )
    cardgen.build(path, output=tmp_path, jobs=1)
    edit(path, "Sea", "Mud")
    built = cardgen.build(path, output=tmp_path, since=str(tmp_path), jobs=1)
    assert [change.id for change in built.reprint.put_in] == ["b"]


def test_words_for_a_back_that_is_none_are_an_error(write, deck_of):
    checked = check_deck(write("template: question\nback: none\ncards: [{text: Up?, answer: Sky}]"))
    assert [problem.rule for problem in checked.problems if problem.level == "error"] == ["places"]
    faces = draw(deck_of(f"long_text: back\nback: none\ncards: [{{name: Maze, text: {SAGA}}}]"))
    assert "`back: none`" in faces.problems[0].message and faces.problems[0].level == "error"


def test_answers_do_not_mark_a_pile(write):
    cards = "[{text: Up?, answer: Sky, pile: q}, {text: Down?, answer: Sea, pile: q, back: {color: red}}]"
    assert "marked-cards" not in [
        p.rule for p in check_deck(write(f"template: question\ncards: {cards}")).problems
    ]
