"""Shares one computed style between elements that have the same parent and declarations.

WeasyPrint works out a style's 150 values for each element. Cards are much alike, and that is half the cost
of laying one out.
"""

from __future__ import annotations

from typing import Any

import weasyprint.css

from cardgen.support.pauses import pause
from cardgen.weasy.patches.switch import Function, kept_styles, shortcut_for

_FROM_ATTRIBUTES = ("lang", "anchor", "width", "height")  # these are parsed anew for each element


@shortcut_for(weasyprint.css.StyleFor, "set_computed_styles")
def _shared_style(
    usual: Function,
    style_for: Any,
    element: Any,
    parent: Any,
    root: Any = None,
    pseudo_type: str | None = None,
    **more: Any,
) -> None:
    if (styles := kept_styles()) is None:
        usual(style_for, element, parent, root, pseudo_type, **more)
        return
    pause()
    computed = style_for.get_computed_styles()
    cascaded = style_for.get_cascaded_styles().get((element, pseudo_type), {})
    # A kept style holds on to its parent and its declarations, so their ids cannot be given to others.
    above = None if parent is None else id(computed[parent, None])
    values = (repr(value) if name in _FROM_ATTRIBUTES else id(value) for name, (value, _) in cascaded.items())
    key = (above, pseudo_type, *cascaded, *values)
    if key in styles:
        computed[element, pseudo_type] = styles[key]
    else:
        usual(style_for, element, parent, root, pseudo_type, **more)
        styles[key] = computed[element, pseudo_type]
