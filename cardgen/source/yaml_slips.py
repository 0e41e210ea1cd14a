"""Blames a missing colon or dash on the line that was mistyped, which a parser notices only later.

Each likely mend is tried in turn, and one is offered only where the file then parses.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import yaml

from cardgen.problems import Problem, quoted
from cardgen.source.values import Map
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

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_FIRST_WORD = re.compile(r"""("[^"]*"|'[^']*'|[^\s"'{\[#|>:-][^\s:]*)(?: +|$)""")
_LINES_BACK = 12  # of structure, before the line at which the parser stopped
_NO_DASH = "this line lacks the dash that starts an item of its list"
_OR_LINE_UP = "; or, if it belongs to the item above, line this up with that item's keys"
_FIRST_KEYS = ("id", "for_each")  # where an item has one, it is nearly always its first
_PROSE_KEYS = ("name", "title", "subtitle", "text", "flavor", "summary", "why")
_TEXT_LISTS = ("credits", "components", "tags", "related", "aliases", "css", "spellings", "choices")


def _failure(lines: Sequence[str]) -> int | None:
    """The line at which parsing stops."""
    loader = _Loader("\n".join(lines))
    try:
        while loader.get_event():
            pass
    except yaml.MarkedYAMLError as error:
        return error.problem_mark.line if error.problem_mark else 0
    return None


class Slips(Lines):
    """Its methods take PyYAML's events and marks."""

    def for_error(self, last: int, context: int) -> Problem | None:
        """The one mend, on or above the line `last`, with which the parser gets furthest."""
        numbers = [last, *(n for n, _ in zip(self.near(last, -1), range(_LINES_BACK), strict=False))]
        numbers = list(dict.fromkeys([*numbers, context, self._first_item(last)]))
        # Only the top-level key that holds the slip is parsed again.
        tops = (n for n in range(min(numbers), -1, -1) if re.match(r"[^\s#]", self.lines[n]))
        start = next(tops, 0)
        if last - start > 50 * LINES_AROUND:
            return None
        part = self.lines[start : last + LINES_AROUND]
        if sum(map(len, part)) > 1_000_000:
            return None
        best: tuple[int, Mend] | None = None
        for _, mend in sorted(self._mends(numbers), key=lambda pair: pair[0])[:8]:
            failure = _failure([*part[: mend.number - start], mend.line, *part[mend.number - start + 1 :]])
            if failure is None:
                return self.problem(mend)
            # A second slip further down leaves this one as it is.
            if start + failure > last + 2 and (best is None or failure > best[0]):
                best = failure, mend
        return self.problem(best[1]) if best else None

    def _first_item(self, last: int) -> int:
        """The first line under the key whose list a line is in."""
        first, indent = last, indent_of(self.lines[last])
        for number in self.near(last, -1):
            if indent_of(self.lines[number]) <= indent:
                break
            first = number
        return first

    def _mends(self, numbers: Sequence[int]) -> Iterator[tuple[int, Mend]]:
        """Each with its rank, the likeliest lowest."""
        for number in numbers:
            if len(self.lines[number]) <= LONGEST_LINE and is_structure(self.lines[number]):
                yield from self._colon(number)
                yield from self._dash(number)

    def _colon(self, number: int) -> Iterator[tuple[int, Mend]]:
        line = self.lines[number].rstrip()
        lead = lead_of(line)
        word, key = _FIRST_WORD.match(line, lead), KEY.match(line, lead)
        if not word or (key and key.end(1) <= word.end(1)) or self._is_text(number):
            return
        below = next((self.lines[n] for n in self.near(number, 1)), "")
        opens = indent_of(below) > lead or (indent_of(below) == lead and below.lstrip().startswith("- "))
        is_known = word[1] in USUAL_KEYS or word[1] in self.keys
        value = re.compile(r"""\s+(?=["'{\[|>&*])""").search(line, lead)
        if key and not (is_known or value):
            return
        number_last = re.search(r"(?<=\S) +[-+]?\d+%?( +#.*)?$", line)
        ends = [word.end(1)] if is_known else []
        ends += [value.start()] if value and line.count(" ", lead, value.start()) < 5 else []
        ends += [len(re.sub(r"\s+#.*", "", line))] if opens else []
        ends += [number_last.start()] if number_last else []
        for end in list(dict.fromkeys([*ends, word.end(1)]))[:2]:
            message = f"a colon is missing after {quoted(line[lead:end], 30)}"
            yield (0 if is_known else 2), Mend(number, f"{line[:end]}:{line[end:]}", message, end)

    def _is_text(self, number: int) -> bool:
        """Whether the line is part of a `|` or `>` text."""
        indent = indent_of(self.lines[number])
        for above in (self.lines[n][:LONGEST_LINE] for n in self.near(number, -1)):
            if indent_of(above) < indent:
                if re.search(r"[:-] +[|>][-+\d]*( +#.*)?\s*$", above):
                    return lead_of(above) < indent_of(self.lines[number]) or not KEY.match(
                        above, lead_of(above)
                    )
                indent = indent_of(above)
        return False

    def _dash(self, number: int) -> Iterator[tuple[int, Mend]]:
        line = self.lines[number].rstrip()
        indent, words = indent_of(line), line.lstrip(" ")
        if self._is_text(number):
            return
        above = next((self.lines[n] for n in self.near(number, -1)), "")
        below = next((self.lines[n] for n in self.near(number, 1)), "")
        if words.startswith("-"):  # of a list in a list, which has two
            column = indent_of(below) - 2
            if (
                below.lstrip().startswith("- ")
                and 0 <= indent - column <= 2
                and not KEY.match(line, lead_of(line))
            ):
                yield (
                    2 + (indent > column),
                    Mend(number, f"{' ' * column}- - {words.lstrip('- ')}", _NO_DASH, indent),
                )
            return
        first = bool(re.search(r":( +[#&].*)?\s*$", above)) or not above
        key = KEY.match(words)
        # Its dash stood where the dashes of the items around it stand.
        for direction in (-1, 1):
            around = (self.lines[n] for n in self.near(number, direction))
            item = next(
                (
                    o
                    for o in around
                    if indent_of(o) <= indent and (lead_of(o) > indent_of(o) or indent_of(o) < indent)
                ),
                "",
            )
            column = indent_of(item)
            if not item.lstrip().startswith("- ") or indent - column > 2 or (direction == 1 and not first):
                continue
            other = KEY.match(item, lead_of(item))
            alike = (key and other and key[1] == other[1]) or (
                words[0] == item[lead_of(item) : lead_of(item) + 1] in "{["
            )
            rank = 1 if alike or (key and column == indent) else 3
            unsure = key and not (alike or first or indent_of(below) > indent)
            if column == indent or first or not key or alike or indent < lead_of(item):
                yield (
                    rank,
                    Mend(
                        number,
                        f"{' ' * column}{item[column : lead_of(item)]}{words}",
                        _NO_DASH,
                        indent,
                        _OR_LINE_UP if unsure else "",
                    ),
                )
        if first and key and 0 < indent_of(below) - indent <= 2:
            yield 4, Mend(number, f"{' ' * (indent_of(below) - 2)}- {words}", _NO_DASH, indent)

    def for_second_key(self, twice: Problem, key: str, item: Map, first: str) -> Problem | None:
        """A key that an item has twice because the dash of the next item is missing.

        `first` is the key with which the item before this one starts.
        """
        opening, line = self.lines[item.position.line - 1], twice.line
        if lead_of(opening) == indent_of(opening):
            return None
        later = [name for name in item if item.keys_at[name].line > item.keys_at[key].line]
        if key != next(iter(item)) and first in later:
            line = item.keys_at[first].line
        elif later and (later[-1] in _FIRST_KEYS or (later[-1], key) in self._openings):
            line = item.keys_at[later[-1]].line
        elif key not in (first, next(iter(item))):
            return None
        text = self.lines[line - 1]
        mended = self.problem(
            Mend(line - 1, f"{' ' * (indent_of(text) - 2)}- {text.strip()}", "", indent_of(text))
        )
        hint = f"if a new item starts here, {mended.hint}; else {twice.hint}"
        return replace(twice, position=mended.position, hint=hint)

    @cached_property
    def _openings(self) -> set[tuple[str, str]]:
        """The first two keys of each item."""
        return set(re.findall(r"(?m)^ *- +(\w+):.*\n +(\w+):", self.sample))

    def for_folded(self, event: Any, key: str) -> Problem | None:
        """Plain text of several lines, under a key that takes a list of texts."""
        start, end = event.start_mark, event.end_mark
        line = self.lines[start.line]
        if key not in _TEXT_LISTS or start.column != lead_of(line):
            return None
        below = range(start.line + 1, end.line + 1)
        if start.column == indent_of(line):
            dashes = (o for n in below if (o := self.lines[n]).lstrip().startswith("- "))
            if (item := next(dashes, None)) and indent_of(item) <= start.column:
                mended = f"{' ' * indent_of(item)}- {line.strip()}"
                return self.problem(Mend(start.line, mended, _NO_DASH, start.column))
            return None
        # A new sentence on a new line is fair text too, so it is only pointed out.
        for number in below:
            if self.lines[number - 1].rstrip().endswith(".") and self.lines[number].lstrip()[:1].isupper():
                mend = Mend(number, f"- {self.lines[number].strip()}", "", indent_of(self.lines[number]))
                problem = self.problem(mend)
                message, hint = (
                    "this line goes on with the item above it",
                    f"for an item of its own, {problem.hint}",
                )
                return replace(problem, message=message, hint=hint, level="note")
        return None

    def for_key(self, event: Any) -> Problem | None:
        """A plain key that is a key without its colon, and the start of a value that has one."""
        word, _, rest = event.value.partition(" ")
        mark = event.start_mark
        unclosed = re.search(r"""(^| )(\{[^}]*|\[[^\]]*|"[^"]*)$""", rest) or re.match("'[^']*$", rest)
        prose = word in _PROSE_KEYS and re.match("[A-Z][a-z]", rest)
        if not (unclosed or (prose and self.sample.count(f"{event.value}:") == 1)):
            return None
        line = self.lines[mark.line]
        if unclosed and not (word in USUAL_KEYS or word in self.keys):
            word = event.value[: len(word) + 1 + unclosed.start()].rstrip()
        end = mark.column + len(word)
        value = line[end:].strip()
        mended = f"{line[:end]}: " + (value if value[0] in "\"'{[" else '"' + value.replace('"', '\\"') + '"')
        return self.problem(Mend(mark.line, mended, f"a colon is missing after {quoted(word, 30)}", end))
