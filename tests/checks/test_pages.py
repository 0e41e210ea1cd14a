"""What the pages on checking show is what cardgen does."""

import json
import os
import re
from pathlib import Path

from cardgen.model.expressions.operations import FILTERS
from cardgen.pipeline.checking import check_deck

DOCS = Path(__file__).parents[2] / "docs"
MOON_MARKET = """
    title: Moon Market
    cards:
      - {name: Raid, type: attack, count: 30}
      - {name: Scout, type: recon, count: 14}
    composition:
      type:
        attack: 34
        recon: 14
"""
CARDS = """
cards:
  - {name: Ambush, type: attack, pile: play, count: 20, value: 3, tags: [free]}
  - {name: Siege, type: attack, pile: play, count: 4, value: 5}
  - {name: Ice, type: goods, count: 12, ware: Ice}
"""


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_sample_reports_are_real(write, cardgen_cli, monkeypatch):
    monkeypatch.chdir(write(MOON_MARKET, "moon-market/deck.yaml").parents[1])
    text = cardgen_cli("check", "moon-market").stdout.replace(os.sep, "/")
    assert f"$ cardgen check moon-market\n{text}" == blocks("checking.md", "console")[0]
    report = json.loads(cardgen_cli("check", "moon-market", "--format", "json").stdout.replace("\\\\", "/"))
    assert report == json.loads(blocks("ci.md", "json")[0])


def test_the_sample_declarations_pass(write):
    for block in [*blocks("checking.md", "yaml"), "players: 2-4\n" + blocks("expressions.md", "yaml")[0]]:
        assert check_deck(write(block if "\ncards:" in block else block + CARDS)).faults == ()


def test_the_sample_expressions_give_what_is_shown(deck_of):
    evaluator = deck_of(CARDS).evaluator
    samples = re.findall(r"^\| `(.*)` \| `(.*)` \|$", page("expressions.md"), re.MULTILINE)
    assert len(samples) > 5
    for text, result in samples:
        assert evaluator.fill("{{ " + text.replace("\\|", "|") + " }}") == result


def test_every_filter_is_listed():
    listed = re.findall(r"`(\w+)`", page("expressions.md").split("The filters are")[1].split("##")[0])
    assert set(listed) == FILTERS.keys() - {"d", "e"}
