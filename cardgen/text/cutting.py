"""Cuts the long fields of a card into parts, between words, so that every word is in exactly one part."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from cardgen.model.card import TABLE_END, TABLE_START
from cardgen.model.typed import Value, shown
from cardgen.text.widths import columns_of

_ITEM = "\x1f"  # between the items of a list
_WIDE = "\u2e80-\ua4cf\uf900-\ufaff"  # a line may end after any Chinese or Japanese character
_CLOSERS = "、。，．！？：；）」』】〉》ー…"
_WORD = re.compile(
    rf"(?:{TABLE_START}[^{TABLE_END}]*{TABLE_END}"
    rf"|\**[{_WIDE}][{_CLOSERS}]*(?:\*+(?![\w]))?"
    rf"|(?:\{{[^{{}}\s]*\}}|\u00a0|[^\s{_WIDE}{TABLE_START}])+)(\s*)"
)
_ICON = re.compile(r"\{[^{}\s]*\}")
_SENTENCE_END = re.compile(r"""[.!?。！？؟]["'”’»)*]*$""")
_HEADING = re.compile(r"#.*|\*\*[^*]+\*\*:?|.{1,40}:")

# Lengths are counted in letters. A break leaves the rest of its line empty.
_LINE_BREAK, _PARAGRAPH, _TABLE = 22, 40, 300
# How far from its ideal place a cut may move to reach each kind of break, as a share of the part.
_REACH = {"paragraph": 0.22, "line": 0.18, "sentence": 0.12, "clause": 0.03, "word": 0.0, "heading": -0.5}


@dataclass(frozen=True)
class _Word:
    field: str
    start: int
    end: int
    length: int  # with the space or break that follows
    then: str  # the kind of break that follows


class Flow:
    """The fields that share a card's text box, in the order in which they are printed.

    `to_html` formats a text, which shows whether a cut falls within **bold** or *italic* words.
    """

    def __init__(self, fields: Mapping[str, Value], to_html: Callable[[str], str]) -> None:
        self.fields, self._to_html = fields, to_html
        self._texts = {
            name: _ITEM.join(map(shown, value)) if isinstance(value, tuple) else shown(value)
            for name, value in fields.items()
        }
        self._words = [word for name, text in self._texts.items() for word in _words(name, text)]
        self._before = [0, *accumulate(word.length for word in self._words)]
        self.words, self.length = len(self._words), self._before[-1]

    def length_of(self, start: int, end: int) -> int:
        """From one word up to another."""
        return self._before[end] - self._before[start]

    def cuts(self, shares: Sequence[float]) -> list[tuple[int, int]]:
        """The words at which each part starts and ends, for parts whose lengths are in these proportions."""
        places = [0]
        for number, share in enumerate(shares[:-1]):
            done = self._before[places[-1]]
            length = (self.length - done) * share / sum(shares[number:])
            ideal = bisect_left(self._before, done + length)
            last = min(bisect_left(self._before, done + length * 1.1), self.words - 1)
            if last > places[-1]:
                near = range(places[-1] + 1, last + 1)
                places.append(max(near, key=lambda at: self._merit(at, ideal, length)))
        return list(pairwise([*places, self.words]))

    def _merit(self, place: int, ideal: int, length: float) -> float:
        return _REACH[self._words[place - 1].then] - abs(self.length_of(ideal, place)) / length

    def part(self, start: int, end: int) -> dict[str, Value]:
        """The fields that these words belong to, each with its share of them."""
        spans: dict[str, tuple[int, int]] = {}
        for word in self._words[start:end]:
            spans[word.field] = spans.get(word.field, (word.start,))[0], word.end
        return {name: self._slice(name, *span) for name, span in spans.items()}

    def _slice(self, name: str, start: int, end: int) -> Value:
        text, value = self._texts[name], self.fields[name]
        if text[start:end] == text.strip():
            return value
        piece = self._open_stars(text, start) + text[start:end] + self._open_stars(text, end)
        return tuple(piece.split(_ITEM)) if isinstance(value, tuple) else piece

    def _open_stars(self, text: str, at: int) -> str:
        """The stars that close the emphasis which is open at a cut, and that open it again after it."""
        head = re.split(f"[\n{_ITEM}]", text[:at])[-1]
        tail = re.split(f"[\n{_ITEM}]", text[at:])[0]
        if "*" not in head or "*" not in tail:
            return ""

        def stray(stars: str) -> int:
            halves = head.rstrip() + stars, stars + tail.lstrip()
            return sum(self._to_html(half).count("*") for half in halves)

        return min(("", "*", "**", "***"), key=stray)


def _words(field: str, text: str) -> Iterator[_Word]:
    line_start = 0
    for found in _WORD.finditer(text):
        word, space = text[found.start() : found.start(1)], found[1]
        length = _TABLE if word[0] == TABLE_START else columns_of(_ICON.sub("xx", word)) + bool(space)
        if found.end() == len(text) or space.count("\n") > 1:
            length, then = length + _PARAGRAPH, "paragraph"
        elif "\n" in space or _ITEM in space:
            length, then = length + _LINE_BREAK, "line"
        else:
            then = "sentence" if _SENTENCE_END.search(word) else "clause" if word[-1] in ",;、" else "word"
        if then in ("paragraph", "line"):
            line, line_start = text[line_start : found.start(1)], found.end()
            in_table = line.startswith("|") and text.startswith("|", line_start)
            if found.end() < len(text) and (in_table or _HEADING.fullmatch(line)):
                then = "heading"  # it belongs with what follows
        elif found.start() == line_start and word[:-1].isdigit():
            then = "heading"  # the number of a step
        yield _Word(field, found.start(), found.start(1), length, then)
