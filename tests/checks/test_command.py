import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from junitparser import JUnitXml

GOOD = "title: Good\ncards: [{name: A, type: food, count: 3}]\n"
WARNED = "cards: [{name: A, cuont: 3}]\n"
BAD = """
    title: Bad
    cards:
      - {name: Raid, type: attack, count: 30, provisional: true}
      - {name: Scout, type: recon, count: 18}
      - {name: Soup, type: food}
    composition:
      total: 49
      type: {attack: 34, recon: 14}
"""


@pytest.fixture(autouse=True)
def in_the_repository(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


def test_a_problem_has_its_place_line_caret_and_hint(write, cardgen_cli):
    write("size: pokr\ncards: [{name: A}]")
    assert cardgen_cli("check", "game").stdout.splitlines()[:4] == [
        f"{Path('game/deck.yaml')}:1:7: error: 'pokr' is not a card size [schema]",
        "   1 | size: pokr",
        "     |       ^^^^",
        "     hint: did you mean poker?",
    ]


def test_the_caret_stays_under_its_word_after_wide_letters_and_on_a_long_line(write, cardgen_cli):
    write(f"cards:\n  - {{name: 龍王, cuont: 1}}\n  - {{name: {'x' * 300}, vlaue: 1}}\n")
    lines = cardgen_cli("check", "game").stdout.splitlines()
    assert lines[2].index("^") == lines[1].index("cuont") + 2
    assert lines[7].index("^") == lines[6].index("vlaue")
    assert len(lines[6]) < 130


def test_the_breakdown_shows_expected_beside_actual(write, cardgen_cli):
    write(BAD)
    result = cardgen_cli("check", "game")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[-7:] == [
        "Bad              expected  actual",
        "  total                49      49  ok",
        "  type   attack        34      30  4 too few",
        "         recon         14      18  4 too many",
        "         food                   1",
        "",
        f"{Path('game/deck.yaml')} failed: 49 cards, 2 errors",
    ]


def test_a_deck_without_composition_shows_its_counts(write, cardgen_cli):
    result = cardgen_cli("check", write(GOOD))
    assert result.exit_code == 0
    assert re.search(r"total +3\n +type +food +3\n", result.stdout)


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif", "junit"])
def test_exit_status(write, cardgen_cli, form):
    def status(text, *flags):
        return cardgen_cli("check", write(text), "--format", form, *flags).exit_code

    noted = "cards: [{name: A, provisional: true}]"
    assert [status(GOOD), status(WARNED), status(BAD), status("cards: [")] == [0, 0, 1, 1]
    assert [status(text, "--strict") for text in (GOOD, noted, WARNED)] == [0, 0, 1]


def test_no_deck_is_never_a_pass(tmp_path, cardgen_cli):
    (tmp_path / "empty").mkdir()
    for path in ("empty", "absent"):
        result = cardgen_cli("check", path)
        assert (result.exit_code, result.stdout) == (2, "")
        assert path in result.stderr


def test_a_broken_deck_does_not_hide_the_others(write, cardgen_cli):
    write("cards: [", "a/deck.yaml"), write(BAD, "b/deck.yaml"), write(GOOD, "c/deck.yaml")
    result = cardgen_cli("check", "game")
    assert re.findall(r"deck.yaml (passed|failed)", result.stdout) == ["failed", "failed", "passed"]
    assert "2 of 3 decks failed" in result.stdout


def test_json_keeps_notes_apart(write, cardgen_cli):
    write(BAD)
    report = json.loads(cardgen_cli("check", "game", "--format", "json").stdout)
    assert report["ok"] is False
    assert [note["rule"] for note in report["notes"]] == ["provisional"]
    assert len(report["problems"]) == 2
    assert report["problems"][0].pop("hint").startswith("add 4 cards; counted 30 of 'Raid' (line 3)")
    assert report["problems"][0] == {
        "file": str(Path("game/deck.yaml")),
        "line": 8,
        "column": 18,
        "level": "error",
        "rule": "composition",
        "message": "30 attack cards; expected 34 (4 too few)",
    }


def test_text_cuts_a_flood_short_and_json_does_not(write, cardgen_cli):
    path = write("cards:\n" + "".join(f"  - {{name: C{n}, count: x}}\n" for n in range(130)))
    assert "and 30 more [schema] errors" in cardgen_cli("check", path).stdout
    assert len(json.loads(cardgen_cli("check", path, "--format", "json").stdout)["problems"]) == 130


def test_github_annotations_are_escaped_and_start_from_the_repository(write, cardgen_cli, monkeypatch):
    path = write("cards: [{name: A}]\nchecks: [{that: 1 > 2, why: 100% sure}]", "a,b.yaml")
    monkeypatch.chdir(path.parent)
    first, *rest = cardgen_cli("check", path.name, "--format", "github").stdout.splitlines()
    assert first.startswith("::error file=game/a%2Cb.yaml,line=2,col=17,title=check::")
    assert "100%25 sure%0Ahint: " in first
    assert rest == cardgen_cli("check", path.name).stdout.splitlines()


def test_sarif_has_what_code_scanning_needs(write, cardgen_cli):
    path = write(BAD, "my deck.yaml")
    log = json.loads(cardgen_cli("check", path, "--format", "sarif").stdout)
    (run,) = log["runs"]
    assert (log["version"], run["tool"]["driver"]["name"]) == ("2.1.0", "cardgen")
    assert "sarif" in log["$schema"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    for rule in rules.values():
        assert all(
            0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription", "help")
        )
    assert [result["ruleId"] in rules for result in run["results"]] == [True, True]
    assert run["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "game/my%20deck.yaml"},
        "region": {"startLine": 8, "startColumn": 18, "endLine": 8, "endColumn": 20},
    }


@pytest.mark.parametrize(("flags", "failures"), [((), [2, 0, 0]), (("--strict",), [2, 0, 1])])
def test_a_junit_parser_reads_a_suite_for_each_deck(write, cardgen_cli, flags, failures):
    write(BAD, "a/deck.yaml"), write(GOOD, "b/deck.yaml"), write(WARNED, "c/deck.yaml")
    report = JUnitXml.fromstring(cardgen_cli("check", "game", "--format", "junit", *flags).stdout_bytes)
    assert [sum(not case.is_passed for case in suite) for suite in report] == failures
    assert [suite.failures for suite in report] == failures
    assert all(suite.tests == len(list(suite)) > 0 for suite in report)


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif", "junit"])
def test_control_characters_in_a_deck_stay_out_of_the_report(write, cardgen_cli, form):
    odd = r"::error::a\e[2J\a\r\n::error::b\u202e\x9b ##[error]c"
    path = write(f"""
        title: "{odd}"
        cards: [{{name: "{odd}", type: "{odd}"}}]
        checks: [{{for_each: {{}}, that: 1 > 2, why: "{odd}"}}]
    """)
    text = cardgen_cli("check", path, "--format", form).stdout
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", text)
    assert len(re.findall(r"^\s*::", text, re.MULTILINE)) == (form == "github")
    assert "##[" not in text
    if form == "junit":
        assert JUnitXml.fromstring(text.encode()).failures == 1


def test_a_row_of_a_card_list_is_shown_without_a_caret(write, cardgen_cli):
    write("name,count\nRaid,3\nScout,many\n", "cards.csv")
    text = cardgen_cli("check", write("cards: [{from: cards.csv}]")).stdout
    assert "   3 | Scout,many\n     hint:" in text


def test_plain_check_loads_no_renderer(write):
    path = write("cards: [{name: A, icon: sword, image: a.png, text: '[[A]] {sword}'}]")
    code = (
        "import sys; from cardgen.cli.main import cli; cli(['check', sys.argv[1]], standalone_mode=False); "
        "print([name for name in ('weasyprint', 'reportlab', 'pikepdf', 'PIL') if name in sys.modules])"
    )
    output = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True).stdout
    assert "missing-file" in output
    assert output.endswith("[]\n")


def test_render_finds_overflow_and_writes_nothing(write, cardgen_cli, tmp_path):
    path = write(f"cards: [{{name: Long, text: {'word ' * 900}}}]")
    before = sorted(tmp_path.rglob("*"))
    assert cardgen_cli("check", path).exit_code == 0
    result = cardgen_cli("check", path, "--render")
    assert (result.exit_code, "[overflow]" in result.stdout) == (1, True)
    assert cardgen_cli("check", path, "--render", "--draft").exit_code == 0
    assert sorted(tmp_path.rglob("*")) == before
