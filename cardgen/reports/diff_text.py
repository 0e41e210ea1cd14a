"""Turns the differences between two decks into lines for a terminal, or Markdown for a pull request."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator, Sequence

from click import style
from rich.cells import cell_len

from cardgen.model.card import Card
from cardgen.problems import plural
from cardgen.reports.diff import Diff, Edit, Tally
from cardgen.reports.stats_text import padded
from cardgen.support.safe_text import printable

_ABSENT = "(none)"
# GitHub refuses a comment of over 65,536 characters. Each of four tables may take this many.
_TABLE_CHARACTERS = 15_000
_CELL_CHARACTERS = 600


def _title(card: Card) -> str:
    words = " ".join(card.text.split())
    return card.name or (f"{card.id}: {words[:50]}{'…' * (len(words) > 50)}" if words else card.id)


def _summary(diff: Diff) -> str:
    if diff.same:
        return "no changes"
    counts = {"added": diff.added, "removed": diff.removed, "changed": diff.changed}
    parts = [f"{len(cards):,} {verb}" for verb, cards in counts.items() if cards] or ["no card changed"]
    if others := len(diff.other) + len(diff.files):
        parts.append(plural(others, "other change"))
    return ", ".join(parts)


def _tally_rows(diff: Diff) -> Iterator[tuple[str, Tally]]:
    """Lists the counts before and after.

    Types and piles are always shown, and other fields where they changed.
    """
    yield "", Tally(None, "All cards", diff.old.copies, diff.new.copies)
    for field, tallies in diff.breakdowns.items():
        if field in ("type", "pile") or any(t.old != t.new for t in tallies if t.value is not None):
            yield from ((field, tally) for tally in tallies)


def _change(tally: Tally) -> str:
    return f"{tally.new - tally.old:+,}" if tally.new != tally.old else ""


def _differing_lines(edit: Edit) -> tuple[list[str], list[str]]:
    old, new = ((text or "").splitlines() for text in (edit.old, edit.new))
    spans = [span for span in difflib.SequenceMatcher(None, old, new).get_opcodes() if span[0] != "equal"]
    if not spans:
        return old, new
    return [line for s in spans for line in old[s[1] : s[2]]], [
        line for s in spans for line in new[s[3] : s[4]]
    ]


def _edit_lines(edit: Edit, indent: str) -> Iterator[str]:
    old, new, field = edit.old or _ABSENT, edit.new or _ABSENT, printable(edit.field)
    if len(old) + len(new) <= 60 and "\n" not in old + new:
        yield f"{indent}{field}: {style(printable(old), fg='red')} → {style(printable(new), fg='green')}"
        return
    yield f"{indent}{field}:"
    for sign, color, lines in zip("-+", ("red", "green"), _differing_lines(edit), strict=True):
        yield from (style(f"{indent}  {sign} {printable(line)}".rstrip(), fg=color) for line in lines)


def diff_text(diff: Diff) -> str:
    """Writes the differences for a terminal.

    With colour codes, which click leaves out where the output is not a terminal.
    """
    names = " → ".join(map(printable, diff.names))
    lines = [f"{style(printable(diff.new.title), bold=True)} ({names}): {_summary(diff)}"]
    if diff.added or diff.removed or diff.changed:
        lines.append("")
    for sign, color, cards in (("+", "green", diff.added), ("-", "red", diff.removed)):
        for card in cards:
            about = ", ".join(filter(None, [plural(card.count, "copy", "copies"), card.type]))
            lines.append(style(f"{sign} {printable(_title(card))}", fg=color) + f" ({printable(about)})")
    for change in diff.changed:
        lines.append(style(f"~ {printable(_title(change.new))}", fg="yellow"))
        lines += [line for edit in change.edits for line in _edit_lines(edit, "    ")]
    if diff.other or diff.files:
        lines += ["", style("Other changes", bold=True)]
        lines += [line for edit in diff.other for line in _edit_lines(edit, "  ")]
        lines += [f"  {printable(name)}: the file differs" for name in diff.files]
    if not diff.same:
        rows = [(f"{field}: " * bool(field) + tally.label, tally) for field, tally in _tally_rows(diff)]
        width = min(40, max(cell_len(label) for label, _ in rows))
        lines += ["", style("Copies".ljust(width + 2), bold=True) + style("  before   after", dim=True)]
        lines += [f"  {padded(name, width)}{t.old:>8,}{t.new:>8,}  {_change(t)}".rstrip() for name, t in rows]
    return "\n".join(lines) + "\n"


def _escaped(text: str) -> str:
    """Escapes text for Markdown.

    Card text shows as typed: no markup, table cells, emoji, mentions or references come of it.
    """
    text = text if len(text) <= _CELL_CHARACTERS else text[:_CELL_CHARACTERS] + "…"
    text = re.sub(r"([\\`*_\[\]<>|~&$])", r"\\\1", text)
    text = re.sub(r"([@#:])(?=\w)", r"\1&#8203;", text)
    return "<br>".join(map(printable, text.splitlines()))


def _table(heads: Sequence[str], rule: str, rows: Sequence[Sequence[str]]) -> Iterator[str]:
    if not rows:
        return
    yield from ("", f"| {' | '.join(heads)} |", rule)
    room = _TABLE_CHARACTERS
    for done, row in enumerate(rows):
        line = f"| {' | '.join(row)} |"
        if (room := room - len(line) - 1) < 0:
            yield from ("", f"… and {plural(len(rows) - done, 'more row')}. `cardgen diff` lists them all.")
            return
        yield line


def _cells(edit: Edit) -> list[str]:
    return [_escaped(edit.field), *(_escaped("\n".join(lines)) for lines in _differing_lines(edit))]


def diff_markdown(diff: Diff) -> str:
    lines = [f"### {_escaped(diff.new.title)}: {_summary(diff)}", "", " → ".join(map(_escaped, diff.names))]
    whole = [
        [
            verb,
            f"**{_escaped(_title(card))}**",
            f"{card.count:,}",
            _escaped(card.type or ""),
            _escaped(card.text),
        ]
        for verb, cards in (("Added", diff.added), ("Removed", diff.removed))
        for card in cards
    ]
    lines += _table(("", "Card", "Copies", "Type", "Text"), "|---|---|--:|---|---|", whole)
    edited = [
        ["" if number else f"**{_escaped(_title(change.new))}**", *_cells(edit)]
        for change in diff.changed
        for number, edit in enumerate(change.edits)
    ]
    lines += _table(("Changed card", "Field", "Before", "After"), "|---|---|---|---|", edited)
    others = [*map(_cells, diff.other), *([_escaped(name), "", "the file differs"] for name in diff.files)]
    lines += _table(("Other change", "Before", "After"), "|---|---|---|", others)
    tallies = [
        [_escaped(f"{field}: " * bool(field) + t.label), f"{t.old:,}", f"{t.new:,}", _change(t)]
        for field, t in _tally_rows(diff)
    ]
    lines += _table(
        ("Copies", "Before", "After", "Change"), "|---|--:|--:|--:|", [] if diff.same else tallies
    )
    return "\n".join(lines) + "\n"
