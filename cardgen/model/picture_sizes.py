"""Works out how large a finished picture is, how much of it is bleed, and how it lies on its card."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cardgen.model.measures import BLEED, CARD_SIZES, INCH, MM, Shape, Size
from cardgen.source.pictures.header import Header

# None, 1/8 in, the 36 pixels of MakePlayingCards, and what European printers ask for.
_USUAL_BLEEDS = (0, BLEED, 3_048, 3 * MM, 2 * MM)
_USUAL_DPI = (300, 600, 1200, 800, 150, 450, 400, 900, 200)
_COMMONEST = (CARD_SIZES["poker"], CARD_SIZES["standard"])
_LEAST_DPI = 140  # 72 and 96 are what a program writes when it was never told
# A picture whose shape is off by no more than the first is stretched, and up to the second it is cropped.
_STRETCHED, _CROPPED = 0.01, 0.025
_NOTE = re.compile(r"(\d{4,7})x(\d{4,7}) (rectangle|round|hex)")


@dataclass(frozen=True)
class Fit:
    """A picture on its face. It lies in the middle."""

    width: int  # as it is drawn, after its turn
    height: int
    turn: int = 0  # degrees clockwise
    bleed: int = 0  # that the picture has
    misfit: bool = False  # it has another shape than the card, and so cannot fill it


def export_note(size: Size, shape: Shape) -> str:
    return f"{size.width}x{size.height} {shape}"


def noted(header: Header) -> tuple[Size, Shape] | None:
    """The card that `export` drew this picture of, unless the picture was since cut down."""
    if not (header.dpi and (found := _NOTE.fullmatch(header.note))):
        return None
    size = Size(int(found[1]), int(found[2]))
    spare = [a - b for a, b in zip(sorted(_printed(header, header.dpi)), sorted(_sides(size)), strict=True)]
    fits = min(spare) > -2 * INCH / header.dpi and max(spare) < 60 * MM and min(_sides(size)) >= 10 * MM
    shape: Shape = "round" if found[3] == "round" else "hex" if found[3] == "hex" else "rectangle"
    return (next((each for each in CARD_SIZES.values() if each == size), size), shape) if fits else None


def _sides(size: Size) -> tuple[int, int]:
    return size.width, size.height


def _printed(header: Header, dpi: float) -> tuple[float, float]:
    return header.width * INCH / dpi, header.height * INCH / dpi


def _own_dpi(header: Header) -> float | None:
    return header.dpi if header.dpi and (header.drawing or header.dpi >= _LEAST_DPI) else None


def _miss(header: Header, dpi: float, size: Size, bleed: int) -> float:
    """How far the picture is from that card with that bleed. Below 1 it is the same, but for rounding."""
    sides = zip(sorted(_printed(header, dpi)), sorted(_sides(size)), strict=True)
    return max(abs(side - cut - 2 * bleed) for side, cut in sides) / (250 if header.drawing else 160)


def _off(header: Header, size: Size, bleed: int = 0) -> float:
    """The share by which the two shapes differ, whichever way up they lie."""
    (short, long), (narrow, tall) = sorted((header.width, header.height)), sorted(_sides(size))
    ratio = short / long * (tall + 2 * bleed) / (narrow + 2 * bleed)
    return max(ratio, 1 / ratio) - 1


def _exact(
    header: Header, dpis: Sequence[float], sizes: Sequence[Size], bleeds: Sequence[int]
) -> Iterator[tuple[Size, int]]:
    for dpi in dpis:
        size, bleed = min(((s, b) for s in sizes for b in bleeds), key=lambda pair: _miss(header, dpi, *pair))
        if _miss(header, dpi, size, bleed) < 1:
            yield size, bleed


def _own_bleed(header: Header, size: Size) -> int:
    dpi = _own_dpi(header)
    for _, bleed in _exact(header, (dpi, *_USUAL_DPI) if dpi else _USUAL_DPI, [size], _USUAL_BLEEDS):
        return bleed
    if dpi:
        extra = round((min(_printed(header, dpi)) - min(_sides(size))) / 2)
        if MM <= extra <= 7 * MM and _miss(header, dpi, size, extra) < 2:
            return extra
    return BLEED if _off(header, size, BLEED) < 0.006 and _off(header, size) > 1.5 * _STRETCHED else 0


def fit(header: Header, face: Size, bleed: int | None, back: bool = False) -> Fit:
    """Lays the picture on a face of that size. `bleed` is the picture's own, where that is known."""
    wide, face_wide = header.width / header.height, face.width / face.height
    crosswise = max(wide, 1 / wide) > 1.05 and face_wide != 1 and (wide > 1) != (face_wide > 1)
    # A landscape front has its top on the card's left edge, which from behind is the right.
    turn = 0 if not crosswise else 90 if back or wide < 1 else 270
    if turn:
        header = replace(header, width=header.height, height=header.width)
    if (
        bleed is None
        and header.dpi
        and (card := noted(header))
        and sorted(_sides(card[0])) == sorted(_sides(face))
    ):
        width, height = map(round, _printed(header, header.dpi))
        if (bleed := min(width - face.width, height - face.height) // 2) > INCH / header.dpi:
            return Fit(width, height, turn, bleed)
        bleed = 0
    bleed = _own_bleed(header, face) if bleed is None else bleed
    width, height = face.width + 2 * bleed, face.height + 2 * bleed
    scales = sorted((width / header.width, height / header.height))
    if (off := scales[1] / scales[0] - 1) <= _STRETCHED:
        return Fit(width, height, turn, bleed)
    scale = scales[off <= _CROPPED]
    return Fit(round(header.width * scale), round(header.height * scale), turn, bleed, off > _CROPPED)


def card_size(header: Header, bleed: int | None, earlier: Sequence[Size] = ()) -> Size:
    """The card that a picture shows, upright. Scans differ a little, so one of `earlier` may serve again."""
    dpi, named = _own_dpi(header), list(CARD_SIZES.values())
    bleeds = _USUAL_BLEEDS if bleed is None else (bleed,)
    if dpi:
        short, long = (side - 2 * (bleed or 0) for side in sorted(_printed(header, dpi)))
        # A large picture of a common card often keeps the 300 dpi that it had before it was enlarged.
        enlarged = not header.drawing and short > 100 * MM
        for size, _ in (
            *_exact(header, [dpi], named, bleeds),
            *_exact(header, _USUAL_DPI * enlarged, _COMMONEST, bleeds),
        ):
            return size
        for size in (*earlier, *sorted(named, key=lambda size: _miss(header, dpi, size, bleed or 0))[:1]):
            if (
                _miss(header, dpi, size, bleed or 0) < (2 if header.drawing else 7)
                and _off(header, size, bleed or 0) <= _CROPPED
            ):
                return size
        if short >= 10 * MM and long <= (1200 if header.drawing else 210) * MM:
            return _rounded(short, long)
    if not header.drawing:
        for size, _ in (
            *_exact(header, _USUAL_DPI, _COMMONEST, bleeds),
            *_exact(header, (300, 600), named, bleeds),
        ):
            return size
    for size in (*earlier, _COMMONEST[0]):
        if _off(header, size, _own_bleed(header, size) if bleed is None else bleed) <= _CROPPED:
            return size
    short, long = (side - 2 * (bleed or 0) for side in sorted(_printed(header, 300)))
    in_quarter_inches = all(
        abs(side / (INCH / 4) - round(side / (INCH / 4))) < 0.01 for side in (short, long)
    )
    if in_quarter_inches and short >= 10 * MM and long <= 160 * MM and not header.drawing:
        return _rounded(short, long)
    alike = min(
        (size for size in named if size.width >= 57 * MM), key=lambda size: _off(header, size, bleed or 0)
    )
    if _off(header, alike, bleed or 0) <= _STRETCHED:
        return alike
    tall, ratio = _COMMONEST[0].height, min(header.width, header.height) / max(header.width, header.height)
    return _rounded(max(10 * MM, (tall + 2 * (bleed or 0)) * ratio - 2 * (bleed or 0)), tall)


def _rounded(short: float, long: float) -> Size:
    """In whole millimetres where a side is within a pixel of one, and else in tenths."""
    width, height = (round(side, -3 if abs(side - round(side, -3)) < 60 else -2) for side in (short, long))
    return Size(int(width), int(height))
