"""Turns a photograph or drawing into an upright sRGB picture, no larger than print needs."""

from __future__ import annotations

import hashlib
import io
import json
import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cardgen import limits
from cardgen.problems import Mistake, quoted
from cardgen.support.cache import Cache

if TYPE_CHECKING:
    from PIL.Image import Image

MEDIA_TYPES = {"png": "image/png", "jpg": "image/jpeg", "svg": "image/svg+xml"}
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_ORIENTATION = 0x0112
_WORTH_SCALING = 1.15  # below this, resampling costs more sharpness than it saves bytes


@dataclass(frozen=True)
class Original:
    path: Path
    digest: str
    width: int  # in pixels, when upright
    height: int
    suffix: str  # of the prepared picture


# Pillow's leniency and Python's warning filters are shared by all threads.
_OPENING = threading.RLock()


@contextmanager
def _opened(path: Path) -> Iterator[Image]:
    from PIL import Image, ImageFile

    _OPENING.acquire()
    # WeasyPrint switches this on, and then the lost half of a picture would print grey.
    lenient, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    most = f"{limits.IMAGE_PIXELS // 1_000_000} megapixels"
    too_large = Mistake(f"{quoted(path.name)} is over the limit of {most}", "scale it down", "limit")
    try:
        with warnings.catch_warnings():
            # Pillow warns from 89 megapixels, and of metadata that does not matter in print.
            warnings.simplefilter("ignore")
            with Image.open(path, formats=_FORMATS) as image:
                if image.width * image.height > limits.IMAGE_PIXELS:
                    raise too_large
                yield image
    except Mistake:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        message = f"{quoted(path.name)} is damaged, or is not a picture"
        raise Mistake(message, "save it again as PNG, JPEG, WebP or SVG", "missing-file") from None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = lenient
        _OPENING.release()


def inspect(path: Path, cache: Cache) -> Original:
    """Reads a picture's size and hash.

    Raises Mistake. A file whose times and size are unchanged is not read again.
    """
    status = path.stat()
    key = f"art {path.absolute()} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
    if known := cache.get(key):
        return Original(path, *json.loads(known))
    with _opened(path) as image:
        turned = image.format != "PNG" or "exif" in image.info  # else getexif decodes the whole file
        turned = turned and image.getexif().get(_ORIENTATION, 1) in (5, 6, 7, 8)
        width, height = image.size[::-1] if turned else image.size
        photo = image.format in ("JPEG", "MPO", "WEBP") and not image.has_transparency_data
    with path.open("rb") as file:
        content = hashlib.file_digest(file, "sha256").hexdigest()
    facts = (content, width, height, "jpg" if photo else "png")
    cache.put(key, json.dumps(facts).encode())
    return Original(path, *facts)


@dataclass(frozen=True)
class Art:
    """A picture at the size that it prints at.

    Called for its bytes. It is sent to workers, so that the scaling is spread over them.
    """

    original: Original
    width: int
    height: int
    cache: Cache

    @classmethod
    def covering(cls, original: Original, width: float, height: float, cache: Cache) -> Art:
        """Plans the picture's scaling. At least `width` by `height` pixels, where the original has them."""
        scale = max(width / original.width, height / original.height)
        scale = scale if scale * _WORTH_SCALING < 1 else 1
        across, down = (max(round(side * scale), 1) for side in (original.width, original.height))
        return cls(original, across, down, cache)

    @property
    def key(self) -> str:
        """Names the asset, and so is part of each face's key: its wording must never change."""
        return f"prepared 1 {self.original.digest} {self.width} {self.height}"

    def __call__(self) -> bytes:
        if (data := self.cache.get(self.key)) is None:
            self.cache.put(self.key, data := self._prepare())
        return data

    def _prepare(self) -> bytes:
        from PIL import Image, ImageOps

        with _opened(self.original.path) as opened:
            plain = opened.format == "JPEG" and opened.mode in ("RGB", "L")
            plain = plain and not (opened.getexif() or opened.info.get("icc_profile"))
            if plain and opened.size == (self.width, self.height):
                opened.load()  # finds a file that was cut short
                return self.original.path.read_bytes()
            # A JPEG decodes several times faster at a half or a quarter of its size.
            share = self.width / self.original.width
            opened.draft(None, (math.ceil(opened.width * share), math.ceil(opened.height * share)))
            ImageOps.exif_transpose(opened, in_place=True)
            profile = opened.info.get("icc_profile")
            image = _plain_mode(opened)
            if image.size != (self.width, self.height):
                image = image.resize((self.width, self.height), Image.Resampling.LANCZOS, reducing_gap=2.5)
            image = _in_srgb(image, profile)
            image.info.clear()
            output = io.BytesIO()
            if self.original.suffix == "jpg":
                image.save(output, "JPEG", quality=90, subsampling=0)
            else:
                image.save(output, "PNG", compress_level=4)
        return output.getvalue()


def _plain_mode(image: Image) -> Image:
    if image.mode.startswith("I"):
        # A plain conversion clips 16-bit grey to white.
        return image.convert("I").point(lambda level: level / 257).convert("L")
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
