"""Turns the parts that a build made, and those already in its folder, into what the folder should hold.

A part is what `--only` names, or a partial print. One that was not built this time stays, and is marked.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from cardgen.output.folder import PRIVATE, OutputFolder
from cardgen.pipeline.options import PARTIAL_PRINTS, PARTS

RECORD = f"{PRIVATE}/parts.json"
_ORDER = (*PARTIAL_PRINTS, *PARTS)


@dataclass(frozen=True)
class Part:
    name: str
    files: tuple[str, ...]  # relative to the folder, with the assets that its web page needs
    deck_hash: str  # a hash of the deck and faces that it was made from
    about: str = ""  # such as "72 cards on 8 sheets"
    sheets: int = 0
    advice: tuple[str, ...] = ()

    @property
    def documents(self) -> list[str]:
        """The files that a person opens, the PDF first."""
        return [name for kind in ("pdf", "html") if (name := f"{self.name}.{kind}") in self.files]


@dataclass
class BuiltParts:
    """What one build has to write."""

    parts: list[Part] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)

    def add(self, part: Part, files: Mapping[str, bytes]) -> None:
        self.parts.append(part)
        self.files.update(files)


def read_parts(folder: OutputFolder) -> dict[str, Part]:
    """Reads the record of the parts that a folder holds.

    Without a readable record nothing is known to be current, and the next build starts afresh.
    """
    try:
        records = json.loads(folder.read(RECORD) or b"")["parts"]
        parts = [
            Part(
                str(record["name"]),
                tuple(name for name in record["files"] if name in folder.ledger),
                str(record["edition"]),
                str(record["about"]),
                int(record["sheets"]),
                tuple(map(str, record["advice"])),
            )
            for record in records
        ]
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        return {}
    return {part.name: part for part in parts if part.name in _ORDER}


def kept_parts(folder: OutputFolder, asked: Collection[str], deck_hash: str) -> list[Part]:
    """The earlier parts that stay. An outdated partial print is of no use to anyone, and goes."""
    if folder.interrupted:  # no part can be trusted to be whole
        return []
    return [
        part
        for part in read_parts(folder).values()
        if part.name not in asked
        and (part.deck_hash == deck_hash or part.name not in PARTIAL_PRINTS)
        and any((folder.path / name).is_file() for name in part.documents)
    ]


def in_order(parts: Collection[Part]) -> list[Part]:
    return sorted(parts, key=lambda part: _ORDER.index(part.name))


def record_bytes(parts: Collection[Part]) -> bytes:
    # Format 1 stores the deck's hash under the key `edition`.
    records = [
        {"edition" if key == "deck_hash" else key: value for key, value in vars(part).items()}
        for part in in_order(parts)
    ]
    return json.dumps({"format": 1, "parts": records}, indent=1).encode()
