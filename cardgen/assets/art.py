"""Turns a photograph or drawing into an upright sRGB picture, no larger than print needs."""

from __future__ import annotations

import hashlib
import io
import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from cardgen.assets.picture_notes import without_notes
from cardgen.source.pictures.header import ORIENTATION, header_of
from cardgen.source.pictures.opening import opened as _opened
from cardgen.support.cache import Cache

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

MEDIA_TYPES = {"png": "image/png", "jpg": "image/jpeg", "svg": "image/svg+xml"}
_WORTH_SCALING = 1.15  # below this, resampling costs more sharpness than it saves bytes
_NEAR = 1.03  # a photograph that decodes to so little more than its planned width is left at that


@dataclass(frozen=True)
class Original:
    path: Path
    digest: str
    width: int  # in pixels, when upright
    height: int
    suffix: str  # of the prepared picture


def inspect(path: Path, cache: Cache) -> Original:
    """Reads a picture's size and hash. Raises Mistake.

    A file whose times and size are unchanged is not read again.
    """
    status = path.stat()
    key = f"art {path.absolute()} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
    if known := cache.get(key):
        return Original(path, *json.loads(known))
    with _opened(path) as image:
        header = header_of(image)
        photo = image.format in ("JPEG", "MPO", "WEBP", "AVIF") and not image.has_transparency_data
    with path.open("rb") as file:
        content = hashlib.file_digest(file, "sha256").hexdigest()
    facts = (content, int(header.width), int(header.height), "jpg" if photo else "png")
    cache.put(key, json.dumps(facts).encode())
    return Original(path, *facts)


@dataclass(frozen=True)
class Art:
    """A picture at the size that it prints at.

    Calling it gives its bytes. It is sent to workers, so that the scaling is spread over them.
    """

    original: Original
    width: int
    height: int
    cache: Cache
    finished: bool = False  # it is a whole face, which is drawn without WeasyPrint, and decoded then

    @classmethod
    def covering(
        cls, original: Original, width: float, height: float, cache: Cache, finished: bool = False
    ) -> Art:
        """Plans a scaling that keeps at least `width` by `height` pixels, where the original has them."""
        scale = max(width / original.width, height / original.height)
        scale = scale if scale * _WORTH_SCALING < 1 else 1
        across, down = (max(round(side * scale), 1) for side in (original.width, original.height))
        return cls(original, across, down, cache, finished)

    @property
    def key(self) -> str:
        """Names the asset, and so is part of each face's key: its wording must never change."""
        return f"prepared 1 {self.original.digest} {self.width} {self.height}" + " finished" * self.finished

    def __call__(self) -> bytes:
        if self.finished and (data := self._as_it_is()):
            return data
        if (data := self.cache.get(self.key)) is None:
            self.cache.put(self.key, data := self._prepare())
        return data

    def _as_it_is(self) -> bytes | None:
        """The file's own pixels, where they need no turning, scaling or change of colour."""
        with _opened(self.original.path) as opened:
            profile, kind = opened.info.get("icc_profile"), opened.format
            if opened.size != (self.width, self.height) or (
                profile and b"sRGB" not in profile.replace(b"\0", b"")
            ):
                return None
            if (kind != "PNG" or "exif" in opened.info) and opened.getexif().get(ORIENTATION, 1) != 1:
                return None
            if kind == "JPEG" and opened.mode in ("RGB", "L"):
                if not self.finished:
                    opened.load()  # finds a file that was cut short
                return without_notes(self.original.path.read_bytes())
            if kind == "PNG" and self.finished and not opened.mode.startswith("I"):
                return without_notes(self.original.path.read_bytes())
        return None

    def _prepare(self) -> bytes:
        from PIL import Image, ImageOps

        if data := self._as_it_is():
            return data
        with _opened(self.original.path) as opened:
            share = self.width / self.original.width
            _decode_smaller(opened, share)
            ImageOps.exif_transpose(opened, in_place=True)
            profile = opened.info.get("icc_profile")
            image = _plain_mode(opened)
            # A finished face holds small print, which needs every pixel's own colour.
            photograph = self.original.suffix == "jpg" and share < 1 and not self.finished
            is_near = photograph and self.width <= image.width <= self.width * _NEAR
            if image.size != (self.width, self.height) and not is_near:
                method = Image.Resampling.BICUBIC if photograph else Image.Resampling.LANCZOS
                image = image.resize((self.width, self.height), method, reducing_gap=2.5)
            image = _in_srgb(image, profile)
            image.info.clear()
            output = io.BytesIO()
            if self.original.suffix == "jpg":
                image.save(
                    output, "JPEG", quality=88 if photograph else 90, subsampling=2 if photograph else 0
                )
            else:
                image.save(output, "PNG", compress_level=4)
        return output.getvalue()


def _decode_smaller(opened: Image, share: float) -> None:
    """Has a JPEG decoded at a fraction of its size, no smaller than `share`, which is much faster."""
    from PIL import features

    whole = opened.size
    opened.draft(None, (math.ceil(opened.width * share), math.ceil(opened.height * share)))
    # Pillow asks only for a half, a quarter or an eighth. Asked for a third, libjpeg-turbo gives three
    # eighths, which is what a 12-megapixel photograph needs on a poker card.
    config = getattr(opened, "decoderconfig", ())
    if config == (2, 0) and share <= 3 / 8 and features.check_feature("libjpeg_turbo"):
        jpeg = cast("ImageFile", opened)
        jpeg._size = width, height = math.ceil(whole[0] * 3 / 8), math.ceil(whole[1] * 3 / 8)
        jpeg.tile, jpeg.decoderconfig = [jpeg.tile[0]._replace(extents=(0, 0, width, height))], (3, 0)


def _plain_mode(image: Image) -> Image:
    if image.mode.startswith(("I", "F")):
        # A plain conversion clips 16-bit grey to white, and takes floats from 0 to 1 for black.
        levels = image.convert("I" if image.mode != "F" else "F").convert("F")
        top = cast(float, levels.getextrema()[1])
        whites = (
            (1, 255, 65_535) if image.mode == "F" else (65_535, 2**31 - 1) if image.mode == "I" else (65_535,)
        )
        white = next((white for white in whites if top <= 1.5 * white), top)
        return levels.point(lambda level: level * (255 / white) + 0.5).convert("L")
    if image.mode == "LAB":
        from PIL import ImageCms

        spaces = ImageCms.createProfile("LAB"), ImageCms.createProfile("sRGB")
        return ImageCms.applyTransform(image, ImageCms.buildTransform(*spaces, "LAB", "RGB")) or image
    if image.has_transparency_data:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("L" if image.mode == "1" else "RGB")


def _in_srgb(image: Image, profile: bytes | None) -> Image:
    mode = "RGB" if image.mode == "CMYK" else image.mode
    if profile and mode != "L":
        from PIL import ImageCms

        try:
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            converted = ImageCms.profileToProfile(
                image, source, ImageCms.createProfile("sRGB"), outputMode=mode
            )
            return converted or image
        except (OSError, ImageCms.PyCMSError):
            pass  # Viewers too ignore a profile that does not fit its picture.
    return image if image.mode == mode else image.convert(mode)
