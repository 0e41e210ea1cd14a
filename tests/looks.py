"""Compares how two faces look, and reads a deck's faces as a test needs them."""

from functools import reduce

from PIL import ImageChops

import cardgen
from cardgen.faces.face import FaceOptions
from cardgen.faces.pictures import face_picture
from cardgen.faces.render import render_faces


def _beyond(one, other):
    low = high = other
    for x, y in ((1, 0), (0, 1)):
        low = reduce(ImageChops.darker, (ImageChops.offset(low, n * x, n * y) for n in (-1, 0, 1)))
        high = reduce(ImageChops.lighter, (ImageChops.offset(high, n * x, n * y) for n in (-1, 0, 1)))
    return ImageChops.add(ImageChops.subtract(one, high), ImageChops.subtract(low, one))


def unlike(one, other, level=40):
    """The share of pixels that differ, where an edge may be one pixel off, as between two renderers."""
    assert one.size == other.size
    beyond = reduce(ImageChops.lighter, ImageChops.lighter(_beyond(one, other), _beyond(other, one)).split())
    return sum(beyond.histogram()[level:]) / (one.width * one.height)


def faces_of(deck, **options):
    deck = deck if isinstance(deck, cardgen.Deck) else cardgen.load(deck)
    return render_faces(deck, deck.cards, FaceOptions(jobs=1, **options))


def color_at(face, x, y, dpi=100):
    """In millimetres from the top left of the trim."""
    picture, bleed = face_picture(face, dpi, face.bleed), face.bleed / 1000
    return picture.getpixel((int((x + bleed) * dpi / 25.4), int((y + bleed) * dpi / 25.4)))


def near(color, other, by=12):
    return all(abs(a - b) <= by for a, b in zip(color, other, strict=True))
