"""Turns a table's columns into card fields: those that `columns` names, then those with a usual header."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Container, Sequence
from itertools import islice

from cardgen.problems import quoted, suggest
from cardgen.source.embedded import is_embedded
from cardgen.source.lists.reading import Column, Doubt, Reading, Table, as_yaml
from cardgen.source.lists.words import (
    LIKELY_COUNT,
    NEARLY_COUNT,
    WORDS,
    core,
    is_number,
    is_picture,
    meanings,
    parts,
)
from cardgen.source.values import snake_case

Fields = dict[int, str]  # by the column's number

_SPELLINGS = {"colour": "color", "flavour": "flavor"}
# Words that may stand beside a field's own in a header, and leave its meaning: `Main text`, `Image file`.
_LANGUAGES = "en eng english de fr es it pt nl ja"
_QUALIFIERS = {
    "name": f"full display {_LANGUAGES}",
    "text": f"main body oracle action game front full long {_LANGUAGES}",
    "image": "file filename name path link url src main front",
}


def match_columns(table: Table, reading: Reading) -> Fields:
    fields: Fields = {}
    for field, wanted in reading.options.columns.items():
        if column := find_column(table, wanted):
            if column.number in fields:
                raise reading.refusal(f"`columns` names {column.label} twice", None, "give it to one field")
            fields[column.number] = field_name(field)
    for field in ("count", "image", "name", "text", "type", "flavor", "color", "tags"):
        if field not in fields.values():
            free = [column for column in table.columns if column.number not in fields]
            fields.update((column.number, field) for column in _usual(field, free, reading))
    for field in _QUALIFIERS:
        if field not in fields.values() and not reading.options.columns:
            qualified = (c for c in table.columns if c.number not in fields and _is_qualified(field, c))
            fields.update((column.number, field) for column in islice(qualified, 1))
    if "image" not in fields.values():
        placed = (c for c in table.columns if c.number not in fields and _holds_placed_art(c))
        fields.update((column.number, "image") for column in islice(placed, 1))
    if not {"name", "text", "face"} & set(fields.values()) and not any(
        c.header.lower() == "face" for c in table.columns
    ):
        fields |= _stand_in(table, fields)
    if "count" not in fields.values():
        _question_count([column for column in table.columns if column.number not in fields], reading)
    taken = set(fields.values())
    for column in table.columns:
        if column.number not in fields:
            fields[column.number] = free_name(_own_name(column), taken)
            taken.add(fields[column.number])
            column.header = f"{column.group} {column.header}".strip()
            if not column.header and any(other.header for other in table.columns):
                message = f"column {column.number} has no header, and is kept as `{fields[column.number]}`"
                reading.say("warning", message, column.position, "give it a header, or clear it")
    return fields


def refuse_unknown_columns(tables: Sequence[Table], reading: Reading) -> None:
    for wanted in reading.options.columns.values():
        if tables and not any(find_column(table, wanted) for table in tables):
            headers = [column.header for table in tables for column in table.columns if column.header]
            hint = (
                suggest(wanted, dict.fromkeys(headers)) or "with no header, give the column's number from 1"
            )
            raise reading.refusal(f"{reading.path.name} has no column {quoted(wanted)}", None, hint)


def find_column(table: Table, wanted: str) -> Column | None:
    columns = table.columns
    found = [c for c in columns if c.header == wanted]
    found = found or [c for c in columns if _squashed(c.header) == _squashed(wanted) != ""]
    return next(iter(found or [c for c in columns if str(c.number) == wanted]), None)


def field_name(header: str) -> str:
    if back := re.match(r"(?i)back\.(?=\w)", header):
        return "back." + field_name(header[back.end() :].replace(".", " "))
    name = snake_case(header[:200])
    return _SPELLINGS.get(name, name)


def free_name(name: str, taken: Container[str]) -> str:
    number, free = 1, name
    while free in taken:
        number += 1
        free = f"{name}_{number}"
    return free


def _squashed(header: str) -> str:
    return (snake_case(header[:200]) or emoji_name(header)).replace("_", "")


def _own_name(column: Column) -> str:
    name = field_name(column.header) or emoji_name(column.header)
    return name or ("number" if column.header == "#" else f"column_{column.number}")


def emoji_name(header: str) -> str:
    """Names a column after the emoji that head it: ⚔️ gives `crossed_swords`."""
    signs = [sign for sign in header[:12] if unicodedata.category(sign) == "So"]
    return snake_case(" ".join(unicodedata.name(sign, "") for sign in signs))


def _usual(field: str, columns: Sequence[Column], reading: Reading) -> list[Column]:
    """The likeliest column, with any of its synonyms that only fill its blanks."""
    found = [column for column in columns if field in meanings(column.header) and _suits(field, column)]
    found.sort(key=lambda c: (field_name(c.header) != field, WORDS[field].index(core(c.header))))
    chosen, filled = found[:1], dict(found[0].cells) if found else {}
    for column in found[1:]:
        shared = filled.keys() & column.cells.keys()
        twice = field_name(column.header) == field_name(found[0].header)
        if not shared and column.cells:
            chosen.append(column)
            filled |= column.cells
        elif any(filled[i] != column.cells[i] for i in shared) and (
            field == "count" or (twice and field == "name")
        ):
            first = str(found[0].number) if twice else as_yaml(found[0].header)
            message = f"both {found[0].label} and {column.label} could be the {field}, and they differ"
            message += "; are these two tables side by side?" if twice else ""
            advice = "rename one of them, or {}"
            reading.doubts.append(Doubt(message, column.position, advice, "columns", f"{{{field}: {first}}}"))
    return chosen


def _suits(field: str, column: Column) -> bool:
    """Whether the cells bear out a header that has several meanings."""
    cells, word = list(column.cells.values()), core(column.header)
    if field_name(column.header) == field:
        return True
    if field == "image":
        return 2 * sum(map(is_picture, cells)) > len(cells)
    if word in ("nombre", "copy", "stuck") and field == "count":
        return 2 * sum(map(is_number, cells)) > len(cells)
    if word == "art":  # German for a type, and English for a picture or its description
        return 2 * len(set(map(str, cells))) <= len(cells) and all(len(str(cell)) < 20 for cell in cells)
    if field == "name" and word in ("card", "karte", "carte", "carta"):  # `Card #` folds to these
        return not all(map(is_number, cells))
    return field == "count" or all(isinstance(cell, str) for cell in cells)


def _is_qualified(field: str, column: Column) -> bool:
    words, cells = set(parts(column.header)) - {"card"}, list(column.cells.values())
    if words.isdisjoint(WORDS[field]) or not words <= {*WORDS[field], *_QUALIFIERS[field].split()}:
        return False
    if field == "image":
        return 2 * sum(is_picture(cell) and "://" not in str(cell) for cell in cells) > len(cells)
    return all(isinstance(cell, str) for cell in cells) and not all(map(is_number, cells))


def _holds_placed_art(column: Column) -> bool:
    cells = column.cells.values()
    own = field_name(column.header).partition(".")[0] in ("icon", "face", "back")
    return bool(cells) and not own and all(isinstance(cell, str) and is_embedded(cell) for cell in cells)


def _stand_in(table: Table, fields: Fields) -> Fields:
    """With neither name nor text, the first column of words that tells the cards apart is one of them."""
    for column in table.columns:
        cells = [cell for cell in column.cells.values() if isinstance(cell, str)]
        words = {cell for cell in cells if not is_picture(cell) and any(map(str.isalpha, cell))}
        special = field_name(column.header).partition(".")[0] in (
            "id",
            "back",
            "pile",
            "value",
            "icon",
            "size",
        )
        if column.number not in fields and not special and len(words) > 0.7 * len(table.places):
            sentences = sum(len(cell) > 30 or cell[-1] in ".?。" for cell in words)
            return {column.number: "text" if 2 * sentences > len(words) else "name"}
    return {}


def _question_count(columns: Sequence[Column], reading: Reading) -> None:
    """Warns of a column that looks like a count.

    A column that may hold the copies is pointed out, and never used.
    """
    if reading.options.columns:
        return
    for column in columns:
        cells, word = list(column.cells.values()), core(column.header)
        small = cells and all(isinstance(cell, str) and re.fullmatch("[0-9]{1,3}", cell) for cell in cells)
        if not small:
            continue
        misspelt = difflib.get_close_matches(word, ("count", "quantity", "copies", "anzahl"), cutoff=0.8)
        repeats = len(set(map(str, cells))) < len(cells)
        words = parts(column.header)
        holds = not {"qty", "quantity", "copies", "anzahl", "quantite", "cantidad"}.isdisjoint(words)
        holds |= words[0] == "count" or words[-2:] == ["in", "deck"]
        if misspelt or holds or word in LIKELY_COUNT or (word in NEARLY_COUNT and repeats):
            message = f"{column.label} is not read as the number of copies, so each card has one"
            setting = reading.setting(columns=f"{{count: {as_yaml(column.header)}}}")
            reading.say("warning", message, column.position, f"if it is that, call it Count, or {setting}")
