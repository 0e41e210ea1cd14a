"""Turns screen colours into the four inks of a press, within its limit."""

from __future__ import annotations

import io
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from PIL import Image, ImageCms, ImageMath

from cardgen.support.cache import digest

Rgb = tuple[int, int, int]
Cmyk = tuple[int, ...]  # four levels from 0 to 255

_STRIP = 128  # rows that are worked on at once, which bounds the memory


def is_black(color: Rgb) -> bool:
    """Says whether a colour should print in black ink alone.

    Designers soften black to the likes of #1c1917 or #0f172a, and still mean black.
    """
    return max(color) <= 64 and max(color) - min(color) <= 40


def is_neutral(color: Rgb) -> bool:
    return is_black(color) or (max(color) <= 176 and max(color) - min(color) <= 16)


@lru_cache(maxsize=2)
def _transform(profile: bytes, to_inks: bool) -> ImageCms.ImageCmsTransform:
    screen, press = ImageCms.createProfile("sRGB"), ImageCms.ImageCmsProfile(io.BytesIO(profile))
    intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
    if to_inks:
        return ImageCms.buildTransform(screen, press, "RGB", "CMYK", intent, flags)
    return ImageCms.buildTransform(press, screen, "CMYK", "RGB", intent, flags)


@dataclass(frozen=True)
class Inks:
    profile: bytes
    limit: int  # per cent

    @cached_property
    def recipe(self) -> str:
        return f"{digest(self.profile)} {self.limit}"

    def separated(self, picture: Image.Image) -> Image.Image:
        """Converts a picture to CMYK, which may be over the ink limit until it is `limited`."""
        return _transform(self.profile, True).apply(picture)

    @lru_cache(maxsize=256)  # noqa: B019 (an export has one Inks)
    def of_text(self, color: Rgb) -> Cmyk:
        """Chooses the inks for text of one colour.

        Four inks never land quite together, which blurs small letters. So black and grey take one.
        """
        if is_black(color):
            return 0, 0, 0, 255
        spot = Image.new("RGB", (1, 1), color)
        if not is_neutral(color):
            return tuple(self.limited(self.separated(spot)).tobytes())
        tints = Image.frombytes("CMYK", (256, 1), b"".join(bytes((0, 0, 0, k)) for k in range(256)))
        seen, wanted = _transform(self.profile, False).apply(tints).convert("L").tobytes(), spot.convert("L")
        return 0, 0, 0, min(range(256), key=lambda k: abs(seen[k] - wanted.tobytes()[0]))

    def limited(self, picture: Image.Image) -> Image.Image:
        # A hair under the limit, so that no checker's rounding finds it over. Solid black is always allowed.
        most, limited = max(255, (self.limit * 255 - 1) // 100), picture.copy()
        for top in range(0, picture.height, _STRIP):
            strip = picture.crop((0, top, picture.width, min(top + _STRIP, picture.height)))
            if sum(band.getextrema()[1] for band in strip.split()) > most:  # type: ignore[misc]
                limited.paste(_within(strip, most), (0, top))
        return limited


def _within(picture: Image.Image, most: int) -> Image.Image:
    """Brings each pixel within the ink limit.

    Where there is too much ink, black stands in for the grey that the other three share. One level of black
    is about as dark as two of each of the others, so that saves five levels.
    """
    c, m, y, k = (band.convert("I") for band in picture.split())
    over = _math(lambda v: v["max"](v["c"] + v["m"] + v["y"] + v["k"] - most, 0), c=c, m=m, y=y, k=k)
    if over.getbbox() is None:
        return picture
    shared = _math(lambda v: v["min"](v["min"](v["c"], v["m"]), v["y"]), c=c, m=m, y=y)
    grey = _math(lambda v: v["min"](v["shared"], v["over"] * 2 / 5), shared=shared, over=over)
    k = _math(lambda v: v["min"](v["k"] + v["grey"] / 2, 255), k=k, grey=grey)
    c, m, y = (_math(lambda v: v["ink"] - v["grey"], ink=ink, grey=grey) for ink in (c, m, y))
    # A deep colour may have too little grey to give, and is thinned as well.
    total = _math(lambda v: v["max"](v["c"] + v["m"] + v["y"], 1), c=c, m=m, y=y)
    room = _math(lambda v: v["min"](most - v["k"], v["total"]), k=k, total=total)
    thinned = (
        _math(lambda v: v["ink"] * v["room"] / v["total"], ink=ink, room=room, total=total)
        for ink in (c, m, y)
    )
    return Image.merge("CMYK", [band.convert("L") for band in (*thinned, k)])


def _math(formula: Any, **bands: Any) -> Image.Image:
    """Evaluates a formula over picture bands of whole numbers, so a division rounds down."""
    result: Image.Image = ImageMath.lambda_eval(formula, **bands)
    return result
