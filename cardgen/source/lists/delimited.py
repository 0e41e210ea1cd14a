"""Turns CSV or TSV text into rows, finding the delimiter from the text.

Python's csv module either refuses a space after a closing quote, or drops quotes and swallows rows in
silence, and it does not say on which line a quote was left open.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from cardgen import limits
from cardgen.problems import DeckError, Position, Problem
from cardgen.source import bounds
from cardgen.source.lists.header import known_words
from cardgen.source.lists.reading import Reading
from cardgen.source.lists.sheet import Row, Sheet

_MARKDOWN_RULE = re.compile(":?-{2,}:?")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
# The apostrophe with which `list --format csv`, like other programs, keeps a cell from running as a formula.
_GUARDED = re.compile(r"'+\s*[=+\-@＝＋－＠]")


def read_delimited(text: str, reading: Reading) -> Sheet:
    delimiter, line = reading.options.delimiter, 1
    if declared := _SEP_LINE.match(text):
        delimiter = declared[1] if delimiter is None else delimiter
        text, line = text[declared.end() :], 2
    if delimiter is None:
        delimiter = _delimiter(text[:200_000], reading.path.suffix.lower() == ".tsv")
    rows, size = [], 0
    for row in _rows(text, delimiter, reading.file, line):
        size += max(len(row.cells), row.width // 4, 1)
        if size > limits.NODES:
            raise bounds.too_many_values(reading.at(row.line))
        if row.cells and not (delimiter == "|" and all(map(_MARKDOWN_RULE.fullmatch, row.cells.values()))):
            rows.append(row)
            if len(rows) > limits.LIST_ITEMS:
                raise bounds.too_long(reading.at(row.line))
    return Sheet(
        "", rows if reading.options.delimiter is not None else _unwrapped(rows, reading), reading.file
    )


def _unwrapped(rows: list[Row], reading: Reading) -> list[Row]:
    """Unquotes lines that were each saved as one cell.

    A spreadsheet that expects another delimiter puts each line into one cell, and saves it so.
    """
    if not rows or any(len(row.cells) > 1 or "\n" in row.cells.get(1, "\n") for row in rows):
        return rows
    inner = _delimiter(rows[0].cells[1], False)
    if not inner or len(known_words(next(_rows(rows[0].cells[1], inner, reading.file, 1)))) < 2:
        return rows
    split = (next(_rows(row.cells[1], inner, reading.file, row.line)) for row in rows)
    return [row for row in split if row.cells]


def _delimiter(text: str, tabs: bool) -> str:
    """Finds the file's delimiter.

    The one that gives the most known headers, then the most even rows. Empty for a single column.
    """
    scores = {}
    for delimiter in ("\t", ";", ",", "|", ""):
        rows: list[Row] = []
        try:
            for row in islice(_rows(text, delimiter, "", 1), 2000):
                if row.cells and len(rows) < 100:
                    rows.append(row)
        except DeckError as error:
            if error.problems[0].rule == "limit" and len(rows) < 2:
                return delimiter  # so many of them at the top are no prose
        widths = Counter(row.width for row in rows if row.width > 1)
        if not rows or (delimiter and not widths):
            continue
        heads = [row for row in rows[:20] if row.width > 1] if delimiter else rows[:1]
        known = max((len(known_words(row)) for row in heads), default=0)
        width, even = max(widths.items(), key=lambda item: (item[1], item[0]), default=(1, 0))
        share = even / len(rows) if delimiter else 0.5
        # Prose is full of commas, so any other sign that splits every row alike is the better guess.
        scores[delimiter] = (
            known if known > 1 else 0,
            share + known / 2,
            tabs and delimiter == "\t",
            width > 1,
        )
    return max(scores, key=lambda delimiter: scores[delimiter], default=",")


def _rows(text: str, delimiter: str, file: str, line: int) -> Iterator[Row]:
    """Splits the text into rows, empty ones included."""
    stop = re.escape(delimiter)
    pad = "[ ]*+" if delimiter == "\t" else "" if delimiter == " " else "[ \t]*+"
    cell = re.compile(rf'{pad}"((?:[^"]++|"")*+)"{pad}(?=[{stop}\n]|\Z)|([^{stop}\n]*+)')
    start = 0
    while start < len(text):
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        if text.find('"', start, end) < 0:
            whole = text[start:end]
            cells = whole.split(delimiter, 17_000) if delimiter else [whole]
        else:
            cells, end = _quoted_cells(text, start, cell, Position(file, line))
        filled = {n: tidy for n, written in enumerate(cells, 1) if written and (tidy := written.strip())}
        if filled and max(filled) > limits.COLUMNS:
            raise bounds.too_wide(Position(file, line, max(filled)))
        if text.find("'", start, end) >= 0:
            filled = {number: unguarded(c) for number, c in filled.items()}
        yield Row(line, filled, len(cells))
        line += text.count("\n", start, end) + 1
        start = end + 1


def unguarded(cell: str) -> str:
    """The cell without the apostrophe that kept it from running as a formula."""
    return cell[1:] if _GUARDED.match(cell) else cell


def _quoted_cells(text: str, start: int, cell: re.Pattern[str], row: Position) -> tuple[list[str], int]:
    cells: list[str] = []
    offset = start
    while (found := cell.match(text, offset)) is not None:
        bare = found[2]
        # `"Run!" she said` is text as typed. With an odd quote, the cell was meant to go on.
        if bare is not None and bare.lstrip().startswith('"') and (bare.count('"') % 2 or '\\"' in bare):
            position = Position(row.file, row.line + text.count("\n", start, offset), len(cells) + 1)
            message = "the quote that opens this cell is never closed, or a quote inside it is not doubled"
            hint = 'end the cell with ", and write each " inside it as ""'
            raise DeckError(Problem("syntax", message, position, hint))
        cells.append(found[1].replace('""', '"') if bare is None else bare)
        offset = found.end()
        if len(cells) > 17_000:  # more than any spreadsheet has
            raise bounds.too_wide(row)
        if text[offset : offset + 1] in ("", "\n"):
            break
        offset += 1
    return cells, offset
