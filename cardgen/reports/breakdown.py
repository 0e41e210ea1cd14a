"""Turns a checked deck into its breakdown, expected beside actual, and its verdict."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from click import style

from cardgen.checks.breakdown import Share, shares, total_share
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
    total = total_share(deck)
    indent = max(width(_name(field)) for field in ["total", *_fields(deck, total)])
    rows = [("total", total, total), *_rows(deck, total, indent)]
    compared = any(share.expected for _, share, _ in rows)
    table = [(printable(deck.title), "expected" if compared else "", "actual" if compared else "copies")]
    table += [(f"  {label}", str(share.expected or ""), str(share.copies)) for label, share, _ in rows]
    label_width, expected_width, actual_width = (max(width(row[n]) for row in table) for n in range(3))
    verdicts = ["", *(_verdict(share, within) for _, share, within in rows)]
    lines = []
    for (label, expected, actual), verdict in zip(table, verdicts, strict=True):
        figures = f"{expected:>{expected_width}}  " if compared else ""
        lines.append(f"{_padded(label, label_width)}  {figures}{actual:>{actual_width}}  {verdict}".rstrip())
    return "".join(f"{line}\n" for line in [style(lines[0], bold=True), *lines[1:]])


def _name(text: str) -> str:
    return printable(one_line(text, 40))


def _fields(deck: Deck, within: Share) -> list[str]:
    if within.fields or within.path:
        return within.fields
    return [field for field in ("type", "pile") if any(field in card.fields for card in deck.printed)]


def _counted(deck: Deck, within: Share) -> Iterator[tuple[str, list[Share]]]:
    for field in _fields(deck, within):
        with suppress(Mistake):  # a field that no card has is among the deck's problems
            yield field, shares(deck, field, within)


def _rows(deck: Deck, within: Share, indent: int, margin: str = "") -> Iterator[tuple[str, Share, Share]]:
    """Each row's label, its share, and the share that it is counted in."""
    for field, found in _counted(deck, within):
        shown = sum(bool(share.spec or share.expected) for share in found) + _MOST_UNLISTED
        if rest := found[shown + 1 :] and found[shown:]:
            cards = tuple(dict.fromkeys(card for share in rest for card in share.cards))
            found = [*found[:shown], Share(f"({len(rest):,} others)", cards)]
        for number, share in enumerate(found):
            lead = margin + _padded("" if number else _name(field), indent + 2)
            yield lead + _name(share.value or "(none)"), share, within
            if share.fields:
                inner = max(width(_name(name)) for name in share.fields)
                yield from _rows(deck, share, inner, " " * (width(lead) + 2))


def breakdown_record(deck: Deck) -> dict[str, object] | None:
    """The same as plain data."""
    deck = deck.original or deck
    return _record(deck, total_share(deck)) if deck.complete else None


def _record(deck: Deck, share: Share) -> dict[str, object]:
    span = share.expected
    return {
        "copies": share.copies,
        "expected": span and {"text": span.text, "min": span.low, "max": span.high},
        "excess": share.excess,
        "by": {
            field: [{"value": part.value or None, **_record(deck, part)} for part in found]
            for field, found in _counted(deck, share)
        },
    }


def _padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def _verdict(share: Share, within: Share) -> str:
    if share.expected is None:
        return ""
    verdict = style(share.verdict, "red", bold=True) if share.excess else style("ok", "green")
    return verdict + (f" ({share.copies / within.copies:.0%})" if share.percent and within.copies else "")


def checks_line(checked: Checked) -> str:
    """Says how much the deck's `checks` tested. Such as `3 of 4 checks ran on 60 cards.`"""
    if not checked.runs:
        return ""
    ran, checks = sum(run.ran for run in checked.runs), plural(len(checked.runs), "check")
    copies = sum(card.count for card in set().union(*(run.cards for run in checked.runs)))
    return f"{'' if ran == len(checked.runs) else f'{ran:,} of '}{checks} ran on {plural(copies, 'card')}.\n"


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
