"""What every target of `export` is asked, and what it gives back. Importing this loads no renderer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from cardgen.faces.face import Faces
from cardgen.problems import Problem

if TYPE_CHECKING:
    from cardgen.exporters.rendering import ImageRenderer

Row = Sequence[object]


@dataclass
class Delivery:
    files: Iterable[tuple[str, bytes]]  # made as they are taken, so that they need not all be in memory
    about: dict[str, str]  # the files and folders worth naming, each with what it is
    tables: dict[str, list[Row]] = field(default_factory=dict)  # CSV files, each with its heading row first
    advice: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)  # at the levels that the deck asks for


class Target(Protocol):
    """One kind of export, such as `png`.

    Making one raises UsageError or DeckError for what can be known before any face is laid out.
    """

    dpi: int
    bleed: int  # that its faces need

    def deliver(self, faces: Faces, renderer: ImageRenderer) -> Delivery: ...
