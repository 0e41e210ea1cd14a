import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from cardgen.problems import UsageError
from cardgen.reprint.revisions import deck_at

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not on PATH")


def git(*arguments):
    settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"]
    options = [word for setting in settings for word in ("-c", setting)]
    subprocess.run(["git", *options, *arguments], check=True, capture_output=True)


def commit(tag):
    git("add", "-A")
    git("commit", "-m", tag)
    git("tag", tag)


@pytest.fixture
def repository(write, monkeypatch):
    """At v1 there are 3 Raids, at v2 4, and in the work tree 5."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    top = write("*.svg export-ignore\n", ".gitattributes").parent
    monkeypatch.chdir(top)
    git("init")
    write("cards: [{from: 'my [list].csv', image: art/raid.svg}]", "duel/deck.yaml")
    write("extends: ../duel", "more/deck.yaml")
    for count in (3, 4, 5):
        write(f"name,count\nRaid,{count}\n", "duel/my [list].csv")
        write(f"<svg id='{count}'/>", "duel/art/raid.svg")
        if count < 5:
            commit(f"v{count - 2}")
    return top


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_revision_has_its_own_files_and_touches_nothing(repository):
    git("add", "duel/art")
    before = snapshot(repository)
    with deck_at("duel", "v1") as deck:
        assert (deck.name, deck.copies) == ("duel", 3)
        assert deck.find("art/raid.svg").read_text() == "<svg id='3'/>"
    assert not deck.path.exists()
    assert snapshot(repository) == before


def test_a_wider_root_is_copied_too(repository):
    for root in (".", repository.parent):
        with deck_at("more/deck.yaml", "HEAD~1", root) as deck:
            assert deck.copies == 3


def test_a_deck_at_the_top_keeps_its_name(repository, write):
    write("cards: [{name: Top}]")
    commit("v3")
    with deck_at(".", "v3") as deck:
        assert (deck.path.parent.name, deck.path.read_text()) == ("game", "cards: [{name: Top}]")


def test_the_variables_of_a_git_hook_do_not_mislead_it(repository, monkeypatch):
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    monkeypatch.setenv("GIT_DIR", ".git")
    before = snapshot(repository)
    with deck_at("duel", "v1") as deck:
        assert deck.copies == 3
    assert snapshot(repository) == before


def test_a_submodule_comes_as_it_was(repository, write):
    write("cards: [{from: lists/cards.csv}]", "sub/deck.yaml")
    git("init", "sub/lists")
    for count in (7, 8):
        write(f"name,count\nRaid,{count}\n", "sub/lists/cards.csv")
        git("-C", "sub/lists", "add", "-A")
        git("-C", "sub/lists", "commit", "-m", "more")
        commit(f"with-{count}")
    with deck_at("sub", "with-7") as deck:
        assert deck.copies == 7


@pytest.mark.parametrize("ref", ["--output=x", "-h", "", "v1..v2", "^v1", "v1:duel", "nowhere"])
def test_what_is_no_revision_is_refused(repository, ref):
    with pytest.raises(UsageError, match="git revision"), deck_at("duel", ref):
        pass


@pytest.mark.parametrize(
    ("arguments", "copies"),
    [
        (["v1", "duel"], (3, 5)),
        (["duel", "v1"], (5, 3)),
        (["v1:duel", "v2"], (3, 4)),
        (["HEAD~1", "v2:duel/deck.yaml"], (3, 4)),
        (["v2:", "duel/my [list].csv"], (4, 5)),
        (["v1", "more", "--root", "."], (3, 5)),
    ],
)
def test_diff_takes_paths_and_revisions(repository, cardgen_cli, arguments, copies):
    found = json.loads(cardgen_cli("diff", *arguments, "--format", "json").stdout)
    assert (found["old"]["copies"], found["new"]["copies"]) == copies


def test_diff_defaults_to_the_current_folder(repository, cardgen_cli, monkeypatch):
    monkeypatch.chdir("duel")
    assert "count: 4 → 5" in cardgen_cli("diff", "HEAD").stdout
    assert "count: 3 → 4" in cardgen_cli("diff", "v1", "v2").stdout


def test_a_deck_that_has_moved_is_found_under_its_old_name(repository, cardgen_cli):
    Path("duel").rename("fight")
    assert "count: 3 → 5" in cardgen_cli("diff", "v1:duel", "fight").stdout
    result = cardgen_cli("diff", "v1", "fight")
    assert (result.exit_code, "fight is not in revision v1" in result.stderr) == (2, True)


def test_a_fault_in_a_revision_is_placed_in_that_revision(repository, write, cardgen_cli):
    write("cards: [{name: A, count: many}]", "duel/deck.yaml")
    commit("bad")
    result = cardgen_cli("diff", "bad:duel", "v1")
    assert (result.exit_code, result.stderr.startswith(f"bad:duel{os.sep}deck.yaml:1:")) == (1, True)


def test_a_slip_in_a_path_is_not_taken_for_a_revision(repository, cardgen_cli):
    result = cardgen_cli("diff", "dual", "duel")
    assert (result.exit_code, "did you mean duel?" in result.stderr) == (2, True)


def test_a_translation_that_is_newer_than_the_revision(repository):
    with (
        pytest.raises(UsageError, match="had no translation into de at v1"),
        deck_at("duel", "v1", lang="de"),
    ):
        pass
