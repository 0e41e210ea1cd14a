"""Makes the ids of cards and sections from their names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from cardgen.source.values import snake_case


def slug(name: str) -> str:
    return snake_case(name[:200].replace("'", "").replace("’", "")).replace("_", "-")[:80].strip("-")


class UniqueIds:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._numbers: Counter[str] = Counter()

    def claim(self, stem: str, numbered: bool = False) -> str:
        """The stem itself where it is free, else the stem and the next free number from 2 (or from 1)."""
        candidate = stem
        while numbered or candidate in self._taken:
            self._numbers[stem] = max(self._numbers[stem] + 1, 1 if numbered else 2)
            candidate, numbered = f"{stem}-{self._numbers[stem]}", False
        self._taken.add(candidate)
        return candidate

    def for_cards(self, wanted: Sequence[tuple[str | None, str, bool]]) -> list[str]:
        """Gives every card an id.

        Takes each card's own id, its stem and whether it has a name.

        Plain stems are claimed first, so that a card called `Goblin 2` keeps `goblin-2` beside two Goblins.
        """
        ids = [given for given, _, _ in wanted]
        for index, (given, stem, named) in enumerate(wanted):
            if not given and named and stem not in self._taken:
                ids[index] = self.claim(stem)
        return [
            made or self.claim(stem, not named) for made, (_, stem, named) in zip(ids, wanted, strict=True)
        ]
