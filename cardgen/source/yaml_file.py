"""Turns YAML text into source values, bounding its depth and its size as aliases expand."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

import yaml

from cardgen import limits
from cardgen.problems import DeckError, Level, Position, Problem, quoted
from cardgen.source import bounds
from cardgen.source.values import Map, Node, Scalar, Seq
from cardgen.source.yaml_advice import Advice
from cardgen.source.yaml_quotes import unclosed_quote
from cardgen.support.collector import collector_paused

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NOTHING = {"", "~", "null"}
_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "map", "seq", "null")}
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
# Under these keys, `{market, play}` is a fair way to name things that need no settings.
_NAME_SETS = {"types", "piles", "fields"}


@dataclass
class _Anchor:
    node: Node
    size: int
    depth: int


def parse_yaml(text: str, file: str, problems: list[Problem], duplicates: Level = "error") -> Node:
    """Parses YAML into values that know their position.

    Faults that leave the rest readable go into `problems`. Others raise DeckError.
    """
    advice = Advice(text, file)
    if found := _UNPRINTABLE.search(text):
        start = found.start()
        position = Position(file, text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start))
        message = f"there is an invisible control character here, U+{ord(found[0]):04X}"
        raise DeckError(Problem("syntax", message, position, "delete it, or retype the line"))
    if text.count("\n") > limits.NODES:
        message = f"this file is over the limit of {limits.NODES:,} lines"
        raise DeckError(Problem("limit", message, Position(file), "split it into several files"))
    composer = _Composer(text, advice, duplicates)
    try:
        with collector_paused():
            return composer.document()
    except yaml.YAMLError as error:
        fault = advice.for_error(error, composer.open_bracket)
        # What was found from that line on follows from the fault.
        composer.problems = [problem for problem in composer.problems if problem.line < fault.line]
        raise DeckError(fault) from None
    finally:
        problems += composer.problems


class _Composer:
    def __init__(self, text: str, advice: Advice, duplicates: Level) -> None:
        self.next_event: Any = _Loader(text).get_event
        self.file, self.advice, self.duplicates = advice.file, advice, duplicates
        self.problems: list[Problem] = []
        self.open_bracket: Any = None  # the mark of the innermost { or [ that is being read
        self.has_hash = "#" in text
        self.anchors: dict[str, _Anchor] = {}
        self.unused: dict[str, tuple[Any, str]] = {}  # anchors on text, with their event and key
        self.first_key = ""  # of the item before the one that is being read
        self.list_key = ""  # of that item's list
        self.size = 0
        self.deepest = 0

    def document(self) -> Node:
        self.next_event()
        node = None
        while not isinstance(start := self.next_event(), yaml.StreamEndEvent):
            found = self.node(self.next_event(), 0)
            if found is not None and node is not None:
                hint = "remove the `---`, or move what follows it to a file of its own"
                raise DeckError(
                    Problem("syntax", "a second YAML document starts here", self.place(start), hint)
                )
            node = node if found is None else found
            self.next_event()
        for event, key in self.unused.values():
            self.report(self.advice.for_unused_anchor(event, key))
        return node

    def report(self, problem: Problem | None) -> None:
        if problem:
            self.problems.append(problem)
            if len(self.problems) > limits.LIST_ITEMS:
                raise DeckError()

    def place(self, event: Any) -> Position:
        mark = event.start_mark
        return Position(self.file, mark.line + 1, mark.column + 1)

    def node(self, event: Any, depth: int, key: str = "") -> Node:
        position = self.place(event)
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event, position, depth)
        size, deepest, self.deepest = self.size, self.deepest, depth
        self.grow(1, depth, position)
        if event.tag and event.tag not in _PLAIN_TAGS:
            self.report(self.advice.for_tag(event))
        node: Node
        if kind is yaml.ScalarEvent:
            node = self.scalar(event, position, key)
        else:
            outer, self.open_bracket = self.open_bracket, event.start_mark if event.flow_style else None
            if kind is yaml.SequenceStartEvent:
                node = self.sequence(position, depth, key)
            else:
                node = self.mapping(event, position, depth, key)
            self.open_bracket = outer
        if event.anchor:
            self.anchors[event.anchor] = _Anchor(node, self.size - size, self.deepest - depth)
            if kind is yaml.ScalarEvent:
                self.unused[event.anchor] = event, key
        self.deepest = max(self.deepest, deepest)
        return node

    def scalar(self, event: Any, position: Position, key: str) -> Scalar | None:
        text = event.value
        if not event.style:
            if self.has_hash and (lost := self.advice.for_comment(event, key, bool(self.open_bracket))):
                if self.open_bracket and lost.level == "error":
                    raise DeckError(lost)  # the closing bracket may be lost too
                self.report(lost)
            if text in _NOTHING:
                return None
            if event.end_mark.line > event.start_mark.line and not self.open_bracket:
                self.report(self.advice.slips.for_folded(event, key or self.list_key))
        elif event.style in ("'", '"'):
            start, end = event.start_mark, event.end_mark
            runs_on = end.line > start.line or text.endswith((": ", ", ", "["))
            if runs_on and (slip := unclosed_quote(self.advice.slips, start, end, bool(self.open_bracket))):
                raise DeckError(slip)
        self.size += len(text) // 100  # or aliases could repeat a long text without bound
        scalar = Scalar(text, position, False, event.style in ("|", ">"))
        if "{{" in text or "[[" in text:
            scalar.written = self.advice.between(event.start_mark, event.end_mark)
        return scalar

    def alias(self, event: Any, position: Position, depth: int) -> Node:
        # An anchor is stored once its node is whole, so a cycle arrives here as an unknown name.
        if event.anchor not in self.anchors:
            raise DeckError(self.advice.for_alias(event, self.anchors))
        anchor = self.anchors[event.anchor]
        self.unused.pop(event.anchor, None)
        self.grow(anchor.size, depth + anchor.depth, position)
        return anchor.node

    def grow(self, size: int, depth: int, position: Position) -> None:
        self.size += size
        if depth > self.deepest:
            self.deepest = depth
        if depth > limits.NESTING:
            raise bounds.too_deep(position)
        if self.size > limits.NODES:
            raise bounds.too_many_values(position)

    def sequence(self, position: Position, depth: int, key: str) -> Seq:
        items = Seq(position)
        while type(event := self.next_event()) is not yaml.SequenceEndEvent:
            self.first_key = next(iter(items[-1]), "") if items and isinstance(items[-1], Map) else ""
            self.list_key = key
            items.append(self.node(event, depth + 1))
            if len(items) > limits.LIST_ITEMS:
                raise bounds.too_long(self.place(event))
        return items

    def mapping(self, start: Any, position: Position, depth: int, parent: str) -> Node:
        own = Map(position)
        merged: list[Node] = []
        first_key, run_on = self.first_key, False
        last: tuple[str, Any] | None = None  # the key and value before this pair
        while type(event := self.next_event()) is not yaml.MappingEndEvent:
            place = self.place(event)
            name = self.key(event, start, place, depth)
            written = self.next_event()
            value = self.node(written, depth + 1, name)
            if value is None and start.flow_style and self.advice.has_no_colon(event):
                if last is None and parent.lower() not in _NAME_SETS:
                    raise DeckError(self.advice.for_braces(start, event))
                if last is not None:
                    self.report(self.advice.for_comma(*last, event))
                    continue
            else:
                last = name, written
            if name == "<<" and not getattr(event, "style", None):
                merged += value if isinstance(value, Seq) else [value]
                continue
            if name in own and not run_on:
                message = f"{quoted(name)} is given twice, on lines {own.keys_at[name].line} and {place.line}"
                twice = Problem("duplicate-key", message, place, "remove one of them", self.duplicates)
                slip = (
                    None
                    if start.flow_style
                    else self.advice.slips.for_second_key(twice, name, own, first_key)
                )
                self.report(slip or twice)
                run_on = slip is not None
            own[name], own.keys_at[name] = value, place
            if len(own) > limits.LIST_ITEMS:
                raise bounds.too_long(place)
        return self.merge(merged, own) if merged else own

    def key(self, event: Any, mapping: Any, place: Position, depth: int) -> str:
        if type(event) is yaml.ScalarEvent and not (event.anchor or event.tag):
            self.grow(1, depth + 1, place)
            name: str = event.value
            if " " in name and not (event.style or mapping.flow_style):
                self.report(self.advice.slips.for_key(event))
            return name
        key = self.node(event, depth + 1)
        if not isinstance(key, str):
            raise DeckError(self.advice.for_braces(mapping if mapping.flow_style else event))
        return str(key)

    def merge(self, others: list[Node], own: Map) -> Map:
        both = Map(own.position)
        for other in [*reversed(others), own]:
            if not isinstance(other, Map):
                hint = "name an anchor on a mapping, as in `<<: *base`"
                raise DeckError(Problem("syntax", "only a mapping can be merged with <<", own.position, hint))
            both.update(other)
            both.keys_at.update(other.keys_at)
        return both
