import json
import subprocess
import sys

import click
import pytest

from cardgen.cli.print_options import print_options
from cardgen.model.loader import load_deck
from cardgen.model.measures import Size
from cardgen.model.spec.printing import Offset
from cardgen.problems import OutputError, UsageError
from cardgen.sheets.saved_offsets import offsets_path, write_offsets
from cardgen.sheets.settings import PRINT_FLAGS, print_settings


@pytest.fixture(autouse=True)
def own_config(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDGEN_CONFIG_DIR", str(tmp_path / "config"))


def test_a_flag_wins_over_the_deck(deck_of):
    deck = deck_of("""
        print: {paper: Letter, layout: duplex, bleed: 0.125in, low_ink: yes, offset: [1, -2.5], gap: 2}
        cards: [{name: A}]
    """)
    kept = print_settings(deck, paper=None)
    assert (kept.paper.name, kept.bleed, kept.low_ink, kept.offset) == ("Letter", 3175, True, (1000, -2500))
    given = print_settings(deck, paper="a3", low_ink=False, offset="0,0", gap="0")
    assert (given.paper.name, given.low_ink, given.offset, given.gap) == ("A3", False, (0, 0), 0)
    assert given.layout == "duplex"


@pytest.mark.parametrize("length", ["25.4", 25.4, "25.4mm", "2.54cm", "1in", "72pt", "1 IN"])
def test_lengths_take_any_unit(length):
    assert print_settings(None, margin=length).margin == 25_400


def test_paper_may_be_given_either_way_up():
    assert print_settings(None, paper="6x4in").paper == Size(101_600, 152_400)


def test_faces_have_at_least_the_usual_bleed():
    assert [print_settings(None, bleed=bleed).face_bleed for bleed in (0, 2, 5)] == [3175, 3175, 5000]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ({"paper": "leter"}, "--paper: 'leter' is not a paper size; did you mean letter?"),
        ({"layout": "duplx"}, "did you mean duplex?"),
        ({"offset": "1,5,2"}, "as in 1.5,-2"),
        ({"offset": "30,0"}, "more than 20 mm"),
        ({"bleed": "-1"}, "negative"),
        ({"bleed": "3in"}, "more than 25 mm"),
        ({"margin": "wide"}, "--margin: 'wide' is not a length"),
        ({"card_thickness": "32"}, "--card-thickness: 32 mm is not the thickness"),
        ({"papr": "a4"}, "no such option; did you mean paper?"),
    ],
)
def test_a_wrong_flag_is_named_with_its_fix(flags, words):
    with pytest.raises(UsageError) as raised:
        print_settings(None, **flags)
    assert words in str(raised.value)


def test_a_wrong_value_in_the_deck_has_its_line(write):
    (problem,) = load_deck(write("cards: [{name: A}]\nprint:\n  flip: shrot\n")).problems
    assert (problem.line, problem.hint) == (3, "did you mean short?")


def test_every_setting_has_a_flag_that_is_none_unless_given():
    command = click.command()(print_options(lambda **flags: flags))
    assert command.main([], standalone_mode=False) == dict.fromkeys(PRINT_FLAGS)


def test_a_saved_offset_serves_only_its_own_flip_and_orientation():
    write_offsets({("portrait", "long"): Offset(1500, -2000)})
    assert json.loads(offsets_path().read_text()) == {
        "format": 1,
        "offsets": {"portrait": {"long": "1.5,-2"}},
    }
    assert print_settings(None, layout="duplex").offset_for("portrait") == (1500, -2000)
    assert print_settings(None, layout="duplex").offset_for("landscape") == (0, 0)
    assert print_settings(None, layout="duplex", flip="short").offset_for("portrait") == (0, 0)
    assert print_settings(None, layout="duplex", offset="0,0").offset_for("portrait") == (0, 0)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "--forget"),
        ("[]", "--forget"),
        ('{"format": 1, "offsets": {"portrait": {"long": "x"}}}', "--forget"),
        ('{"format": 2}', "upgrade cardgen"),
    ],
)
def test_an_unreadable_saved_offset_stops_only_the_builds_that_need_it(text, words):
    offsets_path().parent.mkdir()
    offsets_path().write_text(text)
    assert print_settings(None).layout == "fronts"
    with pytest.raises(OutputError, match=words):
        print_settings(None, layout="duplex")


def test_settings_and_plans_load_no_drawing_library():
    code = "import sys, cardgen.sheets.printing, cardgen.cli.calibrate_command; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"reportlab", "pikepdf", "weasyprint", "PIL"} & set(loaded.split())
