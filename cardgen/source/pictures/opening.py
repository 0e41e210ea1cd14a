"""Opens a picture's file within the limits, and says what is wrong with one that cannot be read."""

from __future__ import annotations

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from cardgen import limits
from cardgen.problems import Mistake, quoted

if TYPE_CHECKING:
    from PIL.Image import Image

ENDINGS = (
    *(".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".svg", ".gif", ".bmp", ".tif", ".tiff"),
    *(".avif", ".psd", ".heic", ".heif"),
)
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "PSD", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")

# Pillow's leniency and Python's warning filters are shared by all threads.
_OPENING = threading.RLock()


@contextmanager
def opened(path: Path, data: bytes | None = None) -> Iterator[Image]:
    """Opens the file, or else `data` under its name. Raises Mistake, also for a fault within the block."""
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
            with Image.open(path if data is None else io.BytesIO(data), formats=_FORMATS) as image:
                if image.width * image.height > limits.IMAGE_PIXELS:
                    raise too_large
                yield image
    except Mistake:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, LookupError, RuntimeError):
        raise _unreadable(path, data) from None
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = lenient
        _OPENING.release()


def _unreadable(path: Path, data: bytes | None) -> Mistake:
    start, name = data or b"", quoted(path.name)
    if data is None:
        with suppress(OSError), path.open("rb") as file:
            start = file.read(16)
    if start[4:8] == b"ftyp" and start[8:12] in _HEIC_BRANDS:
        message = f"{name} is a HEIC photograph, as an iPhone takes them, which cardgen cannot read"
        hint = "save it as JPEG: with File > Export in Preview on a Mac, or Save as in Photos on Windows"
    elif start.startswith(b"8BPS"):
        message = f"{name} is a Photoshop file of a kind that cardgen cannot read, such as one of 16 bits"
        hint = "in Photoshop, choose File > Export > Quick Export as PNG"
    elif start[:4] in (b"II*\0", b"MM\0*"):
        message = f"{name} is damaged, or is a TIFF of a kind that cardgen cannot read"
        hint = "save it again as PNG, or as a TIFF of 8 or 16 bits"
    else:
        message, hint = f"{name} is damaged, or is not a picture", "save it again as PNG, JPEG, WebP or SVG"
    return Mistake(message, hint, "missing-file")
