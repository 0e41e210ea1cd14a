"""Turns selections, ranges and player counts into the words of a message."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from cardgen.model.measures import Span
from cardgen.model.typed import Value, shown
from cardgen.problems import Position, SheetFile, quoted


def cards_of(count: int, selection: Value, noun: str = "card") -> str:
    """Puts a number of cards into words. Such as `12 food cards`, or `1 card with value 3`."""
    noun += "s" * (count != 1)
    if not selection:
        return f"{count:,} {noun}"
    if not isinstance(selection, Mapping):
        return f"{count:,} {noun} where {one_line(selection)}"
    words = {
        str(field): " or ".join(map(shown, value)) if isinstance(value, tuple) else shown(value)
        for field, value in selection.items()
    }
    kinds = [word for field, word in words.items() if field.lower() in ("type", "pile") and word]
    rest = [
        f"{field} {word}" if word else f"no {field}"
        for field, word in words.items()
        if field.lower() not in ("type", "pile") or not word
    ]
    return " ".join([f"{count:,}", *kinds, noun]) + (f" with {' and '.join(rest)}" if rest else "")


def one_line(text: object, most: int = 160) -> str:
    line = " ".join(str(text).split())
    return line if len(line) <= most else line[: most - 1] + "…"


def in_words(span: Span) -> str:
    if span.high is None:
        return f"at least {span.low:,}"
    return f"{span.low:,}" if span.low == span.high else f"{span.low:,} to {span.high:,}"


def some(items: Sequence[str], most: int = 4, joint: str = "and") -> str:
    """Lists a few items in words. Such as `a, b and c`, or `a, b, c, d and 7 more`."""
    named = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most + 1 else list(items)
    return f" {joint} ".join(filter(None, [", ".join(named[:-1]), *named[-1:]]))


def player_words(counts: Iterable[int]) -> str:
    """Puts player counts into words. Such as `1 player`, or `2, 3 and 5-8 players`."""
    runs: list[list[int]] = []
    for count in sorted(counts):
        if runs and runs[-1][-1] == count - 1:
            runs[-1].append(count)
        else:
            runs.append([count])
    words = [word for run in runs for word in ([f"{run[0]}-{run[-1]}"] if run[2:] else map(str, run))]
    return f"{some(words, 12)} {'player' if words == ['1'] else 'players'}"


def line_of(position: Position, seen_from: Position) -> str:
    """Names a place for a message. `line 12`, with the file where that is another."""
    if isinstance(position.file, SheetFile) and position.file != seen_from.file:
        return f"row {position.line} of the sheet {quoted(position.file.sheet)}"
    return f"line {position.line}" if position.file == seen_from.file else f"{position.file}:{position.line}"
