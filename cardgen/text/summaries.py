"""Turns a deck's rules into the short form that a rule card carries."""

from __future__ import annotations

from markupsafe import Markup

from cardgen.assets.icons import Icons
from cardgen.model.deck import Deck
from cardgen.model.remarks import prints
from cardgen.text.rule_html import RuleHtml


def summaries(deck: Deck, icons: Icons) -> list[tuple[Markup, Markup]]:
    """The title and summary of each section that has one. Where none has, every section's whole text.

    A body is blocks: `p`, `ol`, `ul`, `table`, and `aside.callout`. Links and pictures print as their words.
    """
    html = RuleHtml(deck, icons)
    texts = [(section, section.summary) for section in deck.sections() if prints(section.summary)]
    texts = texts or [(section, section.text) for section in deck.sections() if prints(section.text)]
    return [(html.line(section.title), html.blocks(text)) for section, text in texts]
