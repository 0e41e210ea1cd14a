"""The preview lists what `check --render` lists, under its own print options."""

import json

import pytest

import cardgen
from cardgen.pipeline.options import BuildOptions
from cardgen.preview.live_deck import LiveDeck


def settled_problems(path, **flags):
    live = LiveDeck(path, BuildOptions(print_flags=flags), lambda problems: None)
    live.queue.start()
    try:
        state = {"tag": "", "settled": False}
        while not state["settled"]:
            state = json.loads(live.state(state["tag"], 120))
    finally:
        live.queue.close()
    return sorted((problem["level"], problem["rule"], problem["message"]) for problem in state["problems"])


@pytest.mark.parametrize(
    ("deck", "rule"),
    [
        ("size: 300x400mm\ncards: [{name: Map}]", "paper"),
        ('cards: [{name: Map}]\nrules: [{title: Play, text: "Draw \\U0010FFFD."}]', "missing-glyph"),
    ],
)
def test_the_sheets_and_the_rules_are_checked_too(write, deck, rule):
    path = write(deck)
    checked = cardgen.check(path, render=True).problems
    assert rule in [problem.rule for problem in checked]
    assert settled_problems(path) == sorted((p.level, p.rule, p.message) for p in checked)


def test_the_previews_own_paper_counts(write):
    path = write("size: 220x300mm\ncards: [{name: Map}]")
    assert [rule for _, rule, _ in settled_problems(path)] == ["paper"]
    assert settled_problems(path, paper="a3") == []
