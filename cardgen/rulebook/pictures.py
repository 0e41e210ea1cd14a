"""Turns faces into the web page's pictures, in the background."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from cardgen.faces.face import Face
from cardgen.model.deck import Deck
from cardgen.model.measures import INCH
from cardgen.support.cache import Cache

_MANY = 150  # distinct cards


def pixels_for(deck: Deck) -> int:
    """The pixels along the longer side of each card picture on the web page.

    A large deck gets smaller pictures, which are quicker to compress.
    """
    return 640 if len(deck.cards) <= _MANY else 400


@contextmanager
def drawing(
    deck: Deck, faces: Mapping[str, Face], cache: bool, jobs: int | None
) -> Iterator[Callable[[], dict[str, bytes]]]:
    """Draws the web page's card pictures in the background.

    Gives a function that waits for the pictures, by file name.

    They are drawn and packed outside Python's lock, so a thread can make them while pages are laid out.
    """
    stored = Cache(cache)
    found = {name: picture for name in faces if (picture := stored.get(name))}
    # In the order of their batches, each of which is then opened once.
    waiting = sorted((name for name in faces if name not in found), key=lambda name: hash(faces[name].pdf))
    draw = _drawer(pixels_for(deck)) if waiting else None
    with ThreadPoolExecutor(1) as thread:
        ahead = {name: thread.submit(draw, faces[name]) for name in waiting} if draw and jobs != 1 else {}

        def finished() -> dict[str, bytes]:
            # From the far end, this thread takes whatever the other has not yet begun.
            for name in reversed(waiting):
                assert draw
                mine = name not in ahead or ahead[name].cancel()
                found[name] = draw(faces[name]) if mine else ahead[name].result()
                stored.put(name, found[name])
            return dict(sorted(found.items()))

        try:
            yield finished
        finally:
            thread.shutdown(cancel_futures=True)


def _drawer(pixels: int) -> Callable[[Face], bytes]:
    """Makes the function that draws the pictures.

    The imports are here, since two threads that load Pillow at once can each see half of it.
    """
    from PIL import JpegImagePlugin

    from cardgen.faces.pictures import face_picture

    def draw(face: Face) -> bytes:
        picture = face_picture(face, pixels * INCH / max(face.size.width, face.size.height))
        # WebP would be a fifth smaller, and take five times as long.
        picture.save(saved := io.BytesIO(), JpegImagePlugin.JpegImageFile.format, quality=82, optimize=True)
        return saved.getvalue()

    return draw
