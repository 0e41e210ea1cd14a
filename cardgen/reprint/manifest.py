"""Turns a full print into manifest.json, and that file back into what `--since` compares with."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictFloat, StrictInt, StrictStr

from cardgen import limits
from cardgen.faces.face import FaceOptions
from cardgen.model.deck import Deck
from cardgen.model.measures import MM
from cardgen.problems import UsageError
from cardgen.version import __version__

NAME = "manifest.json"
FORMAT = 1

FaceKeys = Mapping[str, tuple[str, str | None]]


@dataclass(frozen=True)
class PrintedCard:
    id: StrictStr
    name: StrictStr
    count: Annotated[StrictInt, Field(ge=0, le=limits.COPIES)]
    front: StrictStr  # the key of each face
    back: StrictStr | None


@dataclass(frozen=True)
class Manifest:
    cardgen: str
    deck: str
    title: str
    version: str
    faces: FaceOptions  # the keys mean something only under these
    cards: tuple[PrintedCard, ...]


class _Stored(BaseModel):
    # Most commands touch no manifest, and should not wait for its validator to be built.
    model_config = ConfigDict(defer_build=True)


class _StoredFaces(_Stored):
    bleed_mm: Annotated[StrictFloat, Field(ge=0, le=1200)]
    low_ink: StrictBool
    draft: StrictBool
    dpi: Annotated[int, Field(ge=1, le=10_000)]


class _StoredFormat(_Stored):
    """The one key that every format has."""

    format: StrictInt


class _StoredManifest(_StoredFormat):
    """The keys of manifest.json, in their order. Those with a default are there for people to read."""

    cardgen: StrictStr
    deck: StrictStr
    title: StrictStr
    version: StrictStr
    lang: str = ""
    copies: int = 0
    sheets: int = 0
    faces: _StoredFaces
    cards: list[PrintedCard]
    pieces: list[PrintedCard] = []


def printed_cards(deck: Deck, keys: FaceKeys) -> tuple[PrintedCard, ...]:
    """The cards, and then the pieces."""
    return tuple(
        PrintedCard(str(c.id), c.name, c.count, *keys[c.id]) for c in deck.printed + deck.printed_pieces
    )


def manifest_bytes(deck: Deck, keys: FaceKeys, faces: FaceOptions, sheets: int) -> bytes:
    printed = printed_cards(deck, keys)
    stored = _StoredManifest(
        format=FORMAT,
        cardgen=__version__,
        deck=deck.name,
        title=deck.title,
        version=deck.version,
        lang=deck.lang,
        copies=deck.copies,
        sheets=sheets,
        faces=_StoredFaces(
            bleed_mm=faces.bleed / MM, low_ink=faces.low_ink, draft=faces.draft, dpi=faces.dpi
        ),
        cards=list(printed[: len(deck.printed)]),
        pieces=list(printed[len(deck.printed) :]),
    )
    head = stored.model_dump(exclude={"cards", "pieces"})
    # One card a line, so that a manifest kept in git shows its changes well.
    lines = [f"  {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}," for key, value in head.items()]
    lists = [
        f'  "{key}": [\n'
        + ",\n".join(f"    {json.dumps(vars(c), ensure_ascii=False)}" for c in listed)
        + "\n  ]"
        for key, listed in (("cards", stored.cards), ("pieces", stored.pieces))
        if listed or key == "cards"
    ]
    return "\n".join(["{", *lines, ",\n".join(lists), "}\n"]).encode(errors="backslashreplace")


def read_manifest(path: Path, today: FaceOptions) -> Manifest:
    """Reads the manifest of an earlier print.

    `today` gives the options that change no face, such as `jobs`. Raises UsageError.
    """
    try:
        with path.open("rb") as file:
            data = json.loads(file.read(limits.SOURCE_BYTES))
        if _StoredFormat.model_validate(data).format > FORMAT:
            raise UsageError(f"{path} was written by a newer cardgen; upgrade cardgen")
        stored = _StoredManifest.model_validate(data)
    except OSError as error:
        raise UsageError(f"--since cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError):  # pydantic's ValidationError is a ValueError
        raise UsageError(
            f"{path} is not a manifest that cardgen wrote, or is damaged; "
            f"give --since the {NAME} of an earlier build, or a git revision"
        ) from None
    then = stored.faces
    faces = replace(
        today, bleed=round(then.bleed_mm * MM), low_ink=then.low_ink, draft=then.draft, dpi=then.dpi
    )
    return Manifest(
        stored.cardgen, stored.deck, stored.title, stored.version, faces, (*stored.cards, *stored.pieces)
    )
