"""Any cards read back the same from any format, and no bytes end in a traceback."""

import csv
import json
import tempfile
from pathlib import Path

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from list_files import as_csv, as_ods, as_xlsx, cards_of, parts_of, zipped

from cardgen.model.loader import load_deck
from cardgen.reports.listing import listing

PIECES = [
    "Draw",
    "two",
    "été",
    "火の玉",
    "Меч",
    "😀",
    " ",
    "\n",
    "\t",
    ",",
    ";",
    "|",
    '"',
    "'",
    "\\",
    "#",
    ": ",
    "{{ x }}",
]
PIECES += ["<b>", "&", "*", "+2", "-", "@", "010", "1.10", "No", "null", "[", "}", "%"]
TEXT = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).map(str.strip).filter(bool)
# In CSV, an apostrophe before a formula's sign is the guard that `list` writes. A leading # is questioned.
# A bare list reads \n as a line break.
CELL = TEXT.filter(lambda text: not text.startswith(("'", "#")) and "\\n" not in text)
CARD = st.fixed_dictionaries(
    {"name": CELL, "count": st.integers(0, 99), "text": CELL}, optional={"lore_note": CELL}
)
CARDS = st.lists(CARD, min_size=1, max_size=5)
FIELDS = ["name", "count", "text", "lore_note"]


def rows_of(cards):
    return [
        ["Title", "Qty", "Description", "Lore note"],
        *([card.get(f, "") for f in FIELDS] for card in cards),
    ]


def read(content, name, reader=cards_of):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return reader(path)


@settings(max_examples=200)
@given(
    CARDS,
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([[], [["My game"], []]]),
)
def test_any_dialect_of_csv(cards, delimiter, newline, quoting, encoding, title):
    text = as_csv(title + rows_of(cards), delimiter, newline, quoting)
    assert read(text.encode(encoding), "cards.csv") == cards


@settings(max_examples=30)
@given(CARDS)
def test_workbooks(cards):
    assert read(as_xlsx(rows_of(cards)), "cards.xlsx") == read(as_ods(rows_of(cards)), "cards.ods") == cards


@given(CARDS, st.booleans(), st.booleans())
def test_json_and_yaml(cards, by_column, compact):
    data = {field: [card.get(field) for card in cards] for field in FIELDS} if by_column else cards
    assert read(json.dumps(data, ensure_ascii=compact, indent=None if compact else 2), "cards.json") == cards
    assert read(yaml.dump(data, allow_unicode=not compact, default_flow_style=compact), "cards.yaml") == cards


@given(
    st.lists(
        st.fixed_dictionaries({"name": TEXT, "count": st.integers(0, 9), "text": TEXT}),
        min_size=1,
        max_size=4,
    )
)
def test_what_list_writes_reads_back(cards):
    deck = read(json.dumps(cards), "cards.json", load_deck).deck
    for form in ("csv", "json"):
        assert read(listing(deck, form), f"cards.{form}") == cards


ROWS = [["Name", "Qty", "Text"], ["Ogre", 2, "Roar, twice"], ["Imp", 1, "é"]]
RECORDS = {"beasts": [{"name": "Ogre", "count": 2, "back": {"text": "x"}}], "more": {"Imp": {"tags": ["a"]}}}
SAMPLES = {
    "a.csv": as_csv(ROWS).encode(),
    "a.json": json.dumps(RECORDS).encode(),
    "a.yaml": yaml.dump(RECORDS).encode(),
    "deck.yaml": b"title: T\ncards:\n  - &a {name: A, text: 'b'}\n  - <<: *a\n    text: |\n      c # d\n",
    "a.xlsx": as_xlsx(ROWS),
    "a.ods": as_ods(ROWS),
}
NOISE = st.binary(max_size=4) | st.sampled_from([bytes([sign]) for sign in b"\"',:;#&*!|>-?[]{}\n\t 09"])
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 5), NOISE), min_size=1, max_size=4)


def edited(data, edits):
    for share, cut, noise in edits:
        start = int(share * len(data))
        data = data[:start] + noise + data[start + cut :]
    return data


def assert_read_or_refused(content, name):
    loaded = read(content, name, load_deck)
    assert (loaded.deck and loaded.deck.cards) or any(problem.level == "error" for problem in loaded.problems)


@settings(max_examples=400)
@given(st.sampled_from(sorted(SAMPLES)), EDITS)
def test_a_damaged_file(name, edits):
    assert_read_or_refused(edited(SAMPLES[name], edits), name)


@settings(max_examples=100)
@given(st.sampled_from(["a.xlsx", "a.ods"]), st.integers(0, 20), EDITS)
def test_a_damaged_part_of_a_workbook(name, index, edits):
    parts = parts_of(SAMPLES[name])
    part = sorted(parts)[index % len(parts)]
    assert_read_or_refused(zipped(parts | {part: edited(parts[part], edits)}), name)


@settings(max_examples=200)
@given(st.sampled_from(sorted(SAMPLES)), st.binary(max_size=60))
def test_any_bytes(name, content):
    assert_read_or_refused(content, name)


WORDS = st.sampled_from(
    ["name", "count", "cards", "text", "back", "id", "size", "tags", "0", "", "Ogre", "a.png"]
)
VALUES = st.recursive(
    st.none() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=10,
)


@settings(max_examples=400)
@given(VALUES, st.sampled_from(["a.json", "a.yaml"]))
def test_any_shape(value, name):
    assert_read_or_refused(json.dumps(value), name)
