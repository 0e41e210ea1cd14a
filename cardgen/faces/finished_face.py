"""What a worker needs to draw a finished face. This imports nothing heavy."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from cardgen.source.pdf.area import Area


@dataclass(frozen=True)
class Finished:
    asset: str  # the picture; for a part of a PDF, a picture of it for the web pages
    file: str  # the name of its file, for messages
    label: str
    width: int  # as it is drawn, in the middle of the face and after its turn
    height: int
    turn: int  # degrees clockwise
    has_bleed: bool
    exported: bool = False  # `export` drew it, so its edge is clean and its corners' colours are all there
    pdf: Path | None = None
    area: Area | None = None  # of `pdf`, with the bleed that is used
