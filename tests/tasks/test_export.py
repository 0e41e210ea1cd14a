"""What every export shares: the check before it, its options, its folder, the cache and the cores."""

import subprocess
import sys

import pytest
from export_tools import contents, export, picture, rows, run

from cardgen.exporters import rendering
from cardgen.pipeline.options import BuildOptions
from cardgen.tasks.export import TARGETS, ExportOptions, export_deck


@pytest.mark.parametrize("target", TARGETS)
def test_a_wrong_deck_is_not_exported(write, target):
    result = run(write("cards: [{name: A}]\ncomposition: {total: 2}"), target)
    assert result.exit_code == 1 and "[composition]" in result.stderr and not result.folder.exists()


def test_overflow_stops_an_export_unless_it_is_a_draft(write):
    deck = write(f"cards: [{{name: A, text: {'many words ' * 400}}}]")
    result = run(deck, "png", "--dpi", 30)
    assert result.exit_code == 1 and "[overflow]" in result.stderr and not result.folder.exists()
    assert run(deck, "png", "--dpi", 30, "--draft", "--strict").exit_code == 1
    assert "fronts/a.png" in contents(export(deck, "png", "--dpi", 30, "--draft"))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["png", "--dpi", 0], "from 30 to 2400"),
        (["png", "--dpi", 100_000], "from 30 to 2400"),
        (["png", "--dpi", 2400], "use --dpi 1823 or less"),
        (["mpc", "--dpi", 150], "from 300 to 2400"),
        (["tgc", "--dpi", 600], "only its own canvases"),
        (["tgc", "--bleed", 3], "--bleed belongs to --to png"),
        (["png", "--icc", "a.icc"], "--icc belongs to --to drivethru"),
        (["png", "--bleed", "wide"], "is not a length"),
        (["png", "--bleed", 3, "--rounded"], "not both"),
        (["tts", "--base-url", "my sheets"], "is not the web address"),
        (["png", "--select", "name == 'Z'"], "no card matches"),
        (["png", "--select", "nmae == 'A'"], "did you mean name?"),
        (["png", "--lang", "../x"], "is not a language code"),
        (["pdf"], "is not one of"),
    ],
)
def test_wrong_options_are_explained(write, arguments, said):
    result = run(write("size: jumbo\ncards: [{name: A}]"), *arguments)
    assert result.exit_code == 2 and said in result.stderr and not result.folder.exists()


def test_an_export_replaces_the_last_one_and_spares_the_users_files(write):
    folder = export(write("cards: [{name: Old}, {name: Kept}]"), "png", "--dpi", 30)
    (folder / "fronts/notes.txt").write_text("mine")
    export(write("cards: [{name: New}, {name: Kept}]"), "png", "--dpi", 30)
    before = contents(folder)
    assert set(before) == {
        "backs/back.png",
        "cards.csv",
        *(f"fronts/{n}" for n in ("kept.png", "new.png", "notes.txt")),
    }
    assert run(write("cards: [{name: New, count: many}]"), "png").exit_code == 1
    assert contents(folder) == before


def test_a_card_list_and_a_translation_are_exported(write, cardgen_cli):
    listed = write("Name,Count\nAce,3\n", "list.csv")
    assert run(listed, "png", "--dpi", 30).exit_code == 0
    assert rows(listed.parent.parent / "out/list/png/cards.csv")[0]["count"] == "3"

    deck = write("cards: [{name: Moon}]")
    english = export(deck, "png", "--dpi", 30)
    assert cardgen_cli("translate", deck, "--lang", "de").exit_code == 0
    file = deck.parent / "translations/de.yaml"
    file.write_bytes(file.read_bytes().replace(b'translated: ""', b'translated: "Mond"'))
    export(deck, "png", "--dpi", 30, "--lang", "de")
    german = english.parent.with_name("game-de") / "png"
    assert [(row["name"], row["front"]) for row in rows(german / "cards.csv")] == [
        ("Mond", "fronts/moon.png")
    ]
    assert picture(german / "fronts/moon.png").tobytes() != picture(english / "fronts/moon.png").tobytes()


def test_cores_and_the_cache_change_no_byte(write, tmp_path, monkeypatch):
    deck = write(f"cards: [{{name: 'Card {{{{ n }}}}', each: {{n: {list(range(20))}}}}}]")
    shared_out, real = [], rendering.in_parallel

    def counting(function, parcels, jobs):
        shared_out.append((sum(map(len, parcels)), jobs))
        return real(function, parcels, jobs)

    monkeypatch.setattr(rendering, "in_parallel", counting)
    results, steps = [], []
    for name, jobs, cache in (("cold", 2, True), ("warm", 2, True), ("plain", 1, False)):
        options = ExportOptions("png", BuildOptions(tmp_path / name, jobs=jobs, cache=cache), dpi=31)
        results.append(contents(export_deck(deck, options, lambda *step: steps.append(step)).folder))
    assert results[0] == results[1] == results[2] and len(results[0]) == 22
    assert shared_out == [(21, 2), (0, 0), (21, 1)]
    assert [done for task, done, _ in steps if task == "Drawing pictures"] == [*range(22)] * 3


def test_help_loads_no_renderer():
    code = (
        "import sys, cardgen.cli.export_command; print({'PIL', 'pikepdf', 'weasyprint'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
