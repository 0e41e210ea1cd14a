"""A face's markup before it is laid out. This imports nothing heavy, since every worker loads it."""

from __future__ import annotations

from dataclasses import dataclass

from cardgen.faces.finished_face import Finished
from cardgen.model.measures import Shape, Size


@dataclass(frozen=True)
class FaceMarkup:
    """A face before it is laid out."""

    key: str
    attributes: tuple[tuple[str, str], ...]  # of its <div class="card">
    markup: str
    size: Size
    shape: Shape
    template: str
    placed: bool = False  # it takes the style sheets of the designs that know the places
    finished: Finished | None = None  # it is one picture, which is drawn without WeasyPrint
