"""Turns a Deck into every string that it prints, each under the key that a translation gives it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from cardgen.model.card import BUILT_IN, TABLE_END, TABLE_START, Card
from cardgen.model.deck import Deck
from cardgen.model.ids import UniqueIds, slug
from cardgen.model.reading.prose import as_written
from cardgen.model.spec.deck import TableSpec
from cardgen.model.typed import Value, shown
from cardgen.source.values import Map, Node, Scalar, Seq

Key = tuple[str, ...]

PRINTED = ("name", "text", "flavor", "value", "value_label", "tags")
# Art may have words in it, so a translation may name another file. It is never asked to.
PICTURES = ("image", "face")

_EXPRESSION = re.compile(r"\{\{.*?\}\}|!\[\[[^|\]]*\]\]|<!--.*?-->|\\(page|column)break", re.DOTALL)
_NOT_WORDS = re.compile(rf"\{{[\w-]+\}}|{TABLE_START}.*?{TABLE_END}")
_NOT_PROSE = re.compile(
    r"#[0-9a-f]{3,8}|true|false|\w+://\S+|.+\.(png|jpe?g|webp|gif|svg)|\{\{\s*\w+\s*\}\}", re.IGNORECASE
)


@dataclass(frozen=True)
class String:
    key: Key
    text: str  # as written, with its `{{ }}`
    needed: bool = True  # false where it has no words of its own, as in `{{ grade }} {{ ware }}`
    offered: bool = True  # whether `translate` lists it
    literal: bool = False  # it came from a card list, and its `{{` are plain characters
    members: tuple[Key, ...] = ()  # for a string that several cards share, its key on each


def tidy(text: str) -> str:
    return text.replace("\r\n", "\n").strip()


def kind(key: Key) -> Key:
    """Says what sort of string this is.

    The same words need not translate alike as a name and as a rule, so only like stands in for like.
    """
    if key[0] in ("cards", "shared"):
        return ("cards", *(step for step in key[2:] if not step.isdigit()))
    return (key[0], key[-1]) if key[0] in ("deck", "rules", "faq", "keywords", "glossary") else key[:1]


def is_printed(field: str) -> bool:
    return field in PRINTED or field not in BUILT_IN


def heading(name: str) -> str:
    """What a field or a column is called in print, where the deck gives it no label."""
    return name[:1].upper() + name[1:].replace("_", " ")


def headings(table: TableSpec) -> tuple[str, ...]:
    return table.headings or tuple(map(heading, table.columns))


def column_key(table: TableSpec, place: int) -> str:
    return table.columns[place] if place < len(table.columns) else str(place + 1)


def row_keys(table: TableSpec) -> list[str]:
    ids = UniqueIds()
    return [ids.claim(slug(shown(row[:1])) or "row") for row in table.rows]


def term_keys(deck: Deck) -> list[str]:
    ids = UniqueIds()
    return [ids.claim(slug(term.term) or "term") for term in deck.glossary]


def field_labels(deck: Deck) -> dict[str, str]:
    names = [name for card in deck.cards_and_pieces for name in card.extras]
    fronts = [
        card.back for card in deck.cards_and_pieces if card.back and card.back.get("template") == "front"
    ]
    names += [name for back in fronts for name in back if name not in BUILT_IN]
    labels = {name: heading(name) for name in dict.fromkeys(names)}
    as_text = deck.evaluator.vocabulary.fields.add
    return labels | {
        as_text(name): spec.label for name, spec in deck.spec.fields.items() if spec and spec.label
    }


def written_field(source: Map, fields: Mapping[str, Value], name: str) -> Node:
    """Gives a card's field as it was written.

    Tags come one by one, however they were typed, so that each is translated once.
    """
    if name == "tags":
        position = source.value_position(name)
        return Seq(position, (Scalar(tag, position, literal=True) for tag in fields[name]))
    return source[name]


def leaves(key: Key, value: Value) -> Iterator[tuple[Key, Value]]:
    if isinstance(value, list | tuple):
        for number, item in enumerate(value, 1):
            yield from leaves((*key, str(number)), item)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from leaves((*key, name), item)
    elif isinstance(value, str):
        yield key, value


def deck_strings(deck: Deck) -> list[String]:
    """Lists every string of the deck that prints. In the order of a translation file."""
    tokens = sorted((t for t in deck.spec.icons if not re.fullmatch(r"[\w-]+", t)), key=len, reverse=True)

    def has_words(text: str) -> bool:
        for token in tokens:
            text = text.replace(token, "")
        return any(map(str.isalpha, _NOT_WORDS.sub("", text)))

    def string(key: Key, written: str, printed: Value) -> String:
        text = tidy(written)
        literal = "{{" in text and (not isinstance(written, Scalar) or written.literal)
        picture = key[0] == "cards" and key[-1] in PICTURES
        offered = not picture and has_words(shown(printed)) and not _NOT_PROSE.fullmatch(text)
        return String(key, text, offered and has_words(_EXPRESSION.sub("", text)), offered, literal)

    cards = [string(*found) for card in deck.cards_and_pieces for found in _card(card)]
    return [
        *(string(key, as_written(text), text) for key, text in _labels(deck)),
        *_shared(cards),
        *(string(key, as_written(text), text) for key, text in _prose(deck) if text.strip()),
    ]


def _card(card: Card) -> Iterator[tuple[Key, str, Value]]:
    sides = ((), card.source, card.fields), (("back",), card.back_source, card.back or {})
    for side, source, fields in sides:
        for name, value in fields.items():
            if card.piece and name == "stand":
                continue
            if name in source and (is_printed(name) or name in PICTURES):
                key = ("cards", card.id, *side, name)
                printed = dict(leaves(key, value))
                for leaf, text in leaves(key, written_field(source, fields, name)):
                    if leaf in printed:  # and so not a number
                        yield leaf, text, printed[leaf]


def _shared(strings: list[String]) -> list[String]:
    """Merges the strings that cards share.

    What several cards print alike is listed once, under the first of them.
    """
    alike: dict[tuple[Key, str, bool], list[String]] = defaultdict(list)
    for string in strings:
        alike[kind(string.key), string.text, string.literal].append(string)
    shared, single = [], []
    for first, *others in alike.values():
        if others and first.offered:
            members = tuple(string.key for string in (first, *others))
            shared.append(replace(first, key=("shared", *first.key[1:]), members=members))
        else:
            single += [first, *others]
    return shared + single


def _labels(deck: Deck) -> Iterator[tuple[Key, str]]:
    for key, printed in (("title", deck.title), ("subtitle", deck.subtitle)):
        written = deck.tree.get(key)
        if printed:
            yield ("deck", key), written if isinstance(written, Scalar) and written.strip() else printed
    groups = {
        "types": deck.types,
        "piles": deck.piles,
        "fields": field_labels(deck),
        "labels": deck.spec.labels,
    }
    for top, named in {**groups, "values": deck.spec.values}.items():
        yield from leaves((top,), dict(named))


def _prose(deck: Deck) -> Iterator[tuple[Key, str]]:
    for name, table in deck.spec.tables.items():
        yield ("tables", name, "title"), table.title or ""
        for place, text in enumerate(headings(table)):
            yield ("tables", name, "headings", column_key(table, place)), text
        for row_key, row in zip(row_keys(table), table.rows, strict=True):
            for place, cell in enumerate(row):
                yield from leaves(("tables", name, "rows", row_key, column_key(table, place)), cell)
    yield from leaves(("setup",), [step.label for step in deck.spec.setup])
    if pad := deck.spec.score_pad:
        yield from leaves(("score_pad",), {"title": pad.title, "rows": pad.rows})
    yield from leaves(("components",), deck.components)
    for section in deck.sections():
        parts = {"title": section.title, "summary": section.summary, "text": section.text}
        yield from leaves(("rules", section.id), parts | {"aliases": section.aliases})
    for name, figure in deck.figures.items():
        yield from ((("figures", name, *key), text) for key, text in figure.texts.items())
    yield from leaves(("faq",), [{"q": question.q, "a": question.a} for question in deck.faq])
    for keyword in deck.keywords:
        yield from leaves(("keywords", keyword.key), {"name": keyword.name, "text": keyword.reminder})
    for key, term in zip(term_keys(deck), deck.glossary, strict=True):
        if term.keyword is None:
            yield from leaves(("glossary", key), {"term": term.term, "meaning": term.meaning})
    yield from leaves(("credits",), deck.credits)
