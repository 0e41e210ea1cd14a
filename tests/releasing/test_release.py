import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pypdfium2
import pytest
import yaml
from build_tools import edit
from PIL import Image

import cardgen
from cardgen.faces import layouts

GAME = """
title: Harbour
version: "1.2"
players: 2
credits: Made for the tests.
components: Two dice
print: {offset: "3,3"}
cards: [{name: Raid, count: 2, artist: Studio A}, {name: Sail, provisional: true}]
pieces: [{name: Coin, count: 3}]
score_pad: {rows: [Gold]}
rules: [{title: Play, summary: Take turns., text: Take turns.}]
"""
SMALL = {
    "papers": "a4",
    "layouts": "duplex",
    "low_ink": False,
    "omit": "box,web,rulebook,rulesheet,cover",
    "jobs": 1,
}


def unzipped(released):
    with zipfile.ZipFile(released.file) as archive:
        return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def text_of(pdf):
    return " ".join(
        " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)).split()
    )


def test_one_zip_holds_all_that_a_stranger_needs(write, tmp_path, monkeypatch):
    drawn, usual = [], layouts.laid_out
    monkeypatch.setattr(
        layouts, "laid_out", lambda batch: drawn.extend(f.key for f in batch.faces) or usual(batch)
    )
    released = cardgen.release(write(GAME), output=tmp_path, jobs=1, cache=False)
    files = unzipped(released)
    assert released.file == tmp_path / "game" / "game-1.2.zip" and len(drawn) == len(set(drawn)) > 0
    for paper in ("A4", "Letter"):
        for ink in ("colour", "low-ink"):
            wanted = [
                f"{part}-{paper}-{ink}-{way}" for part in ("cards", "pieces") for way in ("duplex", "fold")
            ]
            wanted += [
                f"box-{paper}-{ink}",
                f"scorepad-{paper}-{ink}",
                f"rulebook-{paper}",
                f"rulesheet-{paper}",
            ]
            assert {f"{paper}/game-{name}.pdf" for name in wanted} <= set(files)
    assert round(pypdfium2.PdfDocument(files["Letter/game-rulebook-Letter.pdf"]).get_page_size(0)[0]) == 612
    assert "web-rulebook/rulebook.html" in files and Image.open(io.BytesIO(files["cover.png"])).size == (
        1260,
        1000,
    )
    assert len(pypdfium2.PdfDocument(files["00-START-HERE.pdf"])) == 1
    first = text_of(files["00-START-HERE.pdf"])
    assert all(
        words in first for words in ("game-cards-A4-colour-fold.pdf 1 sheet", "Two dice", "long edge", "Cut")
    )
    credits = files["credits.txt"].decode("utf-8-sig")
    assert all(
        words in credits
        for words in ("Made for the tests.", "Studio A: Raid", "Fira Sans", "Open Font", "Material")
    )
    assert [(problem.rule, problem.level) for problem in released.problems if problem.level != "note"] == [
        ("provisional", "warning")
    ]


def test_the_same_bytes_each_time_and_never_an_offset(write, tmp_path):
    path = write(GAME)
    first = cardgen.release(path, output=tmp_path / "a", cache=False, **SMALL)
    edit(path, 'print: {offset: "3,3"}', "")
    assert cardgen.release(path, output=tmp_path / "b", **SMALL).file.read_bytes() == first.file.read_bytes()


def test_the_decks_key_and_the_flags_narrow_the_set(write, tmp_path, cardgen_cli):
    path = write(
        GAME + "release: {papers: letter, low_ink: true, omit: [box, web, rulebook, rulesheet, pieces]}"
    )
    result = cardgen_cli(
        "release", path, "-o", tmp_path, "--layout", "fold", "--omit", "cover,scorepad", "--jobs", "1"
    )
    assert result.exit_code == 0, result.output
    names = zipfile.ZipFile(tmp_path / "game" / "game-1.2.zip").namelist()
    assert [Path(name).name for name in names] == [
        "00-START-HERE.pdf",
        "credits.txt",
        "game-cards-Letter-low-ink-fold.pdf",
    ]
    with pytest.raises(cardgen.UsageError, match="did you mean box"):
        cardgen.release(path, omit="bxo")


def test_a_deck_with_errors_is_refused(write, tmp_path, cardgen_cli):
    result = cardgen_cli("release", write(GAME + "composition: {total: 9}"), "-o", tmp_path / "out")
    assert (
        result.exit_code == 1 and "Nothing was written" in result.stderr and not (tmp_path / "out").exists()
    )


def test_translations_and_an_update_pack(write, tmp_path, cardgen_cli):
    path = write(GAME)
    cardgen.build(path, output=tmp_path / "then", only="cards", jobs=1)
    cardgen_cli("translate", path, "--lang", "de")
    edit(path, "name: Sail", "name: Sail, color: red")
    files = unzipped(
        cardgen.release(path, output=tmp_path, since=tmp_path / "then/game/manifest.json", **SMALL)
    )
    changed = text_of(files["update/A4/game-changed-cards-A4-colour-duplex.pdf"])
    assert "Sail" in changed and "Raid" not in changed and not any("changed-pieces" in name for name in files)
    assert "1 x Sail (changed)" in files["update/changes.txt"].decode()
    files = unzipped(cardgen.release(path, output=tmp_path, lang="all", **SMALL))
    assert "Was du druckst" in text_of(files["de/00-START-HERE.pdf"])
    assert (
        "de/A4/game-de-cards-A4-colour-duplex.pdf" in files and "A4/game-cards-A4-colour-duplex.pdf" in files
    )


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="the action's script needs bash")
def test_the_action_attaches_the_zip_to_a_tag(write, tmp_path):
    game = write(
        "cards: [{name: A}]\nrelease: {papers: a4, layouts: fold, low_ink: false, omit: [box, cover]}"
    ).parent
    write('#!/bin/sh\necho "$@" >> calls\n[ "$2" != view ]', "gh").chmod(0o755)
    action = yaml.safe_load((Path(__file__).parents[2] / "action.yml").read_text(encoding="utf-8"))
    env = os.environ | dict.fromkeys(action["runs"]["steps"][-1]["env"], "")
    env |= {"CARDGEN": str(Path(sys.executable).with_name("cardgen")), "DECK_PATHS": ".", "RELEASE": "."}
    env |= {
        "PATH": f"{game}{os.pathsep}{env['PATH']}",
        "TMPDIR": str(tmp_path),
        "RELEASE_OPTIONS": "--jobs 1",
    }
    env |= {"GITHUB_OUTPUT": "outputs", "GITHUB_REF_TYPE": "tag", "GITHUB_REF_NAME": "v1"}
    subprocess.run(
        ["bash", "-eo", "pipefail", "-c", action["runs"]["steps"][-1]["run"]], cwd=game, env=env, check=True
    )
    made = (game / "outputs").read_text().strip().removeprefix("zip=")
    calls = (game / "calls").read_text().splitlines()
    assert zipfile.is_zipfile(made) and calls[1].startswith("release create v1")
    assert calls[2] == f"release upload v1 {made} --clobber"
