"""Turns a deck into what the rulebook's templates see: plain lists and mappings, with text ready to print."""

from __future__ import annotations

import re

from markupsafe import Markup, escape

from cardgen.model.card import Card
from cardgen.model.deck import Question
from cardgen.rulebook import card_lists
from cardgen.rulebook.card_lists import Data
from cardgen.rulebook.outline import Topic, kind_of
from cardgen.rulebook.setup_table import setup_table
from cardgen.rulebook.title_size import title_scale
from cardgen.rulebook.writer import Writer
from cardgen.source.values import snake_case
from cardgen.text.keywords import keyword_html
from cardgen.text.labels import KEYS, counted, direction, label
from cardgen.text.links import related_name

_FEWEST_CONTENTS = 5  # headings; fewer are seen at a glance
_MOST_MENTIONS = 6
_BREAK = '<div class="(page|column)-break"></div>'
_COVER_CREDITS = 560  # characters that a booklet's cover has room for, a line's end counting as 40


def heading(writer: Writer, draft: bool, low_ink: bool) -> Data:
    """What every form shows of the game as a whole."""
    deck = writer.deck
    facts = [("account-group", counted(deck, deck.players, "player"))] if deck.players else []
    facts.append(("cards", counted(deck, deck.copies, "card")))
    if deck.version:
        version = f"{label(deck, 'version')} {deck.version}" if deck.version[0].isdigit() else deck.version
        facts.append(("tag", version))
    if draft:
        facts.append(("pencil", label(deck, "draft")))
    provisional = sum(card.count for card in deck.cards if card.provisional)
    image, scale = deck.spec.rulebook.image, title_scale(deck, writer.store.cache)
    writer.start()
    sets = [f"{label(deck, 'icons')}: {each.credit}" for each in writer.icons.sets.values() if each.credit]
    credits = [*map(writer.line, deck.credits), *map(escape, sets)]
    return {
        "deck": {
            "title": deck.title,
            "subtitle": writer.text(deck.subtitle),
            "version": deck.version,
            "players": str(deck.players or ""),
            "copies": deck.copies,
            "credits": credits,
            "long_credits": sum(len(line) + 40 for line in [*deck.credits, *sets]) > _COVER_CREDITS,
            "lang": deck.lang.replace("_", "-"),
            "direction": direction(deck.lang),
            "icon": writer.icons.html(deck.spec.icon) if deck.spec.icon else None,
            "title_scale": min(1, scale * 1.6) if writer.medium == "sheet" else scale,  # its line is longer
            "image": writer.image(image, "", deck.where("rulebook", "image")) if image else None,
            "fan": [] if image else card_lists.fan(writer),
            "facts": [{"icon": writer.icons.html(icon), "text": text} for icon, text in facts],
            "provisional": provisional
            and label(deck, "provisional_note", count=provisional, total=deck.copies),
        },
        "labels": {key: label(deck, key) for key in KEYS},
        "low_ink": low_ink,
    }


def whole_rules(writer: Writer, pictured: bool) -> Data:
    """Gathers everything that the book and the web page show.

    `pictured` says whether the card reference shows each card.
    """
    deck, outline = writer.deck, writer.outline
    walked = list(outline.walk())
    parts = {part for topic, _ in walked for part in topic.parts}
    mentions: dict[str, list[Data]] = {}
    sections = []
    for (topic, depth), following in zip(walked, [*(depth for _, depth in walked[1:]), 1], strict=True):
        section = _section(writer, topic) | {"depth": depth, "closes": max(depth - following, 0)}
        for name in {card.name or card.id for card in writer.mentioned if isinstance(card, Card)}:
            if len(places := mentions.setdefault(name, [])) < _MOST_MENTIONS:
                places.append({"anchor": topic.anchor, "title": section["plain_title"]})
        sections.append(section)
    if not deck.spec.rulebook.template:
        _move_breaks(sections)
    questions = {question: _question(writer, question) for question in deck.faq if "faq" in parts}
    terms = glossary(writer) if "glossary" in parts else []
    writer.start()
    return {
        "sections": sections,
        "contents": "contents" not in deck.spec.rulebook.omit and len(sections) >= _FEWEST_CONTENTS,
        "components": card_lists.components(writer) if "components" in parts else None,
        "setup": setup_table(writer) if "setup" in parts else None,
        "faq": list(questions.values()),
        "glossary": terms,
        "groups": card_lists.reference(writer, pictured, questions, mentions) if "cards" in parts else [],
    }


def _move_breaks(sections: list[Data]) -> None:
    """Moves a break that opens or ends a section to before a heading, so that none is stranded."""
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        if opening := re.match(_BREAK, section["body"]):
            section["break"], section["body"] = opening[1], section["body"][opening.end() :]
        if ending := re.search(_BREAK + "$", section["body"]):
            section["body"] = section["body"][: ending.start()]
            if following:
                following["break"] = ending[1]


def glossary(writer: Writer) -> list[Data]:
    terms = []
    for term in sorted(writer.deck.glossary, key=lambda term: snake_case(term.term)):
        writer.start(term)
        anchor, meaning = writer.outline.anchors[term], writer.blocks(term.meaning)
        name = keyword_html(term.keyword, term.term, writer.icons) if term.keyword else writer.text(term.term)
        terms.append({"anchor": anchor, "term": name, "meaning": meaning})
    return terms


def _section(writer: Writer, topic: Topic) -> Data:
    section = topic.section
    writer.start(section)
    summary = writer.blocks(section.summary) if section and writer.medium == "web" else Markup()
    title = writer.unlinked(topic.title)
    writer.start(section)
    body = writer.blocks(topic.text, topic.tokens)
    related = []
    for entry in section.related if section else ():
        if target := writer.targets.resolve(related_name(entry)).target:
            writer.mentioned.pop(target, None)  # so that it gives its page again
            related.append({"kind": kind_of(target), "link": writer.link(target, writer.title(target))})
    return {
        "anchor": topic.anchor,
        "title": title,
        "plain_title": title.striptags() or topic.anchor,
        "summary": summary,
        "body": body,
        "break": None,
        "aliases": section.aliases if section else "",
        "related": related,
        "parts": topic.parts,
        "has_children": bool(topic.children),
    }


def _question(writer: Writer, question: Question) -> Data:
    writer.start()
    anchor = writer.outline.question_anchors[question]
    return {
        "anchor": anchor,
        "q": writer.line(question.q) if writer.medium == "web" else writer.unlinked(question.q),
        "plain_q": writer.unlinked(question.q),
        "a": writer.blocks(question.a),
        "page": writer.page_of(anchor),
    }
