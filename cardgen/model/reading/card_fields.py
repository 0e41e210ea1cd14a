"""Turns one field of a card, as written, into its value."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from cardgen import limits
from cardgen.model.card import BUILT_IN
from cardgen.model.expressions.budget import OverLimit
from cardgen.model.expressions.evaluator import Evaluator
from cardgen.model.measures import parse_shape, parse_size
from cardgen.model.spec.kinds import parse_switch, text_of
from cardgen.model.typed import Value, typed
from cardgen.problems import Mistake, quoted, suggest
from cardgen.source.values import Map, Node, Scalar, Seq

_TEXT = {"id", "name", "type", "pile", "text", "flavor", "value_label", "color", "icon", "image"}
_TEXT |= {"template", "face"}
_PROSE = ("name", "text", "flavor")
_LEVELS = ("error", "warning", "off")

card_size = lru_cache(maxsize=256)(parse_size)


def _plain_digits(text: str) -> str:
    """Rewrites a number in ordinary digits.

    A Japanese keyboard types `３`, and some exports write `3.0E+00`.
    """
    text = unicodedata.normalize("NFKC", text[:100]).strip()
    if re.fullmatch(r"[0-9](\.[0-9]+)?[eE]\+?[0-9]{1,2}", text) and float(text).is_integer():
        return str(int(float(text)))
    return text


def parse_count(text: str) -> int:
    # Spreadsheets store 3 as 3.0 or 3,0. Three zeros may be thousands, so they are not guessed at.
    match = re.fullmatch(r"\+?([0-9]+)(?:[.,](?:0{1,2}|0{4,}))?", _plain_digits(text))
    if not match:
        raise Mistake(f"the count {quoted(text)} is not a whole number from 0", "write the copies, as in 3")
    if len(match[1]) > 9 or int(match[1]) > limits.COPIES:
        message = f"a count of {match[1][:20]} is over the limit of {limits.COPIES:,} copies"
        raise Mistake(message, "is this an id, and not a number of copies?", "limit")
    return int(match[1])


def _lint(node: Value) -> dict[str, str]:
    if not isinstance(node, dict):
        raise Mistake("`lint` must be a mapping of rules", "write it as {overflow: warning}")
    levels = {rule: text_of(level).lower() for rule, level in node.items()}
    for level in levels.values():
        if level not in _LEVELS:
            raise Mistake(f"{quoted(level)} is not a level", suggest(level, _LEVELS))
    return levels


def _tags(node: Value) -> tuple[str, ...]:
    words = re.split(r"[,;\n]", node) if isinstance(node, str) else node
    if not isinstance(words, list):
        raise Mistake("`tags` must be a list of words", "write it as [free, rare]")
    return tuple(tag for word in words if word is not None and (tag := text_of(word).strip()))


def list_items(cell: str) -> list[str]:
    """Splits a cell such as `Flying, Rush` at its line breaks, else its semicolons, else its commas.

    A mark inside brackets, or a comma inside a number such as 1,000, splits nothing.
    """
    for mark in ("\n", "[;；]", r"[、，،]|(?<!\d),|,(?!\d{3}\b)"):
        items = re.split(rf"(?:{mark})(?![^()\n]{{0,200}}\))", cell.strip())
        if len(items) > 1:
            break
    return [item.strip() for item in items if item.strip()]


def _checked(parse: Callable[[str], object], node: Value) -> str:
    parse(text_of(node))
    return text_of(node)


def field_value(name: str, node: Value) -> Value:
    """Reads and checks one field of a card. `node` has had its `{{ }}` filled in. Raises Mistake."""
    if name in _TEXT:
        if name in _PROSE and isinstance(node, list) and all(isinstance(item, str) for item in node):
            hint = f'put quotes round text that starts with [, as in {name}: "[{", ".join(node)[:60]}]"'
            raise Mistake(f"`{name}` is a list here, not text", hint)
        return text_of(node).rstrip("\n") if name in ("text", "flavor") else text_of(node).strip()
    if name == "count":
        return parse_count(text_of(node))
    if name in ("landscape", "provisional"):
        return parse_switch(text_of(node))
    if name in ("size", "shape"):
        return _checked(card_size if name == "size" else parse_shape, node)
    if name == "tags":
        return _tags(node)
    if name == "lint":
        return _lint(node)
    return typed(node)


def has_expression(node: Node) -> bool:
    if isinstance(node, Scalar):
        return "{{" in node and not node.literal
    if isinstance(node, Seq | Map):
        return any(map(has_expression, node.values() if isinstance(node, Map) else node))
    return False


def is_blank(node: Value) -> bool:
    return node is None or (isinstance(node, str) and not node.strip())


class LazyFields(Mapping[str, Value]):
    """A card's fields, each worked out when first asked for, since one may use another in `{{ }}`."""

    def __init__(self, source: Map, evaluator: Evaluator, card: Mapping[str, Value] | None = None) -> None:
        """Wraps the fields as they were written.

        For a back, `card` holds the fields of its front, which is what its expressions see.
        """
        self.source, self.evaluator = source, evaluator
        self.scope = self if card is None else card
        self.known: dict[str, Value] = {}
        self.quoted: set[str] = set()  # fields that others print
        self._open: list[str] = []

    def __contains__(self, name: object) -> bool:
        return name in self.known or not is_blank(self.source.get(str(name)))

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.source if name != "back" and name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, name: str) -> Value:
        if self._open:
            self.quoted.add(name)
        if name not in self.known:
            if name not in self:
                raise KeyError(name)
            self.known[name] = self._work_out(name)
        return self.known[name]

    def _work_out(self, name: str) -> Value:
        node: Value = self.source[name]
        if has_expression(node):
            if name in self._open or len(self._open) > 16:
                chain = " uses ".join(f"`{field}`" for field in [*self._open, name])
                raise Mistake(f"fields depend on each other: {chain}", "write one of them out", "expression")
            self._open.append(name)
            try:
                node = self._filled(node)
            except Mistake as mistake:
                mistake.rule = mistake.rule or "expression"
                raise
            finally:
                self._open.pop()
            if is_blank(node):
                return None
        if isinstance(node, str) and len(node) > limits.CARD_TEXT:
            message = f"`{name}` is over the limit of {limits.CARD_TEXT:,} characters for a card's field"
            raise OverLimit(message, "shorten it; in a list, look for a quote that is never closed")
        declared = self.evaluator.spec.fields.get(name)
        if declared and declared.type == "list" and isinstance(node, str) and name not in BUILT_IN:
            node = list_items(node)
        return field_value(name, node)

    def _filled(self, node: Node) -> Value:
        if isinstance(node, Seq):
            return [self._filled(item) for item in node]
        if isinstance(node, Map):
            return {key: self._filled(item) for key, item in node.items()}
        return self.evaluator.fill(node, self.scope) if node and has_expression(node) else node


class WatchedFields(Mapping[str, Value]):
    """A front's fields as its back sees them. It notes which were asked for, so the front can omit them."""

    def __init__(self, fields: Mapping[str, Value]) -> None:
        self.fields = fields
        self.asked: set[str] = set()

    def __contains__(self, name: object) -> bool:
        return name in self.fields

    def __iter__(self) -> Iterator[str]:
        return iter(self.fields)

    def __len__(self) -> int:
        return len(self.fields)

    def __getitem__(self, name: str) -> Value:
        self.asked.add(name)
        return self.fields[name]
