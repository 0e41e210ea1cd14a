"""Writes down how a bare list was read, so that a deck which reads it gets the same cards."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from cardgen.source.lists.card_list import CardList
from cardgen.source.lists.reading import as_yaml
from cardgen.source.lists.workbook import is_workbook
from cardgen.source.options import SourceOptions
from cardgen.source.root import read_bytes


def with_all_sheets(list_path: Path, source: SourceOptions) -> SourceOptions:
    """A new deck takes every sheet of cards, unless some are named. Raises DeckError."""
    return (
        replace(source, sheet=("all",)) if not source.sheet and is_workbook(read_bytes(list_path)) else source
    )


def option_lines(cards: CardList, source: SourceOptions) -> list[str]:
    """The options under `from`. `source` holds those that the user gave."""
    sheets = cards.sheets or source.sheet
    lines = [f"      sheet: [{', '.join(map(as_yaml, sheets))}]"] if sheets else []
    return lines + ["      markup: true  # <b>, <i>, <br> and \\n in its cells are markup"] * cards.has_markup


def default_lines(cards: CardList) -> list[str]:
    """The fields beside `from`."""
    about = "    # Each sheet is a pile, with a back of its own, and the type of its cards."
    return [about, '    type: "{{ pile }}"'] if cards.typed_by_sheet else []
