"""Reads what a user may say of a PDF: its pages, its grid and where its backs are."""

from __future__ import annotations

import re

from cardgen.problems import Mistake, quoted

BACKS = ("even", "last", "none", "fold")


def parse_pages(text: str) -> tuple[tuple[int, int | None], ...]:
    """Reads `2-9`, `2+` or `1,3,5-8`. An open range has no end."""
    spans = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*([1-9][0-9]{0,5})\s*(?:([-–+])\s*([1-9][0-9]{0,5})?\s*)?", part)
        if not found or int(found[3] or found[1]) < int(found[1]):
            raise Mistake(f"{quoted(text)} is not a range of pages", "write it as 2-9, 2+ or 1,3,5-8")
        spans.append((int(found[1]), int(found[3]) if found[3] else None if found[2] else int(found[1])))
    return tuple(spans)


def parse_grid(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*([1-9][0-9]?)\s*[xX×]\s*([1-9][0-9]?)\s*", text)):
        raise Mistake(f"{quoted(text)} is not a grid", "write columns x rows, as in 3x3")
    return int(found[1]), int(found[2])


def parse_backs(text: str) -> str:
    word = text.strip().lower()
    if word not in BACKS and not re.fullmatch("[1-9][0-9]{0,5}", word):
        hint = "write even, last, fold, none, or the number of the page of backs"
        raise Mistake(f"{quoted(text)} does not say where the backs are", hint)
    return word
