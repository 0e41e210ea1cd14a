"""Text, lists and mappings that remember where they were written.

Every scalar stays the text that was typed. Only the model decides what is a number.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

from cardgen.problems import Position


class Scalar(str):
    """A piece of text that knows where it was written.

    `literal` text came from a card list, so `{{ }}` in it is not evaluated.
    """

    __slots__ = ("block", "literal", "position", "written")
    position: Position
    literal: bool
    block: bool  # a `|` or `>` scalar, whose text starts on the line below its position
    written: str | None  # as it stands in the file; kept where a message may point into the text

    def __new__(cls, text: str, position: Position, literal: bool = False, block: bool = False) -> Scalar:
        scalar = str.__new__(cls, text)
        scalar.position, scalar.literal, scalar.block, scalar.written = position, literal, block, None
        return scalar

    def __getnewargs__(self) -> tuple[str, Position]:  # type: ignore[override]
        return str(self), self.position

    def at(self, offset: int) -> Position:
        """The position of a character. It is exact at links and expressions, and to the line in blocks."""
        file, line, column = self.position
        text, found = str(self), offset
        if self.written is not None and (opening := self[offset : offset + 2]) in ("{{", "[[", "!["):
            # Quoting, indentation and folding move these marks, but keep their order.
            earlier = self.count(opening, 0, offset)
            pieces = self.written.split(opening, earlier + 1)
            if len(pieces) == earlier + 2:
                text, found = self.written, len(self.written) - len(pieces[-1]) - 2
        lines, start = text.count("\n", 0, found), text.rfind("\n", 0, found) + 1
        if text is self.written:
            return Position(file, line + lines, found - start + (1 if lines else column))
        if self.block:
            # A whole file is a block below line 0, and has no indentation taken off.
            return Position(file, line + 1 + lines, 1 if line else max(found - start, 0) + 1)
        return self.position

    def rewritten(self, text: str) -> Scalar:
        """Other text in the same place, never to be evaluated."""
        scalar = Scalar(text, self.position, True, self.block)
        scalar.written = self.written
        return scalar


class Seq(list["Node"]):
    __slots__ = ("position",)

    def __init__(self, position: Position, items: Iterable[Node] = ()) -> None:
        super().__init__(items)
        self.position = position


class Map(dict[str, "Node"]):
    __slots__ = ("keys_at", "position")

    def __init__(self, position: Position) -> None:
        super().__init__()
        self.position = position
        self.keys_at: dict[str, Position] = {}

    def put(self, key: str, value: Node, key_position: Position | None = None) -> None:
        self[key] = value
        self.keys_at[key] = key_position or (self.position if value is None else value.position)

    def key_position(self, key: str) -> Position:
        return self.keys_at.get(key, self.position)

    def value_position(self, key: str) -> Position:
        value = self.get(key)
        return self.key_position(key) if value is None else value.position

    def rename(self, old: str, new: str) -> None:
        """Gives a key another spelling, in the same place in the order."""
        items = [(new if key == old else key, value) for key, value in self.items()]
        self.clear()
        self.update(items)
        self.keys_at[new] = self.keys_at.pop(old, self.position)

    def overlaid(self, other: Map) -> Map:
        """A copy in which the keys of `other` win. It stands where `other` does."""
        both = Map(other.position)
        both.update(self)
        both.update(other)
        both.keys_at = self.keys_at | other.keys_at
        return both


Node: TypeAlias = Scalar | Seq | Map | None


def locate(tree: Map, *path: str | int, key: bool = False) -> Position:
    """Where a value (or its key) is written. A path that runs out gives the last place that it reached."""
    node: Node = tree
    position = tree.position
    for depth, step in enumerate(path, 1):
        if isinstance(node, Map) and isinstance(step, str) and step in node:
            scalar = isinstance(node[step], Scalar) and not (key and depth == len(path))
            position = node.value_position(step) if scalar else node.key_position(step)
            node = node[step]
        elif isinstance(node, Seq) and isinstance(step, int) and step < len(node):
            node = node[step]
            position = position if node is None else node.position
        else:
            break
    return position


def undashed(tree: Map, *path: str | int) -> tuple[Position, str] | None:
    """Where a list of one item has lost its dash, and so is a mapping: the item's place, and a hint."""
    node: Any = tree
    try:
        for step in path:
            node = node[step]
    except (LookupError, TypeError):
        return None
    if not (isinstance(node, Map) and node and node.position.line > locate(tree, *path, key=True).line):
        return None
    return node.position, dash_hint(node)


def dash_hint(item: Map) -> str:
    key, value = next(iter(item.items()))
    shown = value if isinstance(value, Scalar) and re.fullmatch(r"\w[\w .,]{0,40}", value) else "…"
    return f"start each item with a dash: `- {key}: {shown}`"


@lru_cache(maxsize=4096)
def snake_case(name: str) -> str:
    """Turns a header or key into a field's name.

    `Coût d'entrée` gives `cout_d_entree`. Letters of other scripts are kept.
    """
    if name.isascii():
        return re.sub("[^a-z0-9]+", "_", name.lower()).strip("_")
    letters = []
    for character in unicodedata.normalize("NFKC", name).casefold():
        if "\ufe00" <= character <= "\ufe0f" or character == "\u20e3":  # they only style an emoji
            continue
        base = unicodedata.normalize("NFD", character)[0]
        letters.append(base if base.isascii() else character)
    kept = (c if c.isalnum() or unicodedata.category(c)[0] == "M" else "_" for c in letters)
    return re.sub("_+", "_", "".join(kept)).strip("_")
