"""Cuts faces into batches, the unit that is laid out, cached and given to a worker."""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cardgen.assets.styles import StyleSheet
from cardgen.checks.measurements import DrawnArt, Measured, Spill
from cardgen.faces.face import FaceOptions
from cardgen.faces.forms import Forms, forms_of
from cardgen.faces.markup import FaceMarkup
from cardgen.weasy.report import Report

# A document of its own costs a face about 30 ms, and each edit lays out one whole batch again.
_FEWEST, _ONE_IN, _MOST = 12, 12, 32
_LARGE_DECK = 200  # distinct cards, past which batches are twice as long
_MOST_WITH_ART = 8  # scaling a photograph costs as much as twenty faces
_MOST_WITH_DRAWINGS = 5  # painting one costs as much as five faces, and is done again after an edit


def cut(faces: Iterable[tuple[str, FaceMarkup]], deck_size: int) -> Iterator[list[FaceMarkup]]:
    """Cuts faces into batches, each of one kind: finished, or with one set of style sheets.

    Takes each face with its card's id. Cuts fall at ids, so an insertion moves few of them.
    """
    fewest, one_in, most = (n * (1 + (deck_size > _LARGE_DECK)) for n in (_FEWEST, _ONE_IN, _MOST))
    open_batches: dict[bool | None, tuple[list[FaceMarkup], set[str]]] = {}
    for card_id, face in faces:
        kind = None if face.finished else face.placed
        batch, pictures = open_batches.setdefault(kind, ([], set()))
        batch.append(face)
        named = [part[:24] for part in face.markup.split("assets/")[1:]]
        # A face counts once, however many small drawings it has.
        pictures.update([name for name in named if name not in pictures][:1])
        at_cut = len(batch) >= fewest and zlib.crc32(card_id.encode()) % one_in == 0
        drawings = sum(name.endswith(".svg") for name in pictures)
        is_full = len(batch) == most or len(pictures) >= _MOST_WITH_ART or drawings >= _MOST_WITH_DRAWINGS
        if at_cut or is_full:
            yield open_batches.pop(kind)[0]
    yield from (batch for batch, _ in open_batches.values())


@dataclass(frozen=True)
class Batch:
    faces: list[FaceMarkup]
    sheets: list[StyleSheet]
    style_key: str
    assets: Mapping[str, Callable[[], bytes]]
    pixels: Mapping[str, int]  # the width of each picture's original
    options: FaceOptions


@dataclass(frozen=True)
class LaidOut:
    pdf: bytes
    html: list[str]
    measured: list[Measured]
    reports: list[Report]
    forms: Forms

    @classmethod
    def of(
        cls, batch: Batch, pdf: bytes, html: list[str], measured: list[Measured], reports: list[Report]
    ) -> LaidOut:
        forms = forms_of(pdf, [face.size for face in batch.faces], batch.options.bleed)
        return cls(pdf, html, measured, reports, forms)

    def packed(self) -> bytes:
        """Turns the result into bytes for the cache.

        JSON, and not a pickle, so that nothing found in the cache can run.
        """
        parts = [self.html, self.measured, self.reports, self.forms]
        return json.dumps(parts, default=vars).encode() + b"\n" + self.pdf

    @classmethod
    def unpacked(cls, data: bytes) -> LaidOut:
        head, _, pdf = data.partition(b"\n")
        html, measured, reports, forms = json.loads(head)
        reports = [Report(**report) for report in reports]
        return cls(pdf, html, list(map(_measured, measured)), reports, Forms(**forms))


def _measured(data: dict[str, Any]) -> Measured:
    return Measured(
        tuple(Spill(**spill) for spill in data["spills"]),
        data["missing"],
        tuple(DrawnArt(**art) for art in data["art"]),
        tuple(data["removed"]),
        data["broken"],
        tuple(data["overlap"]),
        data["shrunk"],
    )
