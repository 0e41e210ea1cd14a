"""Turns a print-and-play PDF into the rows of its cards, with equal cards counted as copies."""

from __future__ import annotations

import os
from collections import Counter
from functools import lru_cache
from pathlib import Path

from cardgen.problems import DeckError, Mistake, Position, Problem
from cardgen.source.lists.card_list import CardList
from cardgen.source.options import DeckSourceOptions, SourceOptions
from cardgen.source.pdf.cutting import Copy, CutOptions, Cutting
from cardgen.source.pdf.reading import FIRST_PAGES, file_digest, within_limits
from cardgen.source.pdf_options import parse_backs, parse_grid, parse_pages
from cardgen.source.pictures.rows import found_face, row_of
from cardgen.source.values import Map


def _cut_options(source: SourceOptions) -> CutOptions:
    lengths = (source.margins, source.gaps) if isinstance(source, DeckSourceOptions) else (None, None)
    margins, gaps = (None if each is None else tuple(length / 1000 for length in each) for each in lengths)
    return CutOptions(
        parse_pages(source.pages) if source.pages else None,
        parse_grid(source.grid) if source.grid else None,
        parse_backs(source.backs) if source.backs else None,
        margins,
        gaps,
    )


@lru_cache(maxsize=8)
def _cutting(path: Path, digest: str, options: CutOptions) -> Cutting:
    """The preview reads the deck again at every save."""
    cutting: Cutting = within_limits("cut", path, options)
    FIRST_PAGES[digest] = cutting.first_page
    return cutting


def pdf_cards(
    path: Path, home: Path, at: Position, source: SourceOptions, problems: list[Problem]
) -> CardList:
    """Reads a PDF as cards. Raises DeckError.

    In a card's position, the line is its page and the column is its place on the page.
    """
    try:
        cutting = _cutting(path.absolute(), file_digest(path), _cut_options(source))
    except Mistake as mistake:
        raise DeckError(mistake.at(at)) from None
    problems += [Problem("list", message, at, hint, level) for level, message, hint in cutting.remarks]
    name = Path(os.path.relpath(path, home)).as_posix()
    kinds: dict[tuple[int, int | None], tuple[Copy, int]] = {}
    counts: Counter[object] = Counter()
    on_page: Counter[int] = Counter()
    for copy in cutting.copies:
        on_page[copy.front.area.page] += 1
        kind = copy.front.look, copy.back.look if copy.back else None
        kinds.setdefault(kind, (copy, on_page[copy.front.area.page]))
        counts[kind] += 1
    cards, backs = CardList(at), dict[object, Map]()
    for kind, (copy, place) in kinds.items():
        front, back = copy.front, copy.back
        here = Position(str(path), front.area.page, place)
        if back:
            side = row_of(Position(str(path), back.area.page), face=name, face_area=str(back.area))
            shared = backs.setdefault((back.look, back.area.turn), side)
        # Our own sheets tell a wide card from an upright one with a landscape front by its back.
        wide = back and back.area.form and back.area.width > back.area.height
        row = row_of(
            here,
            name=f"Page {front.area.page}" + f", card {place}" * (on_page[front.area.page] > 1),
            count=str(counts[kind]),
            size=f"{front.area.width / 1000:g}x{front.area.height / 1000:g}mm" if wide else None,
            shape=None if front.shape == "rectangle" else front.shape,
            face=found_face(name, here, cutting.proof),
            face_area=str(front.area),
            face_bleed=source.face_bleed,
            back=shared if back else "none" if cutting.has_backs else None,
        )
        cards.rows.append(row)
    return cards
