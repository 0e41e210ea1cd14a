"""Turns the stand-in pictures of a laid-out PDF into the cards' real faces, in vector.

A stand-in is a tiny image whose pixels hold a number. Exchanging it in place keeps whatever CSS did to it:
its size, its turn, and what lies on top of it.
"""

from __future__ import annotations

import base64
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardgen.faces.face import Face
from cardgen.faces.placeholders import Placeholders
from cardgen.model.measures import CORNER, POINT, outline

if TYPE_CHECKING:
    import pikepdf

_MARK = b"cardgenface:"
_PIXELS = len(_MARK) // 3 + 1


class StandIns:
    def __init__(self) -> None:
        self._numbers: dict[Face, int] = {}

    @property
    def faces(self) -> list[Face]:
        return list(self._numbers)

    def source(self, face: Face) -> str:
        number = self._numbers.setdefault(face, len(self._numbers))
        image = b"P6 %d 1 255 " % _PIXELS + _MARK + number.to_bytes(3, "big")
        return "data:image/x-portable-pixmap;base64," + base64.b64encode(image).decode()


def place_faces(pdf: pikepdf.Pdf, faces: Sequence[Face]) -> Placeholders:
    """Puts a placeholder, cut to the face's shape, in place of each stand-in. The face itself comes later."""
    import pikepdf

    placeholders = Placeholders(pdf)
    for image in [item for item in pdf.objects if isinstance(item, pikepdf.Stream)]:
        if image.get("/Subtype") != "/Image" or (int(image.Width), int(image.Height)) != (_PIXELS, 1):
            continue
        pixels = image.read_bytes() if image.get("/Filter") == "/FlateDecode" else b""
        if pixels.startswith(_MARK) and (number := int.from_bytes(pixels[-3:], "big")) < len(faces):
            face = faces[number]
            for key in set(image.keys()) - {"/Length"}:
                del image[key]
            image.write(_drawing(face).encode())
            image.Type, image.Subtype = pikepdf.Name.XObject, pikepdf.Name.Form
            width, height = face.size.width / POINT, face.size.height / POINT
            image.BBox = [-2, -2, round(width + 2), round(height + 2)]
            image.Matrix = [1 / width, 0, 0, 1 / height, 0, 0]  # an image fills the unit square
            image.Resources = pikepdf.Dictionary(XObject={"/Face": placeholders.for_face(number)})
    return placeholders


def _drawing(face: Face) -> str:
    """The face cut to its shape, on white, with a fine line round it so that a white card shows on paper."""
    edge, bleed = _edge(face), face.bleed / POINT
    return (
        f"q 1 g {edge} f 0 g {edge} W n 1 0 0 1 {-bleed:.3f} {-bleed:.3f} cm /Face Do Q 0.45 G 0.9 w {edge} S"
    )


def _edge(face: Face) -> str:
    if face.shape != "rectangle":
        points = [f"{x / POINT:.2f} {y / POINT:.2f}" for x, y in outline(face.shape, face.size)]
        return f"{points[0]} m {' l '.join(points[1:])} l h"
    w, h, r = face.size.width / POINT, face.size.height / POINT, CORNER / POINT
    c = r * 0.448  # where a Bézier curve's handles make a quarter circle
    corners = [
        (w - r, 0, w - c, 0, w, c, w, r),
        (w, h - r, w, h - c, w - c, h, w - r, h),
        (r, h, c, h, 0, h - c, 0, h - r),
        (0, r, 0, c, c, 0, r, 0),
    ]
    curve = "{:.2f} {:.2f} l {:.2f} {:.2f} {:.2f} {:.2f} {:.2f} {:.2f} c"
    return f"{r:.2f} 0 m {' '.join(curve.format(*corner) for corner in corners)} h"
