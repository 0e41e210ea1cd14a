"""Finds the `<!-- remarks -->` of a rule text, which never print."""

from __future__ import annotations

import re

# Code comes first, so that the rules can show what a remark looks like.
_OPENING = re.compile(r"\\.|^ {0,3}(```+|~~~+)[^`\n]*$|(`+)|<!--", re.MULTILINE)


def remarks(text: str) -> list[tuple[int, int]]:
    """The start and end of each. One that is never closed is ordinary text."""
    found, at = [], 0
    last_end = text.rfind("-->")
    while (opening := _OPENING.search(text, at)) and opening.start() < last_end:
        at = opening.end()
        if fence := opening[1]:
            at = text.find(fence, at) % (len(text) + 1) + len(fence)
        elif ticks := opening[2]:
            end = text.find(ticks, at)
            at = end + len(ticks) if end >= 0 and "\n\n" not in text[at:end] else at
        elif opening[0] == "<!--":
            at = text.index("-->", opening.start() + 2) + 3
            found.append((opening.start(), at))
    return found


def without_remarks(text: str, filler: str = "") -> str:
    """The text that prints. Each line of a remark leaves any `filler` behind, to keep its number."""
    kept, done = [], 0
    for start, end in remarks(text):
        lines = [filler] * (text.count("\n", start, end) + 1) if filler else []
        kept += [text[done:start], "\n".join(lines)]
        done = end
    return "".join([*kept, text[done:]])


def prints(text: str) -> bool:
    """Whether a text holds more than remarks and spaces."""
    return bool(without_remarks(text).strip())
