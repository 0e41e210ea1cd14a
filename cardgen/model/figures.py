"""One of a deck's `figures`, with its words ready to print or to translate."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from cardgen.model.spec.figures import FigureSpec
from cardgen.source.values import Scalar


@dataclass(frozen=True, eq=False)
class Figure:
    name: str
    spec: FigureSpec
    # By `("caption",)`, `("legend", field)` or `("rows", row, item, key)`, with numbers from "1".
    texts: Mapping[tuple[str, ...], Scalar]
