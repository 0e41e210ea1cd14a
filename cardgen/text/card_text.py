"""Turns card text into safe HTML. It knows **bold**, *italic*, line breaks, icons and keywords."""

from __future__ import annotations

import re

from markupsafe import Markup

from cardgen.assets.icons import Icons
from cardgen.model.card import TABLE_END, TABLE_START
from cardgen.model.deck import Deck
from cardgen.model.typed import shown
from cardgen.text.inline import inline_html
from cardgen.text.keywords import with_keywords
from cardgen.text.tables import table_html

TABLE = re.compile(f"{TABLE_START}([^{TABLE_START}{TABLE_END}]*){TABLE_END}")


def card_html(text: str, deck: Deck, icons: Icons, keywords: bool = True) -> Markup:
    """`keywords` is false for a title or flavour text, in which a keyword is just a word."""
    parts = TABLE.split(text)
    html = []
    for index, part in enumerate(parts):
        if index % 2:
            html.append(table_html(deck, part, icons))
        else:
            html.append(inline_html(part.strip("\n") if len(parts) > 1 else part, icons))
    return with_keywords(Markup("".join(html)), deck.keywords if keywords else (), icons)


def plain_text(text: str, deck: Deck) -> str:
    """The text as typed, with each table written out a row a line."""

    def written_out(found: re.Match[str]) -> str:
        if (table := deck.spec.tables.get(found[1])) is None:
            return found[1]
        return "\n".join(
            " | ".join(map(shown, row)) for row in [table.headings or table.columns, *table.rows]
        )

    return TABLE.sub(written_out, text)
