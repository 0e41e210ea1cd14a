"""Turns a matched translation into warnings, each placed in the translation's file."""

from __future__ import annotations

from collections.abc import Iterator

from cardgen.model.deck import Deck
from cardgen.model.expressions.expression import compiled, pieces
from cardgen.model.translation.file import RULE
from cardgen.model.translation.matching import Matched, Pair
from cardgen.model.translation.paths import command_for
from cardgen.model.translation.strings import Key
from cardgen.model.typed import is_number
from cardgen.problems import Mistake, Position, Problem, nearest, plural, quoted
from cardgen.source.values import locate

_MOST_MISSING = 25  # a file that was just started would otherwise hide every other problem


def _warning(message: str, position: Position, hint: str) -> Problem:
    return Problem(RULE, message, position, hint, "warning")


def _named(key: Key) -> str:
    return ".".join(key)


def _place(matched: Matched, pair: Pair) -> Position:
    return pair.entry.position if pair.entry else locate(matched.translation.tree, *pair.string.key, key=True)


def each_string(deck: Deck, lang: str, matched: Matched) -> Iterator[Problem]:
    update = command_for("translate", deck.path, lang)
    missing = matched.having("missing")
    for pair in missing[:_MOST_MISSING]:
        hint = "fill in `translated`" if pair.entry else f"{update} adds it to the file"
        message = f"{_named(pair.string.key)} is not translated: {quoted(pair.string.text, 40)}"
        yield _warning(message, _place(matched, pair), hint)
    if rest := missing[_MOST_MISSING:]:
        message = f"{plural(len(rest), 'more string is', 'more strings are')} not translated"
        yield _warning(message, _place(matched, rest[0]), f"{update} lists them all in the file")
    for pair in matched.having("outdated"):
        message = f"the original of {_named(pair.string.key)} has changed, so its translation is not printed"
        hint = f"{update} puts the old one under `was`; mend the translation, then delete `was`"
        yield _warning(message, _place(matched, pair), hint)
    keys = [_named(key) for pair in matched.pairs for key in (pair.string.key, *pair.string.members)]
    strays = [e for e in matched.spare if e.made_from is None and e.translated is not None and not e.unused]
    for number, entry in enumerate(strays):
        close = nearest(_named(entry.key), keys) if number < _MOST_MISSING else None
        hint = f"did you mean {close}?" if close else f"{update} lists the deck's strings"
        yield _warning(f"the deck prints no {_named(entry.key)}", entry.position, hint)
    yield from _lost_numbers(deck, matched)


def _lost_numbers(deck: Deck, matched: Matched) -> Iterator[Problem]:
    """Reports a translation that drops a `{{ }}` of its original.

    A number that is typed into a translation stays behind when the deck's changes.
    """
    scopes = [deck.spec.values, *(card.fields for card in deck.cards)]
    numbers = {name for scope in scopes for name, value in scope.items() if is_number(value)}

    def used(text: str) -> dict[str, str]:
        found: dict[str, str] = {}
        for _, piece, is_expression in pieces(text):
            if is_expression:
                ready = compiled(piece)
                names = {*ready.calls, *numbers.intersection([*ready.names, *ready.card_fields])}
                found |= dict.fromkeys(sorted(names), piece)
        return found

    for pair in matched.having("translated"):
        if "{{" not in pair.string.text or pair.string.literal or not pair.entry:
            continue
        try:
            before, after = used(pair.string.text), used(pair.entry.translated or "")
        except Mistake:
            continue  # reported when the text is evaluated
        if lost := next((piece for name, piece in before.items() if name not in after), None):
            message = f"the translation of {_named(pair.string.key)} leaves out {{{{ {lost} }}}}"
            yield _warning(message, pair.entry.position, "keep it, so that the text follows the deck")


def summary(deck: Deck, lang: str, matched: Matched) -> Iterator[Problem]:
    """One line for a translation that has fallen behind."""
    behind = matched.having("missing", "outdated")
    counts = {state: len(matched.having(state)) for state in ("missing", "outdated")}
    if behind:
        faults = " and ".join(plural(count, f"{state} string") for state, count in counts.items() if count)
        hint = f"{command_for('check', deck.path, lang)} lists them"
        yield _warning(f"the translation into {lang} has {faults}", _place(matched, behind[0]), hint)
