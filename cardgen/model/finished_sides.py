"""Reads the fields of a side that is a finished picture, or a part of a PDF."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardgen.model.measures import INCH, parse_length
from cardgen.model.spec.printing import MOST_BLEED
from cardgen.model.typed import Value, shown
from cardgen.problems import Mistake, quoted
from cardgen.source.pdf.area import Area, parse_area
from cardgen.source.pictures.header import Header, read_header

FACE_FIELDS = ("face_bleed", "face_area")  # beside `face`, they are not the designer's own


@dataclass(frozen=True)
class FinishedSide:
    header: Header
    bleed: int | None  # within the picture, where that is known
    area: Area | None = None
    spare: int = 0  # the bleed that a PDF has round the area


def face_bleed(fields: Mapping[str, Value]) -> int | None:
    """The bleed that a side's picture is said to have, where that is given. Raises Mistake."""
    if "face_bleed" not in fields:
        return None
    if (bleed := parse_length(text := shown(fields["face_bleed"]))) > MOST_BLEED:
        raise Mistake(
            f"{quoted(text)} is too much bleed", "a bare number is in mm; it is usually 3mm or 0.125in"
        )
    return bleed


def finished_side(path: Path, fields: Mapping[str, Value], front: Mapping[str, Value]) -> FinishedSide:
    """`path` is the file of the side's `face`. A back takes its front's `face_bleed`. Raises Mistake."""
    bleed = None
    with suppress(Mistake):  # it was warned of when the card was read
        bleed = face_bleed(fields if "face_bleed" in fields else front)
    if path.suffix.lower() != ".pdf":
        return FinishedSide(read_header(path), bleed)
    if "face_area" in fields:
        area = parse_area(shown(fields["face_area"]))
    else:
        from cardgen.source.pdf.reading import first_page

        area = first_page(path)
    header = Header(*area.upright, dpi=INCH, drawing=True)
    if area.bleed is None:
        return FinishedSide(header, bleed, area)
    return FinishedSide(header, 0, area, area.bleed if bleed is None else bleed)
