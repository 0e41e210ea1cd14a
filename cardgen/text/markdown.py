"""Turns the Markdown of rules into tokens: CommonMark with tables and `[[links]]`, and without raw HTML."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from cardgen.model.remarks import without_remarks

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

# Stands for the `|` of a link while a table splits its rows into cells. Unicode sets it aside for such use.
_BAR = "\ufdd0"
_REMARK = "\ufdd1"  # where a remark stood
LINK = re.compile(rf"(!?)\[\[([^\[\]|{_BAR}]{{1,300}})(?:[|{_BAR}]([^\[\]]{{0,300}}))?\]\]")
_ADDRESS = re.compile(r"https?://[^\s<>]*[^\s<>.,;:!?)\]'\"*_]")
_WIDTH = re.compile(r"\{ *width *[=:] *[\"“]?([^{}\n\"”]{0,40})[\"”]? *\}")
_BREAKS = {"\\pagebreak": "page", "\\columnbreak": "column"}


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


def _width(state: StateInline, silent: bool) -> bool:
    """Gives `{width=50%}` to the picture just before it."""
    match = _WIDTH.match(state.src, state.pos, state.posMax)
    if silent or not match or state.pending or not state.tokens:
        return False
    if state.tokens[-1].type not in ("image", "card_picture"):
        return False
    state.tokens[-1].meta["width"] = match[1].strip()
    state.pos = match.end()
    return True


def _break(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    kind = _BREAKS.get(state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip())
    if kind and not silent:
        token = state.push("print_break", "", 0)
        token.info, token.map, state.line = kind, [line, line + 1], line + 1
    return bool(kind)


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).enable(["table", "strikethrough"])
    # A stray indent is no program listing, and `[T]: tap` is a line of the rules that must not vanish.
    parser.disable(["code", "reference", "html_block", "html_inline"])
    parser.inline.ruler.before("link", "rule_link", _link)
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.inline.ruler.before("emphasis", "width", _width)
    parser.block.ruler.before("table", "print_break", _break, {"alt": ["paragraph", "blockquote", "list"]})
    # Addresses stay as typed. Whoever prints one decides whether to allow it, and says so if not.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser


def _printed_lines(text: str) -> tuple[str, list[int]]:
    """The text without its remarks and, if it had any, the number that each line of it had before."""
    marked = without_remarks(text, _REMARK)
    if marked == text:
        return text, []
    lines = marked.split("\n")
    # A line that held only a remark would otherwise end its paragraph, list or table.
    kept = [at for at, line in enumerate(lines) if _REMARK not in line or line.strip(f"> \t\r{_REMARK}")]
    printed = (re.sub(f"^{_REMARK} *| *{_REMARK}(?= |$)|{_REMARK}", "", lines[at]) for at in kept)
    return "\n".join(printed), [*kept, len(lines)]


@lru_cache(maxsize=2048)
def parse(text: str, inline: bool = False) -> tuple[Token, ...]:
    """Parses Markdown. The tokens are shared between callers, so leave them as they are."""
    text, numbers = _printed_lines(text)
    hidden = LINK.sub(lambda link: link[0].replace("|", _BAR), text)
    tokens = _parser().parseInline(hidden) if inline else _parser().parse(hidden)
    for token in tokens if numbers else ():
        if token.map:
            token.map = [numbers[min(line, len(numbers) - 1)] for line in token.map]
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
