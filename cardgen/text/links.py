"""Turns a deck's texts into the links and images that they name, and a link's name into its target."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from cardgen.model.card import Card
from cardgen.model.deck import Deck, Section, Term
from cardgen.model.figures import Figure
from cardgen.problems import Position, nearest
from cardgen.source.values import Scalar
from cardgen.text import markdown
from cardgen.text.labels import label

Target = Card | Section | Term
DRAWN_KINDS = ("back", "pile", "setup", "anatomy", "figure")


@dataclass(frozen=True)
class Link:
    name: str
    kind: Literal["link", "picture", "related"]  # `[[name]]`, `![[name]]`, or an entry of `related`
    position: Position
    card: str | None = None  # the id of the card whose text holds it


class Image(NamedTuple):
    name: str  # ready for `deck.find`
    position: Position


class Drawn(NamedTuple):
    """What `![[kind:name]]` asks for."""

    kind: str
    name: str


class Resolved(NamedTuple):
    """What a link's name leads to.

    No target means that nothing has the name. With `rivals`, the target is the first of those sections.
    """

    target: Target | None
    rivals: tuple[Section, ...] = ()


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").casefold().split())


def _targets(deck: Deck) -> list[Target]:
    return [*deck.cards, *deck.pieces, *deck.sections(), *deck.glossary]


def _by_name(cards: Sequence[Card]) -> dict[str, Card]:
    named = {_folded(card.name): card for card in reversed(cards) if card.name}
    return {_folded(card.id): card for card in reversed(cards)} | named


class Targets:
    """All that a link may name. Case does not matter; of several cards with one name, the first answers."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self._card_ids = {card.id: card for card in (*deck.pieces, *deck.cards)}
        self._cards, self._pieces = _by_name(deck.cards), _by_name(deck.pieces)
        self._section_ids: dict[str, Section] = {}
        self._titles: dict[str, list[Section]] = {}
        for section in deck.sections():
            self._section_ids.setdefault(_folded(section.id), section)
            self._titles.setdefault(_folded(section.title), []).append(section)
        self._terms = {_folded(term.term): term for term in reversed(deck.glossary)}
        # In a translated deck, a link keeps the original name.
        self._original = Targets(deck.original) if deck.original else None
        self._twins = dict(zip(_targets(deck.original), _targets(deck), strict=True)) if deck.original else {}

    def card(self, name: str) -> Card | None:
        if self._original and (card := self._original.card(name)):
            return self._card_ids[card.id]
        return self._card_ids.get(name) or self._cards.get(_folded(name)) or self._pieces.get(_folded(name))

    def piece(self, name: str) -> Card | None:
        """A piece, or else a card, since a deck may print its tokens as cards."""
        if self._original and (piece := self._original.piece(name)):
            return self._card_ids[piece.id]
        return self._pieces.get(_folded(name)) or self.card(name)

    def pile(self, name: str) -> str | None:
        """A pile, by its name or its label."""
        piles = (self.deck.original or self.deck).piles
        known = {_folded(label): pile for pile, label in piles.items()} | {_folded(p): p for p in piles}
        return known.get(_folded(name))

    def figure(self, name: str) -> Figure | None:
        figures = self.deck.figures
        return figures.get(name) or next(
            (f for f in figures.values() if _folded(f.name) == _folded(name)), None
        )

    def drawn(self, name: str) -> Drawn | None:
        """Reads the name in `![[…]]` as a figure. A card of that whole name comes first."""
        kind, colon, rest = (part.strip() for part in name.partition(":"))
        asked = kind.lower() in DRAWN_KINDS and (colon or kind.lower() == "setup")
        return Drawn(kind.lower(), rest) if asked and not self.card(name) else None

    def title_of_drawn(self, drawn: Drawn) -> str:
        """What stands under a picture of a back, or in its place where nothing is pictured."""
        if drawn.kind == "pile":
            return self.deck.piles.get(self.pile(drawn.name) or "", drawn.name)
        return words_for(drawn.name, self.card(drawn.name)) or label(self.deck, "setup")

    def resolve(self, name: str, picture: bool = False) -> Resolved:
        """Finds what a link names.

        A card, a section or a term, in that order. `#id` is always a section, and a picture a card.
        """
        if self._original and (found := self._original.resolve(name, picture)).target:
            return Resolved(self._twins[found.target], found.rivals)
        if picture:
            return Resolved(self.card(name))
        if name.startswith("#"):
            by_id = self._section_ids.get(_folded(name[1:]))
            return Resolved(by_id) if by_id else self._section(name[1:])
        if card := self.card(name):
            return Resolved(card)
        section = self._section(name)
        return section if section.target else Resolved(self._terms.get(_folded(name)))

    def _section(self, name: str) -> Resolved:
        by_id, titled = self._section_ids.get(_folded(name)), self._titles.get(_folded(name), [])
        if not titled or (by_id and by_id.id == name and all(section.title != name for section in titled)):
            return Resolved(by_id)
        return Resolved(titled[0], tuple(titled) if len(titled) > 1 else ())

    def names(self, picture: bool = False) -> list[str]:
        names = [card.name or card.id for card in (*self.deck.cards, *self.deck.pieces)]
        if not picture:
            names += [str(section.title) for section in self.deck.sections()]
            names += [str(term.term) for term in self.deck.glossary]
        return list(dict.fromkeys(names))

    def nearest(self, name: str, picture: bool = False) -> str | None:
        """The likeliest name for one that leads nowhere."""
        if name.startswith("#") and not picture:
            return nearest(name, [f"#{section.id}" for section in self.deck.sections()])
        kind, colon, rest = name.partition(":")
        if picture and colon and (meant := nearest(kind, DRAWN_KINDS)):
            return f"{meant}:{rest}"
        figures = [f"figure:{own}" for own in self.deck.figures if _folded(own) == _folded(name)]
        return figures[0] if figures else nearest(name, [*self.names(picture), *["setup"] * picture])


def title_of(target: Target) -> str:
    if isinstance(target, Card):
        return target.name or target.id
    return str(target.title if isinstance(target, Section) else target.term)


def words_for(name: str, target: Target | None) -> str:
    """What a link without words of its own prints: its name as typed, unless that is an id."""
    return name if target is None or _folded(name) == _folded(title_of(target)) else title_of(target)


def texts(deck: Deck) -> Iterator[tuple[Scalar, bool]]:
    """Every Markdown text of a deck, and whether it is a single line's worth, with no blocks."""
    for line in (*deck.credits, *deck.components):
        yield line, True
    for section in deck.sections():
        yield from ((section.title, True), (section.summary, False), (section.text, False))
    for question in deck.faq:
        yield from ((question.q, True), (question.a, False))
    for term in deck.glossary:
        yield term.meaning, False
    for figure in deck.figures.values():
        yield from ((text, True) for text in figure.texts.values())


def links_in(deck: Deck, text: Scalar, inline: bool = False) -> Iterator[Link]:
    if "[" not in text:
        return
    for token, offset in markdown.spans(text, inline):
        if token.type in ("rule_link", "card_picture") and token.content not in deck.spec.icons:
            yield Link(
                token.meta["name"], "link" if token.type == "rule_link" else "picture", text.at(offset)
            )
        elif token.type == "link_open" and str(token.attrs["href"]).startswith("#"):
            yield Link(unquote(str(token.attrs["href"])), "link", text.at(offset))


def related_name(entry: str) -> str:
    """The name in an entry of `related`, which may be written with or without its brackets."""
    match = markdown.LINK.fullmatch(entry.strip())
    return (match[2] if match else entry).strip()


def links(deck: Deck) -> Iterator[Link]:
    """Every link and card picture. `figure_problems` checks the figures, such as `![[setup]]`."""
    targets = Targets(deck)
    for text, inline in texts(deck):
        found = links_in(deck, text, inline)
        yield from (link for link in found if not (link.kind == "picture" and targets.drawn(link.name)))
    for section in deck.sections():
        for entry in section.related:
            yield Link(related_name(entry), "related", entry.position)
    for card in deck.cards:
        for match in markdown.LINK.finditer(card.text):
            if match[2].strip() and match[0] not in deck.spec.icons:
                yield Link(" ".join(match[2].split()), "link", card.where("text"), card.id)


def image_name(deck: Deck, source: str, position: Position) -> str:
    """Finds the file of a picture in the rules.

    A Markdown file may name a picture from its own folder, as editors do, or from the deck's.
    """
    if source.lower().startswith(("data:", "http:", "https:", "file:")):
        return source
    for name in dict.fromkeys((source, unquote(source))):
        beside = Path(position.file).parent / name
        if "\0" not in name and deck.root.holds(beside) and os.path.isfile(beside):
            return Path(os.path.relpath(beside, deck.folders[0])).as_posix()
    return unquote(source)


def images(deck: Deck) -> Iterator[Image]:
    for text, inline in texts(deck):
        for token, offset in markdown.spans(text, inline) if "![" in text else ():
            if token.type == "image":
                position = text.at(offset)
                yield Image(image_name(deck, str(token.attrs["src"]), position), position)
