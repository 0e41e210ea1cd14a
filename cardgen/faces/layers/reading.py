"""Turns a layer file, and those that it is based on, into layers that know their lines."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from cardgen.faces.layers.keys import KEYS, KINDS, OTHER_NAMES
from cardgen.faces.layers.values import Plain, spelt
from cardgen.model.deck import Deck
from cardgen.problems import DeckError, Mistake, Position, Problem, quoted, suggest
from cardgen.source.files import read_text
from cardgen.source.values import Map, Node, Scalar, Seq
from cardgen.source.yaml_file import parse_yaml
from cardgen.support.cache import digest

MOST_LAYERS = 500
_MOST_BASES = 8
_FILE_KEYS = ("format", "based_on", "layers")
_EXAMPLE = '- {text: "{{ name }}", box: [5, 4, 53, 8]}'

Steps = tuple[str | int, ...]


def is_layer_file(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def varies(node: Node) -> bool:
    if isinstance(node, Scalar):
        return "{{" in node or "{%" in node
    return node is not None and any(map(varies, node.values() if isinstance(node, Map) else node))


def plain(node: Node) -> Plain:
    if isinstance(node, Map):
        return {key: plain(value) for key, value in node.items()}
    return list(map(plain, node)) if isinstance(node, Seq) else str(node or "")


@dataclass(frozen=True, eq=False)
class Layer:
    kind: str
    source: Map
    file: Path
    steps: Steps  # its place in that file
    fixed: dict[str, Any] = field(default_factory=dict)  # the values that are the same on every card
    varying: dict[str, Node] = field(default_factory=dict)
    children: tuple[Layer, ...] = ()

    @property
    def name(self) -> str:
        return str(self.fixed.get("name", ""))

    @cached_property
    def mark(self) -> str:
        """Tells its box from the others on a face. It holds no line, so a comment changes no key."""
        drawn = {
            key: plain(node) for key, node in self.source.items() if key not in ("name", "when", "group")
        }
        return digest(repr(sorted(drawn.items())))[:8]

    def walk(self) -> Iterator[Layer]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True, eq=False)
class LayerFile:
    files: tuple[Path, ...]  # itself, and then those that it is based on
    layers: tuple[Layer, ...]
    problems: tuple[Problem, ...]  # a layer or a value that has one is left out

    def walk(self) -> Iterator[Layer]:
        for layer in self.layers:
            yield from layer.walk()


def read_layers(deck: Deck, path: Path) -> LayerFile:
    reader = _Reader(deck)
    try:
        layers = reader.file(path)
    except DeckError as error:
        layers = ()
        reader.problems += error.problems
    return LayerFile(tuple(reader.files), layers, tuple(reader.problems))


@lru_cache(maxsize=16)
def _parsed(text: str, file: str) -> tuple[Node, tuple[Problem, ...]]:
    """The preview asks for each file several times after every drag."""
    problems: list[Problem] = []
    try:
        return parse_yaml(text, file, problems), tuple(problems)
    except DeckError as error:
        raise DeckError(*problems, *error.problems) from None


class _Reader:
    def __init__(self, deck: Deck) -> None:
        self.deck, self.count = deck, 0
        self.files: list[Path] = []
        self.problems: list[Problem] = []

    def fault(self, message: str, position: Position, hint: str) -> None:
        self.problems.append(Problem("template", message, position, hint))

    def file(self, path: Path) -> tuple[Layer, ...]:
        self.files.append(path)
        tree, problems = _parsed(read_text(path), str(path))
        self.problems += problems
        if not isinstance(tree, Map) or not {"layers", "based_on"} & set(tree):
            hint = f"start the file with the line `layers:`, and under it write such as {_EXAMPLE}"
            raise DeckError(Problem("template", "this file has no `layers`", Position(str(path)), hint))
        for key in tree:
            if key not in _FILE_KEYS:
                self.fault(
                    f"a layer file has no {quoted(key)}", tree.key_position(key), suggest(key, _FILE_KEYS)
                )
        if plain(tree.get("format")) not in ("", "1"):
            self.fault("this file is for a later cardgen", tree.value_position("format"), "upgrade cardgen")
        layers = self._base(tree, path) if tree.get("based_on") else ()
        inherited = {each.name: each for layer in layers for each in layer.walk() if each.name}
        for number, entry in self._entries(tree, "layers"):
            replaced = inherited.get(str(plain(entry.get("name"))))
            if layer := self._layer(entry, path, ("layers", number), replaced, False):
                layers = _replacing(layers, replaced, layer) if replaced else (*layers, layer)
                inherited.pop(layer.name, None)
        return layers

    def _base(self, tree: Map, path: Path) -> tuple[Layer, ...]:
        name, position = str(plain(tree["based_on"])), tree.value_position("based_on")
        try:
            base = self.deck.root.find(name, [path.parent, *self.deck.folders])
            if not is_layer_file(name):
                raise Mistake(f"{quoted(name)} is not a layer file", "name a .yaml file of layers")
            if os.path.realpath(base) in map(os.path.realpath, self.files) or len(self.files) > _MOST_BASES:
                message = f"{quoted(name)} leads back to itself, or through more than {_MOST_BASES} files"
                raise Mistake(message, "take `based_on` out of one of them")
        except Mistake as mistake:
            raise DeckError(mistake.at(position, "template")) from None
        return self.file(base)

    def _entries(self, holder: Map, key: str) -> Iterator[tuple[int, Map]]:
        entries = holder.get(key)
        if entries is not None and not isinstance(entries, Seq):
            self.fault(f"`{key}` is a list", holder.key_position(key), f"start each with a dash: {_EXAMPLE}")
            return
        for number, entry in enumerate(entries or ()):
            if isinstance(entry, Map):
                yield number, entry
            else:
                position = holder.key_position(key) if entry is None else entry.position
                self.fault("this is not a layer", position, f"write such as {_EXAMPLE}")

    def _layer(
        self, entry: Map, path: Path, steps: Steps, replaced: Layer | None, stacked: bool
    ) -> Layer | None:
        self.count += 1
        if self.count > MOST_LAYERS:
            message = f"this is over the limit of {MOST_LAYERS} layers"
            raise DeckError(Problem("limit", message, entry.position, "use `repeat`, or draw a picture"))
        entry = entry.overlaid(Map(entry.position))
        for key in [key for key in entry if spelt(key.replace("-", "_")) not in entry]:
            entry.rename(key, spelt(key.replace("-", "_")))
        kinds = [key for key in entry if key in KINDS]
        # An entry with a name and no kind changes only the keys that it gives.
        changed = None if kinds else replaced
        if changed:
            entry, kinds = changed.source.overlaid(entry), [changed.kind]
        if len(kinds) != 1:
            self._kindless(entry, kinds)
            return None
        layer = Layer(kinds[0], entry, path, steps)
        for key, node in entry.items():
            if key != "group":
                self._value(layer, key, node)
        if not self._is_whole(layer, stacked):
            return None
        if layer.kind != "group" or changed:
            return replace(layer, children=changed.children) if changed else layer
        stacked = stacked or entry.get("stack") is not None
        children = (
            self._layer(child, path, (*steps, "group", number), None, stacked)
            for number, child in self._entries(entry, "group")
        )
        return replace(layer, children=tuple(filter(None, children)))

    def _kindless(self, entry: Map, kinds: Sequence[str]) -> None:
        if kinds:
            message = f"a layer is of one kind, and this has both `{kinds[0]}` and `{kinds[1]}`"
            hint = "make two layers of it; in text, an icon is written {sword} and a box takes `fill`"
            self.fault(message, entry.key_position(kinds[1]), hint)
        else:
            odd = next((key for key in entry if key not in KEYS), "")
            hint = suggest(OTHER_NAMES.get(odd, odd), KINDS)
            self.fault("this layer does not say what it draws", entry.position, hint)

    def _value(self, layer: Layer, key: str, node: Node) -> None:
        known = [name for name, each in KEYS.items() if layer.kind in each.kinds]
        if key not in known:
            meant = "box" if key == "size" else OTHER_NAMES.get(key.replace("-", "_"), key)
            message = f"{'an' if layer.kind[0] == 'i' else 'a'} {layer.kind} layer has no {quoted(key)}"
            self.fault(message, layer.source.key_position(key), suggest(meant, known))
        elif varies(node) and key not in ("name", "when"):
            layer.varying[key] = node
        elif node is not None and node != "":
            try:
                layer.fixed[key] = KEYS[key].parse(plain(node))
            except Mistake as mistake:
                self.fault(f"`{key}`: {mistake}", layer.source.value_position(key), mistake.hint)

    def _is_whole(self, layer: Layer, stacked: bool) -> bool:
        source, before = layer.source, len(self.problems)
        if layer.kind == "shape" and source["shape"] is None:
            self.fault("this layer names no shape", source.position, "write `shape: rectangle`")
        if layer.fixed.get("shape") == "polygon" and source.get("points") is None:
            hint = "add such as `points: [[0, 0], [100%, 0], [50%, 100%]]`"
            self.fault("a polygon needs its `points`", source.position, hint)
        if stacked and layer.kind in ("image", "shape"):
            message = "a stack holds only text, icons and groups of them"
            self.fault(message, source.position, "move this layer out of the group")
        if layer.kind == "icon" and not stacked and source.get("size") is not None:
            self.fault(
                "an icon is as large as its box", source.key_position("size"), "give it a `box` instead"
            )
        for key in ("box", "step", "rotate") if stacked else ():
            if source.get(key) is not None:
                message = f"a layer in a stack follows the one before it, so it has no `{key}`"
                self.fault(message, source.key_position(key), "take it out, or take `stack` off the group")
        return len(self.problems) == before


def _replacing(layers: tuple[Layer, ...], old: Layer, new: Layer) -> tuple[Layer, ...]:
    def swapped(layer: Layer) -> Layer:
        if layer.source is old.source:
            return new
        return replace(layer, children=tuple(map(swapped, layer.children))) if layer.children else layer

    return tuple(map(swapped, layers))
