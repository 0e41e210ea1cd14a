"""Turns text from a deck into text that is safe to print in a terminal or a CI log."""

from __future__ import annotations

import json
import re

# Controls, line separators, the marks that reorder a line, and what UTF-8 or XML cannot hold.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufff9-\ufffb\ufffe\uffff]")
# CI runners obey `::command` at the start of a line, and `##[command]` anywhere in it.
_COMMAND = re.compile(r"^\s*:(?=:)|##(?=\w*\[)")


def printable(text: str) -> str:
    """One line, with each control character spelt out, as in `\\x1b`."""
    line = _UNSAFE.sub(lambda match: " " if match[0] in "\t\n" else ascii(match[0])[1:-1], text)
    return _COMMAND.sub(r"\g<0> ", line)


def json_text(data: object, ascii_only: bool = True) -> str:
    """JSON that reads back unchanged, with an escape for all that `printable` would alter."""
    text = json.dumps(data, indent=2, ensure_ascii=ascii_only)
    if not ascii_only:
        text = _UNSAFE.sub(lambda match: match[0] if match[0] == "\n" else f"\\u{ord(match[0]):04x}", text)
    return re.sub(r"##(?=\w*\[)", r"#\\u0023", text) + "\n"


def width(text: str) -> int:
    """The columns that printable text fills in a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
