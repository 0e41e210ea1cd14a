"""Brackets and the `**` of bold text should come in pairs.

Stars without a partner are printed as stars. A bracket in a list such as "a) … b) …", or in a smiley, needs
no partner.

```yaml
cards:
  - {name: Raid, text: Draw a card (then discard one.}  # warning: this ( is never closed
  - {name: Feint, text: Draw **two cards.}  # warning: this ** has no partner
```
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from cardgen.assets.icons import Icons
from cardgen.checks.proofreading.passages import HIDDEN, Passage, Spot
from cardgen.checks.proofreading.proof import Proof
from cardgen.problems import Problem
from cardgen.text import markdown
from cardgen.text.inline import inline_html

_OPENERS = {")": "(", "]": "[", "}": "{", "）": "（", "」": "「", "】": "【"}
_CLOSERS = {opener: closer for closer, opener in _OPENERS.items()}
_BRACKET = re.compile(f"[{re.escape(''.join([*_OPENERS, *_CLOSERS]))}]")
_SMILEY = re.compile(r"(?:^|\s)[:;]-?[()]$")
_ITEM = re.compile(r"(?:^|\s)(?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})\.?\)$")
_FOOTNOTE = re.compile(r"^\*\* ", re.MULTILINE)


def check(proof: Proof) -> Iterator[Problem]:
    icons = Icons(proof.deck)
    for passage in proof.passages:
        for spot in _lone_brackets(passage, icons):
            if spot.text in _CLOSERS:
                message, hint = (
                    f"this {spot.text} is never closed",
                    f"add {_CLOSERS[spot.text]}, or remove it",
                )
            else:
                message, hint = f"this {spot.text} closes nothing", f"add {_OPENERS[spot.text]}, or remove it"
            yield from proof.report([spot], message, hint, rule="unclosed")
        if "**" in passage.prose and (stars := _lone_stars(passage, icons)):
            hint = "put ** at both ends of the bold words, on one line and with no space inside them"
            message = "this ** has no partner, so the stars are printed"
            yield from proof.report([stars], message, hint, rule="unclosed")


def _lone_brackets(passage: Passage, icons: Icons) -> Iterator[Spot]:
    text = passage.prose
    if not _BRACKET.search(text):
        return
    for token in (token for token in icons.own if _BRACKET.search(token)):
        text = text.replace(token, HIDDEN * len(token))
    waiting: list[Spot] = []
    for found in _BRACKET.finditer(text):
        spot, before = Spot(passage, *found.span()), text[max(0, found.end() - 8) : found.end()]
        if _SMILEY.search(before) and not (found[0] == ")" and waiting):
            continue
        if found[0] in _CLOSERS:
            waiting.append(spot)
        elif any(opened.text == _OPENERS[found[0]] for opened in waiting[-5:]):
            while (opened := waiting.pop()).text != _OPENERS[found[0]]:
                yield opened
        elif not _ITEM.search(before):
            yield spot
    yield from waiting[:5]


def _lone_stars(passage: Passage, icons: Icons) -> Spot | None:
    """Asks the code that prints the text, so that what is flagged is what would be seen."""
    text = passage.text
    if passage.kind == "rules":
        tokens = markdown.spans(text) if "\\*" not in text else ()
        start = next((at for token, at in tokens if token.type == "text" and "**" in token.content), None)
    elif _FOOTNOTE.search(text):
        start = None
    else:
        lines = (line for line in re.finditer(r".+", text) if "**" in line[0])
        start = next((line.start() for line in lines if _prints_stars(line[0], icons)), None)
    if start is None:
        return None
    end = text.find("\n", start)
    at = text.rfind("**", start, end if end >= 0 else len(text))
    return Spot(passage, at, at + 2) if at >= 0 else None


def _prints_stars(line: str, icons: Icons) -> bool:
    # Drawing an icon is slow, and changes nothing here.
    html = inline_html(line.replace("{", "(").replace("}", ")"), icons)
    return re.search(r"(?<!\*)\*\*(?!\*)", re.sub(r"\d\*\*\d", "", html)) is not None
