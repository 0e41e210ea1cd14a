"""Turns a slip in hand-typed YAML into a problem that shows the mended line.

The cause is found from the text at the parser's marks, never from the wording of its error.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import yaml
from yaml.scanner import ScannerError

from cardgen import limits
from cardgen.problems import Level, Position, Problem, nearest, quoted
from cardgen.source import bounds
from cardgen.source.yaml_lines import LONGEST_LINE
from cardgen.source.yaml_quotes import unclosed_quote
from cardgen.source.yaml_slips import Slips

_PROSE_KEYS = (
    "name title subtitle text flavor flavour description effect summary label value_label why q a "
    "titre texte nom titel beschreibung nombre texto"
)
_PROSE = frozenset(_PROSE_KEYS.split())
_KEY = r"[^\s\"'{}\[\]#:,&*!|>@`%][^{}\[\]:#]{0,80}"
_BLOCK_LINE = re.compile(rf"(?P<lead>[ \t]*(?:- +)*)(?:(?P<key>{_KEY}):[ \t]+)?(?P<value>.*?)\s*")
_FLOW_KEY = re.compile(r"[{,]\s*([^\W\d][\w-]*):\s+")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')\s*(#.*)?""")
_COLOUR = r"#(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})\b"
_SPECIAL_START = re.compile(r"\{\{|[{\[*!&@%`|>,\]}]|[-?:](?= |$)")


class Advice:
    """Turns a YAML error into a message with a fix. Its methods take PyYAML's events and marks."""

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file

    @cached_property
    def lines(self) -> list[str]:
        text = self.text
        for ending in "\x85\u2028\u2029":  # YAML counts these as line ends too
            text = text.replace(ending, "\n")
        return [*text.split("\n"), ""]

    @cached_property
    def slips(self) -> Slips:
        return Slips(self.lines, self.file)

    def between(self, start: Any, end: Any) -> str:
        if start.line == end.line:
            return self.lines[start.line][start.column : end.column]  # type: ignore[no-any-return]
        middle = self.lines[start.line + 1 : end.line]
        return "\n".join([self.after(start, None), *middle, self.lines[end.line][: end.column]])

    def after(self, mark: Any, most: int | None = LONGEST_LINE) -> str:
        return self.lines[mark.line][mark.column : most and mark.column + most]  # type: ignore[no-any-return]

    def has_no_colon(self, key: Any) -> bool:
        return not self.after(key.end_mark).lstrip().startswith(":")

    def for_comment(self, event: Any, key: str, bracketed: bool) -> Problem | None:
        """Text that YAML drops as a comment. A `#` with a space after it is nearly always meant as one."""
        rest = self.after(event.end_mark)
        comment = rest.lstrip(" \t")
        if not comment.startswith("#"):
            return None
        text, prose, close = event.value, key.lower() in _PROSE, len(rest) - len(comment) <= 1
        level: Level
        if not text:
            if not (re.match(rf"{_COLOUR}|#\d", comment) or (prose and re.match(r"#[^\s#]", comment))):
                return None
            level = "error"
        elif not close or re.fullmatch(r"[-+\d.]+", text):
            return None
        elif re.match(r"#\d", comment) or re.match(rf"{_COLOUR}\s*$", comment):
            level = "error"
        elif prose and re.match(r"#(?!TODO|FIXME)[^\s#]|# of |# \d+\W*$", comment):
            level = "warning"
        else:
            return None
        lost = re.split(r"\s+# |,\s*[\w-]+:\s|[}\]]+\s*$" if bracketed else r"\s+# ", comment)[0].rstrip()
        message = f"YAML reads {quoted(lost)} as a comment, and leaves it out"
        hint = _quote(key, f"{text} {lost}".strip())
        hint += "; for a comment, put two spaces before the # and one after" if text else ""
        position = Position(self.file, event.end_mark.line + 1, event.end_mark.column + rest.index("#") + 1)
        return Problem("syntax", message, position, hint, level)

    def for_comma(self, key: str, value: Any, stray: Any) -> Problem:
        word = str(getattr(stray, "value", ""))
        if re.match(r"[^\W\d]\w*:\S", word) or type(value) is not yaml.ScalarEvent or value.style:
            return self._no_value(stray)
        text = re.split(r",\s*[\w-]+:\s|\}", self.after(value.start_mark))[0].rstrip(", ")
        message = f"inside {{ }}, a comma ends the text, so {quoted(word)} is cut off from `{key}`"
        return self._problem(message, value.start_mark, _quote(key, text))

    def for_braces(self, mapping: Any, key: Any = None) -> Problem:
        if key is not None and re.match(r"[^\W\d]\w*:\S", str(getattr(key, "value", ""))):
            return self._no_value(key)
        name, text = self._pair_at(mapping.start_mark.line, mapping.start_mark.column)
        return self._problem(_starts_with(text), mapping.start_mark, _quote(name, text))

    def for_tag(self, event: Any) -> Problem:
        key, text = self._pair_at(event.start_mark.line, event.start_mark.column)
        message = f"YAML reads {quoted(text.split(' ')[0])} as a tag, and cardgen has no tags"
        return self._problem(message, event.start_mark, _quote(key, text))

    def for_unused_anchor(self, event: Any, key: str) -> Problem | None:
        if event.value and key.lower() not in _PROSE:
            return None
        message = f"YAML reads '&{event.anchor}' as an anchor, and leaves it out of the text"
        hint = _quote(*self._pair_at(event.start_mark.line, event.start_mark.column))
        return self._problem(message, event.start_mark, hint, "warning")

    def for_alias(self, event: Any, anchors: Iterable[str]) -> Problem:
        key, text = self._pair_at(event.start_mark.line, event.start_mark.column)
        hint = f"{_quote(key, text)}; or define &{event.anchor} above and outside this value"
        if close := nearest(event.anchor, anchors):
            hint = f"did you mean *{close}? If it is text, {_quote(key, text)}"
        message = f"YAML reads *{event.anchor} as an alias, and no finished anchor has that name"
        return self._problem(message, event.start_mark, hint)

    def for_error(self, error: yaml.YAMLError, open_bracket: Any) -> Problem:
        marks = [m for name in ("context_mark", "problem_mark") if (m := getattr(error, name, None))]
        if not marks:
            return Problem("syntax", f"this is not YAML: {error}", Position(self.file), "save it as UTF-8")
        last = min(marks[-1].line, len(self.lines) - 1)
        context = min(marks[0].line, last, open_bracket.line if open_bracket else last)
        read = "".join(self.lines[context:last]) + self.lines[last][: marks[-1].column]
        # The parser looks far ahead, and meets its own limit on nesting before it hands over anything.
        if sum(map(read.count, "[{")) - sum(map(read.count, "]}")) > limits.NESTING:
            return bounds.too_deep(Position(self.file, last + 1)).problems[0]
        opening = marks[0]
        if len(marks) > 1 and isinstance(error, ScannerError) and self.after(opening, 1) in ("'", '"'):
            unclosed = opening.line < last and self.after(marks[-1], 1) != "\\"
            if unclosed and (problem := unclosed_quote(self.slips, opening, None, bool(open_bracket))):
                return problem
        near = (self._indentation(line, last) for line in range(max(last - 1, 0), last + 1))
        if problem := next(filter(None, near), None) or self.slips.for_error(last, context):
            return problem
        # An open quote or bracket is noticed only lines later.
        for line in sorted({context, *range(max(context, last - 20), last + 1)}):
            column = marks[-1].column if line == last else LONGEST_LINE
            if problem := self._indentation(line, last) or self._value(line, column, line == last):
                return problem
        message = f"this is not valid YAML: {getattr(error, 'problem', '')}"
        hint = "line this up with the keys or `-` that it belongs with, and check the quotes above it"
        above = _BLOCK_LINE.fullmatch(self.lines[last - 1][:LONGEST_LINE]) if last else None
        indent = len(self.lines[last]) - len(self.lines[last].lstrip())
        if above and above["key"] and above["value"] and indent > len(above["lead"]) and not open_bracket:
            message = f"this line is indented under `{above['key']}`, which already has a value"
            hint = (
                f"line it up with `{above['key']}`; if it goes on with the text, put quotes round the whole"
            )
        elif self.lines[last].strip() == "" and context < last:
            hint = f"close the quote or bracket that opens on line {context + 1}"
        return Problem("syntax", message, Position(self.file, last + 1, marks[-1].column + 1), hint)

    def _indentation(self, number: int, last: int) -> Problem | None:
        line = self.lines[number][:LONGEST_LINE]
        position = Position(self.file, number + 1)
        lead = line[: len(line) - len(line.lstrip(" \t\xa0-"))]
        if "\t" in lead and number == last:
            mended = line.replace("\t", "  ", lead.count("\t"))[:60]
            hint = f"indent with spaces, lined up with the lines around it: `{mended}`"
            return Problem("syntax", "this line is indented with a tab, which YAML forbids", position, hint)
        if "\xa0" in lead or re.match(rf"[ -]*{_KEY}:\xa0", line):
            hint = f"retype it with ordinary spaces: `{' '.join(line.split())[:60]}`"
            return Problem(
                "syntax", "this line has a no-break space where YAML needs a space", position, hint
            )
        if number >= last - 1 and (pair := re.match(r"[ -]*([^\W\d]\w*):(?!//)(\S.*)", line)):
            hint = f"write `{pair[1]}: {pair[2][:60]}`"
            return Problem("syntax", f"the colon after {quoted(pair[1])} needs a space", position, hint)
        if number >= last - 1 and (item := re.match(r" *-([^\W\d].*)", line)):
            return Problem("syntax", "the dash needs a space after it", position, f"write `- {item[1][:60]}`")
        return None

    def _value(self, number: int, column: int, at_fault: bool) -> Problem | None:
        """The fault in a line that does not parse even alone."""
        line = self.lines[number][:LONGEST_LINE]
        if _parses(line) or (not at_fault and self._ends_well(number)):
            return None
        key, text = self._pair_at(number, column)
        position = Position(self.file, number + 1, max(line.rfind(text), 0) + 1)
        hint = _quote(key, text)
        if not text:
            return None
        if whole := _QUOTED.fullmatch(text):
            if "\\" not in text:
                return None
            message = "between double quotes, a backslash starts an escape"
            hint = _quote(key, whole[1][1:-1])
        elif text[0] in "\"'":
            closed = text.count(text[0]) > 1
            message = "the text goes on after its closing quote" if closed else "this quote is never closed"
            hint = hint if closed or text[0] == "'" else _quote(key, text[1:])
        elif re.match(r"\{\s*[\w-]+:\s", text) or (text[0] == "[" and "]" not in text):
            message = f"this {text[0]} is not closed, or something inside it needs quotes"
            hint = f"end it with {'}' if text[0] == '{' else ']'}, and put a comma between its items"
        elif _SPECIAL_START.match(text):
            message = _starts_with(text)
        elif re.search(r":(\s|$)", text):
            message = "a colon in unquoted text starts a new key"
        elif re.search(r"(^|\s)#", text):
            message = "YAML reads everything from the # as a comment"
        elif sign := re.search(r"[{\[\]?]", text):
            message = f"inside {{ }}, text that holds {sign[0]} needs quotes"
        else:
            return None
        return Problem("syntax", message, position, hint)

    def _ends_well(self, number: int) -> bool:
        """Whether a line opens a quote or bracket that the lines below it close rightly."""
        return any(_parses("\n".join(self.lines[number : number + more])) for more in range(2, 12))

    def _pair_at(self, number: int, column: int) -> tuple[str, str]:
        """The key and the text of the value around a column, as the designer meant them."""
        line = self.lines[number][:LONGEST_LINE].rstrip()
        parts = _BLOCK_LINE.fullmatch(line)
        key, text = (parts["key"] or "", parts["value"]) if parts else ("", line.strip())
        inner = [pair for pair in _FLOW_KEY.finditer(line) if pair.end() <= column]
        if not (inner and re.match(r"[\[{\s]*\{\s*[\w-]+:\s", text) and text.endswith(("}", "]", "},"))):
            return key, text
        text = re.split(r",\s*[^\W\d][\w-]*:\s", line[inner[-1].end() :])[0].rstrip(", ")
        while text and text[-1] in "}]" and text.count(text[-1]) > text.count("{["["}]".index(text[-1])]):
            text = text[:-1].rstrip()
        return inner[-1][1], text

    def _no_value(self, key: Any) -> Problem:
        name, _, value = str(getattr(key, "value", "")).partition(":")
        message = f"the colon after {quoted(name)} needs a space" if value else f"{quoted(name)} has no value"
        return self._problem(message, key.start_mark, f"write `{name[:40]}: {value[:40] or '…'}`")

    def _problem(self, message: str, mark: Any, hint: str, level: Level = "error") -> Problem:
        return Problem("syntax", message, Position(self.file, mark.line + 1, mark.column + 1), hint, level)


def _parses(text: str) -> bool:
    try:
        for _ in yaml.parse(text[: 4 * LONGEST_LINE], getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            pass
    except yaml.YAMLError:
        return False
    return True


def _starts_with(text: str) -> str:
    sign = "{{" if text.startswith("{{") else "a backquote" if text.startswith("`") else text[:1]
    return f"text that starts with {sign} needs quotes"


def _quote(key: str, text: str) -> str:
    short = text if len(text) <= 100 else text[:99] + "…"
    shown = "'" + short.replace("'", "''") + "'" if '"' in short or "\\" in short else f'"{short}"'
    return f"put it in quotes: {key}: {shown}" if key else f"put it in quotes: {shown}"
