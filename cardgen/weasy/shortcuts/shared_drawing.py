"""Repeats the PDF operators of a part that an earlier face of the batch has drawn."""

from __future__ import annotations

from typing import Any

import weasyprint.draw

from cardgen.weasy.patches.switch import Function, shortcut_for


def _numbered(resources: Any) -> list[int]:
    return [len(resources[kind]) for kind in ("ExtGState", "XObject", "Pattern", "Shading")]


@shortcut_for(weasyprint.draw, "draw_stacking_context")
def _drawn_once(usual: Function, stream: Any, context: Any) -> None:
    if (original := getattr(context.box, "cardgen_original", None)) is None:
        usual(stream, context)
        return
    resources = stream._resources
    known = vars(resources).setdefault("cardgen_drawn", {})
    # WeasyPrint leaves out an operator that would change nothing.
    colors = stream._current_color, stream._current_color_stroke
    state = *colors, stream._current_alpha, stream._current_alpha_stroke, stream._current_font
    key = id(original), state, stream.ctm.values
    if (operators := known.get(key)) is not None:
        with stream.stacked():
            stream.stream += operators
        return
    start, before = len(stream.stream), _numbered(resources)
    usual(stream, context)
    if _numbered(resources) == before:  # each use of a gradient or a group has a number of its own
        known[key] = stream.stream[start + 1 : -1]
