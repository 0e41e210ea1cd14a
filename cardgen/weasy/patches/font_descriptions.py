"""Keeps Pango's font descriptions, which WeasyPrint makes twice a line. Pango copies the one it is given."""

from __future__ import annotations

from typing import Any

import weasyprint.text.line_break

from cardgen.weasy.patches.switch import Function, Styles, shortcut_for

_FONT = [f"font_{part}" for part in ("family", "style", "stretch", "weight", "size", "variant_caps")]
_FONT += ["font_variation_settings"]


@shortcut_for(weasyprint.text.line_break, "get_font_description")
def _shared_font_description(usual: Function, styles: Styles, style: Any) -> Any:
    key = repr([style[name] for name in _FONT])
    if key not in styles:
        styles[key] = usual(style)
    return styles[key]
