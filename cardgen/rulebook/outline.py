"""Turns a deck's sections into the rulebook's outline: every heading in order, each with its anchor."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from cardgen.model.card import Card
from cardgen.model.deck import Deck, Section, Term
from cardgen.model.ids import UniqueIds, slug
from cardgen.model.remarks import prints
from cardgen.problems import Problem, quoted, suggest
from cardgen.source.values import Scalar
from cardgen.text import markdown
from cardgen.text.labels import label
from cardgen.text.links import Target, Targets

if TYPE_CHECKING:
    from markdown_it.token import Token

# A section with one of these titles or ids takes the generated part, which then needs no heading of its own.
_TITLES = {
    "components": ("components", "game-components", "contents", "in-the-box", "whats-in-the-box"),
    "setup": ("setup", "set-up", "setting-up", "game-setup", "preparation", "aufbau", "vorbereitung"),
    "faq": ("faq", "faqs", "frequently-asked-questions"),
    "glossary": ("glossary",),
}


@dataclass(eq=False)
class Topic:
    """A section, a heading within a section's Markdown, or a generated part such as the glossary."""

    anchor: str
    title: Scalar
    text: Scalar
    tokens: Sequence[Token] = ()  # its share of `text`
    section: Section | None = None
    parts: list[str] = field(default_factory=list)  # those that follow its text
    children: list[Topic] = field(default_factory=list)

    def walk(self, depth: int = 1) -> Iterator[tuple[Topic, int]]:
        yield self, depth
        for child in self.children:
            yield from child.walk(depth + 1)


def below_title(section: Section, text: str) -> Sequence[Token]:
    """Parses a section's text, less a first heading that repeats its title.

    A Markdown file often opens with its own title, which would print twice.
    """
    tokens = markdown.parse(str(text))
    titled = tokens and tokens[0].type == "heading_open" and slug(tokens[1].content) == slug(section.title)
    return tokens[3:] if titled else tokens


class Outline:
    def __init__(self, deck: Deck) -> None:
        self.deck, self.targets = deck, Targets(deck)
        self.problems: list[Problem] = []
        self._ids = UniqueIds()
        # Sections choose first, so that `rulebook.html#setup` is the section whose id is `setup`.
        self.anchors: dict[Target, str] = {section: self.claim(section.id) for section in deck.sections()}
        self.topics = [self._topic(section) for section in deck.rules]
        omitted = deck.spec.rulebook.omit
        present = {"components": True, "setup": deck.spec.setup, "faq": deck.faq, "glossary": deck.glossary}
        for part in ("setup", "components", "faq", "glossary"):
            if present[part] and part not in omitted:
                self._place(part)
        if "cards" not in omitted:
            self.topics.append(self._generated("cards", "card_reference"))
            self.anchors |= {card: self.claim(f"card-{card.id}") for card in deck.cards}
        if "glossary" not in omitted:
            self.anchors |= {term: self.claim(f"term-{term.term}") for term in deck.glossary}
        self.question_anchors = {q: self.claim(f"q-{str(q.q)[:48]}") for q in deck.faq}

    def claim(self, name: str) -> str:
        return self._ids.claim(slug(name) or "section")

    def walk(self) -> Iterator[tuple[Topic, int]]:
        for topic in self.topics:
            yield from topic.walk()

    def _topic(self, section: Section) -> Topic:
        text = section.text if prints(section.text) else section.summary
        tokens = below_title(section, text)
        cuts = [at for at, token in enumerate(tokens) if token.type == "heading_open" and not token.level]
        topic = Topic(
            self.anchors[section], section.title, text, tokens[: cuts[0] if cuts else None], section
        )
        starts = [0, *(match.end() for match in re.finditer("\n", text))]
        above = [("h0", topic)]
        for start, end in pairwise([*cuts, len(tokens)]):
            line = min((tokens[start].map or [0])[0], len(starts) - 1)
            title = Scalar(tokens[start + 1].content, text.at(starts[line]))
            child = Topic(self.claim(title), title, text, tokens[start + 3 : end])
            while above[-1][0] >= tokens[start].tag:
                above.pop()
            above[-1][1].children.append(child)
            above.append((tokens[start].tag, child))
        topic.children += map(self._topic, section.sections)
        return topic

    def _generated(self, part: str, key: str) -> Topic:
        title = Scalar(label(self.deck, key), self.deck.where("labels", key))
        return Topic(self.claim(part), title, title.rewritten(""), parts=[part])

    def _place(self, part: str) -> None:
        home = self._chosen_for_setup() if part == "setup" else None
        names = {*_TITLES[part], slug(label(self.deck, part))}
        fitting = [
            (depth, topic)
            for topic, depth in self.walk()
            if topic.anchor in names or slug(re.sub(r"^\d+\W+|\(.*\)", "", topic.title)) in names
        ]
        if home := home or (min(fitting, key=lambda found: found[0])[1] if fitting else None):
            home.parts.append(part)
        else:
            leads = part in ("components", "setup")
            self.topics.insert(0 if leads else len(self.topics), self._generated(part, part))

    def _chosen_for_setup(self) -> Topic | None:
        name = self.deck.spec.rulebook.setup
        if name is None:
            return None
        section = self.targets.resolve("#" + name.removeprefix("#")).target
        if section is None:
            hint = suggest(name, (str(known.title) for known in self.deck.sections()))
            position = self.deck.where("rulebook", "setup")
            self.problems.append(Problem("reference", f"there is no section {quoted(name)}", position, hint))
            return None
        return next(topic for topic, _ in self.walk() if topic.section is section)


def kind_of(target: Target) -> str:
    return "card" if isinstance(target, Card) else "term" if isinstance(target, Term) else "section"
