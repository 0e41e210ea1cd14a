"""Tells how wide a text is, and which way it reads, without a font."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping

from cardgen.model.typed import Value


def columns_of(line: str) -> int:
    """A Chinese or Japanese character counts as two letters."""
    return len(line) if line.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line)


def reads_leftward(fields: Mapping[str, Value]) -> bool | None:
    """Says whether a card reads right to left.

    By the first letter of the text or name; None where there is no letter to tell by.
    """
    for character in f"{fields.get('text', '')}{fields.get('name', '')}"[:200]:
        if (kind := unicodedata.bidirectional(character)) in ("L", "R", "AL"):
            return kind != "L"
    return None
