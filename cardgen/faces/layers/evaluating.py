"""Works out a layer's `{{ }}` for one card."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar

import jinja2
from jinja2 import nodes
from markupsafe import Markup

from cardgen.faces.layers.keys import KEYS
from cardgen.faces.layers.reading import Layer
from cardgen.faces.layers.values import Plain
from cardgen.model.expressions.operations import concatenate, defined
from cardgen.model.expressions.sandbox import Sandbox, guarded
from cardgen.model.typed import Value, shown
from cardgen.problems import Mistake, Position, suggest
from cardgen.source.values import Map, Node, Seq

Names = Mapping[str, Value]

_WHOLE = re.compile(r"\s*\{\{((?:(?!\{\{|\}\}).)*)\}\}\s*", re.DOTALL)
_HELD = re.compile("\ufdd0([0-9]{1,5})\ufdd1")  # stands for markup that cardgen itself has made
_MOST_KEPT = 2_000
_LOOK_FIELDS = {"type_label": "type", "pile_label": "pile"}


class Slip(Exception):
    """A mistake, with its place in a layer file."""

    def __init__(self, mistake: Mistake, position: Position) -> None:
        self.mistake, self.position = mistake, position


@contextmanager
def blaming(layer: Layer, key: str, names: Names) -> Iterator[None]:
    """Turns a mistake in the block into a Slip at this key of the layer."""
    try:
        with guarded():
            yield
    except Mistake as mistake:
        cause = mistake.__cause__
        if isinstance(cause, jinja2.UndefinedError) and str(cause).endswith("undefined"):
            mistake.hint = suggest(str(cause).split("'")[1], names)
        raise Slip(mistake, layer.source.value_position(key)) from None


class _Sandbox(Sandbox):
    """Shares compiled code between the readings of a deck, which the preview makes at every drag."""

    _code: ClassVar[dict[str, Any]] = {}

    def compile(self, source: Any, *more: Any, **named: Any) -> Any:
        if (code := self._code.get(key := repr(source))) is None:
            if len(self._code) > _MOST_KEPT:
                self._code.clear()
            code = self._code[key] = super().compile(source, *more, **named)
        return code


class Evaluator:
    def __init__(self, filters: Mapping[str, Callable[..., Any]]) -> None:
        self.jinja = _Sandbox(jinja2.DictLoader({}))
        self.jinja.filters |= filters
        del self.jinja.filters["safe"]  # it would let a card's value pass for markup
        # A layer's own words are card text too, and not markup as those of an HTML template are.
        emitted = self.jinja.filters["_emitted"]
        self.jinja.filters["_emitted"] = jinja2.pass_context(
            lambda context, text: str(emitted(context, text))
        )
        self.jinja.filters["_concatenate"] = jinja2.pass_eval_context(
            lambda context, parts: concatenate(
                context, [self._hold(p) if isinstance(p, Markup) else p for p in parts]
            )
        )
        self.jinja.trim_blocks = self.jinja.lstrip_blocks = False
        finalize = self.jinja.finalize
        assert finalize
        self.jinja.finalize = lambda value: self._hold(finalize(value))
        self._held: list[Markup] = []
        self._compiled: dict[tuple[str, bool], Any] = {}
        self._named: dict[str, tuple[str, ...]] = {}

    def _hold(self, value: str) -> str:
        if not isinstance(value, Markup) or not value:
            return str(value)
        self._held.append(value)
        return f"\ufdd0{len(self._held) - 1}\ufdd1"

    def _expression(self, source: str, names: Names) -> Value:
        if (source, True) not in self._compiled:
            self._compiled[source, True] = self.jinja.compile_expression(source, undefined_to_none=False)
        return defined(self._compiled[source, True](names))

    def _filled(self, source: str, names: Names) -> str:
        self._held = []
        if "{{" not in source and "{%" not in source:
            return source
        if (source, False) not in self._compiled:
            self._compiled[source, False] = self.jinja.from_string(source)
        return str(self._compiled[source, False].render(names))

    def _with_held(self, text: str, form: Callable[[Markup], str]) -> str:
        return _HELD.sub(lambda found: "".join(map(form, self._held[int(found[1]) :][:1])), text)

    def holds(self, layer: Layer, names: Names) -> bool:
        if (condition := layer.fixed.get("when")) is None:
            return True
        with blaming(layer, "when", names):
            whole = _WHOLE.fullmatch(condition)
            return bool(self._expression(whole[1] if whole else condition, names))

    def value(self, layer: Layer, key: str, names: Names) -> Any:
        """None where the layer lacks the key, or this card leaves it blank."""
        if key not in layer.varying:
            return layer.fixed.get(key)
        with blaming(layer, key, names):
            given = self._plain(layer.varying[key], names)
            return None if given == "" else KEYS[key].parse(given)

    def _plain(self, node: Node, names: Names) -> Plain:
        if isinstance(node, Map):
            return {key: self._plain(part, names) for key, part in node.items()}
        if isinstance(node, Seq):
            return [self._plain(part, names) for part in node]
        whole = _WHOLE.fullmatch(node or "")
        found = _as_plain(self._expression(whole[1], names)) if whole else self._filled(node or "", names)
        return self._with_held(found, Markup.striptags).strip() if isinstance(found, str) else found

    def text(self, layer: Layer, names: Names, rich: Callable[[str], Markup]) -> Markup:
        """The whole is read as card text, so stars and icons work in the layer and in the fields alike."""
        with blaming(layer, "text", names):
            source = KEYS["text"].parse(layer.varying.get("text", layer.fixed.get("text", "")))
            return Markup(self._with_held(str(rich(self._filled(source, names).strip())), str))

    def named(self, source: str) -> tuple[str, ...]:
        """The names that a text's `{{ }}` use, with `card.cost` as `cost`."""
        if source not in self._named:
            found = []
            for node in self.jinja.parse(source).find_all((nodes.Name, nodes.Getattr)):
                if isinstance(node, nodes.Name):
                    found.append(node.name)
                elif isinstance(node, nodes.Getattr) and isinstance(node.node, nodes.Name):
                    found += [node.attr] if node.node.name == "card" else []
                    found += [_LOOK_FIELDS.get(node.attr, "")] if node.node.name == "look" else []
            self._named[source] = tuple(dict.fromkeys(filter(None, found)))
        return self._named[source]


def _as_plain(value: Value) -> Plain:
    if isinstance(value, tuple | list | range):
        return list(map(_as_plain, value))
    if isinstance(value, dict):
        return {str(key): _as_plain(part) for key, part in value.items()}
    return value.striptags() if isinstance(value, Markup) else shown(value).strip()
