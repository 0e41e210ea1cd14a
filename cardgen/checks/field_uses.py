"""Finds the card fields that a deck's texts, templates and checks name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from cardgen.checks.deck_to_check import words_in
from cardgen.checks.own_templates import own_templates
from cardgen.model.deck import Deck
from cardgen.problems import DeckError
from cardgen.source.files import read_text
from cardgen.source.values import Map, Node, Scalar, Seq

_COUNTING = ("checks", "setup", "composition", "formulas")


def checked_fields(deck: Deck) -> set[str]:
    """The fields that a check, a count or any `{{ }}` of the deck may read."""
    texts = [text for key in _COUNTING for text in _texts(deck.tree.get(key))]
    prose = [*_texts(deck.tree), *_rule_files(deck)]
    texts += (inner for text in prose if "{{" in text for inner in re.findall(r"(?s)\{\{(.*?)\}\}", text))
    return _fields(deck, texts)


def template_fields(deck: Deck, extras: bool = True) -> set[str]:
    """The fields that the deck's own templates name. One that prints `extras` names all that are shown."""
    code = r"(?s)\{\{(.*?)\}\}|\{%(.*?)%\}|\bwhen:([^\n]*)"
    texts = ["".join(found) for text in own_templates(deck) for found in re.findall(code, text)]
    if extras and any(re.search(r"\b(extras|include|extends|import)\b", text) for text in texts):
        hidden = {name for name, spec in deck.spec.fields.items() if spec and spec.show is False}
        texts += [name for name in deck.evaluator.vocabulary.fields.all() if name not in hidden]
    return _fields(deck, texts)


def _fields(deck: Deck, texts: list[str]) -> set[str]:
    words = {word for text in texts for word in words_in(text)}
    return set(filter(None, map(deck.evaluator.vocabulary.fields.get, words)))


def _texts(node: Node) -> Iterator[str]:
    if isinstance(node, Scalar) and not node.literal:
        yield node
    elif isinstance(node, Seq | Map):
        yield from node if isinstance(node, Map) else ()
        for value in node.values() if isinstance(node, Map) else node:
            yield from _texts(value)


def _rule_files(deck: Deck) -> Iterator[str]:
    for file in {Path(section.text.position.file) for section in deck.sections()} - set(deck.files):
        with suppress(DeckError):
            yield read_text(file)
