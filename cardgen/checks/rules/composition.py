"""The copies in the deck must match those that `composition` declares.

`total` is the whole deck. Every other key is a card field, with the copies expected for each of its values:
`12`, `10-14` or `10+`. Values that are not listed are free. A breakdown that cannot add up to the total is
an error too.

```yaml
cards:
  - {name: Raid, type: attack, count: 30}
  - {name: Scout, type: recon, count: 18}
composition:
  total: 48
  type:
    attack: 34  # error: 30 attack cards; expected 34 (4 too few)
    recon: 14  # error: 18 recon cards; expected 14 (4 too many)
```
"""

from __future__ import annotations

from collections.abc import Iterator

from cardgen.checks.breakdown import Share, declared, shares, total_share
from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.wording import cards_of, in_words, line_of, some
from cardgen.model.deck import Deck
from cardgen.model.measures import Span
from cardgen.problems import Mistake, Position, Problem, nearest, plural, quoted


def check(subject: DeckToCheck) -> Iterator[Problem]:
    deck = subject.deck
    total = total_share(deck)
    if subject.can_count() and total.expected and total.excess:
        message = f"the deck has {plural(total.copies, 'card')}; expected {in_words(total.expected)}"
        hint = "change a card's `count`, or this figure if the design has changed"
        yield Problem("composition", f"{message} ({total.verdict})", deck.where("composition", "total"), hint)
    for field in filter(subject.can_count, declared(deck)):
        position = deck.where("composition", field, key=True)
        try:
            found = shares(deck, field)
        except Mistake as mistake:
            yield mistake.at(position)
            continue
        wrong = list(_wrong_shares(deck, field, found))
        yield from wrong
        if total.expected and not any(problem.rule == "reference" for problem in wrong):
            yield from _wrong_sum(deck, field, found, total.expected, position)


def _wrong_shares(deck: Deck, name: str, found: list[Share]) -> Iterator[Problem]:
    vocabulary = deck.evaluator.vocabulary
    field = vocabulary.field(name)
    closed = {"type": deck.spec.types, "pile": deck.spec.piles}.get(field)
    unlisted = [share.value for share in found if not share.expected and share.value][:200]
    # Where as many are missing here as are too many there, cards have most likely changed sides.
    by_excess = {share.excess: share for share in found}
    for number, share in enumerate(found):
        if share.expected is None:
            break
        key_at = deck.where("composition", name, share.value, key=True)
        meant = nearest(share.value, unlisted) if not share.cards and number < 100 else None
        if field in vocabulary.groups and (closed or meant or not share.excess):
            try:
                vocabulary.group(field, share.value)
            except Mistake as mistake:
                if closed or meant or share.expected.high != 0:
                    yield mistake.at(key_at)
                    continue
        if not share.excess:
            continue
        position = deck.where("composition", name, share.value)
        hint = f"did you mean {meant}?" if meant else _cards_behind(share, field, position)
        if other := by_excess.get(-share.excess):
            hint += f"; {quoted(other.value)} has {other.verdict}, so a card may have the wrong `{field}`"
        message = f"{cards_of(share.copies, {field: share.value})}; expected {in_words(share.expected)}"
        yield Problem("composition", f"{message} ({share.verdict})", position, hint)


def _cards_behind(share: Share, field: str, position: Position) -> str:
    if not share.cards:
        return f"no card has this `{field}`"
    cards = [f"{card.count} of {card.label} ({line_of(card.position, position)})" for card in share.cards]
    return f"counted {some(cards, 5)}"


def _wrong_sum(deck: Deck, field: str, found: list[Share], total: Span, at: Position) -> Iterator[Problem]:
    if sum(share.copies for share in found) != deck.copies or field.lower() == "tags":
        return  # a card may count under several values
    spans = [share.expected for share in found if share.expected]
    fewest = sum(span.low for span in spans)
    most = sum(span.high or 0 for span in spans) if all(span.high is not None for span in spans) else None
    if total.high is not None and fewest > total.high:
        amount = f"{fewest:,}" if fewest == most else f"at least {fewest:,}"
    elif most is not None and most < total.low and len(spans) == len(found):
        amount = f"{most:,}" if fewest == most else f"at most {most:,}"
    else:
        return
    message = f"the figures for `{field}` add up to {amount}, but the declared total is {in_words(total)}"
    yield Problem("composition", message, at, "change one of these figures, or the total")
