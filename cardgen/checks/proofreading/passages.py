"""Turns a deck into the pieces of text that a player reads, each with its place."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from cardgen.assets.icons import is_picture
from cardgen.checks.figures import BOOKKEEPING, role_in
from cardgen.model.card import BUILT_IN, TABLE_END, TABLE_START, Card
from cardgen.model.deck import Deck
from cardgen.model.typed import Flag, Value
from cardgen.placement.headers import role_of
from cardgen.source.values import Map, Scalar, Seq

# A `name` is the deck's own, and right by definition. A `label` is a few words that make no sentence.
Kind = Literal["name", "label", "text", "flavor", "rules"]

HIDDEN = "\ufffc"  # stands for each character of an icon, an address or markup, so that offsets hold
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_NOT_PROSE = re.compile(
    rf"\{{[^{{}}\s]{{1,80}}\}}|{TABLE_START}[^{TABLE_END}]{{0,200}}{TABLE_END}|</?[a-zA-Z][^<>\n]{{0,200}}>|&#?\w{{1,8}};"
    r"|(?:https?://|www\.)[^\s)\]]+|`[^`\n]{1,200}`|\\[a-zA-Z]|@\[\w{1,60}\]|:[\w-]{2,40}:"
    r"|!?\[\[[^\[\]\n]{1,600}\]\]|\[![A-Z]+\]|(?<=\])\([^()\s]{1,400}\)(?:\{[^{}\n]{0,60}\})?"
)
_REMARK = re.compile(r"<!--.{0,5000}?-->|^```.{0,5000}?^```|\\(?:page|column)break", re.DOTALL | re.MULTILINE)
_FILE = re.compile(r"[^\s]*[/\\._@][^\s.]+|[^\n]*[/\\][^\n/\\]*\.\w{2,4}|#\w+")
_LONGEST_LABEL = 3  # words


@dataclass(frozen=True, eq=False)
class Passage:
    text: Scalar
    kind: Kind
    card: Card | None = None
    field: str = ""  # for rules, the title of their section

    @cached_property
    def prose(self) -> str:
        """The text, with all that is not words hidden."""
        text = _REMARK.sub(_hidden, self.text) if self.kind == "rules" else str(self.text)
        return _NOT_PROSE.sub(_hidden, text)

    @cached_property
    def words(self) -> list[str]:
        return WORD.findall(self.prose)

    def starts_sentence(self, offset: int) -> bool:
        """Whether a word here would have a capital, whatever word it is."""
        before = self.prose[max(0, offset - 40) : offset].rstrip(" \u00a0*_\"“‘'«„([¿¡")
        if self.kind == "rules" and before.endswith("\n") and not before.endswith("\n\n"):
            before = before[:-1]  # a line of Markdown runs on
        return not before or not (before[-1].isalnum() or before[-1] in f",;+%{HIDDEN}") or _is_tag(before)


def _is_tag(before: str) -> bool:
    """Whether the line so far holds only an icon or markup."""
    return not before.rpartition("\n")[2].strip(f"{HIDDEN} >")


class Spot(NamedTuple):
    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]


def _hidden(found: re.Match[str]) -> str:
    return re.sub(".", HIDDEN, found[0]) if "\n" in found[0] else HIDDEN * len(found[0])


def passages(deck: Deck) -> list[Passage]:
    return [*_on_cards(deck), *(passage for passage in _in_rules(deck) if passage.text.strip())]


def _on_cards(deck: Deck) -> Iterator[Passage]:
    roles: dict[str, str] = {}
    found = []
    for card in (*deck.printed, *deck.printed_pieces):
        for fields, source in ((card.fields, card.source), (card.back or {}, card.back_source)):
            for field, value in fields.items():
                if field not in roles:
                    roles[field] = _role(deck, field)
                if roles[field] not in (*BOOKKEEPING, "icon"):
                    found += [(card, field, text) for text in _texts(value, source, field)]
    times = Counter((field, str(text)) for _, field, text in found)
    for card, field, text in found:
        role, kind = roles[field], "text"
        is_short = text.count(" ") < _LONGEST_LABEL and text[-1] not in ".!?" and "\n" not in text
        if role == "name" or (is_short and role != "text" and times[field, str(text)] > 1):
            kind = "name"
        elif role == "flavor":
            kind = "flavor"
        elif is_short and role != "text":
            kind = "label"
        yield Passage(text, kind, card, field)  # type: ignore[arg-type]


def _role(deck: Deck, field: str) -> str:
    if field in ("name", "text", "flavor"):
        return field
    if field in BUILT_IN:
        return "name" if field in ("type", "pile", "tags", "value_label") else "layout"
    return role_in(deck, field)


def _texts(value: Value, source: Map, field: str) -> Iterator[Scalar]:
    node = source.get(field)
    for text, written in _strings(value, node):
        is_file = len(text) < 300 and (is_picture(text) or _FILE.fullmatch(text))
        if not is_file and WORD.search(text):
            place = written if isinstance(written, Scalar) else Scalar("", source.value_position(field))
            yield place if place == text else place.rewritten(text)


def _strings(value: Value, node: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, tuple):
        paired = isinstance(node, Seq) and len(node) == len(value)
        for number, item in enumerate(value):
            yield from _strings(item, node[number] if paired else node)  # type: ignore[index]
    elif isinstance(value, Mapping):
        for key, item in value.items():
            if role_of(str(key)) not in BOOKKEEPING:
                yield from _strings(item, node.get(key) if isinstance(node, Map) else node)
    elif isinstance(value, str) and not isinstance(value, Flag):
        yield str(value), node


def _in_rules(deck: Deck) -> Iterator[Passage]:
    subtitle = deck.tree.get("subtitle")
    if isinstance(subtitle, Scalar) and not deck.original:
        yield Passage(subtitle.rewritten(deck.subtitle), "rules", field="subtitle")
    yield from (Passage(line, "rules", field="components") for line in deck.components)
    for section in deck.sections():
        yield Passage(section.title, "label")
        for text in (section.summary, section.text):
            yield Passage(text, "rules", field=str(section.title))
    for question in deck.faq:
        yield from (Passage(text, "rules", field="faq") for text in (question.q, question.a))
    yield from (
        Passage(term.meaning, "rules", field="glossary") for term in deck.glossary if not term.keyword
    )
    yield from (Passage(keyword.reminder, "text", field="keywords") for keyword in deck.keywords)
