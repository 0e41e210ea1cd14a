"""Turns a checked deck into its breakdown, expected beside actual, and its verdict."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from click import style

from cardgen.checks.breakdown import Share, declared, shares, total_share
from cardgen.checks.checked import Checked
from cardgen.checks.wording import one_line
from cardgen.model.deck import Deck
from cardgen.problems import Level, Mistake, plural
from cardgen.support.safe_text import printable, width

_MOST_UNLISTED = 12
_COUNTED: tuple[Level, ...] = ("error", "warning")


def breakdown_text(deck: Deck) -> str:
    """Writes a deck's composition, expected beside actual.

    Nothing where cards could not be read, since their counts would mislead.
    """
    if not deck.complete:
        return ""
    deck = deck.original or deck  # `composition` names values in the original language
    rows = [("total", "", total_share(deck)), *_rows(deck)]
    compared = any(share.expected for _, _, share in rows)
    table = [(printable(deck.title), "", "expected" if compared else "", "actual" if compared else "copies")]
    for field, value, share in rows:
        names = (printable(one_line(name, 40)) for name in (field, value))
        table.append((f"  {next(names)}", next(names), str(share.expected or ""), str(share.copies)))
    fields = max(width(row[0]) for row in table[1:])
    labels = [table[0][0], *(_padded(field, fields + 2) + value for field, value, _, _ in table[1:])]
    label_width = max(map(width, labels))
    expected_width, actual_width = (max(len(row[column]) for row in table) for column in (2, 3))
    verdicts = ["", *(_verdict(share) for _, _, share in rows)]
    lines = []
    for label, (_, _, expected, actual), verdict in zip(labels, table, verdicts, strict=True):
        figures = f"{expected:>{expected_width}}  " if compared else ""
        lines.append(f"{_padded(label, label_width)}  {figures}{actual:>{actual_width}}  {verdict}".rstrip())
    return "".join(f"{line}\n" for line in [style(lines[0], bold=True), *lines[1:]])


def _rows(deck: Deck) -> Iterator[tuple[str, str, Share]]:
    used = [field for field in ("type", "pile") if any(field in card.fields for card in deck.printed)]
    for field in declared(deck) or used:
        with suppress(Mistake):  # a field that no card has is among the deck's problems
            found = shares(deck, field)
            shown = sum(share.expected is not None for share in found) + _MOST_UNLISTED
            if rest := found[shown + 1 :] and found[shown:]:
                cards = tuple(dict.fromkeys(card for share in rest for card in share.cards))
                found = [*found[:shown], Share(f"({len(rest):,} others)", cards)]
            for number, share in enumerate(found):
                yield "" if number else field, share.value or "(none)", share


def _padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def _verdict(share: Share) -> str:
    if share.expected is None:
        return ""
    return style(share.verdict, "red", bold=True) if share.excess else style("ok", "green")


def verdict_line(checked: Checked, strict: bool = False) -> str:
    """Writes the last line of a check. Such as `decks/feast/deck.yaml passed: 72 cards, 1 warning`."""
    facts = []
    if checked.deck and checked.deck.complete:
        facts.append(plural(checked.deck.copies, "card"))
    facts += [plural(count, level) for level in _COUNTED if (count := checked.count(level))]
    reason = " (--strict)" if checked.ok and not checked.passes(strict) else ""
    return f"{printable(str(checked.path))} {_outcome(checked.passes(strict))}: {', '.join(facts)}{reason}\n"


def closing_line(results: Sequence[Checked], strict: bool = False) -> str:
    failed = [checked for checked in results if not checked.passes(strict)]
    if not failed:
        return f"All {len(results)} decks {_outcome(True)}.\n"
    names = ", ".join(str(checked.path) for checked in failed)
    return f"{len(failed)} of {len(results)} decks {_outcome(False)}: {printable(names)}\n"


def _outcome(passed: bool) -> str:
    return style("passed", "green", bold=True) if passed else style("failed", "red", bold=True)
