"""A change rewrites only what it concerns."""

import random

import pytest
import yaml

from cardgen.preview.design.saving import Change, Conflict, History
from cardgen.preview.design.yaml_editing import copy, insert, move, remove, set_value
from cardgen.preview.design.yaml_spans import as_text, spans
from cardgen.problems import Mistake, OutputError

LAYERS = """\
# Café 😀
layers:   # from the bottom up
  # The frame
  - {image: 'frame.png',  box: [ 0, 0,  100%, 1in ]}   # keep

  - text: |
      Two
      lines
    box:
      - 1   # left
      - 2
      - 3
      - 4
    color: &ink "#111111"
  - name: inner
    group:
    - {icon: star, color: *ink}
"""


def changed(before, after):
    """The lines that went, and those that came."""
    old, new = before.splitlines(), after.splitlines()
    return [line for line in old if line not in new], [line for line in new if line not in old]


@pytest.mark.parametrize(
    ("steps", "value", "gone", "come"),
    [
        (
            (0, "box"),
            [0, 2.5, "100%", "1in"],
            1,
            ["  - {image: 'frame.png',  box: [ 0, 2.5,  100%, 1in ]}   # keep"],
        ),
        ((0, "image"), "it's.png", 1, ["  - {image: 'it''s.png',  box: [ 0, 0,  100%, 1in ]}   # keep"]),
        (
            (0, "fill"),
            "#fff",
            1,
            ["""  - {image: 'frame.png',  box: [ 0, 0,  100%, 1in ], fill: "#fff"}   # keep"""],
        ),
        ((1, "box"), [7, 2, 3, 4], 1, ["      - 7   # left"]),
        ((1, "text"), "Two\nwords", 1, ["      words"]),
        ((1, "color"), "red", 1, ['    color: &ink "red"']),
        ((1, "size"), 12, 0, ["    size: 12"]),
        ((2, "when"), "a: b", 0, ['    when: "a: b"']),
        ((2, "group", 0, "color"), "null", 1, ['    - {icon: star, color: "null"}']),
    ],
)
def test_setting_touches_one_line(steps, value, gone, come):
    went, came = changed(LAYERS, set_value(LAYERS, ("layers", *steps), value))
    assert (len(went), came) == (gone, come)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("title: T\ncards: [a]\n", "title: T\nfields:\n  cost: {show: art}\ncards: [a]\n"),
        ("cards: [a]", "cards: [a]\nfields:\n  cost: {show: art}"),
        ("fields:\r\n  a: {}\r\n", "fields:\r\n  a: {}\r\n  cost: {show: art}\r\n"),
        ("fields:\n  cost:   # why\n", "fields:\n  cost: {show: art}   # why\n"),
        ("fields: {cost, a}\n", "fields: {cost: {show: art}, a}\n"),
        ("fields: {a: &n {b: 1}, cost: *n}\n", "fields: {a: &n {b: 1}, cost: {<<: *n, show: art}}\n"),
    ],
)
def test_what_is_missing_on_the_way_is_made(before, after):
    assert set_value(before, ("fields", "cost", "show"), "art") == after


def test_lists_keep_their_comments():
    moved = move(LAYERS, ("layers", 0), 2)
    assert moved.endswith("  # The frame\n  - {image: 'frame.png',  box: [ 0, 0,  100%, 1in ]}   # keep\n")
    assert move(moved, ("layers", 2), 0) == LAYERS
    assert remove(copy(LAYERS, ("layers", 1)), ("layers", 2)) == LAYERS
    assert remove(insert(LAYERS, ("layers",), 0, {"icon": "x"}), ("layers", 0)) == LAYERS
    emptied = remove(LAYERS, ("layers", 2, "group", 0))
    assert emptied.endswith("    group: []\n")
    assert insert(emptied, ("layers", 2, "group"), 0, {"icon": "x"}).endswith(
        "    group:\n      - {icon: x}\n"
    )


def test_a_change_that_would_break_an_alias_is_refused():
    for change in (lambda: remove(LAYERS, ("layers", 1)), lambda: move(LAYERS, ("layers", 1), 2)):
        with pytest.raises(Mistake, match="&ink"):
            change()


WORDS = [
    "a",
    "",
    " x ",
    "#1",
    "a: b",
    "{{ n }}",
    "it's",
    '"',
    "1, 2",
    "é😀",
    "a\nb",
    "- a",
    "*a",
    "\x85\t",
    "~",
    1.5,
    True,
]


def random_edit(chance, data):
    """An edit of the text, which it also makes to the plain data."""
    steps, layers = ("layers",), data["layers"]
    groups = [at for at, layer in enumerate(layers) if "group" in layer]
    if groups and chance.random() < 0.3:
        at = chance.choice(groups)
        steps, layers = (*steps, at, "group"), layers[at]["group"]
    do = chance.choice(["set", "set", "unset", "insert", "remove", "move", "copy"]) if layers else "insert"
    at, to = (chance.randrange(len(layers) or 1) for _ in range(2))
    key, word = chance.choice(["text", "box", "color", "name"]), chance.choice(WORDS)
    value = chance.choice([word, [word, 2, 3, 4], {"width": word}])
    if do == "set":
        layers[at] = {**layers[at], key: as_text(value)}
        return lambda text: set_value(text, (*steps, at, key), value)
    if do == "unset":
        layers[at].pop(key, None)
        return lambda text: remove(text, (*steps, at, key))
    if do == "insert":
        layers.insert(at, {key: as_text(value)})
        return lambda text: insert(text, steps, at, {key: value})
    if do == "copy":
        layers.insert(at, as_text(layers[at]))
        return lambda text: copy(text, (*steps, at))
    gone = layers.pop(at)
    if do == "move":
        layers.insert(to, gone)
    return lambda text: move(text, (*steps, at), to) if do == "move" else remove(text, (*steps, at))


@pytest.mark.parametrize("seed", range(12))
def test_random_edits_and_undos_end_on_the_first_bytes(tmp_path, seed):
    text = LAYERS.replace("*ink", "blue").removesuffix("\n" * (seed % 2))
    first = [
        text.encode(),
        b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        yaml.dump(spans(text).data(), default_flow_style=True).encode(),
    ][seed % 3]
    (file := tmp_path / "front.yaml").write_bytes(first)
    chance, history = random.Random(seed), History()

    def read():
        return as_text(yaml.load(file.read_text(encoding="utf-8-sig"), yaml.CBaseLoader))

    for _ in range(60):
        if history.done and chance.random() < 0.2:
            history.undo()
        elif history.undone and chance.random() < 0.3:
            history.redo()
        else:
            expected, change = read(), Change("an edit")
            change.edit(file, random_edit(chance, expected))
            history.make(change)
            assert read() == expected
    last = file.read_bytes()
    assert last != first and (seed % 3 == 2 or "# Café 😀".encode() in last)
    assert seed % 3 != 1 or (last.startswith(first[:3]) and last.count(b"\n") == last.count(b"\r\n"))
    while history.done:
        history.undo()
    assert file.read_bytes() == first


def test_undo_never_overwrites_an_editors_save(tmp_path):
    (file := tmp_path / "front.yaml").write_text("a: 1\n")
    history, change = History(), Change("an edit")
    change.edit(file, lambda text: set_value(text, ("a",), 2))
    history.make(change)
    file.write_text("a: 3\n")
    with pytest.raises(Conflict):
        history.undo()
    assert file.read_text() == "a: 3\n"


def test_a_failed_save_leaves_every_file_as_it_was(tmp_path, monkeypatch):
    import os

    (deck := tmp_path / "deck.yaml").write_text("a: 1\n")
    change, replace = Change("two files"), os.replace
    change.create(tmp_path / "front.yaml", "layers: []\n")
    change.edit(deck, lambda text: set_value(text, ("template",), "front.yaml"))

    def full_disk(source, target):
        if target.name == "deck.yaml":
            raise OSError(28, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", full_disk)
    with pytest.raises(OutputError, match="No space"):
        History().make(change)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"deck.yaml": "a: 1\n"}
