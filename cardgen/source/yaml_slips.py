"""Blames a missing quote, colon or dash on the line that was mistyped, which a parser notices only later.

Each likely mend is tried in turn, and one is offered only where the file then parses.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import yaml

from cardgen.problems import Position, Problem, quoted
from cardgen.source.values import Map

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_LEAD = re.compile(r" *(?:- +)*")
_KEY = re.compile(r"""("[^"]*"|'[^']*'|[^\s"'{\[#|>-][^:#]{0,80}?) *:(?= |$)""")
_FIRST_WORD = re.compile(r"""("[^"]*"|'[^']*'|[^\s"'{\[#|>:-][^\s:]*)(?: +|$)""")
_ANY_KEY = re.compile(r"(?m)(?:^[ -]*|[{,] *)([^\W\d][\w-]{0,40}):(?= |$)")
_USUAL_KEYS = {"name", "count", "text", "type", "title", "flavor", "cards", "id", "why", "that", "summary"}
_LINES_BACK = 12  # of structure, before the line at which the parser stopped
_LINES_AROUND = 400  # that are parsed again, at most, on each side
_LONGEST_LINE = 2000
_NO_DASH = "this line lacks the dash that starts an item of its list"
_OR_LINE_UP = "; or, if it belongs to the item above, line this up with that item's keys"
_FIRST_KEYS = ("id", "for_each")  # where an item has one, it is nearly always its first
_TEXT_LISTS = ("credits", "components", "tags", "related", "aliases", "css", "spellings", "choices")


class Mend(NamedTuple):
    number: int  # of the line, from 0
    line: str
    message: str
    column: int
    otherwise: str = ""


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _lead(line: str) -> int:
    """The column of the line's key or value, past any dashes."""
    found = _LEAD.match(line)
    return found.end() if found else 0


def _is_structure(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _failure(lines: Sequence[str]) -> int | None:
    """The line at which parsing stops."""
    loader = _Loader("\n".join(lines))
    try:
        while loader.get_event():
            pass
    except yaml.MarkedYAMLError as error:
        return error.problem_mark.line if error.problem_mark else 0
    return None


class Slips:
    """Its methods take PyYAML's events and marks."""

    def __init__(self, lines: list[str], file: str) -> None:
        self.lines, self.file = lines, file

    @cached_property
    def _keys(self) -> Counter[str]:
        return Counter(_ANY_KEY.findall("\n".join(self.lines[:20_000])))

    def _problem(self, mend: Mend) -> Problem:
        line, column = mend.line.strip(), mend.column - _indent(mend.line)
        if len(line) > 100:
            start = max(min(column - 50, len(line) - 100), 0)
            line = "…" * bool(start) + line[start : start + 100] + "…" * (start + 100 < len(line))
        position = Position(self.file, mend.number + 1, mend.column + 1)
        return Problem("syntax", mend.message, position, f"write `{line}`{mend.otherwise}")

    def _near(self, number: int, direction: int) -> Iterator[int]:
        """The lines of structure above a line, or below it."""
        end = min(max(number + direction * _LINES_AROUND, -1), len(self.lines))
        return (n for n in range(number + direction, end, direction) if _is_structure(self.lines[n]))

    def for_error(self, last: int, context: int) -> Problem | None:
        """The one mend, on or above the line `last`, with which the parser gets furthest."""
        numbers = [last, *(n for n, _ in zip(self._near(last, -1), range(_LINES_BACK), strict=False))]
        numbers = list(dict.fromkeys([*numbers, context, self._first_item(last)]))
        # Only the top-level key that holds the slip is parsed again.
        tops = (n for n in range(min(numbers), -1, -1) if re.match(r"[^\s#]", self.lines[n]))
        start = next(tops, 0)
        if last - start > 50 * _LINES_AROUND:
            return None
        part = self.lines[start : last + _LINES_AROUND]
        if sum(map(len, part)) > 1_000_000:
            return None
        best: tuple[int, Mend] | None = None
        for _, mend in sorted(self._mends(numbers), key=lambda pair: pair[0])[:8]:
            failure = _failure([*part[: mend.number - start], mend.line, *part[mend.number - start + 1 :]])
            if failure is None:
                return self._problem(mend)
            # A second slip further down leaves this one as it is.
            if start + failure > last + 2 and (best is None or failure > best[0]):
                best = failure, mend
        return self._problem(best[1]) if best else None

    def _first_item(self, last: int) -> int:
        """The first line under the key whose list a line is in."""
        first, indent = last, _indent(self.lines[last])
        for number in self._near(last, -1):
            if _indent(self.lines[number]) <= indent:
                break
            first = number
        return first

    def _mends(self, numbers: Sequence[int]) -> Iterator[tuple[int, Mend]]:
        """Each with its rank, the likeliest lowest."""
        for number in numbers:
            if len(self.lines[number]) <= _LONGEST_LINE and _is_structure(self.lines[number]):
                yield from self._colon(number)
                yield from self._dash(number)

    def _colon(self, number: int) -> Iterator[tuple[int, Mend]]:
        line = self.lines[number].rstrip()
        lead = _lead(line)
        word, key = _FIRST_WORD.match(line, lead), _KEY.match(line, lead)
        if not word or (key and key.end(1) <= word.end(1)) or self._is_text(number):
            return
        below = next((self.lines[n] for n in self._near(number, 1)), "")
        opens = _indent(below) > lead or (_indent(below) == lead and below.lstrip().startswith("- "))
        is_known = word[1] in _USUAL_KEYS or word[1] in self._keys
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
        indent = _indent(self.lines[number])
        for above in (self.lines[n][:_LONGEST_LINE] for n in self._near(number, -1)):
            if _indent(above) < indent:
                if re.search(r"[:-] +[|>][-+\d]*( +#.*)?\s*$", above):
                    return _lead(above) < _indent(self.lines[number]) or not _KEY.match(above, _lead(above))
                indent = _indent(above)
        return False

    def _dash(self, number: int) -> Iterator[tuple[int, Mend]]:
        line = self.lines[number].rstrip()
        indent, words = _indent(line), line.lstrip(" ")
        if words.startswith("-") or self._is_text(number):
            return
        above = next((self.lines[n] for n in self._near(number, -1)), "")
        below = next((self.lines[n] for n in self._near(number, 1)), "")
        first = bool(re.search(r":( +[#&].*)?\s*$", above)) or not above
        key = _KEY.match(words)
        # Its dash stood where the dashes of the items around it stand.
        for direction in (-1, 1):
            around = (self.lines[n] for n in self._near(number, direction))
            item = next(
                (
                    o
                    for o in around
                    if _indent(o) <= indent and (_lead(o) > _indent(o) or _indent(o) < indent)
                ),
                "",
            )
            column = _indent(item)
            if not item.lstrip().startswith("- ") or indent - column > 2 or (direction == 1 and not first):
                continue
            other = _KEY.match(item, _lead(item))
            alike = (key and other and key[1] == other[1]) or (
                words[0] == item[_lead(item) : _lead(item) + 1] in "{["
            )
            rank = 1 if alike or (key and column == indent) else 3
            unsure = key and not (alike or first or _indent(below) > indent)
            if column == indent or first or not key or alike or indent < _lead(item):
                yield (
                    rank,
                    Mend(
                        number,
                        f"{' ' * column}{item[column : _lead(item)]}{words}",
                        _NO_DASH,
                        indent,
                        _OR_LINE_UP if unsure else "",
                    ),
                )
        if first and key and 0 < _indent(below) - indent <= 2:
            yield 4, Mend(number, f"{' ' * (_indent(below) - 2)}- {words}", _NO_DASH, indent)

    def for_second_key(self, twice: Problem, key: str, item: Map, first: str) -> Problem | None:
        """A key that an item has twice because the dash of the next item is missing.

        `first` is the key with which the item before this one starts.
        """
        opening, line = self.lines[item.position.line - 1], twice.line
        if _lead(opening) == _indent(opening):
            return None
        later = [name for name in item if item.keys_at[name].line > item.keys_at[key].line]
        if key != next(iter(item)) and first in later:
            line = item.keys_at[first].line
        elif later and (later[-1] in _FIRST_KEYS or (later[-1], key) in self._openings):
            line = item.keys_at[later[-1]].line
        elif key not in (first, next(iter(item))):
            return None
        text = self.lines[line - 1]
        mended = self._problem(
            Mend(line - 1, f"{' ' * (_indent(text) - 2)}- {text.strip()}", "", _indent(text))
        )
        hint = f"if a new item starts here, {mended.hint}; else {twice.hint}"
        return replace(twice, position=mended.position, hint=hint)

    @cached_property
    def _openings(self) -> set[tuple[str, str]]:
        """The first two keys of each item."""
        return set(re.findall(r"(?m)^ *- +(\w+):.*\n +(\w+):", "\n".join(self.lines[:20_000])))

    def for_folded(self, event: Any, key: str) -> Problem | None:
        """Plain text of several lines, under a key that takes a list of texts."""
        start, end = event.start_mark, event.end_mark
        line = self.lines[start.line]
        if key not in _TEXT_LISTS or start.column != _lead(line):
            return None
        below = range(start.line + 1, end.line + 1)
        if start.column == _indent(line):
            dashes = (o for n in below if (o := self.lines[n]).lstrip().startswith("- "))
            if (item := next(dashes, None)) and _indent(item) <= start.column:
                mended = f"{' ' * _indent(item)}- {line.strip()}"
                return self._problem(Mend(start.line, mended, _NO_DASH, start.column))
            return None
        # A new sentence on a new line is fair text too, so it is only pointed out.
        for number in below:
            if self.lines[number - 1].rstrip().endswith(".") and self.lines[number].lstrip()[:1].isupper():
                mend = Mend(number, f"- {self.lines[number].strip()}", "", _indent(self.lines[number]))
                problem = self._problem(mend)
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
        prose = word in _USUAL_KEYS and len(rest.split()) + bool(re.match("[A-Z][a-z]", rest)) > 1
        if not (unclosed or (prose and sum(f"{event.value}:" in line for line in self.lines[:5000]) == 1)):
            return None
        line = self.lines[mark.line]
        if unclosed and not (word in _USUAL_KEYS or word in self._keys):
            word = event.value[: len(word) + 1 + unclosed.start()].rstrip()
        end = mark.column + len(word)
        value = line[end:].strip()
        mended = f"{line[:end]}: " + (value if value[0] in "\"'{[" else '"' + value.replace('"', '\\"') + '"')
        return self._problem(Mend(mark.line, mended, f"a colon is missing after {quoted(word, 30)}", end))

    def for_quote(self, start: Any, end: Any, in_brackets: bool) -> Problem | None:
        """A quoted text of several lines that has run on into the keys below it.

        `end` is None where nothing closes it.
        """
        opening = self.lines[start.line]
        stop = len(self.lines) if end is None else end.line + 1
        column = (
            _indent(opening) if opening[_indent(opening) : start.column].strip("- ") == "" else _lead(opening)
        )
        swallowed = [
            number
            for number in range(start.line + 1, min(stop, start.line + _LINES_AROUND))
            if _is_structure(line := self.lines[number])
            and (
                in_brackets
                or (
                    _indent(line) <= column and (_lead(line) > _indent(line) or _KEY.match(line, _lead(line)))
                )
            )
        ]
        if end is not None:
            closing = self.lines[end.line]
            before, after = closing[: end.column - 1], closing[end.column :]
            # What closes it opens another text, or is an apostrophe.
            opens = bool(re.match(r"[^\s,\]}]| +[^\s#,\]}]", after)) or bool(
                after.strip() and re.search(r"[:,-] +$|[\[{]$", before)
            )
            keys = (_KEY.match(self.lines[n], _lead(self.lines[n])) for n in swallowed)
            has_keys = any(
                key and (key[1] in _USUAL_KEYS or self._keys[key[1]] > 1) and key[1].islower() for key in keys
            )
            if not ((swallowed and (opens or has_keys)) or (opens and in_brackets)):
                return None
        if end is None and re.match(r"(?i)'(t(is|was|will)|em|til|\d+s)\b", opening[start.column :]):
            return None  # an apostrophe
        number = start.line
        if not in_brackets:
            number = max(start.line, next(self._near(swallowed[0] if swallowed else len(self.lines), -1), 0))
            number = number if swallowed or number - start.line < 10 else start.line
        line, quote = self.lines[number].rstrip(), opening[start.column]
        cut = re.compile(r",\s*[\w-]+: |\s*[\]}][\]}, ]*(?: #.*)?$|,$" if in_brackets else r" {2,}# ")
        found = cut.search(line, start.column if number == start.line else 0, _LONGEST_LINE)
        at = found.start() if found else len(line)
        message = (
            "this quote is never closed"
            if number == start.line
            else f"the quote of line {start.line + 1} is never closed"
        )
        if end is not None and end.line > number:
            message += f", so its text runs on to line {end.line + 1}"
        problem = self._problem(Mend(number, f"{line[:at]}{quote}{line[at:]}", message, at))
        position = Position(self.file, number + 1, start.column + 1 if number == start.line else at + 1)
        return Problem("syntax", message, position, problem.hint)
