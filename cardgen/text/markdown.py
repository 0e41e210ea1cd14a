"""Turns the Markdown of rules into tokens: CommonMark with tables and `[[links]]`, and without raw HTML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# Stands for the `|` of a link while a table splits its rows into cells. Unicode sets it aside for such use.
_BAR = "\ufdd0"
LINK = re.compile(rf"(!?)\[\[([^\[\]|{_BAR}]{{1,300}})(?:[|{_BAR}]([^\[\]]{{0,300}}))?\]\]")
_ADDRESS = re.compile(r"https?://[^\s<>]*[^\s<>.,;:!?)\]'\"*_]")


def _link(state: StateInline, silent: bool) -> bool:
    match = LINK.match(state.src, state.pos, state.posMax)
    if not match or not match[2].strip():
        return False
    if not silent:
        token = state.push("card_picture" if match[1] else "rule_link", "", 0)
        token.content = match[0].replace(_BAR, "|")
        token.meta = {"name": " ".join(match[2].rstrip("\\").split()), "words": (match[3] or "").strip()}
    state.pos = match.end()
    return True


def _times(state: StateInline, silent: bool) -> bool:
    """Keeps stars between digits as text.

    In `2*3*4` the stars are arithmetic. As emphasis they would print 234.
    """
    at, text = state.pos, state.src
    if text[at] != "*" or not (text[at - 1 : at].isdigit() and text[at + 1 : at + 2].isdigit()):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).enable(["table", "strikethrough"])
    # A stray indent is no program listing, and `[T]: tap` is a line of the rules that must not vanish.
    parser.disable(["code", "reference", "html_block", "html_inline"])
    parser.inline.ruler.before("link", "rule_link", _link)
    parser.inline.ruler.before("emphasis", "times", _times)
    # Addresses stay as typed. Whoever prints one decides whether to allow it, and says so if not.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser


@lru_cache(maxsize=2048)
def parse(text: str, inline: bool = False) -> tuple[Token, ...]:
    """Parses Markdown. The tokens are shared between callers, so leave them as they are."""
    hidden = LINK.sub(lambda link: link[0].replace("|", _BAR), text)
    tokens = _parser().parseInline(hidden) if inline else _parser().parse(hidden)
    if _BAR in hidden:
        for token in tokens:
            for part in (token, *(token.children or ())):
                part.content = part.content.replace(_BAR, "|")
    return tuple(tokens)


def spans(text: str, inline: bool = False) -> Iterator[tuple[Token, int]]:
    """Each token within a line, with the offset in `text` at which its line starts."""
    starts = [0, *(match.end() for match in re.finditer("\n", text))]
    for block in parse(str(text), inline):
        line = block.map[0] if block.map else 0
        for token in block.children or ():
            yield token, starts[min(line, len(starts) - 1)]
            line += 1 if token.type in ("softbreak", "hardbreak") else token.content.count("\n")


def addresses(text: str) -> Iterator[re.Match[str]]:
    """The web addresses that stand bare in plain text."""
    return _ADDRESS.finditer(text)
