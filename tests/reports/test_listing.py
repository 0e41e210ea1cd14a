import csv
import io
import json

import pytest
from list_files import cards_of

from cardgen.reports.listing import listing
from cardgen.support.safe_csv import write_csv

DECK = """
    title: T
    tables: {sets: {columns: [cards, gold], rows: [[2, 5]]}}
    cards:
      - {name: 火の玉, count: 12, value: +2, cost: -1, tags: [a, b], back: {text: Spell}}
      - {name: "=1+1", text: "One\\n\\e[31mtwo and a good many more words than fit", back: none}
      - {name: Sets, text: "{{ table('sets') }}"}
"""


@pytest.mark.parametrize("cell", ["=1+1", "+2", "-1+1", "@SUM(A1)", "\t=1", "＝1", "'=1"])
def test_no_cell_is_a_live_formula(cell):
    assert next(csv.reader(io.StringIO(write_csv([[cell, -1, "a;=b"]])))) == ["'" + cell, "-1", "a;=b"]


def test_a_semicolon_cannot_start_a_cell():
    assert write_csv([["a;=b", None]]) == '"a;=b",\n'


def test_json_has_fields_as_typed_and_tables_as_text(write, cardgen_cli):
    first, _, last = json.loads(cardgen_cli("list", write(DECK), "--format", "json").stdout)
    assert (first["count"], first["value"], first["tags"]) == (12, "+2", ["a", "b"])
    assert last["text"] == "cards | gold\n2 | 5"


def test_csv_reads_back_with_its_backs_and_signs(write, cardgen_cli):
    deck = write(DECK)
    text = cardgen_cli("list", deck, "--format", "csv").stdout
    again = cards_of(write(text.replace("\x1b", ""), "again.csv"))
    assert again[0] == cards_of(deck)[0]
    assert (again[1]["name"], again[1]["back"]) == ("=1+1", "none")


def test_the_table_fits_the_terminal(deck_of):
    assert listing(deck_of(DECK), "table", 50).splitlines() == [
        "id      count  name    text",
        "------  -----  ------  ---------------------------",
        "火の玉     12  火の玉",
        r"1-1         1  =1+1    One / \x1b[31mtwo and a go…",
        "sets        1  Sets    cards | gold / 2 | 5",
        "",
        "3 cards, 14 copies",
        "No room for: value, cost, tags, back.text, back. --format csv and --format json show everything.",
    ]


def test_notes_go_to_standard_error(write, cardgen_cli):
    result = cardgen_cli("list", write("Title,Qty\nOgre,2\n", "cards.csv"))
    assert "columns used" in result.stderr and result.stdout.endswith("1 card, 2 copies\n")
