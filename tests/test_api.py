import inspect
import subprocess
import sys
import typing

import pytest

import cardgen
from cardgen.cli import export_command
from cardgen.cli.build_command import command
from cardgen.source.options import SourceKeywords

DECK = "title: Coin Toss\ncards:\n  - {name: Heads, count: 3}\n  - {name: Tails, count: 3}\n"


def keywords(function):
    return set(inspect.signature(function).parameters) - {"source"} | set(SourceKeywords.__annotations__)


def test_importing_loads_nothing_else():
    script = (
        "import sys, cardgen; print(*(m for m in sys.modules if m.startswith(('cardgen', 'yaml', 'click'))))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["cardgen"]


def test_the_functions_are_public_and_their_types_can_be_named():
    assert cardgen.__all__ == dir(cardgen) == ["build", "check", "export", "load", "release"]
    returns = [typing.get_type_hints(getattr(cardgen, name))["return"] for name in cardgen.__all__]
    assert returns == [cardgen.Built, cardgen.Checked, cardgen.Exported, cardgen.Deck, cardgen.Released]
    assert not hasattr(cardgen, "anything_else")


def test_build_takes_every_option_of_the_command():
    options = {parameter.name for parameter in command.params} - {"paths", "watch"}
    assert keywords(cardgen.build) == options | {"path", "progress"}


def test_export_takes_every_option_of_the_command():
    options = {parameter.name for parameter in export_command.command.params}
    assert keywords(cardgen.export) == options | {"progress"}


def test_export_lists_the_files_that_it_wrote(write, tmp_path, capfd):
    exported = cardgen.export(write(DECK), to="png", output=tmp_path / "out", dpi=50, bleed=2)
    assert exported.folder == tmp_path / "out/game/png"
    assert sorted(file.parent.name for file in exported.files if file.suffix == ".png") == [
        "backs",
        "fronts",
        "fronts",
    ]
    assert all(file.is_file() for file in exported.files)
    assert repr(exported).startswith("<Exported 'Coin Toss': 4 files in ")
    assert capfd.readouterr() == ("", "")
    with pytest.raises(cardgen.UsageError, match="there is no target"):
        cardgen.export(write(DECK), to="gif")


def test_load_check_and_build_print_nothing(write, tmp_path, capfd):
    deck, steps = write(DECK), []
    assert [(card.name, card.count) for card in cardgen.load(str(deck.parent)).cards] == [
        ("Heads", 3),
        ("Tails", 3),
    ]
    assert cardgen.check(deck).ok
    options = {"paper": "a5", "layout": "duplex", "offset": (1, -0.5), "bleed": 1.5, "gap": "0.125in"}
    built = cardgen.build(
        str(deck), output=str(tmp_path / "out"), progress=lambda *s: steps.append(s), **options
    )
    assert (built.folder, built.copies, built.sheets, built.problems) == (tmp_path / "out/game", 6, 2, ())
    assert "1,-0.5" in " ".join(built.advice)
    assert all(file.is_file() for file in built.files)
    assert steps[-1][0] == "Writing"
    assert capfd.readouterr() == ("", "")


def test_a_wrong_deck_raises_and_writes_nothing(write, tmp_path):
    deck = write(DECK + "composition: {total: 7}\n")
    assert [(problem.rule, problem.line) for problem in cardgen.check(deck).problems] == [("composition", 5)]
    with pytest.raises(cardgen.DeckError) as raised:
        cardgen.build(deck, output=tmp_path / "out")
    assert [problem.rule for problem in raised.value.problems] == ["composition"]
    assert not (tmp_path / "out").exists()
    with pytest.raises(cardgen.UsageError, match="there is no file"):
        cardgen.load(tmp_path / "lost.yaml")


def test_a_script_needs_no_main_guard(write, tmp_path):
    write("<p>{{ card.name }}</p>", "plain.html")
    write("template: plain.html\ncards:\n" + "".join(f"  - name: Card {n}\n" for n in range(140)))
    script = write("import cardgen\nprint(cardgen.build('.', jobs=2, cache=False).copies)\n", "make.py")
    assert subprocess.check_output([sys.executable, script], cwd=script.parent, text=True).split() == ["140"]
