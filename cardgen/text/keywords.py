"""Prints keywords in bold, and adds their reminders to a card's text."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from cardgen.assets import colors
from cardgen.assets.icons import Icons
from cardgen.model.card import TABLE_END, TABLE_START
from cardgen.model.colors import given_color
from cardgen.model.keywords import Keyword, find_keywords

# A reminder stands between these in a card's text. Unicode sets them aside for such use.
REMINDER_START, REMINDER_END = "\ufdd1", "\ufdd2"
_REMINDER = re.compile(f"{REMINDER_START}([^{REMINDER_START}{REMINDER_END}]*){REMINDER_END}")
_NOT_WORDS = re.compile(f"({REMINDER_START}.*?{REMINDER_END}|<svg.*?</svg>|<[^>]*>)", re.DOTALL)
_NAMES = re.compile(rf"\{{[^{{}}\s]*\}}|{TABLE_START}.*?{TABLE_END}")  # of icons and tables


def with_keywords(markup: Markup, keywords: tuple[Keyword, ...], icons: Icons) -> Markup:
    """Marks the keywords and the reminders in text that is already HTML."""
    if not keywords:
        return markup
    pieces = _NOT_WORDS.split(str(markup))
    pieces[::2] = (_marked(html.unescape(piece), keywords, icons) for piece in pieces[::2])
    return Markup(_REMINDER.sub(r'<i class="cg-reminder">(\1)</i>', "".join(pieces)))


def _marked(text: str, keywords: tuple[Keyword, ...], icons: Icons) -> str:
    pieces, done = [], 0
    for start, end, keyword in find_keywords(text, keywords):
        pieces += [escape(text[done:start]), keyword_html(keyword, text[start:end], icons)]
        done = end
    return "".join([*pieces, escape(text[done:])])


def keyword_html(keyword: Keyword, word: str, icons: Icons) -> Markup:
    """The word takes a shade that reads on paper, unless a dark design sets `--keyword: var(--on-dark)`."""
    icon = (icons.html(keyword.icon) if keyword.icon else None) or Markup()
    style = "white-space:nowrap" if icon else ""
    if color := given_color(keyword.color):
        shades = f"--on-light:{colors.on_white(color)};--on-dark:{colors.mix(color, '#ffffff', 0.45)}"
        style = f"{shades};color:var(--keyword,var(--on-light));{style}"
        icon = icon and Markup('<span style="color:{}">{}</span>').format(color, icon)
    styled = Markup(' style="{}"').format(style) if style else ""
    return Markup('<b class="cg-keyword"{}>{}{}</b>').format(styled, icon, word)


def without_keywords(text: str, keywords: tuple[Keyword, ...]) -> str:
    for start, end, _ in reversed(list(find_keywords(text, keywords))):
        text = text[:start] + text[end:]
    return text


def keywords_in(texts: Iterable[str], keywords: tuple[Keyword, ...]) -> list[Keyword]:
    """Those with a reminder to give, each once, in the order in which they stand."""
    found = (k for text in texts for _, _, k in find_keywords(_NAMES.sub(" ", text), keywords))
    return [keyword for keyword in dict.fromkeys(found) if keyword.reminder.strip()]


def with_reminders(text: str, waiting: list[Keyword], keywords: tuple[Keyword, ...]) -> str:
    """Ends each line with the reminders of its keywords. Those that it gives are taken out of `waiting`."""
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if here := [keyword for keyword in keywords_in([line], keywords) if keyword in waiting]:
            waiting[:] = [keyword for keyword in waiting if keyword not in here]
            lines[number] = f"{line.rstrip()} {reminders(here, named=not _stands_alone(line, keywords))}"
    return "\n".join(lines)


def _stands_alone(line: str, keywords: tuple[Keyword, ...]) -> bool:
    """Whether the line is one keyword and no other word, as `Flying` and `Burn 2` are."""
    line = _NAMES.sub(" ", line)
    start, end, _ = next(find_keywords(line, keywords))
    return not any(map(str.isalpha, line[:start] + line[end:]))


def reminders(keywords: Sequence[Keyword], named: bool = True) -> str:
    texts = [" ".join(keyword.reminder.split()) for keyword in keywords]
    if named:
        texts = [f"{keyword.name}: {text}" for keyword, text in zip(keywords, texts, strict=True)]
    parted = [text if text[-1] in ".!?。" else f"{text};" for text in texts[:-1]]
    return REMINDER_START + " ".join([*parted, texts[-1]]) + REMINDER_END
