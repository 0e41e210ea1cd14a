"""Multiplies two transforms without the nine loops that WeasyPrint takes."""

from __future__ import annotations

from typing import Any

from weasyprint.matrix import Matrix

from cardgen.weasy.patches.switch import Function, shortcut_for


@shortcut_for(Matrix, "__matmul__")
def _product(usual: Function, first: Any, second: Any) -> Any:
    columns = list(zip(*second, strict=True))
    # Like `sum`, each starts from 0, which turns -0.0 into 0.0.
    return Matrix(matrix=[[0 + x * a + y * b + z * c for a, b, c in columns] for x, y, z in first])
