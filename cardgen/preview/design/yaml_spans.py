"""Finds where each value of a YAML text starts and ends, and writes values as YAML."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from cardgen.faces.layers.reading import Steps
from cardgen.problems import Mistake, Position

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PROPERTIES = re.compile(r"(?:[&!][^\s,\]}]*\s*)*")
_PLAIN = re.compile(r"(?:[\w(.$/+]|-[\w.])(?:[\w ()./%+=<>!'$&*;-])*(?<! )")
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


@dataclass
class Span:
    kind: str  # scalar, alias, list or mapping
    start: int  # after its anchor
    end: int  # before any comment or line break that follows it
    place: tuple[int, int]  # its line and column, from 1
    text: str = ""  # a scalar's value, or an alias's name
    style: str = ""  # a scalar's quote or block sign, or `flow`
    anchor: tuple[int, str] | None = None  # where it starts, and its name
    keys: list[Span] = field(default_factory=list)
    items: list[Span] = field(default_factory=list)

    @property
    def first(self) -> int:
        return self.anchor[0] if self.anchor else self.start

    def index(self, step: str | int) -> int | None:
        if self.kind == "list":
            return step if isinstance(step, int) and 0 <= step < len(self.items) else None
        return next((at for at, key in enumerate(self.keys) if key.text == step), None)

    def walk(self, steps: Steps = ()) -> Iterator[tuple[Steps, Span]]:
        yield steps, self
        for at, item in enumerate(self.items):
            yield from item.walk((*steps, self.keys[at].text if self.keys else at))

    def data(self) -> Any:
        """What it holds, with each scalar as text and each alias as its name."""
        if self.kind == "mapping":
            return {key.text: item.data() for key, item in zip(self.keys, self.items, strict=True)}
        if self.kind == "list":
            return [item.data() for item in self.items]
        return ("*", self.text) if self.kind == "alias" else self.text.rstrip("\n")


def spans(text: str) -> Span:
    """Raises Mistake for a text that is not YAML."""
    anchors: set[str] = set()

    def read(event: Any) -> Span:
        start, end = event.start_mark.index, event.end_mark.index
        place = event.start_mark.line + 1, event.start_mark.column + 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise Mistake(f"*{event.anchor} would then have no &{event.anchor} before it")
            return Span("alias", start, end, place, event.anchor)
        span = Span("scalar", start, end, place, anchor=(start, event.anchor) if event.anchor else None)
        if (event.anchor or event.tag) and (properties := _PROPERTIES.match(text, start, end)):
            span.start = properties.end()
        if isinstance(event, yaml.ScalarEvent):
            span.text, span.style = event.value, event.style or ""
            span.end = span.start + len(text[span.start : end].rstrip())
        else:
            span.kind = "list" if isinstance(event, yaml.SequenceStartEvent) else "mapping"
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                if span.kind == "mapping":
                    span.keys.append(read(inner))
                    inner = next(events)
                span.items.append(read(inner))
            span.style = "flow" if event.flow_style else ""
            span.end = inner.end_mark.index if event.flow_style and inner.end_mark else span.items[-1].end
        anchors.add(event.anchor)
        return span

    try:
        events: Any = yaml.parse(text, _Loader)
        found = [read(event) for event in events if isinstance(event, yaml.NodeEvent)]
    except (yaml.YAMLError, RecursionError):
        raise Mistake("it cannot be read as YAML") from None
    if len(found := [span for span in found if span.kind != "scalar" or span.text]) != 1:
        raise Mistake("it does not hold one YAML document")
    return found[0]


def steps_to(text: str, position: Position, kind: str) -> Steps | None:
    """The way to the value of this kind that is written at a position."""
    wanted = position.line, position.column
    return next((s for s, span in spans(text).walk() if (span.place, span.kind) == (wanted, kind)), None)


def as_text(value: Any) -> Any:
    """A value as cardgen reads it, where every scalar is text."""
    if isinstance(value, dict):
        return {str(key): as_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_text, value))
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{round(value, 3) + 0.0:.3f}".rstrip("0").rstrip(".")
    return "" if value is None else str(value).rstrip("\n")


def written(value: Any, quote: str = "") -> str:
    """On one line. `quote` is the mark that the old value had."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{written(key)}: {written(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(written, value)) + "]"
    text: str = as_text(value)
    if quote == "'" and text.isprintable():
        return "'" + text.replace("'", "''") + "'"
    if quote != '"' and _PLAIN.fullmatch(text) and text != "null":
        return text
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))
