"""Tells a layer file from a deck or a card list, since each of its layers could pass for a card."""

from __future__ import annotations

import re
from pathlib import Path

from cardgen.problems import DeckError, Position, Problem
from cardgen.source.files import DECK_SUFFIXES, read_text
from cardgen.source.lists.reading import as_yaml
from cardgen.source.root import read_bytes
from cardgen.source.values import Map, Node, Scalar, Seq
from cardgen.source.yaml_file import parse_yaml

_TOP_KEYS = {"format", "based_on", "layers"}
_OWN_KEY = re.compile(rb"(?m)^(?:\xef\xbb\xbf)?(?:layers|based_on) *:")
_SEARCHED = 20_000  # bytes, within which a layer file has had its first key


def refuse_layer_file(path: Path) -> None:
    """Raises DeckError for a layer file that is named in place of a deck."""
    if path.suffix.lower() not in DECK_SUFFIXES or not _OWN_KEY.search(read_bytes(path), 0, _SEARCHED):
        return
    try:
        tree = parse_yaml(read_text(path), str(path), [])
    except DeckError:
        return  # reading it as a deck reports this
    if _is_layer_file(tree):
        template = f"template: {as_yaml(path.name)}"
        hint = f"name the deck that has `{template}`; `cardgen check` on that deck checks this file too"
        raise DeckError(Problem("schema", "this file is a layer file, not a deck", Position(str(path)), hint))


def _is_layer_file(tree: Node) -> bool:
    """A card list may have a pile that is called `layers`, so that key alone does not decide."""
    if not isinstance(tree, Map) or not set(tree) <= _TOP_KEYS:
        return False
    base, layers = tree.get("based_on"), tree.get("layers")
    if "format" in tree or (isinstance(base, Scalar) and base.lower().endswith(DECK_SUFFIXES)):
        return True
    return isinstance(layers, Seq) and any(map(_has_box, layers))


def _has_box(layer: Node) -> bool:
    box = layer.get("box") if isinstance(layer, Map) else None
    return len(box) == 4 if isinstance(box, Seq) else box in ("card", "safe", "bleed")
