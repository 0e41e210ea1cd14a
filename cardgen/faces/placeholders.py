"""Lets a PDF be drawn before its faces are put in, so that an edit to a card need not draw it again."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from cardgen.faces.face import Face
from cardgen.support import pdf_objects
from cardgen.support.cache import Cache
from cardgen.support.pdf_objects import Number, PdfObject

if TYPE_CHECKING:
    import pikepdf

Faceless = Mapping[str, PdfObject]  # a PDF with a placeholder for each face


class Placeholders:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._names: dict[Number, str] = {}

    def for_face(self, number: int) -> pikepdf.Object:
        """What the PDF may name as a form, where it is to draw the face with this number."""
        import pikepdf

        placeholder = self._pdf.make_indirect(pikepdf.Dictionary())
        self._names[placeholder.objgen] = f"face {number}"
        return placeholder

    def faceless(self) -> Faceless:
        return pdf_objects.objects_of(self._pdf, self._names)


def cached_faceless(cache: Cache, key: str, draw: Callable[[], Faceless]) -> Faceless:
    if (known := cache.get(key)) is not None:
        return pdf_objects.unpacked(known)
    cache.put(key, pdf_objects.packed(drawn := draw()))
    return drawn


def with_faces(faceless: Faceless, faces: Sequence[Face]) -> bytes:
    """The finished PDF, in which each face is stored once however often it is drawn."""
    objects = dict(faceless)
    for face in {id(face.forms): face for face in faces}.values():
        objects |= face.forms.read(face.pdf)
    objects |= {f"face {number}": objects[face.forms.pages[face.page]] for number, face in enumerate(faces)}
    return pdf_objects.pdf_file(objects)
