"""Repeats the PDF operators of a part that an earlier face has drawn."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import weasyprint.draw

from cardgen.weasy.patches.switch import Function, shortcut_for

_OPACITY = re.compile(rb"/([aA]\S+) gs")


class _Drawn(NamedTuple):
    operators: bytes
    opacities: dict[str, Any]  # the resources that they name


def _numbered(resources: Any) -> list[int]:
    """Counts the resources that get a new name at each use, such as gradients and groups."""
    states = sum(name[0] == "s" for name in resources["ExtGState"])
    return [states, *(len(resources[kind]) for kind in ("XObject", "Pattern", "Shading"))]


@shortcut_for(weasyprint.draw, "draw_stacking_context")
def _drawn_once(usual: Function, stream: Any, context: Any) -> None:
    """Only a box that `shared_parts` has put on several faces has a place to keep its operators."""
    if (anywhere := getattr(context.box, "cardgen_shared", None)) is None:
        usual(stream, context)
        return
    resources = stream._resources
    # WeasyPrint leaves out an operator that would change nothing, so the state before is part of the key.
    colors = stream._current_color, stream._current_color_stroke
    state = *colors, stream._current_alpha, stream._current_alpha_stroke, stream._current_font
    key = id(anywhere), state, stream.ctm.values
    in_this_pdf = vars(resources).setdefault("cardgen_drawn", {})
    if drawn := anywhere.get(key) or in_this_pdf.get(key):
        resources["ExtGState"].update(drawn.opacities)
        with stream.stacked():
            stream.stream.append(drawn.operators)
        return
    start, before = len(stream.stream), _numbered(resources)
    usual(stream, context)
    added = stream.stream[start + 1 : -1]  # within its own `q` and `Q`
    if _numbered(resources) == before and set(map(type, added)) == {bytes}:
        operators = b"\n".join(added)
        stream.stream[start + 1 : -1] = [operators]
        names = map(bytes.decode, _OPACITY.findall(operators))
        drawn = _Drawn(operators, {name: resources["ExtGState"][name] for name in names})
        # Text and pictures are drawn once in each PDF, since that is what adds their fonts and files to it.
        (in_this_pdf if b"BT\n" in operators or b" Do" in operators else anywhere)[key] = drawn
