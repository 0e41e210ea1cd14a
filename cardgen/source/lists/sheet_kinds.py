"""Tells a sheet of cards from a read-me, a change log, a lookup table, settings and statistics."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from cardgen.problems import DeckError
from cardgen.source.lists.header import PROMPTS, known_words, split_header
from cardgen.source.lists.reading import Reading
from cardgen.source.lists.sheet import Row, Sheet
from cardgen.source.lists.words import TOTAL, header_word, is_number, is_picture, parts
from cardgen.source.values import snake_case

UNSURE = "no header"

_NAMES = {
    "notes": "readme read_me note notes notizen notas instructions anleitung rules rulebook regeln regles "
    "reglas todo to_do about info help howto how_to intro introduction credits license licence faq "
    "feedback playtest playtests playtesting liesmich lisez_moi lisezmoi leeme 説明 メモ",
    "a change log": "changelog change_log changes history log versions revisions patch_notes anderungen "
    "historique historial 履歴 更新履歴",
    "a lookup table": "lookup lookups legend legende glossary glossar keywords dropdowns dropdown validation "
    "enums ref translations",
    "settings": "settings setting config configuration options parameters params constants variables "
    "einstellungen parametres reglages ajustes configuracion 設定",
    "statistics": "stats statistics summary overview totals analysis balance balancing pivot dashboard calc "
    "calcs calculations math distribution curve budget statistik ubersicht auswertung statistiques "
    "estadisticas resumen 集計 統計",
}
_KINDS = {word: kind for kind, words in _NAMES.items() for word in words.split()}
_FIRST_HEADERS = {
    "a change log": "version date datum fecha rev revision when session",
    "settings": "setting settings parameter param option variable constant property",
    "a lookup table": "keyword abbreviation",
    "statistics": "metric statistic stat row_labels",
    "notes": "task todo to_do step issue",
}
_BY_HEADER = {word: kind for kind, words in _FIRST_HEADERS.items() for word in words.split()}
_OF_CARDS = {"count", "image", "face", "suit", "rank", "front"}


def kind_by_name(name: str) -> str | None:
    """What a sheet or a table of this title is, where that is not cards."""
    words = [word for word in parts(name) if not word.isdigit()]
    if not words or words[-1] in ("cards", "deck", "karten", "cartes", "cartas"):
        return None
    return _KINDS.get("_".join(words)) or _KINDS.get("_".join(words[:2])) or _KINDS.get(words[-1])


def _folded(cell: str) -> str:
    return snake_case(cell[:60]).removesuffix("s")


def repeats_a_column(keys: Sequence[str], rows: Sequence[Row]) -> bool:
    """Whether these words, but for a total, are mostly the values that one column of the rows has."""
    wanted = {_folded(key) for key in keys if not TOTAL.fullmatch(snake_case(key[:60]))}
    columns: dict[int, set[str]] = {}
    for row in rows[:2000]:
        for number, cell in row.cells.items():
            columns.setdefault(number, set()).add(cell)
    return any(2 * len(wanted & set(map(_folded, cells))) > len(wanted) for cells in columns.values())


class Survey:
    """A first look at one sheet."""

    def __init__(self, sheet: Sheet, reading: Reading) -> None:
        self.sheet = sheet
        trial = replace(reading, problems=[], doubts=[])
        try:
            self.header, self.rows, _ = split_header(sheet.rows, trial)
        except DeckError:
            self.header, self.rows = None, sheet.rows
        self.headless = reading.options.header is False
        self.headers = self.header.cells if self.header else {}
        self.known = known_words(self.header) if self.header else set()
        named = {snake_case(wanted) for wanted in reading.options.columns.values()}
        self.is_named = bool(named) and named <= {snake_case(cell) for cell in self.headers.values()}

    @cached_property
    def key(self) -> int:
        """The column that says what each row is."""
        named = (number for number, cell in self.headers.items() if header_word(cell) == "name")
        return next(named, min(self.headers, default=1))

    @cached_property
    def keys(self) -> list[str]:
        return [row.cells[self.key] for row in self.rows[:2000] if self.key in row.cells]

    @property
    def has_labels(self) -> bool:
        return bool(self.known & {"name", "text", *PROMPTS})

    def other_kind(self, sheets: Sequence[Survey]) -> str | None:
        """What the sheet holds, or None where that is cards."""
        by_name = kind_by_name(self.sheet.name)
        if self.headless or self.is_named:
            return by_name
        if not self.header:
            prose = sum(len(row.cells) == 1 for row in self.rows) > len(self.rows) / 2
            numbers = any(map(is_number, (cell for row in self.rows[:50] for cell in row.cells.values())))
            top = self.rows[0].cells
            by_name = by_name or _BY_HEADER.get(snake_case(top[min(top)][:60]))
            if self.sheet.formulas:
                return by_name or "statistics"
            return by_name or ("notes" if len(self.rows) < 4 or (prose and numbers) else UNSURE)
        if not self.rows:
            return by_name or "no rows"
        others = [other for other in sheets if other is not self and other.has_labels and other.rows]
        if self.sheet.borrowed >= len(self.rows) and self._is_worked_out(others):
            return "statistics"
        alike = any(o.headers == self.headers and not kind_by_name(o.sheet.name) for o in others)
        if (alike and self.has_labels) or (
            self.has_labels and "count" in self.known and by_name != "statistics"
        ):
            return None
        if by_name:
            # `Card stats` may be the cards themselves.
            rich = "name" in self.known and len(self.known) > 2 and by_name in ("statistics", "notes")
            return None if rich and not self._repeats(others) else by_name
        first = snake_case(self.headers[min(self.headers)][:60])
        if first in _BY_HEADER and "name" not in self.known and self.known.isdisjoint(_OF_CARDS):
            return _BY_HEADER[first]
        if "name" in self.known:
            return "a lookup table" if self._explains_a_column(others) else None
        if len(set(self.keys)) == len(self.keys) and self._repeats(others):
            return "statistics" if "count" in self.known or self.sheet.formulas else "a lookup table"
        if first == "key" and len(self.headers) < 4:
            return "settings"
        cells = (cell for row in self.rows[:200] for cell in row.cells.values())
        has_words = any(is_picture(cell) or not is_number(cell) for cell in cells)
        return None if has_words or self.known & {*_OF_CARDS, "value"} else "a lookup table"

    def _is_worked_out(self, others: Sequence[Survey]) -> bool:
        """Cards may take their numbers from a lookup table, but then their names are their own."""
        return (
            bool(others)
            and (not self.has_labels or self._repeats(others))
            and not (self.has_labels and any(other.sheet.borrowed > self.sheet.borrowed for other in others))
        )

    def _repeats(self, others: Sequence[Survey]) -> bool:
        """Whether the rows are about what another sheet has in a column, or as its headers."""
        keys, mine = {_folded(key) for key in self.keys}, _folded(self.headers.get(self.key, ""))
        numbered = all(map(is_number, self.keys))
        for other in others:
            headers = {_folded(cell) for cell in other.headers.values()}
            if numbered:
                if mine in headers and not self.has_labels and self.known.isdisjoint({"suit", "image", "id"}):
                    return "count" not in self.known or (len(self.headers) == 2 and mine != "value")
            elif 2 * len(keys & headers) > len(keys) or repeats_a_column(self.keys, other.rows):
                return True
        return False

    def _explains_a_column(self, others: Sequence[Survey]) -> bool:
        """A sheet called Factions, whose names stand in another's Faction column."""
        for other in others:
            for number, cell in other.headers.items():
                if number != other.key and _folded(cell).rstrip("y") == _folded(self.sheet.name).removesuffix(
                    "ie"
                ):
                    used = {row.cells[number] for row in other.rows if number in row.cells}
                    if self.known.isdisjoint({"text", "count"}) and 2 * len(used & set(self.keys)) > len(
                        used
                    ):
                        return True
        return False
