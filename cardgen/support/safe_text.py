"""Turns text from a deck into text that is safe to print in a terminal or a CI log."""

from __future__ import annotations

import json
import re
import unicodedata

# Controls, line separators, the marks that reorder a line, and what UTF-8 or XML cannot hold.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufff9-\ufffb\ufffe\uffff]")
# CI runners obey `::command` at the start of a line, and `##[command]` anywhere in it.
_COMMAND = re.compile(r"^\s*:(?=:)|##(?=\w*\[)")


def printable(text: str) -> str:
    """One line, with each control character spelt out, as in `\\x1b`."""
    line = _UNSAFE.sub(lambda match: " " if match[0] in "\t\n" else ascii(match[0])[1:-1], text)
    return _COMMAND.sub(r"\g<0> ", line)


def json_text(data: object) -> str:
    """JSON in ASCII. It reads back unchanged, and holds nothing that a CI runner would obey."""
    return re.sub(r"##(?=\w*\[)", r"#\\u0023", json.dumps(data, indent=2)) + "\n"


def width(text: str) -> int:
    """The columns that printable text fills in a terminal."""
    if text.isascii():
        return len(text)
    seen = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in seen)
