"""The copies in the deck must match those that `composition` declares.

`total` is the whole deck. Every other key is a card field, and lists the copies that you expect for each of
its values. A figure can be a number (`12`), a range (`10-14` or `10+`) or a share (`40-50%`). A value can
hold further counts, and `equal` asks for as many copies of each value. A value that you do not list may have
any number of copies. If your figures cannot add up to their total, that is an error too.

```yaml
cards:
  - {name: Raid, type: attack, suit: red, count: 18}
  - {name: Siege, type: attack, suit: blue, count: 12}
  - {name: Scout, type: recon, count: 18}
composition:
  total: 48
  type:
    attack:
      total: 34  # error: 30 attack cards; expected 34 (4 too few)
      suit: equal  # error: 12 attack cards with suit blue; expected 18
    recon: 20-30%  # error: 18 recon cards are 37.5% of 48; expected 20-30%
```
"""

from __future__ import annotations

from collections.abc import Iterator

from cardgen import limits
from cardgen.checks.breakdown import Share, shares, total_share
from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.wording import cards_of, in_words, line_of, some
from cardgen.model.deck import Deck
from cardgen.model.measures import Span
from cardgen.model.spec.composition import Percent
from cardgen.problems import Mistake, Position, Problem, nearest, plural, quoted


def check(subject: DeckToCheck) -> Iterator[Problem]:
    deck = subject.deck
    total = total_share(deck)
    if subject.can_count() and total.expected and total.excess:
        message = f"the deck has {plural(total.copies, 'card')}; expected {in_words(total.expected)}"
        hint = "change a card's `count`, or this figure if the design has changed"
        yield Problem("composition", f"{message} ({total.verdict})", deck.where("composition", "total"), hint)
    yield from _within(subject, total)


def _within(subject: DeckToCheck, within: Share) -> Iterator[Problem]:
    deck = subject.deck
    for name in filter(subject.can_count, within.fields):
        position = deck.where("composition", *within.path, name, key=True)
        try:
            found = shares(deck, name, within)
        except Mistake as mistake:
            yield mistake.at(position)
            continue
        unknown = dict(_unknown_groups(deck, name, found))
        yield from unknown.values()
        known = [share for share in found if share.value not in unknown]
        yield from _wrong_shares(deck, name, known, within)
        if not unknown and not within.wants_equal(name):
            yield from _wrong_sum(name, found, within, position)
        for share in known:
            yield from _within(subject, share)


def _meant(found: list[Share]) -> dict[str, str]:
    """For each listed value that counts no card, an unlisted one that is much like it."""
    unlisted = [share.value for share in found if not share.spec and share.value][:200]
    empty = (share.value for share in found[:100] if share.spec and not share.cards)
    return {value: close for value in empty if (close := nearest(value, unlisted))}


def _unknown_groups(deck: Deck, name: str, found: list[Share]) -> Iterator[tuple[str, Problem]]:
    vocabulary = deck.evaluator.vocabulary
    if (field := vocabulary.field(name)) not in vocabulary.groups:
        return
    closed, meant = deck.spec.types if field == "type" else deck.spec.piles, _meant(found)
    for share in (share for share in found if share.spec):
        is_guard = share.expected is not None and share.expected.high == 0
        if closed or share.value in meant or not (share.excess or is_guard):
            try:
                vocabulary.group(field, share.value)
            except Mistake as mistake:
                yield share.value, mistake.at(deck.where("composition", *share.path, key=True))


def _wrong_shares(deck: Deck, name: str, found: list[Share], within: Share) -> Iterator[Problem]:
    field, meant = deck.evaluator.vocabulary.field(name), _meant(found)
    # Where as many are missing here as are too many there, cards have most likely changed sides.
    by_excess = {share.excess: share for share in found}
    for share in found:
        if share.expected is None or not share.excess:
            continue
        position = deck.where("composition", *share.path, "total")
        if share.value in meant:
            hint = f"did you mean {meant[share.value]}?"
        else:
            hint = f"{_remedy(share, within)}; {_cards_behind(share, field, position)}"
        if other := by_excess.get(-share.excess):
            hint += f"; {quoted(other.value)} has {other.verdict}, so a card may have the wrong `{field}`"
        cards, expected = _cards(deck, share), in_words(share.expected)
        if share.percent:
            part = f"{100 * share.copies / (within.copies or 1):.1f}".removesuffix(".0")
            cards += f" {'is' if share.copies == 1 else 'are'} {part}% of {within.copies:,}"
            expected = f"{share.percent}, which is {expected}"
        elif within.wants_equal(name):
            like = next(other for other in found if other.expected and not other.excess)
            expected += f", as many as {quoted(like.value)} has"
        yield Problem("composition", f"{cards}; expected {expected} ({share.verdict})", position, hint)


def _cards(deck: Deck, share: Share) -> str:
    fields = map(deck.evaluator.vocabulary.field, share.path[::2])
    return cards_of(share.copies, dict(zip(fields, share.path[1::2], strict=True)))


def _remedy(share: Share, within: Share) -> str:
    verb, number = "take out" if share.excess > 0 else "add", abs(share.excess)
    if not share.percent:
        return f"{verb} {plural(number, 'card')}"
    swap = f"swap {number:,} {'of them for other cards' if share.excess > 0 else 'of the others for these'}"
    alone = _to_meet(share.percent, share.copies, within.copies, -1 if share.excess > 0 else 1)
    return f"{verb} {plural(alone, 'card')}, or {swap}" if alone else swap


def _to_meet(percent: Percent, copies: int, among: int, step: int) -> int | None:
    """The cards to add or take out, each of which also changes the total that the share is of."""
    most = copies if step < 0 else min(4 * among, limits.COPIES)
    return next((n for n in range(1, most + 1) if copies + n * step in percent.of(among + n * step)), None)


def _cards_behind(share: Share, field: str, position: Position) -> str:
    if not share.cards:
        return f"no card {'here ' if share.path[2:] else ''}has this `{field}`"
    cards = [f"{card.count} of {card.label} ({line_of(card.position, position)})" for card in share.cards]
    return f"counted {some(cards, 5)}"


def _wrong_sum(field: str, found: list[Share], within: Share, at: Position) -> Iterator[Problem]:
    if sum(share.copies for share in found) != within.copies or field.lower() == "tags":
        return  # a card may count under several values
    figures = [share.spec.total for share in found if share.spec and share.spec.total]
    whole = len(figures) == len(found)
    if figures and all(isinstance(figure, Percent) for figure in figures):
        # Three shares of 33% are meant to be the whole.
        if amount := _misfit(figures, Span(100 - len(figures) / 2, 100 + len(figures) / 2, ""), whole):
            message = f"the shares for `{field}` add up to {amount}%, and not to 100%"
            yield Problem("composition", message, at, "change one of these shares")
    elif within.expected and not within.percent:
        counts = [figure for figure in figures if not isinstance(figure, Percent)]
        if amount := _misfit(counts, within.expected, len(counts) == len(found)):
            total = in_words(within.expected)
            message = f"the figures for `{field}` add up to {amount}, but the declared total is {total}"
            yield Problem("composition", message, at, "change one of these figures, or the total")


def _misfit(spans: list[Span], total: Span, whole: bool) -> str | None:
    """What the figures add up to, where that cannot be the total. `whole` says that every value has one."""
    fewest = round(sum(span.low for span in spans), 6)
    bounded = all(span.high is not None for span in spans)
    most = round(sum(span.high or 0 for span in spans), 6) if bounded else None
    if total.high is not None and fewest > total.high:
        return f"{fewest:,}" if fewest == most else f"at least {fewest:,}"
    if most is not None and most < total.low and whole:
        return f"{most:,}" if fewest == most else f"at most {most:,}"
    return None
