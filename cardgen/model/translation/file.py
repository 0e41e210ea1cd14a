"""Turns a translation file into its entries, with the comments that a translator left beside them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from cardgen.model.translation.strings import Key, tidy
from cardgen.problems import DeckError, Position, Problem, quoted, suggest
from cardgen.source.files import read_text
from cardgen.source.values import Map, Node, Scalar, Seq
from cardgen.source.yaml_file import parse_yaml

FORMAT = 1
RULE = "translation"
GENERATED = "#:"  # starts a comment that `translate` writes afresh each time
PARTS: Key = ("deck", "types", "piles", "fields", "labels", "values", "shared", "cards", "tables", "setup")
PARTS += ("score_pad", "components", "rules", "figures", "faq", "keywords", "glossary", "credits")

_TEXTS = ("original", "was", "translated")
_TOP = ("translation", "of", *PARTS, "unused")


@dataclass(eq=False)
class Entry:
    key: Key
    made_from: str | None  # the original that was translated; None where the file does not say
    translated: Scalar | None
    position: Position
    last_line: int = 0
    unused: bool = False
    comments: list[str] = field(default_factory=list)


@dataclass
class Translation:
    path: Path
    tree: Map
    entries: list[Entry] = field(default_factory=list)
    head: list[str] = field(default_factory=list)  # the comments above all entries
    tail: list[str] = field(default_factory=list)

    @staticmethod
    def empty(path: Path) -> Translation:
        return Translation(path, Map(Position(str(path))))


def read_translation(path: Path, problems: list[Problem], comments: bool = False) -> Translation:
    """Reads a translation file. Raises DeckError where nothing can be read."""
    return parse_translation(read_text(path), path, problems, comments)


def parse_translation(text: str, path: Path, problems: list[Problem], comments: bool = False) -> Translation:
    tree = parse_yaml(text, str(path), problems)
    if not (isinstance(tree, Map) and "translation" in tree):
        hint = f"start it with `translation: {FORMAT}`, or remove it and run `cardgen translate`"
        raise DeckError(Problem(RULE, "this file is not a translation", Position(str(path)), hint))
    if (version := tree["translation"]) != str(FORMAT):
        later = isinstance(version, str) and re.fullmatch("[1-9][0-9]*", version)
        message = f"this translation has format {quoted(version or '')}, and this cardgen reads {FORMAT}"
        hint = "upgrade cardgen" if later else f"write `translation: {FORMAT}`"
        raise DeckError(Problem(RULE, message, tree.value_position("translation"), hint))
    translation = Translation(path, tree)
    for name, node in tree.items():
        position = tree.key_position(name)
        if name not in _TOP:
            problems.append(Problem(RULE, f"unknown key {quoted(name)}", position, suggest(name, _TOP)))
        elif name == "unused":
            translation.entries += _unused(node, position, problems)
        elif name in PARTS:
            translation.entries += _entries((name,), node, position, problems)
    if comments:
        _attach_comments(translation, text)
    return translation


def _entries(key: Key, node: Node, position: Position, problems: list[Problem]) -> Iterator[Entry]:
    if isinstance(node, Seq) or (len(key) == 1 and isinstance(node, Scalar)):
        hint = "write `key: value` pairs, and put quotes round text that starts with ["
        problems.append(Problem(RULE, f"expected a mapping under `{key[-1]}`", position, hint))
    elif isinstance(node, Scalar):
        yield Entry(key, None, node if node.strip() else None, position, node.position.line)
    elif node is not None and len(key) > 1 and _is_entry(node):
        yield _entry(key, node, position, problems)
    elif node is not None:
        for name, inner in node.items():
            yield from _entries((*key, name), inner, node.key_position(name), problems)


def _is_entry(node: Map) -> bool:
    # A card or a field may itself be called `original`, but then it holds a mapping.
    return any(name in node and not isinstance(node[name], Map) for name in ("original", "translated"))


def _entry(key: Key, node: Map, position: Position, problems: list[Problem], *more: str) -> Entry:
    texts: dict[str, Scalar] = {}
    for name, value in node.items():
        if name in more:
            continue
        if name not in _TEXTS:
            hint = suggest(name, _TEXTS)
            problems.append(Problem(RULE, f"unknown key {quoted(name)}", node.key_position(name), hint))
        elif isinstance(value, Map | Seq):
            hint = "put quotes round text that starts with { or [, or that holds a colon"
            problems.append(Problem(RULE, f"`{name}` must be text", value.position, hint))
        elif value is not None and value.strip():
            texts[name] = value
    made_from = texts.get("was", texts.get("original"))
    last_line = max(node.value_position(name).line for name in node)
    return Entry(key, made_from and tidy(made_from), texts.get("translated"), position, last_line, bool(more))


def _unused(node: Node, position: Position, problems: list[Problem]) -> Iterator[Entry]:
    for item in node if isinstance(node, Seq) else [node] if node else []:
        key = item.get("key") if isinstance(item, Map) else None
        if isinstance(item, Map) and isinstance(key, Seq) and key and all(isinstance(s, str) for s in key):
            yield _entry(tuple(map(str, key)), item, item.position, problems, "key")
        else:
            message, hint = "an unused entry needs its `key`", "write it as `- key: [cards, ambush, name]`"
            problems.append(Problem(RULE, message, position if item is None else item.position, hint))


def _attach_comments(translation: Translation, text: str) -> None:
    """Gives each comment to an entry. A comment stays with the entry that it stands in or above."""
    entries = sorted(translation.entries, key=lambda entry: entry.last_line)
    ends = [entry.last_line for entry in entries]
    first_part = min((p.line for name, p in translation.tree.keys_at.items() if name in PARTS), default=None)
    for line, comment in _comments(text):
        place = bisect_left(ends, line)
        if first_part is None or line < first_part:
            translation.head.append(comment)
        else:
            (entries[place].comments if place < len(entries) else translation.tail).append(comment)


def _comments(text: str) -> Iterator[tuple[int, str]]:
    """Finds each comment in a YAML file, with its line: whatever follows a # outside every scalar."""
    outside, done = [], 0
    for token in yaml.scan(text, yaml.SafeLoader):
        if isinstance(token, yaml.ScalarToken) and token.start_mark and token.end_mark:
            start, end = token.start_mark.index, token.end_mark.index
            if token.style in ("|", ">") and "\n" in text[start:end]:
                start = text.index("\n", start)  # the header of a block may have a comment
            outside += [text[done:start], "\n" * text.count("\n", start, end)]
            done = end
    for number, line in enumerate("".join([*outside, text[done:]]).split("\n"), 1):
        if "#" in line and not line.lstrip().startswith(GENERATED):
            yield number, line[line.index("#") :].rstrip()
