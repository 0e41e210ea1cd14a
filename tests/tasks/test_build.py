import json
import subprocess
import sys
from contextlib import nullcontext

import pytest
from build_tools import contents, copies_in, edit, png

import cardgen
from cardgen.support import workers
from cardgen.tasks import build_parts

DECK = """
title: Coin Toss
cards:
  - {name: Heads, count: 7, flavor: Obverse}
  - {name: Tails, count: 3, flavor: Reverse}
  - {name: Edge, count: 0}
"""
RULES = """rules:
  - {title: Tossing, summary: Toss it., text: "Toss the coin. ![[Edge]]"}
"""


@pytest.fixture
def build(cardgen_cli, tmp_path):
    return lambda *arguments: cardgen_cli("build", *arguments, "-o", tmp_path / "out")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "out" / "game"


def names(folder):
    return {file.name for file in folder.iterdir() if file.is_file()}


def test_a_build_writes_every_copy_and_says_where_and_how(write, build, folder):
    result = build(write(DECK))
    assert (result.exit_code, result.stderr) == (0, "")
    assert names(folder) == {"cards.pdf", "cards.html", "index.html", "manifest.json"}
    assert copies_in(folder / "cards.pdf", "Obverse", "Reverse", "Edge") == {"Obverse": 7, "Reverse": 3}
    assert all(str(folder / name) in result.stdout for name in names(folder))
    assert "10 cards on 2 sheets" in result.stdout
    assert "100%" in result.stdout
    manifest = json.loads((folder / "manifest.json").read_bytes())
    assert (manifest["format"], manifest["sheets"]) == (1, 2)
    assert [(card["id"], card["count"]) for card in manifest["cards"]] == [("heads", 7), ("tails", 3)]


def test_a_part_that_is_not_built_stays_and_never_passes_for_current(write, build, folder):
    deck = write(DECK + RULES)
    build(deck)
    rulebook = {name: data for name, data in contents(folder).items() if name.startswith(("rule", "assets"))}
    assert {"rulebook.pdf", "rulebook.html", "rulesheet.pdf"} < set(rulebook)

    assert "Out of date" not in build(deck, "--only", "cards").stdout
    assert (folder / "index.html").read_text("utf-8").count("Kept from an earlier build") == 2
    edit(deck, "Toss the coin", "Spin the coin")
    assert "Out of date, and not built this time: rulebook.pdf" in build(deck, "--only", "cards").stdout
    assert (folder / "index.html").read_text("utf-8").count("Out of date") == 2
    assert rulebook.items() <= contents(folder).items()

    edit(deck, deck.read_text()[len(DECK) - 1 :], "")
    build(deck)
    assert names(folder) == {"cards.pdf", "cards.html", "index.html", "manifest.json"}


def test_the_manifest_describes_the_sheets_and_not_the_last_build(write, build, folder):
    deck = write(DECK + RULES)
    build(deck, "--only", "cards")
    manifest = (folder / "manifest.json").read_bytes()
    edit(deck, "count: 7", "count: 8")
    assert "Out of date, and not built this time: cards.pdf" in build(deck, "--only", "box,rulesheet").stdout
    assert (folder / "manifest.json").read_bytes() == manifest
    assert {"box.pdf", "rulesheet.pdf", "cards.pdf"} < names(folder)


def test_a_part_that_the_deck_cannot_give_is_named(write, build):
    assert "No booklet: the deck has no `rules`." in build(write(DECK), "--only", "booklet").stdout


@pytest.mark.parametrize(
    ("fault", "rule"),
    [
        ("count: many", "schema"),
        ("count: 7, image: lost.png", "missing-file"),
        ("count: 7, text: " + "word " * 900, "overflow"),
        ("count: 7, size: 400x400mm", "paper"),
    ],
    ids=lambda value: value[:24],
)
def test_a_wrong_deck_leaves_the_last_good_output(write, build, folder, fault, rule):
    deck = write(DECK)
    build(deck)
    before = contents(folder)
    edit(deck, "count: 7", fault)
    result = build(deck)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"[{rule}]" in result.stderr
    assert contents(folder) == before


def test_a_draft_goes_on_and_warns_on_every_run(write, build, folder):
    deck = write(DECK.replace("count: 7", "count: 7, image: lost.png, text: " + "word " * 900))
    first, second = build(deck, "--draft"), build(deck, "--draft")
    assert (first.exit_code, first.stdout, first.stderr) == (0, second.stdout, second.stderr)
    assert "[overflow]" in first.stderr
    assert "[missing-file]" in first.stderr
    assert build(deck).exit_code == 1


def test_one_broken_deck_does_not_stop_the_others(write, build, tmp_path):
    write("title: A\ncards: [", "a.yaml")
    result = build(write(DECK, "b.yaml").parent)
    assert result.exit_code == 1
    assert "1 of 2 decks could not be built" in result.stderr
    assert [each.name for each in (tmp_path / "out").iterdir()] == ["b"]


def test_two_decks_of_one_name_are_refused(write, build, tmp_path):
    result = build(write(DECK, "one/Coins.yaml"), write(DECK, "two/coins/deck.yaml"))
    assert result.exit_code == 2
    assert "would both be written to" in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--only", "crads"], "did you mean cards?"),
        (["--only", ","], "names nothing"),
        (["--paper", "leter"], "did you mean letter?"),
        (["--only", "box", "--one-each"], "add cards to --only"),
        (["--select", "cuont > 1"], "did you mean count?"),
        (["--select", ""], "is empty"),
        (["--lang", "../x"], "not a language code"),
        (["--since", "lost.json"], "there is no file lost.json"),
    ],
)
def test_a_wrong_option_is_a_usage_error(write, build, tmp_path, flags, message):
    result = build(write(DECK), *flags)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_translation_has_a_folder_of_its_own(write, build, cardgen_cli, tmp_path):
    deck = write(DECK)
    cardgen_cli("translate", deck, "--lang", "de")
    assert build(deck, "--lang", "DE").exit_code == 0
    assert [each.name for each in (tmp_path / "out").iterdir()] == ["game-de"]


def test_ctrl_c_ends_with_a_message(write, build, folder, monkeypatch):
    deck = write(DECK)
    build(deck)
    before = contents(folder)
    edit(deck, "Heads", "Crowns")

    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(build_parts.PartBuilder, "make", interrupt)
    result = build(deck)
    assert (result.exit_code, result.stderr.strip()) == (130, "Interrupted. The earlier output is unchanged.")
    assert contents(folder) == before


def test_two_builds_at_once_leave_one_whole_output(write, build, folder, tmp_path):
    deck = write(DECK)
    command = [sys.executable, "-m", "cardgen", "build", deck, "-o", tmp_path / "out", "--paper"]
    runs = [subprocess.Popen([*command, paper], stdout=subprocess.DEVNULL) for paper in ("a4", "a5")]
    assert [run.wait() for run in runs] == [0, 0]
    raced, alone = contents(folder), []
    for paper in ("a4", "a5"):
        build(deck, "--paper", paper)
        alone.append(contents(folder))
    assert raced in alone


def test_with_nothing_changed_no_renderer_is_loaded(write, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDGEN_CACHE_DIR", str(tmp_path / "cache"))
    script = "import sys, cardgen; cardgen.build(*sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, write(DECK + RULES), tmp_path / "out"]
    first, second = (set(subprocess.check_output(command, text=True).split()) for _ in range(2))
    assert {"pikepdf", "reportlab"} <= first
    assert not {"weasyprint", "pikepdf", "reportlab", "cardgen.faces.render"} & second


def test_a_damaged_or_deleted_output_is_made_again(write, build, folder):
    deck = write(DECK)
    build(deck)
    good = contents(folder)
    for spoil in (lambda: (folder / "cards.pdf").write_bytes(b"torn"), (folder / "index.html").unlink):
        spoil()
        build(deck)
        assert contents(folder) == good


def test_a_file_that_comes_to_shadow_the_themes_is_noticed(write, build, folder):
    deck = write("theme: mine\n" + DECK)
    write("", "mine/theme.css")
    build(deck)
    write("<p>Shadowed</p>", "mine/front.html")
    build(deck)
    assert copies_in(folder / "cards.pdf", "Shadowed") == {"Shadowed": 10}


def test_no_file_holds_a_path_of_this_machine(write, build, folder, tmp_path):
    write(png("teal"), "art.png")
    build(write(DECK.replace("count: 7", "count: 7, image: art.png") + RULES))
    assert [name for name, data in contents(folder).items() if tmp_path.name.encode() in data] == []


def test_a_deck_that_an_editor_saved_as_text_is_named(write, cardgen_cli):
    result = cardgen_cli("build", write(DECK, "deck.yaml.txt").parent)
    assert result.exit_code == 2
    assert "deck.yaml.txt to deck.yaml" in result.stderr


@pytest.mark.parametrize("helped", [False, True])
def test_a_card_too_large_for_the_paper_is_told_once_beside_the_rules(write, tmp_path, helped):
    deck = write(f"size: 250x350mm\n{DECK}{RULES}")
    with workers.head_start(None) if helped else nullcontext(), pytest.raises(cardgen.DeckError) as raised:
        cardgen.build(deck, tmp_path / "out", jobs=1 + helped, cache=False)
    assert [problem.rule for problem in raised.value.problems if problem.level == "error"] == ["paper"]
    assert not (tmp_path / "out").exists()
