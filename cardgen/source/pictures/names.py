"""Reads a card's name, side and count from the name of its picture, as other tools and people write them."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Literal

Side = Literal["front", "back", "both"]

_SIDES: dict[str, Side] = {"front": "front", "face": "front", "back": "back", "rear": "back", "all": "both"}
_SIDE = "(?P<side>front|face|back|rear)"
_GAP = r"[\s_.-]"
_BRACKETS = re.compile(
    r"(?i)(?P<name>.*?)\s*\[(?P<side>front|face|back|all)(?:\s*,\s*(?P<number>\d{1,4}))?\]"
)
_SIDE_LAST = (
    re.compile(rf"(?i)(?P<name>.*?){_GAP}*\({_SIDE}\)"),
    re.compile(rf"(?i)(?P<name>.+?)(?P<gap>{_GAP}+){_SIDE}(?:{_GAP}?(?P<number>\d{{1,4}}))?"),
    re.compile(rf"(?i)(?P<name>\d*|card){_SIDE}"),
    re.compile(r"(?P<name>.*[a-z\d])(?P<side>Front|Back)"),
)
_SIDE_FIRST = re.compile(rf"(?i)(?:card)?(?P<side>front|back)(?:(?P<gap>{_GAP}+)|(?=\d))(?P<name>.+)")
_COUNTS = (
    re.compile(rf"(?i)(?P<name>.+?){_GAP}+[x×](?P<count>\d{{1,3}})"),
    re.compile(rf"(?i)(?P<name>.+?){_GAP}*[(\[](?:[x×](?P<count>\d{{1,3}})|(?P<other>\d{{1,3}})[x×])[)\]]"),
    re.compile(rf"(?i)(?P<count>\d{{1,3}})[x×]{_GAP}+(?P<name>.+)"),
)


@dataclass(frozen=True)
class Named:
    name: str
    side: Side | None = None
    count: int | None = None
    number: str = ""  # after the side: a count, unless it tells pictures of one name apart
    doubtful: bool = False  # the side may be a word of the name, as in `Fight Back`

    @property
    def key(self) -> str:
        """What a front and its back have in common."""
        return name_key(self.name)


def name_key(name: str) -> str:
    return re.sub(r"[\s_.-]+", " ", unicodedata.normalize("NFC", name).casefold()).strip()


def without_side(stem: str) -> Named:
    for pattern in _COUNTS:
        if found := pattern.fullmatch(stem):
            return Named(found["name"], count=int(found["count"] or found["other"]))
    return Named(stem)


def read_name(stem: str) -> Named:
    stem = unicodedata.normalize("NFC", stem.strip())
    if found := _BRACKETS.fullmatch(stem):
        count = int(found["number"]) if found["number"] else None
        return Named(found["name"], _SIDES[found["side"].lower()], count)
    counted = without_side(stem)
    for pattern in (*_SIDE_LAST, _SIDE_FIRST):
        if found := pattern.fullmatch(counted.name):
            parts = found.groupdict()
            inner = (
                without_side(parts["name"]) if counted.count is None else replace(counted, name=parts["name"])
            )
            doubtful = parts.get("gap") == " " or pattern in (_SIDE_FIRST, _SIDE_LAST[-1])
            return Named(
                inner.name, _SIDES[parts["side"].lower()], inner.count, parts.get("number") or "", doubtful
            )
    return counted
