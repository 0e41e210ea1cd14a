"""Turns a list file into its cards, telling its format by its content first and its extension second."""

from __future__ import annotations

import re

from cardgen.source.decoding import NAMES, decode, unfenced
from cardgen.source.lists.card_list import CardList, card_list
from cardgen.source.lists.pictures import locate_pictures
from cardgen.source.lists.reading import Doubt, Reading, Table
from cardgen.source.lists.records import tables_of
from cardgen.source.root import Root, read_bytes
from cardgen.source.yaml_file import parse_yaml
from cardgen.support.collector import collector_paused

_JSON_START = re.compile(r'\s*(\[\s*\{\s*|\{\s*)"[^"\n]*"\s*:')
_MARKUP_START = re.compile(r"\s*<(!doctype|html|\?xml|table)", re.IGNORECASE)
_READ_TWICE = re.compile("Ã[\xa0-\xbf]|â€[™œ“”]")


def read_list(reading: Reading, root: Root) -> CardList:
    """Reads a card list in any of its formats. Raises DeckError."""
    with collector_paused():
        return finished(_tables(reading), reading, root)


def finished(tables: list[Table], reading: Reading, root: Root) -> CardList:
    cards = card_list(tables, reading)
    locate_pictures(cards, reading, root)
    return cards


def list_text(data: bytes, reading: Reading) -> str:
    decoded = decode(data, reading.file, reading.options.encoding)
    if decoded.guess:
        line, word = decoded.example
        if decoded.sure:
            message = f"read as {NAMES[decoded.guess]}, which gives {word}"
            reading.say(
                "note", message, reading.at(line), "if that is wrong, save it as UTF-8, or set `encoding`"
            )
        else:
            message = f"this file is not UTF-8, and its encoding is unsure: {decoded.guess} gives {word}"
            advice = "save it as UTF-8; or, if that reads rightly, {}"
            reading.doubts.append(
                Doubt(message, reading.at(line), advice, "encoding", decoded.guess, decoded.guess)
            )
    elif garbled := _READ_TWICE.search(decoded.text):
        message = f"'{garbled[0]}' looks like UTF-8 that was opened in another encoding and saved again"
        position = reading.at(decoded.text.count("\n", 0, garbled.start()) + 1)
        reading.say("warning", message, position, "import the original as UTF-8, or retype the accents")
    return unfenced(decoded.text)


def _tables(reading: Reading) -> list[Table]:
    # A deck that names no list should not wait for these to load.
    from cardgen.source.json_file import parse_json
    from cardgen.source.lists.delimited import read_delimited
    from cardgen.source.lists.grid import tables_in
    from cardgen.source.lists.workbook import is_workbook, workbook_tables

    data = read_bytes(reading.path)
    if is_workbook(data):
        return workbook_tables(data, reading)
    text, suffix = list_text(data, reading), reading.path.suffix.lower()
    if suffix in (".yaml", ".yml"):
        return tables_of(parse_yaml(text, reading.file, reading.problems, "warning"), reading)
    if suffix in (".json", ".jsonl") or _JSON_START.match(text):
        return tables_of(parse_json(text, reading.file, reading.problems), reading)
    if _MARKUP_START.match(text):
        hint = "download or export the list as CSV, XLSX or ODS"
        raise reading.refusal("this is a web page or XML, not a card list", reading.at(), hint)
    if reading.options.sheet:
        reading.chosen([], "sheet")
    return tables_in(read_delimited(text, reading), reading)
