import json

import pytest

from cardgen.faces.face import FaceOptions
from cardgen.problems import UsageError
from cardgen.reprint.manifest import PrintedCard, manifest_bytes, read_manifest

FACES = FaceOptions(bleed=0, low_ink=True, dpi=150)
KEYS = {"ogre": ("f1", "b1"), "wall": ("f2", None)}


@pytest.fixture
def file(deck_of, tmp_path):
    deck = deck_of("title: Café\ncards: [{name: Ogre, count: 2}, {name: Wall}, {name: Gone, count: 0}]")
    (tmp_path / "manifest.json").write_bytes(manifest_bytes(deck, KEYS, FACES, 1))
    return tmp_path / "manifest.json"


def test_each_card_has_a_line_of_its_own(file):
    assert '  "title": "Café",' in (lines := file.read_text("utf-8").splitlines())
    assert lines[-4:-2] == [
        '    {"id": "ogre", "name": "Ogre", "count": 2, "front": "f1", "back": "b1"},',
        '    {"id": "wall", "name": "Wall", "count": 1, "front": "f2", "back": null}',
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_reads_back_as_any_editor_saves_it_and_with_unknown_keys(file, encoding):
    data = json.loads(file.read_bytes())
    data["cards"][0] |= {"name": "half a pair \ud83d", "note": 1}
    file.write_text(json.dumps(data | {"note": 1}), encoding)
    read = read_manifest(file, FaceOptions())
    assert (read.title, read.faces) == ("Café", FACES)
    assert read.cards[0] == PrintedCard("ogre", "half a pair \ud83d", 2, "f1", "b1")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"count": 2', '"count": "2"'),
        ('"count": 2', '"count": true'),
        ('"count": 2', '"count": 2000000000'),
        ('"front": "f1"', '"front": 1'),
        (', "back": null', ""),
        ('"low_ink": true', '"low_ink": "yes"'),
        ('"bleed_mm": 0.0', '"bleed_mm": Infinity'),
        ('"dpi": 150', '"dpi": 0'),
        ('"format": 1', '"format": "1"'),
        ('"title"', '"name"'),
        ("]", ""),
    ],
)
def test_a_wrong_value_is_damage(file, old, new):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(UsageError, match="not a manifest that cardgen wrote, or is damaged"):
        read_manifest(file, FACES)


def test_a_later_format_asks_for_an_upgrade_whatever_else_it_holds(file):
    file.write_text('{"format": 2, "cards": 0}')
    with pytest.raises(UsageError, match="upgrade cardgen"):
        read_manifest(file, FACES)
