"""Tells a quote that was never closed, and has swallowed what follows it, from a text of several lines."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from cardgen.problems import Problem
from cardgen.source.yaml_lines import (
    KEY,
    LINES_AROUND,
    LONGEST_LINE,
    USUAL_KEYS,
    Lines,
    Mend,
    indent_of,
    is_structure,
    lead_of,
)

_APOSTROPHE = re.compile(r"(?i)'(t(is|was|will)|em|til|\d+s)\b")
_END_IN_BRACKETS = re.compile(r",\s*[\w-]+: |\s*[\]}][\]}, ]*(?: #.*)?$|,$")
_END_IN_BLOCK = re.compile(r" {2,}# ")


def unclosed_quote(typed: Lines, start: Any, end: Any, in_brackets: bool) -> Problem | None:
    """Takes PyYAML's marks of a quoted text. `end` is None where nothing closes it."""
    lines = typed.lines
    swallowed = _swallowed(lines, start, len(lines) if end is None else end.line + 1, in_brackets)
    if end is None and _APOSTROPHE.match(lines[start.line], start.column):
        return None
    if end is not None and not _has_run_on(typed, swallowed, end, in_brackets):
        return None
    # The text itself may take several lines, and then its last one lacks the quote.
    number = start.line
    if not in_brackets:
        last = next(typed.near(swallowed[0] if swallowed else len(lines), -1), 0)
        number = last if last > number and (swallowed or last - number < 10) else number
    line, on_first = lines[number].rstrip(), number == start.line
    ending = _END_IN_BRACKETS if in_brackets else _END_IN_BLOCK
    found = ending.search(line, start.column if on_first else 0, LONGEST_LINE)
    at = found.start() if found else len(line)
    message = f"{'this quote' if on_first else f'the quote of line {start.line + 1}'} is never closed"
    if end is not None and end.line > number:
        message += f", so its text runs on to line {end.line + 1}"
    problem = typed.problem(
        Mend(number, f"{line[:at]}{lines[start.line][start.column]}{line[at:]}", message, at)
    )
    return (
        replace(problem, position=problem.position._replace(column=start.column + 1)) if on_first else problem
    )


def _swallowed(lines: list[str], start: Any, stop: int, in_brackets: bool) -> list[int]:
    """The quoted lines that look like keys or items, and are indented less than text would be."""
    if stop <= start.line + 1:
        return []
    opening = lines[start.line]
    if start.column == indent_of(opening):
        column = start.column - 1
    else:
        column = indent_of(opening) if in_brackets or start.column == lead_of(opening) else lead_of(opening)
    return [
        number
        for number in range(start.line + 1, min(stop, start.line + LINES_AROUND))
        if is_structure(line := lines[number])
        and indent_of(line) <= column
        and (lead_of(line) > indent_of(line) or KEY.match(line, lead_of(line)))
    ]


def _has_run_on(typed: Lines, swallowed: list[int], end: Any, in_brackets: bool) -> bool:
    """Whether the closing quote really opens another text, or the quotes hold keys of the deck."""
    after = typed.lines[end.line][end.column : end.column + 200]
    if re.match(r"[^\s,:\]}]| +[^\s#,:\]}]" if in_brackets else r"\S| +[^\s#]", after):
        return in_brackets or bool(swallowed)
    lines = (typed.lines[number] for number in swallowed)
    keys = (re.match(r"[ {-]*([a-z_]+):( |$)", line) for line in lines)
    return any(key and (key[1] in USUAL_KEYS or typed.keys[key[1]] > 1) for key in keys)
