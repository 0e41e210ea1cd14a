"""Reads the Markdown tokens of rules: their callouts, pictures, table rows and plain tags."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from markupsafe import escape

from cardgen.problems import Mistake, Problem, plural
from cardgen.source.values import Scalar
from cardgen.text import markdown
from cardgen.text.figure_problems import css_width

if TYPE_CHECKING:
    from markdown_it.token import Token

_CALLOUT = re.compile(r"\[!(note|tip|important|warning|caution|example)\][ \t]*", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.:!?。]\s*$")
_BREAKS = ("softbreak", "hardbreak")


def picture_width(token: Token) -> str | None:
    try:
        return css_width(token.meta["width"]) if "width" in token.meta else None
    except Mistake:  # `figure_problems` reports it
        return None


def tag_html(token: Token) -> str:
    """The HTML of a token that needs nothing from the deck."""
    if token.type in _BREAKS:
        return "\n" if token.type == "softbreak" else "<br>"
    if token.type == "code_inline":
        return f"<code>{escape(token.content)}</code>"
    if token.type == "fence":
        return f"<pre>{escape(token.content)}</pre>"
    if token.type.startswith("heading"):
        return '<p class="subheading">' if token.nesting > 0 else "</p>"
    if token.nesting < 0:
        return f"</{token.tag}>"
    if (start := token.attrs.get("start")) is not None:
        return f'<ol start="{int(start)}" style="counter-reset: step {int(start) - 1}">'
    style = token.attrs.get("style")
    return f'<{token.tag} style="{escape(style)}">' if style else f"<{token.tag}>"


def callout_kind(tokens: Sequence[Token]) -> str:
    """`tip` for the tokens of a quotation that starts with `[!TIP]`. Empty for a plain quotation."""
    if len(tokens) < 2 or tokens[0].type != "paragraph_open" or not tokens[1].children:
        return ""
    first = tokens[1].children[0]
    match = _CALLOUT.match(first.content) if first.type == "text" else None
    return match[1].lower().replace("caution", "warning") if match else ""


def after_callout_marker(tokens: Sequence[Token]) -> list[Token]:
    first = tokens[0].copy(content=_CALLOUT.sub("", tokens[0].content, count=1))
    rest = list(tokens[1:])
    return [first, *rest] if first.content else rest[bool(rest) and rest[0].type in _BREAKS :]


def paragraph_runs(tokens: Sequence[Token]) -> Iterator[tuple[bool, list[Token]]]:
    """A paragraph's lines, joined into runs that hold either text or pictures alone."""
    lines: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        line = lines[-1]
        # A folded YAML text joins its lines, so a card after the end of a sentence counts as a new line.
        if token.type == "card_picture" and not depth and line and _SENTENCE_END.search(line[-1].content):
            lines.append([])
        lines[-1].append(token)
        depth += token.nesting
        if token.type in _BREAKS and not depth:
            lines.append([])
    run: list[Token] = []
    pictured = False
    for line in filter(None, lines):
        kinds = {t.type for t in line if t.type not in _BREAKS and (t.type != "text" or t.content.strip())}
        pictures = bool(kinds) and kinds <= {"card_picture", "image"}
        if run and pictures != pictured:
            yield pictured, run
            run = []
        run, pictured = run + line, pictures
    if run:
        yield pictured, run


def overfull_rows(text: Scalar, starts: Sequence[int]) -> Iterator[Problem]:
    """Reports each row with more cells than its table has headings, since Markdown drops those cells.

    `starts` holds the offset of each of the table's lines.
    """
    lines = [markdown.LINK.sub("x", text[start:].partition("\n")[0]) for start in starts]
    counts = [
        len(re.split(r"(?<!\\)\|", line.strip("> \t").removeprefix("|").rstrip("| "))) for line in lines
    ]
    for start, count in zip(starts[2:], counts[2:], strict=True):
        if count > counts[1]:
            message = f"this row has {count} cells, but its table has {plural(counts[1], 'column')}"
            hint = "add a column, or write \\| for a bar within a cell"
            yield Problem("table", message, text.at(start), hint)
