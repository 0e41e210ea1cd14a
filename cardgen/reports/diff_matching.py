"""Turns the cards of two decks into pairs: by content, then by id or name, then by likeness."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from cardgen.model.card import Card
from cardgen.model.typed import shown

# Every card left over is compared with every other, so beyond this many pairs only exact matches count.
_MOST_COMPARISONS = 40_000
_ALIKE = 0.6
_TELLING = ("name", "text", "flavor", "image", "face")


@dataclass(eq=False)
class _Side:
    card: Card
    fields: dict[str, str]

    def without(self, *names: str) -> Hashable:
        return frozenset(item for item in self.fields.items() if item[0] not in names)


def own_id(card: Card) -> str | None:
    """Gives the id that the designer wrote, if any.

    An id that cardgen made follows the name or the order, and so says nothing more about the card.
    """
    return card.id if card.source.get("id") is not None else None


def flat_fields(card: Card) -> dict[str, str]:
    fields = {name: shown(value) for name, value in card.fields.items() if name != "id"}
    if card.back is None:
        return fields | {"back": "none"}
    return fields | {f"back.{name}": shown(value) for name, value in card.back.items()}


def paired(old: Sequence[Card], new: Sequence[Card]) -> dict[Card, Card]:
    """Each new card that has an old one."""
    matcher = _Matcher(old, new)
    matcher.by(lambda side: (side.without(), side.card.id))
    matcher.by(lambda side: side.without())
    matcher.by(lambda side: (side.without("count"), own_id(side.card)))
    matcher.by(lambda side: own_id(side.card))
    matcher.by(lambda side: side.without("count"))
    matcher.by(lambda side: side.card.name.casefold() or None, closest=True)
    matcher.renamed()
    matcher.alike(list(matcher.old), list(matcher.new), _ALIKE)
    matcher.by(lambda side: side.card.id)
    return matcher.pairs


class _Matcher:
    def __init__(self, old: Sequence[Card], new: Sequence[Card]) -> None:
        # The cards still without a partner, as ordered sets.
        self.old = dict.fromkeys(_Side(card, flat_fields(card)) for card in old)
        self.new = dict.fromkeys(_Side(card, flat_fields(card)) for card in new)
        self.pairs: dict[Card, Card] = {}
        self._comparisons = 0

    def _pair(self, old: _Side, new: _Side) -> None:
        if old in self.old and new in self.new:
            self.pairs[new.card] = old.card
            del self.old[old], self.new[new]

    def _groups(self, key: Callable[[_Side], Hashable]) -> list[tuple[list[_Side], list[_Side]]]:
        groups: dict[Hashable, tuple[list[_Side], list[_Side]]] = defaultdict(lambda: ([], []))
        for number, sides in enumerate((self.old, self.new)):
            for side in sides:
                groups[key(side)][number].append(side)
        return [both for shared, both in groups.items() if shared is not None and all(both)]

    def by(self, key: Callable[[_Side], Hashable], closest: bool = False) -> None:
        for olds, news in self._groups(key):
            if closest and len(olds) + len(news) > 2:
                self.alike(olds, news, 0)
            left = [side for side in olds if side in self.old], [side for side in news if side in self.new]
            for old, new in zip(*left, strict=False):
                self._pair(old, new)

    def renamed(self) -> None:
        """Cards that differ in name alone. Among several that have little else, that proves nothing."""
        for olds, news in self._groups(lambda side: side.without("name")):
            if len(olds) == len(news) == 1:
                self._pair(olds[0], news[0])

    def alike(self, olds: Sequence[_Side], news: Sequence[_Side], least: float) -> None:
        if self._comparisons + len(olds) * len(news) > _MOST_COMPARISONS:
            return
        self._comparisons += len(olds) * len(news)
        traits = {side: _traits(side) for side in (*olds, *news)}
        scored = [(_likeness(traits[old], traits[new]), old, new) for old in olds for new in news]
        for score, old, new in sorted(scored, key=lambda entry: -entry[0]):
            if score >= least:
                self._pair(old, new)


def _traits(side: _Side) -> dict[str, frozenset[str]]:
    """Each field as its runs of three letters, which works for scripts without spaces too."""
    texts = {
        name: f" {text.casefold()} " for name, text in side.fields.items() if not name.startswith("back")
    }
    return {
        name: frozenset(text[i : i + 3] for i in range(len(text) - 2))
        if name in _TELLING[:3]
        else frozenset([text])
        for name, text in texts.items()
    }


def _likeness(old: dict[str, frozenset[str]], new: dict[str, frozenset[str]]) -> float:
    """Measures how alike two cards are.

    From 0 to 1. The fields that many cards share, such as a type's, together weigh as one.
    """
    telling, others = [], []
    for name in sorted(old.keys() | new.keys()):
        one, other = old.get(name, frozenset()), new.get(name, frozenset())
        share = 2 * len(one & other) / (len(one) + len(other) or 1)
        if name in _TELLING:
            telling += [share] * (2 if name == "text" else 1)
        else:
            others.append(share)
    return (2 * sum(telling) + sum(others) / len(others)) / (2 * len(telling) + 1)
