"""Opens what release 1.0 stored, and compares today's answers with its answers. See README.md."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import jsonschema
import pytest
import yaml
from PIL import Image, ImageChops

import cardgen

STORED, EXPECTED = Path(__file__).parent / "stored", Path(__file__).parent / "expected"


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))


def expected(name):
    return json.loads((EXPECTED / f"{name}.json").read_bytes())


def losses(old, new, where=""):
    """Each value of `old` that `new` lacks or has changed. A mapping may gain keys, and `notes` items."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from losses(value, new[key], f"{where}/{key}") if key in new else [f"{where}/{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and where.endswith("/notes"):
        yield from (f"{where} lacks {note}" for note in old if all(any(losses(note, n)) for n in new))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{where}/{number}")
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{where} was {old!r}, and is {new!r}"


def key_paths(data, where=""):
    """The path of every key, for JSON whose values may change."""
    if isinstance(data, list):
        return {path for item in data for path in key_paths(item, where)}
    items = data.items() if isinstance(data, dict) else ()
    return {path for key, value in items for path in (f"{where}/{key}", *key_paths(value, f"{where}/{key}"))}


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        ({"a": [1], "notes": ["y", "x"], "b": 2}, True),
        ({"notes": ["x"]}, False),
        ({"a": ["1"], "notes": ["x"]}, False),
        ({"a": [True], "notes": ["x"]}, False),
        ({"a": [1, 2], "notes": ["x"]}, False),
        ({"a": [1], "notes": ["y"]}, False),
    ],
)
def test_the_comparison_allows_only_gains(new, kept):
    assert any(losses({"a": [1], "notes": ["x"]}, new)) != kept


@pytest.mark.parametrize(
    ("name", "command", "status"),
    [
        ("list", "list ferry", 0),
        ("list-translated", "list ferry --lang de", 0),
        ("list-edition", "list ferry/winter.yaml", 0),
        ("list-csv", "list cards.csv", 0),
        ("check", "check ferry --editions --strict", 0),
        ("check-faulty", "check faulty.yaml", 1),
        ("stats", "stats ferry", 0),
        ("diff", "diff ferry ferry/winter.yaml --exit-code", 1),
    ],
)
def test_a_commands_json_loses_nothing(cardgen_cli, name, command, status):
    result = cardgen_cli(*command.split(), "--format", "json")
    assert result.exit_code == status, result.output
    assert not list(losses(expected(name), json.loads(result.stdout)))


def test_sarif_keeps_its_keys_rules_and_places(cardgen_cli):
    log = json.loads(cardgen_cli("check", "faulty.yaml", "--format", "sarif").stdout)
    old, run = expected("sarif"), log["runs"][0]
    assert set(old["keys"]) <= key_paths(log)
    assert set(old["rules"]) <= {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert not list(losses(old["results"], run["results"]))


def test_the_schema_takes_the_decks_and_keeps_its_keys(cardgen_cli):
    schema = json.loads(cardgen_cli("schema").stdout)
    assert set(expected("schema-keys")) <= set(schema["properties"])
    for deck in ("ferry/deck.yaml", "ferry/winter.yaml", "market/deck.yaml"):
        jsonschema.validate(yaml.safe_load(Path(deck).read_bytes()), schema)


def test_the_saved_object_for_tabletop_simulator_loses_nothing(cardgen_cli):
    cardgen_cli("export", "ferry", "--to", "tts", "--base-url", "https://example.com/", "--jobs", "1")
    # A sheet's name ends in a hash of its bytes, which depend on the PNG library.
    saved = re.sub(r"-[0-9a-f]{10}\.png", ".png", Path("output/ferry/tts/ferry.json").read_text("utf-8"))
    assert not list(losses(expected("tts"), json.loads(saved)))


def test_the_previews_state_keeps_its_keys():
    command = [sys.executable, "-m", "cardgen", "preview", "ferry", "--port", "0", "--no-open", "--jobs", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as preview:
        try:
            address = re.search(r"http://[^/\s]+", preview.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(f"{address}/state", timeout=60) as answer:
                state = json.load(answer)
        finally:
            preview.terminate()
    assert set(expected("preview-keys")) <= key_paths(state)


def test_a_program_for_the_python_api_gives_the_same_answers():
    result = subprocess.run([sys.executable, "program.py"], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")
    assert not list(losses(expected("program"), json.loads(result.stdout)))


@pytest.mark.parametrize("deck", ["ferry", "ferry --lang de", "market", "cards.csv"])
def test_a_sound_deck_passes_strictly(cardgen_cli, deck):
    result = cardgen_cli("check", *deck.split(), "--strict", "--render", "--jobs", "1")
    assert result.exit_code == 0, result.output


def test_an_update_keeps_every_line_of_the_translation(cardgen_cli):
    file = Path("ferry/translations/de.yaml")
    before = [line for line in file.read_text("utf-8").splitlines() if not line.lstrip().startswith("#:")]
    assert cardgen_cli("translate", "ferry").exit_code == 0
    after = file.read_text("utf-8")
    assert set(before) <= set(after.splitlines())
    assert not re.search(r"(?m)^\s*(was|unused):", after)


@pytest.mark.parametrize(
    ("manifest", "deck", "options"),
    [
        ("ferry", "ferry", {"layout": "duplex"}),
        ("ferry-de", "ferry", {"layout": "duplex", "lang": "de"}),
        ("ferry-low-ink", "ferry", {"layout": "duplex", "low_ink": True, "bleed": 3}),
        ("market", "market", {"layout": "duplex"}),
        ("winter", "ferry/winter.yaml", {"layout": "fronts"}),
    ],
)
def test_an_unchanged_deck_has_nothing_to_reprint(manifest, deck, options):
    built = cardgen.build(deck, since=f"manifests/{manifest}.json", jobs=1, **options)
    assert (list(built.reprint.put_in), list(built.reprint.take_out), built.copies) == ([], [], 0)


def test_a_new_manifest_loses_nothing():
    built = cardgen.build("ferry", only="cards", jobs=1)
    old = json.loads(Path("manifests/ferry.json").read_bytes()) | {"cardgen": cardgen.__version__}
    assert not list(losses(old, json.loads((built.folder / "manifest.json").read_bytes())))


def test_a_build_knows_the_files_of_an_old_output_folder():
    folder, deck = Path("printed/ferry"), Path("ferry/deck.yaml")
    old = {name: (folder / name).read_bytes() for name in ("cards.pdf", "rulesheet.pdf")}
    (folder / "notes.txt").write_text("mine")
    (drawing,) = folder.glob("assets/*.svg")
    deck.write_bytes(deck.read_bytes().replace(b"image: art/fog.svg", b"icon: cloud"))

    built = cardgen.build("ferry", "printed", only="cards", jobs=1)

    assert (folder / "cards.pdf").read_bytes() != old["cards.pdf"]
    assert not drawing.exists()
    assert (folder / "rulesheet.pdf").read_bytes() == old["rulesheet.pdf"]
    assert [file.name for file in built.outdated] == ["rulesheet.pdf"]
    assert (folder / "notes.txt").read_text() == "mine"


def test_saved_offsets_are_used_and_kept(cardgen_cli, monkeypatch):
    monkeypatch.setenv("CARDGEN_CONFIG_DIR", str(Path("settings").resolve()))
    assert cardgen_cli("calibrate", "--flip", "short", "--offset", "3,3", "--save").exit_code == 0
    for orientation, flip, offset in (("portrait", "long", "1.5,-2"), ("landscape", "short", "-0.5,1")):
        built = cardgen.build(
            "ferry", only="cards", layout="duplex", orientation=orientation, flip=flip, jobs=1
        )
        assert f"{offset} mm" in " ".join(built.advice)


@pytest.mark.parametrize("deck", ["ferry", "market"])
def test_a_decks_own_templates_keep_their_look(cardgen_cli, deck):
    assert cardgen_cli("export", deck, "--to", "png", "--dpi", "100", "--jobs", "1").exit_code == 0
    frozen = EXPECTED / "faces" / deck
    pictures = sorted(frozen.glob("*/*.png"))
    assert pictures
    for picture in pictures:
        exported = Path("output", deck, "png", picture.relative_to(frozen))
        with Image.open(picture) as old, Image.open(exported) as new:
            assert new.size == old.size, picture.name
            # Halving the size evens out the smoothing of edges, which differs between machines.
            change = ImageChops.difference(old.convert("RGB").reduce(2), new.convert("RGB").reduce(2))
        assert max(high for _, high in change.getextrema()) <= 32, picture.name
