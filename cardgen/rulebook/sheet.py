"""Turns a deck's rules into drafts of the one-page rule sheet, from the fullest to the shortest."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from cardgen.model.deck import Deck, Section
from cardgen.model.measures import MM, POINT, Size
from cardgen.model.remarks import prints, without_remarks
from cardgen.rulebook import card_lists, content
from cardgen.rulebook.card_lists import Data
from cardgen.rulebook.outline import below_title
from cardgen.rulebook.setup_table import setup_table
from cardgen.rulebook.writer import Writer, length_of
from cardgen.text.card_text import TABLE
from cardgen.text.labels import label
from cardgen.text.tables import table_html

SMALLEST = 7.0  # points
LARGEST = 12.5
_LEAD = 90  # characters; a longer summary above its own text would only say it all twice


@dataclass(frozen=True)
class Draft:
    sections: list[Data]
    smallest: float  # the type size below which the next draft is the better sheet
    components: Data | None = None
    glossary: Sequence[Data] = ()

    @property
    def content(self) -> Data:
        return {"sections": self.sections, "components": self.components, "glossary": self.glossary}


def drafts(writer: Writer) -> list[Draft]:
    deck, wanted = writer.deck, writer.deck.spec.rulebook.sheet
    summarised = any(prints(section.summary) for section in deck.sections())
    parts = {part for topic, _ in writer.outline.walk() for part in topic.parts}
    components = card_lists.components(writer) if "components" in parts else None
    glossary = content.glossary(writer) if "glossary" in parts else []
    if wanted == "summaries" and summarised:
        whole = []
    else:
        fullest = _sections(writer, "both" if wanted == "auto" else "text")
        writer.shows_figures = False
        text = _sections(writer, "text")
        writer.shows_cards = False
        last = wanted == "text" or not summarised
        bare = Draft(_sections(writer, "text"), SMALLEST if last else 8.5)
        writer.shows_cards = writer.shows_figures = True
        whole = [Draft(fullest, 10.5, components, glossary), Draft(fullest, 10.5), Draft(text, 9), bare]
        if last:
            return whole
    short = _sections(writer, "summary")
    return [*whole, Draft(short, 9.5, components, glossary), Draft(short, SMALLEST)]


def _walk(sections: tuple[Section, ...], depth: int = 1) -> Iterator[tuple[Section, int]]:
    for section in sections:
        yield section, depth
        yield from _walk(section.sections, depth + 1)


def _sections(writer: Writer, kind: str) -> list[Data]:
    deck = writer.deck
    home = next((topic for topic, _ in writer.outline.walk() if "setup" in topic.parts), None)
    setup = setup_table(writer) if home else Markup()
    # A table belongs to the first text on the sheet that shows it, or else to the first section that does.
    printed = {
        name
        for section in deck.sections()
        for text in _texts(section, kind)
        for name in TABLE.findall(without_remarks(getattr(section, text)))
    }
    found: dict[Section, Data] = {}
    for section, depth in _walk(deck.rules):
        written = [getattr(section, text) for text in _texts(section, kind)]
        texts = [writer.blocks(text, below_title(section, text)) for text in written]
        tables = dict.fromkeys(
            TABLE.findall(without_remarks(section.summary) + without_remarks(section.text))
        )
        body = Markup().join([*texts[-1:], *(_table(writer, name) for name in tables if name not in printed)])
        printed.update(tables)
        if home and home.section is section:
            body, setup = body + setup, Markup()
        summary = texts[0] if len(texts) > 1 else Markup()
        found[section] = {
            "title": writer.unlinked(section.title),
            "depth": depth,
            "summary": summary,
            "body": body,
        }
    sections = [data for section, data in found.items() if any(found[s]["body"] for s in section.walk())]
    if setup:
        sections.insert(0, _extra(label(deck, "setup"), setup))
    for name, table in deck.spec.tables.items():
        if table.title and name not in printed:
            sections.append(_extra("", _table(writer, name)))
    return sections


def _texts(section: Section, kind: str) -> list[str]:
    has = [text for text in ("summary", "text") if prints(getattr(section, text))]
    leads = len(section.summary) <= _LEAD and not TABLE.search(section.summary)
    if kind == "both" and leads and section.summary.strip() not in section.text:
        return has
    return [text for text in has if text == "summary"] if kind == "summary" else has[-1:]


def _table(writer: Writer, name: str) -> Markup:
    known = name in writer.deck.spec.tables
    return writer.table(table_html(writer.deck, name, writer.icons)) if known else Markup()


def _extra(title: str, body: Markup) -> Data:
    return {"title": title, "depth": 1, "summary": Markup(), "body": body}


def likely_pages(deck: Deck, draft: Draft, paper: Size, size: float) -> float:
    """A guess from the length of the text, which spares most of the layouts that fitting would take."""
    width = (paper.width - 22 * MM) / POINT / size
    columns = max(1, int((width + 1.8) / (20 + 1.8)))
    letters = ((width + 1.8) / columns - 1.8) / 0.49
    lines = 0.0
    for section in draft.sections:
        html = section["summary"] + section["body"]
        lines += {1: 2.5, 2: 1.6}.get(section["depth"], 0.5)
        lines += 5 * html.count('class="figures') + 0.4 * html.count("<tr") + 1.2 * html.count("<aside")
        lines += 7 * html.count('class="items') + 14 * html.count('class="anatomy')
        for block in filter(length_of, re.split("</p>|</tr>|<br>", html)):
            lines += math.ceil(length_of(block) / letters) + 0.35
    if draft.components:
        lines += (
            3
            + 7 * math.ceil(len(draft.components["groups"] + draft.components["pieces"]) / 5)
            + 3 * len(draft.components["piles"])
        )
        lines += 1.2 * len(draft.components["others"])
    lines += 2.5 * bool(draft.glossary)
    lines += sum(math.ceil(length_of(t["term"] + t["meaning"]) / letters) + 0.3 for t in draft.glossary)
    credits = sum(map(len, deck.credits)) / 150
    return lines * 1.33 * size / columns / ((paper.height - (50 + 3 * credits) * MM) / POINT)


def likely_size(deck: Deck, draft: Draft, paper: Size) -> float:
    """The largest type at which the draft should fit, in quarters of a point. It may be too small to read."""
    sizes = (quarters / 4 for quarters in range(int(LARGEST * 4), 15, -1))
    return next((size for size in sizes if likely_pages(deck, draft, paper, size) <= 0.97), 4)
