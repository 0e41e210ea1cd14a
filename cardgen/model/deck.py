"""A whole game, read and frozen: what every later stage works from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cardgen.model.card import Card
from cardgen.model.expressions.evaluator import Evaluator
from cardgen.model.figures import Figure
from cardgen.model.keywords import Keyword
from cardgen.model.measures import Span
from cardgen.model.spec.deck import DeckSpec
from cardgen.problems import Position, plural
from cardgen.source.lists.reading import Column
from cardgen.source.root import Root
from cardgen.source.values import Map, Scalar, locate


@dataclass(frozen=True, eq=False)
class Section:
    """One section of the rules.

    Its texts have their `{{ }}` evaluated, are still Markdown, and know their position.
    """

    id: str
    title: Scalar
    text: Scalar
    summary: Scalar
    related: tuple[Scalar, ...]
    sections: tuple[Section, ...]
    position: Position
    aliases: str = ""  # for search, with commas between

    def walk(self) -> Iterator[Section]:
        yield self
        for section in self.sections:
            yield from section.walk()


@dataclass(frozen=True, eq=False)
class Question:
    q: Scalar
    a: Scalar


@dataclass(frozen=True, eq=False)
class Term:
    term: Scalar
    meaning: Scalar
    keyword: Keyword | None = None  # where the term comes from `keywords`


@dataclass(frozen=True, eq=False)
class Deck:
    name: str  # of its output folder
    path: Path
    root: Root
    folders: tuple[Path, ...]  # where its files are sought: its own folder, then those that it extends
    title: str
    subtitle: str
    version: str
    credits: tuple[Scalar, ...]
    lang: str
    cards: tuple[Card, ...]  # in the order written, those with a count of 0 too
    types: Mapping[str, str]  # each type that is declared or used, with its label
    piles: Mapping[str, str]
    components: tuple[Scalar, ...]
    rules: tuple[Section, ...]
    faq: tuple[Question, ...]
    glossary: tuple[Term, ...]
    spec: DeckSpec  # every other key, validated
    tree: Map  # the deck as written, with `extends` merged in
    evaluator: Evaluator
    complete: bool  # false where a card or a definition could not be read, so counts would mislead
    files: tuple[Path, ...] = ()  # its own file, then those that it extends
    # On a translated deck, the deck as it was written. Both have the same cards, sections and glossary
    # terms in the same order, with the same ids, so `zip` pairs each name with its translation.
    original: Deck | None = None
    figures: Mapping[str, Figure] = field(default_factory=dict, kw_only=True)
    keywords: tuple[Keyword, ...] = ()
    bare: bool = False  # it is a card list with no deck file
    columns: Mapping[str, Column] = field(default_factory=dict)  # of its card lists, by field
    pieces: tuple[Card, ...] = ()  # read like cards, and never counted with them

    def __repr__(self) -> str:
        copies = plural(self.copies, "copy", "copies")
        return f"<Deck {str(self.title)!r}: {plural(len(self.cards), 'card')}, {copies}>"

    @property
    def players(self) -> Span | None:
        return self.spec.players

    @property
    def copies(self) -> int:
        return sum(card.count for card in self.cards)

    @property
    def printed(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.count)

    @property
    def printed_pieces(self) -> tuple[Card, ...]:
        return tuple(piece for piece in self.pieces if piece.count)

    @property
    def cards_and_pieces(self) -> tuple[Card, ...]:
        return self.cards + self.pieces

    @property
    def has_rules(self) -> bool:
        """Whether there is anything to put in a rulebook."""
        return bool(self.rules or self.faq or self.glossary)

    def sections(self) -> Iterator[Section]:
        for section in self.rules:
            yield from section.walk()

    def where(self, *path: str | int, key: bool = False) -> Position:
        """Where a value is written, as in `where("setup", 0, "deal")`."""
        return locate(self.tree, *path, key=key)

    def find(self, name: str) -> Path:
        """A file that the deck names. Raises Mistake where it is missing or outside the root."""
        return self.root.find(name, self.folders)
