"""Turns a position into its line of source, and the stretch of that line to point at."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from cardgen import limits
from cardgen.problems import Position

_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'"""
_IN_BRACKETS = re.compile(rf"{_QUOTED}|[^\s\[{{](?:(?!:\s|\s#)[^,\]}}])*")
_IN_BLOCK = re.compile(rf"{_QUOTED}|[^\s\[{{](?:(?!:\s|:$|\s#).)*")


@dataclass(frozen=True)
class Excerpt:
    line: str
    start: int  # from 0; equal to `end` where there is nothing to point at
    end: int


class Excerpts:
    """Quotes the line of source that a problem points at. Reads each file once."""

    def __init__(self) -> None:
        self._files: dict[str, list[str]] = {}

    def at(self, position: Position, message: str = "") -> Excerpt | None:
        """Gives the excerpt for a position.

        Where the message quotes one word of a longer value, only that word is pointed at.
        """
        excerpt = self._value_at(position)
        if excerpt and (quote := re.search(r"(?<![\w=(])'([^']{2,})'(?![\w)])", message)):
            pattern = rf"(?<!\w){re.escape(quote[1])}(?!\w)"
            places = list(re.compile(pattern).finditer(excerpt.line, excerpt.start, excerpt.end))
            if len(places) == 1:
                return Excerpt(excerpt.line, *places[0].span())
        return excerpt

    def _value_at(self, position: Position) -> Excerpt | None:
        if position.file not in self._files:
            self._files[position.file] = _lines(Path(position.file))
        lines = self._files[position.file]
        if not 1 <= position.line <= len(lines) or not lines[position.line - 1].strip():
            return None
        line, start = lines[position.line - 1].rstrip(), position.column - 1
        suffix = Path(position.file).suffix.lower()
        if suffix in (".csv", ".tsv"):  # the column is a cell's number
            return Excerpt(line, 0, 0)
        if start <= 0 and (line[0].isspace() or suffix not in (".yaml", ".yml")):  # only the line is known
            return Excerpt(line, len(line) - len(line.lstrip()), len(line))
        start = min(max(start, 0), len(line))
        in_brackets = any(line.count(a, 0, start) > line.count(b, 0, start) for a, b in ("[]", "{}"))
        value = (_IN_BRACKETS if in_brackets else _IN_BLOCK).match(line, start, start + 500)
        return Excerpt(line, start, start + (len(value[0].rstrip()) if value else 1))


def _lines(path: Path) -> list[str]:
    """Reads a file's lines. Nothing for a file whose lines are not those that positions count."""
    suffix = path.suffix.lower()
    try:
        if suffix in (".xlsx", ".ods") or not path.is_file() or path.stat().st_size > limits.SOURCE_BYTES:
            return []
        data = path.read_bytes()
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except (OSError, ValueError):
        return []
    # YAML counts three more characters as line ends.
    lines = re.split("\r\n|[\r\n\x85\u2028\u2029]" if suffix in (".yaml", ".yml") else "\r\n|[\r\n]", text)
    if suffix in (".csv", ".tsv"):  # rows are lines only down to the first cell that holds a line break
        return lines[: next((n + 1 for n, line in enumerate(lines) if line.count('"') % 2), len(lines))]
    return lines
