"""The statistics for balance, and the checks that `--suggest` prints."""

import json
import math
import random
import re
import shutil
import statistics
from pathlib import Path

import pytest

import cardgen
from cardgen.reports.least_squares import least_squares

PROJECT = Path(__file__).parents[2]
DUEL = PROJECT / "decks/duel"
SMALL = """
    keywords: {Flying: Up., Guard: Down.}
    cards:
      - {name: A, faction: Sun, cost: 1, count: 3, tags: [x, y], text: "Flying. Pay {coin} {coin:2}."}
      - {name: B, faction: Sun, cost: 3, count: 1, tags: [x], flavor: "Flying {coin}"}
      - {name: "<i>C", faction: "<b>", cost: 3, count: 4, text: flying}
      - {name: D, faction: "<b>", cost: X, count: 2}
"""


@pytest.fixture
def stats(cardgen_cli):
    return lambda *arguments: json.loads(cardgen_cli("stats", *arguments, "--format", "json").stdout)


def test_crosses_curves_keywords_and_icons(write, stats):
    report = stats(write(SMALL), "--cross", "Faction, tags")
    (cross,), (curve,) = report["crosses"], report["curves"]
    assert [column["value"] for column in cross["columns"]] == ["x", "y", None]
    assert cross["copies"] == [[4, 3, 0], [0, 0, 6]]
    assert [(g["value"], g["copies"], g["mean"]) for g in curve["groups"]] == [
        ("Sun", [3, 0, 1], 1.5),
        ("<b>", [0, 0, 4], 3),
    ]
    assert [tuple(k.values()) for k in report["keywords"]] == [("Flying", 7, 2, 7), ("Guard", 0, 0, 0)]
    assert [tuple(icon.values()) for icon in report["icons"]] == [("coin", 3, 1, 6)]
    assert report["fits"] == [] and "A fit of cost needs" in report["notes"][-1]


def test_the_odds_by_turn(write, stats):
    (table,) = stats(
        write(SMALL), "--hand", 2, "--find", "b", "--find", "cost == 1", "--draw", 3, "--turns", 3
    )["turns"]
    assert table["seen"] == [2, 5, 8, 10]
    assert table["odds"][0]["chances"] == pytest.approx([0.2, 0.5, 0.8, 1])
    assert table["odds"][1]["chances"][1] == pytest.approx(1 - math.comb(7, 5) / math.comb(10, 5))


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--cross=cost", "two fields"),
        ("--cross=cost,facton", "did you mean faction"),
        ("--find=cost==9", "selects no card"),
        ("--find=Zed", "no card's name"),
    ],
)
def test_a_wrong_option_is_explained(write, cardgen_cli, option, words):
    result = cardgen_cli("stats", write(SMALL), option)
    assert result.exit_code == 2 and words in result.output


def test_values_with_different_labels_are_never_pooled(write, stats):
    path = write("""
        cards:
          - {name: A, value: 3, value_label: Damage}
          - {name: B, value: 5, value_label: damage}
          - {name: C, value: 3, value_label: Coins}
    """)
    report = stats(path, "--by", "value", "--cross", "value,name")
    assert {name: n["mean"] for name, n in report["numbers"].items()} == {
        "value (Damage)": 4,
        "value (Coins)": 3,
    }
    for groups in (report["breakdowns"]["value"], report["crosses"][0]["rows"]):
        assert [group["label"] for group in groups] == ["3 Damage", "5 Damage", "3 Coins"]


def priced(write, cost):
    chance = random.Random(3)
    figures = [(chance.randint(0, 6), chance.randint(1, 6)) for _ in range(30)]
    rows = [f"C{n},{cost(n, a, h, chance)},{a},{h},{2 * a}" for n, (a, h) in enumerate(figures)]
    return write("name,cost,attack,health,double\n" + "\n".join(rows), "cards.csv")


def test_the_fit_finds_the_formula_and_the_card_that_breaks_it(write, stats):
    (fit,) = stats(priced(write, lambda n, a, h, _: 1 + 2 * a + h))["fits"]
    assert (fit["base"], fit["weights"]) == (pytest.approx(1), pytest.approx({"attack": 2, "health": 1}))
    assert fit["furthest"] == []
    (fit,) = stats(priced(write, lambda n, a, h, _: 1 + 2 * a + h + 4 * (n == 7)))["fits"]
    assert (fit["quality"], fit["furthest"][0]["name"]) == ("good", "C7")


def test_a_fit_to_noise_is_called_poor(write, stats):
    (fit,) = stats(priced(write, lambda n, a, h, chance: chance.randint(1, 9)))["fits"]
    assert fit["quality"] == "poor" and fit["predicted_r_squared"] < fit["r_squared"]


def test_leverage_gives_the_miss_of_a_fit_without_that_row():
    xs, ys = [1, 2, 4, 5, 9], [2, 1, 5, 4, 7]
    solution = least_squares({"x": xs}, ys)
    slope, base = statistics.linear_regression(xs[:-1], ys[:-1])
    assert (7 - solution.fitted[-1]) / (1 - solution.leverage[-1]) == pytest.approx(7 - base - slope * 9)


def test_the_page_has_every_chart_and_keeps_text_as_text(write, cardgen_cli, tmp_path):
    page = tmp_path / "stats.html"
    cardgen_cli("stats", DUEL, "--cross", "faction,type", "--html", page)
    for words in (
        "By faction and type",
        "Curve of cost by faction",
        "Magma Brute",
        "Icons in text",
        "turn 6",
    ):
        assert words in page.read_text(encoding="utf-8")
    cardgen_cli("stats", write(SMALL), "--cross", "faction,name", "--find", "<i>C", "--html", page)
    assert "&lt;i&gt;C" in page.read_text(encoding="utf-8") and "<i>C" not in page.read_text(encoding="utf-8")


def test_the_manuals_tables_are_those_of_the_duel(cardgen_cli):
    blocks = re.findall(
        r"```text\n(.*?)```", (PROJECT / "docs/stats.md").read_text(encoding="utf-8"), re.DOTALL
    )
    text = cardgen_cli("stats", DUEL, "--cross", "faction,type").stdout
    assert len(blocks) == 3 and all(block in text for block in blocks)


AWKWARD = """
cards:
  - {name: A, type: unit, rank: "a: b", value: -2, suit: "null", weight: 0.5, size_class: "#1", flying: yes}
  - {name: B, type: unit, rank: "a: b", value: -1, suit: "null", weight: 1.25, size_class: "#1", cost: X}
  - {name: C, type: unit, rank: "[c]", value: -1, suit: "é, ü", size_class: "#1", cost: 2, count: 2}
  - {name: D, type: event, cost: 3, tags: [x, y]}
  - {name: D, type: event, cost: 9, count: 0, suit: old}
"""


def with_suggestions(path, cardgen_cli):
    result = cardgen_cli("check", path, "--suggest")
    assert result.exit_code == 0
    rest = re.sub(r"(?m)^(composition|fields):.*\n(?:(?: .*)?\n)*", "", path.read_text(encoding="utf-8"))
    path.write_text(rest + result.stdout, encoding="utf-8")
    return result.stdout


def test_suggested_checks_pass_and_then_catch_a_change(write, cardgen_cli):
    path = write(AWKWARD)
    text = with_suggestions(path, cardgen_cli)
    assert 'unit: {total: 4, rank: {"a: b": 2, "[c]": 2}' in text and "range: -2 to -1" in text
    assert cardgen.check(path).faults == ()
    changed = write(
        path.read_text(encoding="utf-8").replace("count: 2", "count: 3").replace("1.25,", "2,", 1)
    )
    assert {problem.rule for problem in cardgen.check(changed).faults} == {"composition", "field"}


@pytest.mark.parametrize(
    "name", ["duel", "feast", "hungry-hungry-hipsters", "pips", "stat-block", "word-list"]
)
def test_suggested_checks_fit_each_example_and_keep_its_places(name, tmp_path, cardgen_cli):
    path = shutil.copytree(PROJECT / "decks" / name, tmp_path / name) / "deck.yaml"

    def places():
        return {
            key: (s.show, s.icon, s.colors)
            for key, s in cardgen.load(path).spec.fields.items()
            if s and s.show
        }

    before = places()
    with_suggestions(path, cardgen_cli)
    assert [str(problem) for problem in cardgen.check(path).faults] == []
    assert places() == before


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("Hound,2,creature,Ember,common,2", "Hound,2,creature,Ember,rare,2", {"check"}),
        ("Hearth,5", "Hearth,3", {"composition"}),
        ("Hound,2,creature,Ember,common,2,2", "Hound,2,creature,Ember,common,2,1", {"worse-card"}),
        ("Draw two cards.", "Draw two crads", {"check", "misspelling", "full-stop"}),
    ],
)
def test_the_duel_catches_a_slip(tmp_path, old, new, rules):
    cards = shutil.copytree(DUEL, tmp_path / "duel") / "cards.csv"
    cards.write_text(cards.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert {problem.rule for problem in cardgen.check(cards.parent).faults} == rules
