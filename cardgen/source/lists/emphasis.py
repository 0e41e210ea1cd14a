"""Turns styled runs of text, and other tools' markup, into card text with **bold** and *italic*."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from cardgen import limits

# Card text has no sign for underlining that would leave every typed text as it is. These two are invisible.
UNDERLINE_START, UNDERLINE_END = "\u2063", "\u2064"

_BREAK = re.compile(r"(?:\\r)?\\n|(?i:<br ?/?>)\n?")
_TAG = re.compile(r"<(/?)(b|i|u|strong|em)>|\[(/?)([bi])\]", re.IGNORECASE)
_STYLES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic", "u": "underlined"}
_WORD = re.compile(r"[0-9A-Za-z\u00c0-\u052f*]")  # beside which a single star is no mark
_LONGEST = 1900  # that card text reads between two stars


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False


def starred(runs: Sequence[Run]) -> str:
    """Emphasis that stars cannot mark, such as italics inside a word, is dropped, so that no star prints."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        for index, piece in enumerate(run.text.split("\n")):
            if index:
                lines.append([])
            if piece:
                lines[-1].append(run._replace(text=piece))
    return "\n".join(map(_line, lines))


def _line(runs: Sequence[Run]) -> str:
    groups = [(bold, list(group)) for bold, group in groupby(runs, lambda run: run.bold)]
    plain = ["".join(run.text for run in group) for _, group in groups]
    pieces: list[str] = []
    for index, (bold, group) in enumerate(groups):
        before, after = pieces[-1][-1:] if pieces else "", "".join(plain[index + 1 : index + 2])[:1]
        lead, words, trail = _edges(plain[index])
        if bold and _can_mark(words) and not re.match("[0-9*]", lead or before) and (trail or after) != "*":
            pieces.append(_marked(_slanted(group, "", ""), "**"))
        else:
            starts_bold = not bold and after.strip()
            pieces.append(_slanted(group, before, "*" if starts_bold else after))
    return "".join(pieces)


def _slanted(runs: Sequence[Run], before: str, after: str) -> str:
    groups = [(italic, _underlined(list(group))) for italic, group in groupby(runs, lambda run: run.italic)]
    pieces = []
    for index, (italic, text) in enumerate(groups):
        lead, words, trail = _edges(text)
        left = lead or (groups[index - 1][1][-1] if index else before)
        right = trail or (groups[index + 1][1][0] if index + 1 < len(groups) else after)
        fits = italic and _can_mark(words) and not _WORD.search(left + right)
        pieces.append(_marked(text, "*") if fits else text)
    return "".join(pieces)


def _underlined(runs: Sequence[Run]) -> str:
    groups = ((on, "".join(r.text for r in group)) for on, group in groupby(runs, lambda r: r.underlined))
    return "".join(_marked(t, UNDERLINE_START, UNDERLINE_END) if on and t.strip() else t for on, t in groups)


def _edges(text: str) -> tuple[str, str, str]:
    words = text.strip()
    start = len(text) - len(text.lstrip())
    return text[:start], words, text[start + len(words) :]


def _can_mark(words: str) -> bool:
    return 0 < len(words) < _LONGEST and "*" not in words


def _marked(text: str, opening: str, closing: str = "") -> str:
    lead, words, trail = _edges(text)
    return f"{lead}{opening}{words}{closing or opening}{trail}"


def from_markup(text: str, emphasis: bool = True) -> str:
    """Reads `\\n`, `<br>`, and the tags for bold, italic and underline that come in pairs."""
    if ("\\" not in text and "<" not in text and "[" not in text) or len(text) > 2 * limits.CARD_TEXT:
        return text  # so long a text is refused later
    text = _BREAK.sub("\n", text)
    waiting: dict[str, list[re.Match[str]]] = {}
    paired: list[re.Match[str]] = []
    for tag in _TAG.finditer(text):
        opened = waiting.setdefault(tag[0].replace("/", "").lower(), [])
        if not (tag[1] or tag[3]):
            opened.append(tag)
        elif opened:
            paired += [opened.pop(), tag]
    if not paired:
        return text
    runs, done = [], 0
    depth: Counter[str] = Counter()
    for tag in sorted(paired, key=lambda tag: tag.start()):
        runs.append(Run(text[done : tag.start()], *(depth[style] > 0 for style in Run._fields[1:4])))
        depth[_STYLES[(tag[2] or tag[4]).lower()]] += -1 if tag[1] or tag[3] else 1
        done = tag.end()
    runs.append(Run(text[done:]))
    return starred(runs) if emphasis else "".join(run.text for run in runs)
