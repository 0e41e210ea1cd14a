"""Every name that the deck uses must refer to something that exists.

This applies to a `[[link]]` and to an entry of `related`. It also applies to a type, pile, field, table or
value in an expression or a selection, so a misspelt type is an error and never a count of zero.

Two cases are only warnings. One is a link to a title that two sections share. The other is a selection of a
name, tag or other word that no card has, when some card has a word that is nearly the same.

```yaml
cards: [{name: Ambush, type: attack}]
checks:
  - that: copies(type='atack') < 9  # error: there is no type 'atack'
rules:
  - title: Setup
    text: Beware of [[Ambsh]].  # error: there is no card, section or term 'Ambsh'
```
"""

from __future__ import annotations

from collections.abc import Iterator

from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.near_misses import near_misses
from cardgen.checks.wording import line_of, some
from cardgen.problems import Mistake, Problem, quoted
from cardgen.text.figure_problems import figure_problems
from cardgen.text.links import Link, Targets, images, links

# A suggestion compares a name with every other, so a large deck gets them for its first few slips only.
_COMPARISONS = 50_000


def check(subject: DeckToCheck) -> Iterator[Problem]:
    deck = subject.deck
    targets = Targets(deck)
    suggestions: dict[tuple[str, bool], str | None] = {}
    for link in links(deck):
        picture = link.kind == "picture"
        target, rivals = targets.resolve(link.name, picture)
        if rivals:
            places = some([line_of(section.position, link.position) for section in rivals])
            message = f"{len(rivals)} sections are called {quoted(link.name)} ({places})"
            hint = f"name one by its id, as in [[#{rivals[-1].id}]]"
            yield Problem("reference", message, link.position, hint, "warning", link.card)
        elif target is None and (link.name.startswith("#") or _names_known(subject)):
            if (link.name, picture) not in suggestions and len(suggestions) * len(deck.cards) < _COMPARISONS:
                suggestions[link.name, picture] = targets.nearest(link.name, picture)
            yield _nowhere(link, suggestions.get((link.name, picture)))
    # A translation keeps the original's words in its selections, and those are looked at in the original.
    if subject.whole and not deck.original:
        yield from near_misses(deck)
    if _names_known(subject):
        yield from figure_problems(targets)
    for image in images(deck):
        try:
            if not image.name.lower().startswith("data:"):
                deck.find(image.name)
        except Mistake as mistake:
            yield mistake.at(image.position)


def _names_known(subject: DeckToCheck) -> bool:
    return subject.has_every_card and subject.unread.isdisjoint(("name", "id"))


def _nowhere(link: Link, close: str | None) -> Problem:
    kinds = (
        "card" if link.kind == "picture" else "section" if link.name[:1] == "#" else "card, section or term"
    )
    hint = f"did you mean {close}?" if close else "add it, or remove the link"
    return Problem(
        "reference", f"there is no {kinds} {quoted(link.name)}", link.position, hint, card=link.card
    )
