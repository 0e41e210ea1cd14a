"""Turns a workbook into the tables of those sheets that hold its cards, and tells of the others."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from cardgen import limits
from cardgen.problems import DeckError, Level, Problem, plural, quoted
from cardgen.source import bounds
from cardgen.source.lists.archive import Archive
from cardgen.source.lists.grid import tables_in
from cardgen.source.lists.header import known_words
from cardgen.source.lists.ods import Ods
from cardgen.source.lists.reading import Reading, Table, listed
from cardgen.source.lists.sheet import Sheet
from cardgen.source.lists.sheet_kinds import UNSURE, Survey
from cardgen.source.lists.xlsx import Xlsx
from cardgen.source.values import snake_case

Book = Ods | Xlsx

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ASIDE = re.compile(
    r"read_?me|notes?|notizen|notas|instructions|anleitung|rules|regeln|regles|reglas|change_?log|changes|history"
    r"|to_?do|about|info|summary|overview|stats|statistics|settings|config|legend|lookups?"
)
_CARDS = re.compile(r"(all_)?(cards|card_?list|karten|cartes|cartas)")
_MOST_SURVEYED = 60  # sheets, each of which is compared with the others
_SURVEY_BYTES = 5_000_000  # of the sheets that are read only to tell of them


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _OLD_OFFICE))


def workbook_tables(data: bytes, reading: Reading) -> list[Table]:
    book = _opened(data, reading)
    wanted = list(reading.options.sheet)
    if not wanted:
        sheets = _first_sheet(book, reading)
    elif [word.lower() for word in wanted] == ["all"] and (wanted == ["all"] or wanted[0] not in book.names):
        sheets = _card_sheets(book, reading)
    else:
        sheets = [book.sheet(name) for name in reading.chosen(book.names, "sheet")]
    if sum(len(sheet.rows) for sheet in sheets) > limits.LIST_ITEMS + 30 * len(sheets):
        raise bounds.too_long(reading.at())
    tables, errors = list[Table](), list[Problem]()
    for sheet in sheets:
        on_sheet = reading.on(sheet.file, among_others=len(sheets) > 1)
        try:
            tables += tables_in(sheet, on_sheet)
        except DeckError as error:
            errors += error.problems
        reading.doubts += on_sheet.doubts
    reading.sheets = [sheet.name for sheet in sheets] if len(book.names) > 1 else []
    if errors:
        raise DeckError(*errors, *reading.doubts_as_problems())
    return tables


def _opened(data: bytes, reading: Reading) -> Book:
    if data.startswith(_OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") not in data:
        raise reading.refusal("this is an old XLS workbook", reading.at(), "save it as XLSX, ODS or CSV")
    if data.startswith(_OLD_OFFICE) or (archive := Archive(data, reading.file)).has_password:
        hint = "open it in your spreadsheet program, and save a copy with no password"
        raise reading.refusal("this workbook is protected by a password", reading.at(), hint)
    return Ods(archive) if "content.xml" in archive else Xlsx(archive)


def _visible(book: Book) -> list[str]:
    return [name for name in book.names if name not in book.hidden]


def _kinds(sheets: Sequence[Sheet], reading: Reading) -> dict[str, str | None]:
    """For each sheet that is not empty, what it holds other than cards."""
    surveys = [Survey(sheet, reading) for sheet in sheets if sheet.rows]
    return {survey.sheet.name: survey.other_kind(surveys[:_MOST_SURVEYED]) for survey in surveys}


def _card_sheets(book: Book, reading: Reading) -> list[Sheet]:
    kinds = _kinds([book.sheet(name) for name in _visible(book)], reading)
    chosen = [name for name, kind in kinds.items() if kind is None]
    if not chosen and (first := _first_with_cards(book, _visible(book))):
        chosen = [first.name]
    skipped = {name: "hidden" if name in book.hidden else kinds.get(name, "empty") for name in book.names}
    skipped = {name: kind for name, kind in skipped.items() if name not in chosen}
    if skipped and chosen:
        message = f"the cards come from {_sheets(chosen)}; skipped: "
        message += listed([f"{quoted(name)} ({kind})" for name, kind in skipped.items()], 30)
        level: Level = "warning" if UNSURE in skipped.values() else "note"
        how = "with --sheet, once for each" if reading.bare else "under `sheet`"
        hint = f"if one of those holds cards, give it a header such as `Name, Text`, or name the sheets {how}"
        reading.say(level, message, reading.at(), hint)
    return [book.sheet(name) for name in chosen]


def _sheets(names: Sequence[str]) -> str:
    return f"the sheet{'s' * (len(names) > 1)} {listed([quoted(name) for name in names], 30)}"


def _first_sheet(book: Book, reading: Reading) -> list[Sheet]:
    visible = _visible(book)
    if (first := _first_with_cards(book, visible)) is None:
        return []
    others, unread, room = list[Sheet](), list[str](), _SURVEY_BYTES
    for name in (name for name in visible if name != first.name):
        try:
            if book.size(name) > room:
                unread.append(name)
            else:
                room -= book.size(name)
                others.append(book.sheet(name))
        except DeckError:
            unread.append(name)
    kinds = _kinds([first, *others], reading) if others else {}
    holding = {s.name: _cards_in(s, reading) for s in others if s.rows and kinds[s.name] is None}
    more = [f"{quoted(name)} ({plural(cards, 'card')})" for name, cards in holding.items() if cards]
    more += [f"{quoted(name)} (not looked into)" for name in unread]
    start = f"the cards come from {_sheets([first.name])}"
    to_add = "add --sheet all" if reading.bare else reading.setting(sheet="all")
    if more:
        total = f"{plural(sum(holding.values()), 'more card')} " if not unread else "more cards may "
        verb = "lie" if unread or sum(holding.values()) > 1 else "lies"
        start += f", which looks like {kind}" if (kind := kinds.get(first.name)) not in (None, UNSURE) else ""
        hint = f"for all the sheets of cards, {to_add}"
        hint += f"; for this one alone, add --sheet {_as_argument(first.name)}" if reading.bare else ""
        reading.say(reading.caution, f"{start}; {total}{verb} in {listed(more, 30)}", reading.at(), hint)
    elif names := [quoted(name) for name in visible if name != first.name]:
        how = "add --sheet with its name" if reading.bare else reading.setting(sheet="NAME")
        reading.say("note", f"{start}, and not from {listed(names)}", reading.at(), f"to read another, {how}")
    return [first]


def _as_argument(name: str) -> str:
    return name if re.fullmatch(r"\w[\w.-]*", name) else f'"{name}"'


def _cards_in(sheet: Sheet, reading: Reading) -> int:
    copy = replace(sheet, rows=[row._replace(cells=dict(row.cells)) for row in sheet.rows])
    trial = replace(reading, options=replace(reading.options, rows=(), header=None), problems=[], doubts=[])
    try:
        return sum(len(table.places) for table in tables_in(copy, trial))
    except DeckError:
        return len(sheet.rows) - 1


def _has_card_header(sheet: Sheet) -> bool:
    return any(known_words(row) & {"name", "count"} for row in sheet.rows[:20])


def _first_with_cards(book: Book, names: list[str]) -> Sheet | None:
    """The first sheet that is not empty, unless it is a page of notes before a sheet with a card header."""
    first = None
    named = [name for name in names if _CARDS.fullmatch(snake_case(name))]
    if named and named[0] != names[0] and not _has_card_header(book.sheet(names[0])):
        names = [named[0], *(name for name in names if name != named[0])]
    for sheet in map(book.sheet, sorted(names, key=lambda name: bool(_ASIDE.fullmatch(snake_case(name))))):
        known = max((len(known_words(row)) for row in sheet.rows[:20]), default=0)
        is_table = sum(len(row.cells) > 1 for row in sheet.rows) > len(sheet.rows) / 2
        if known > 1 or (first is None and (is_table or (known and len(sheet.rows) > 1))):
            return sheet
        first = first or (sheet if sheet.rows else None)
    return first
