"""Turns the Markdown of rules into safe HTML, with its icons, tables, callouts and links."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING
from urllib.parse import unquote

from markupsafe import Markup, escape

from cardgen.assets.icons import Icons
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.problems import Position, Problem, quoted
from cardgen.source.values import Scalar
from cardgen.text import markdown
from cardgen.text.card_text import TABLE
from cardgen.text.labels import label
from cardgen.text.links import Drawn, Target, Targets, image_name, words_for
from cardgen.text.rule_tokens import (
    after_callout_marker,
    callout_kind,
    overfull_rows,
    paragraph_runs,
    picture_width,
    tag_html,
)
from cardgen.text.tables import table_html

if TYPE_CHECKING:
    from markdown_it.token import Token

_ALLOWED_ADDRESS = re.compile(r"(https?://|mailto:)[^\x00-\x1f]+", re.IGNORECASE)
_BACKS = ("back", "pile")


class RuleHtml:
    """Turns Markdown into safe HTML.

    As it stands it suits a card, where links are words and nothing is pictured. The rulebook adds both, by
    overriding the methods from `link` to `arranged`.
    """

    def __init__(self, deck: Deck, icons: Icons, targets: Targets | None = None) -> None:
        self.deck, self.icons, self.targets = deck, icons, targets or Targets(deck)
        self.problems: list[Problem] = []
        self._position = Position(str(deck.path))

    def link(self, target: Target, words: Markup) -> Markup:
        return words

    def card_picture(self, card: Card, words: Markup, width: str | None = None) -> Markup | None:
        return None

    def card_caption(self, card: Card, words: Markup) -> Markup:
        return words

    def back_picture(self, drawn: Drawn, words: Markup, width: str | None) -> Markup | None:
        return None

    def figure(self, drawn: Drawn, caption: Markup, width: str | None, position: Position) -> Markup:
        return Markup()

    def print_break(self, kind: str) -> Markup:
        return Markup()

    def image(self, name: str, description: str, position: Position) -> Markup | None:
        return None

    def address(self, url: str, words: Markup) -> Markup:
        return words

    def table(self, html: Markup) -> Markup:
        return html

    def arranged(self, blocks: list[str]) -> Markup:
        return Markup("".join(blocks))

    def blocks(self, text: Scalar, tokens: Sequence[Token] | None = None) -> Markup:
        """Paragraphs, lists and tables. `tokens` picks out a part of the text."""
        tokens = markdown.parse(str(text)) if tokens is None else tokens
        starts = [0, *(match.end() for match in re.finditer("\n", text))]
        done: list[str] = []  # whole blocks
        html: list[str] = []  # the block that is still open
        closers: list[str] = []
        table_start, callout_at = 0, -1
        for index, token in enumerate(tokens):
            if token.map:
                self._position = text.at(starts[min(token.map[0], len(starts) - 1)])
            if token.type == "inline":
                children, opener = token.children or [], tokens[index - 1]
                if opener.type != "paragraph_open":
                    html.append(self._spans(children))
                else:
                    parts = self._paragraph(
                        after_callout_marker(children) if index == callout_at else children
                    )
                    (html if opener.level else done).extend(parts)
            elif token.type == "blockquote_open":
                kind = callout_kind(tokens[index + 1 : index + 3])
                callout_at = index + 2 if kind else -1
                title = Markup('<aside class="callout {}"><p class="callout-title">{}</p>')
                html.append(title.format(kind, label(self.deck, kind)) if kind else "<blockquote>")
                closers.append("</aside>" if kind else "</blockquote>")
            elif token.type == "blockquote_close":
                html.append(closers.pop())
            elif token.type == "table_open":
                table_start = len(html)
                self.problems += overfull_rows(text, starts[slice(*(token.map or (0, 0)))])
            elif token.type == "table_close":
                html[table_start:] = [self.table(Markup(f"<table>{''.join(html[table_start:])}</table>"))]
            elif token.type == "print_break":
                html.append(self.print_break(token.info))
            elif token.tag != "p":
                html.append(tag_html(token))
            if html and token.level == 0 and token.nesting <= 0:
                done.append("".join(html))
                html.clear()
        return self.arranged(done)

    def line(self, text: Scalar) -> Markup:
        """A heading, a question or a line of a list."""
        self._position = text.at(0)
        tokens = markdown.parse(str(text).strip(), inline=True)
        return self._spans((tokens[0].children or []) if tokens else [])

    def _paragraph(self, tokens: Sequence[Token]) -> Iterator[str]:
        """A figure is a block of its own, wherever in a paragraph it is named."""
        start = depth = 0
        for at, token in enumerate(tokens):
            depth += token.nesting
            if not depth and (drawn := self._drawn(token)) and drawn.kind not in _BACKS:
                yield from self._words_and_pictures(tokens[start:at])
                caption = self._words(token, None) if token.meta["words"] else Markup()
                position = self._position
                yield from filter(None, [self.figure(drawn, caption, picture_width(token), position)])
                start, self._position = at + 1, position
        yield from self._words_and_pictures(tokens[start:])

    def _drawn(self, token: Token) -> Drawn | None:
        return self.targets.drawn(token.meta["name"]) if token.type in ("card_picture", "card_name") else None

    def _words_and_pictures(self, tokens: Sequence[Token]) -> Iterator[str]:
        """Tables and pictures stand between the parts of a paragraph. A card within a sentence follows it."""
        for pictures, run in paragraph_runs(tokens):
            if pictures and (figures := self._figures(run)):
                yield figures
                continue
            cards = [token for token in run if token.type == "card_picture"]
            named = [token.copy(type="card_name") if token.type == "card_picture" else token for token in run]
            for number, part in enumerate(TABLE.split(self._spans(named, tables=False))):
                if number % 2:
                    yield self._named_table(Markup(part).unescape())
                elif part.strip():
                    yield f"<p>{part.strip()}</p>"
            if cards and (figures := self._figures(cards)):
                yield figures

    def _figures(self, tokens: Sequence[Token]) -> Markup | None:
        figures = []
        for token in tokens:
            if token.type in ("card_picture", "image"):
                picture, words = self._picture(token)
                if picture is None:
                    return None
                caption = words if token.type == "card_picture" else escape(token.attrs.get("title", ""))
                if token.type == "card_picture" and (card := self.targets.card(token.meta["name"])):
                    caption = self.card_caption(card, words)
                caption = Markup('<span class="caption">{}</span>').format(caption) if caption else caption
                kind = "card-figure" if token.type == "card_picture" else "image-figure"
                figures.append(_boxed(f"figure {kind}", picture + caption, picture_width(token)))
        return Markup('<div class="figures of-{}">{}</div>').format(len(figures), Markup(" ").join(figures))

    def _picture(self, token: Token) -> tuple[Markup | None, Markup]:
        """The picture, if there can be one, and the words that stand for it."""
        if token.type == "image":
            words = self._spans(token.children or [])
            name = image_name(self.deck, str(token.attrs["src"]), self._position)
            return self.image(name, words.striptags(), self._position), words
        card = self.targets.card(token.meta["name"])
        words = self._words(token, card)
        if (drawn := self._drawn(token)) and drawn.kind in _BACKS:
            return self.back_picture(drawn, words, picture_width(token)), words
        return (self.card_picture(card, words, picture_width(token)) if card else None), words

    def _words(self, token: Token, target: Target | None) -> Markup:
        if given := token.meta["words"]:
            return self._spans(markdown.parse(given, inline=True)[0].children or [])
        if drawn := self._drawn(token):
            return self.text(self.targets.title_of_drawn(drawn))
        return self.text(words_for(token.meta["name"], target))

    def _spans(self, tokens: Sequence[Token], tables: bool = True) -> Markup:
        html: list[str] = []
        opened: list[tuple[int, str]] = []
        for token in tokens:
            if token.type == "text":
                html.append(self.text(token.content) if opened else self._with_addresses(token.content))
            elif token.meta.get("name") and token.content in self.deck.spec.icons:
                html.append(self.text(token.content))
            elif token.type in ("rule_link", "card_name"):
                target = self.targets.resolve(token.meta["name"], token.type == "card_name").target
                words = self._words(token, target)
                html.append(self.link(target, words) if target and not opened else words)
            elif token.type in ("card_picture", "image"):
                picture, words = self._picture(token)
                html.append(_boxed("inset", picture, picture_width(token)) if picture else words)
            elif token.type == "link_open":
                opened.append((len(html), str(token.attrs["href"])))
            elif token.type == "link_close":
                start, url = opened.pop()
                html[start:] = [self._linked(url, Markup("".join(html[start:])))]
            else:
                html.append(tag_html(token))
        whole = "".join(html)
        if tables:
            whole = TABLE.sub(lambda name: self._named_table(Markup(name[1]).unescape()), whole)
        return Markup(whole)

    def _named_table(self, name: str) -> Markup:
        known = name in self.deck.spec.tables
        return self.table(table_html(self.deck, name, self.icons)) if known else escape(name)

    def _linked(self, url: str, words: Markup) -> Markup:
        if url.startswith("#"):
            target = self.targets.resolve(unquote(url)).target
            return self.link(target, words) if target else words
        if _ALLOWED_ADDRESS.fullmatch(url):
            return self.address(url, words)
        message = f"the link to {quoted(url)} is left out, and its words print as text"
        hint = "link to an https:// or mailto: address, or write [[Name]] for a card, section or term"
        self.problems.append(Problem("reference", message, self._position, hint, "warning"))
        return words

    def _with_addresses(self, text: str) -> Markup:
        html, done = [], 0
        for match in markdown.addresses(text):
            html += [self.text(text[done : match.start()]), self.address(match[0], escape(match[0]))]
            done = match.end()
        return Markup("").join([*html, self.text(text[done:])])

    def text(self, text: str) -> Markup:
        """Plain text with its icons."""
        html, done = [], 0
        for start, end, name, known in self.icons.tokens(text):
            if known and (icon := self.icons.html(name)):
                html += [escape(text[done:start]), icon]
                done = end
            elif not known:
                message = f"{{{name}}} is not an icon, so it prints as typed"
                hint = "search with `cardgen icons WORD`; a value takes two braces on each side"
                self.problems.append(Problem("unknown-icon", message, self._position, hint, "warning"))
        return Markup("").join([*html, escape(text[done:])])


def _boxed(kind: str, html: Markup, width: str | None) -> Markup:
    if width is None:
        return Markup('<span class="{}">{}</span>').format(kind, html)
    return Markup('<span class="{} sized" style="width:{}">{}</span>').format(kind, width, html)
