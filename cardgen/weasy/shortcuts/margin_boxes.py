"""Skips the sixteen empty margin boxes that WeasyPrint makes for every page, since a face has none."""

from __future__ import annotations

from typing import Any

import weasyprint.layout

from cardgen.weasy.patches.switch import Function, kept_styles, shortcut_for


@shortcut_for(weasyprint.layout, "make_margin_boxes")
def _no_margin_boxes(usual: Function, *args: Any) -> Any:
    return usual(*args) if kept_styles() is None else ()
