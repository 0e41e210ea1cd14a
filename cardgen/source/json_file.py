"""Turns JSON text into source values. Python's own reader knows no positions, and rewrites `1.10`.

Comments, a comma after the last item, and one value a line (JSON Lines) are taken too.
"""

from __future__ import annotations

import json
import re

from cardgen import limits
from cardgen.problems import DeckError, Position, Problem, quoted
from cardgen.source import bounds
from cardgen.source.decoding import composed
from cardgen.source.values import Map, Node, Scalar, Seq

_TOKEN = re.compile(
    r"""(?:\s++|//[^\n]*+|/\*.*?\*/)*+
    ( "(?:[^"\\\n]++|\\.)*+" | -?[0-9][0-9.eE+-]*+ | [A-Za-z]++ | . | \Z )""",
    re.VERBOSE | re.DOTALL,
)
_NOTHING = ("null", "NaN")
_SURROGATE = re.compile("[\ud800-\udfff]")
_unescape = json.JSONDecoder(strict=False).decode


def parse_json(text: str, file: str, problems: list[Problem]) -> Node:
    """Parses JSON into values that know their position.

    A key given twice is a warning, and the last one stands. Raises DeckError.
    """
    reader = _Reader(text, file, problems)
    values = Seq(Position(file))
    while token := reader.next():
        values.append(reader.value(token, 0))
        if len(values) > limits.LIST_ITEMS:
            raise bounds.too_long(reader.place())
    return values if len(values) > 1 else values[0] if values else None


class _Reader:
    def __init__(self, text: str, file: str, problems: list[Problem]) -> None:
        self.text, self.file, self.problems = text, file, problems
        self.tokens = _TOKEN.finditer(text)
        self.offset = self.counted = self.size = 0
        self.line, self.line_end = 1, -1

    def next(self) -> str:
        token = next(self.tokens, None)
        if token is None:
            return ""
        self.offset = token.start(1)
        return token[1]

    def place(self) -> Position:
        if lines := self.text.count("\n", self.counted, self.offset):
            self.line += lines
            self.line_end = self.text.rfind("\n", self.counted, self.offset)
        self.counted = self.offset
        return Position(self.file, self.line, self.offset - self.line_end)

    def value(self, token: str, depth: int) -> Node:
        position = self.place()
        self.size += 1
        if self.size > limits.NODES:
            raise bounds.too_many_values(position)
        if depth > limits.NESTING:
            raise bounds.too_deep(position)
        if token == "{":
            return self.mapping(position, depth)
        if token == "[":
            return self.sequence(position, depth)
        if token in _NOTHING:
            return None
        if token in ("true", "false") or token.lstrip("-")[:1].isdigit():
            return Scalar(token, position)
        return Scalar(self.string(token, "a value"), position)

    def string(self, token: str, expected: str) -> str:
        if len(token) < 2 or token[0] != '"':
            raise self.unexpected(token, expected)
        if "\\" not in token:
            return token[1:-1]
        try:
            text: str = _unescape(token)
        except ValueError:
            message, hint = (
                "a backslash in this text starts no escape",
                "write each backslash twice, or use /",
            )
            raise DeckError(Problem("syntax", message, self.place(), hint)) from None
        if _SURROGATE.search(text):
            message, hint = "this text holds half of an escaped character", "type the character itself"
            raise DeckError(Problem("syntax", message, self.place(), hint))
        return composed(text)

    def sequence(self, position: Position, depth: int) -> Seq:
        items = Seq(position)
        token = self.next()
        while token != "]":
            items.append(self.value(token, depth + 1))
            if len(items) > limits.LIST_ITEMS:
                raise bounds.too_long(self.place())
            token = self.after_item("]")
        return items

    def mapping(self, position: Position, depth: int) -> Map:
        pairs = Map(position)
        token = self.next()
        while token != "}":
            key, place = self.string(token, "a key in double quotes"), self.place()
            if (token := self.next()) != ":":
                raise self.unexpected(token, "a colon")
            if key in pairs:
                message = f"{quoted(key)} is given twice, on lines {pairs.keys_at[key].line} and {place.line}"
                self.problems.append(Problem("duplicate-key", message, place, "remove one", "warning"))
            self.size += 1
            pairs[key], pairs.keys_at[key] = self.value(self.next(), depth + 1), place
            if len(pairs) > limits.LIST_ITEMS:
                raise bounds.too_long(place)
            token = self.after_item("}")
        return pairs

    def after_item(self, closing: str) -> str:
        token = self.next()
        if token == ",":
            return self.next()
        if token != closing:
            raise self.unexpected(token, f"a comma or {closing}")
        return token

    def unexpected(self, token: str, expected: str) -> DeckError:
        message = (
            f"expected {expected} here, but found {quoted(token, 30) if token else 'the end of the file'}"
        )
        hint = 'JSON puts text in double quotes and a comma between items, as in [{"name": "Heads"}]'
        if token == '"':
            message, hint = "this quote is not closed on its line", "write a line break as \\n"
        return DeckError(Problem("syntax", message, self.place(), hint))
