"""Turns ids into file names that every system takes, and that differ even where case is ignored."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from cardgen.faces.face import Face
from cardgen.model.card import Card
from cardgen.model.ids import UniqueIds, slug
from cardgen.support.cache import digest

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # no file on Windows may have these names
_MOST_BYTES = 80


def safe_stem(text: str, fallback: str = "card") -> str:
    """Turns text into a lower-case file name of letters, digits and hyphens, in any script."""
    stem = unicodedata.normalize("NFC", slug(text))
    stem = stem.encode()[:_MOST_BYTES].decode(errors="ignore").strip("-") or fallback
    return f"{stem}-{fallback}" if _DEVICE.fullmatch(stem) else stem


def stems(ids: Iterable[str]) -> dict[str, str]:
    """Gives each id a file name of its own, whatever the order of the ids.

    An id that is safe stands as it is. Others that would get the same name each have a short hash added.
    """
    plain = {name: safe_stem(name) for name in ids}
    wanted = Counter(plain.values())
    marked = {n: f"{stem}-{digest(n)[:6]}" for n, stem in plain.items() if stem != n and wanted[stem] > 1}
    free = UniqueIds(stem for name, stem in plain.items() if name not in marked)
    return plain | {name: free.claim(stem) for name, stem in marked.items()}


def back_stems(cards: Sequence[Card], backs: Mapping[str, Face], own: Mapping[str, str]) -> dict[str, str]:
    """The file name of each card's back, by card id.

    A back is named for the pile or type that has it alone, or for its only card.
    """
    sharing: dict[str, list[Card]] = {}
    for card in cards:
        sharing.setdefault(backs[card.id].key if card.id in backs else "", []).append(card)
    free = UniqueIds()
    named: dict[str, str] = {}
    for key, group in sharing.items():
        pile, kind = ({getattr(card, field) for card in group} for field in ("pile", "type"))
        if not key:
            stem = "blank"
        elif len(group) == 1 and group[0].back and _has_own_back(group[0], cards):
            stem = own[group[0].id]
        else:
            shared = next((word for words in (pile, kind) if len(words) == 1 for word in words if word), "")
            stem = safe_stem(shared, "back")
        named |= dict.fromkeys((card.id for card in group), free.claim(stem))
    return named


def _has_own_back(card: Card, cards: Sequence[Card]) -> bool:
    return not card.pile or any(other.pile == card.pile and other is not card for other in cards)
