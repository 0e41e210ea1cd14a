"""Turns a full print into manifest.json, and that file back into what `--since` compares with."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from cardgen import limits
from cardgen.faces.face import FaceOptions
from cardgen.model.deck import Deck
from cardgen.model.measures import MM
from cardgen.problems import UsageError
from cardgen.version import __version__

NAME = "manifest.json"
FORMAT = 1

FaceKeys = Mapping[str, tuple[str, str | None]]
T = TypeVar("T")


@dataclass(frozen=True)
class PrintedCard:
    id: str
    name: str
    count: int
    front: str  # the key of each face
    back: str | None


@dataclass(frozen=True)
class Manifest:
    cardgen: str
    deck: str
    title: str
    version: str
    faces: FaceOptions  # the keys mean something only under these
    cards: tuple[PrintedCard, ...]


def printed_cards(deck: Deck, keys: FaceKeys) -> tuple[PrintedCard, ...]:
    return tuple(PrintedCard(str(c.id), c.name, c.count, *keys[c.id]) for c in deck.printed)


def manifest_bytes(deck: Deck, keys: FaceKeys, faces: FaceOptions, sheets: int) -> bytes:
    head = {
        "format": FORMAT,
        "cardgen": __version__,
        "deck": deck.name,
        "title": deck.title,
        "version": deck.version,
        "lang": deck.lang,
        "copies": deck.copies,
        "sheets": sheets,
        "faces": {
            "bleed_mm": faces.bleed / MM,
            "low_ink": faces.low_ink,
            "draft": faces.draft,
            "dpi": faces.dpi,
        },
    }
    # One card a line, so that a manifest kept in git shows its changes well.
    lines = [f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}," for key, value in head.items()]
    cards = ",\n".join(f"    {json.dumps(vars(c), ensure_ascii=False)}" for c in printed_cards(deck, keys))
    return "\n".join(["{", *lines, '  "cards": [', cards, "  ]", "}\n"]).encode(errors="backslashreplace")


def read_manifest(path: Path, today: FaceOptions) -> Manifest:
    """`today` gives the options that change no face, such as `jobs`. Raises UsageError."""
    try:
        with path.open("rb") as file:
            data = json.loads(file.read(limits.SOURCE_BYTES))
        if _value(data, "format", int) > FORMAT:
            raise UsageError(f"{path} was written by a newer cardgen; upgrade cardgen")
        faces = _value(data, "faces", dict)
        options = replace(
            today,
            bleed=round(_within(faces["bleed_mm"], 0, 1200) * MM),
            low_ink=_value(faces, "low_ink", bool),
            draft=_value(faces, "draft", bool),
            dpi=int(_within(faces["dpi"], 1, 10_000)),
        )
        cards = tuple(map(_card, _value(data, "cards", list)))
        words = (_value(data, key, str) for key in ("cardgen", "deck", "title", "version"))
        return Manifest(next(words), next(words), next(words), next(words), options, cards)
    except OSError as error:
        raise UsageError(f"--since cannot read {path}: {error.strerror}") from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise UsageError(
            f"{path} is not a manifest that cardgen wrote, or is damaged; "
            f"give --since the {NAME} of an earlier build, or a git revision"
        ) from None


def _card(data: Any) -> PrintedCard:
    count = int(_within(_value(data, "count", int), 0, limits.COPIES))
    back = None if data["back"] is None else _value(data, "back", str)
    return PrintedCard(
        _value(data, "id", str), _value(data, "name", str), count, _value(data, "front", str), back
    )


def _value(data: Any, key: str, kind: type[T]) -> T:
    value = data[key]
    if not isinstance(value, kind):
        raise TypeError(key)
    return value


def _within(number: float, low: int, high: int) -> float:
    if not low <= number <= high:
        raise ValueError(number)
    return number
