"""Asks cffi for `type[]` where WeasyPrint asks for `type[length]`.

cffi runs its C parser for each new length, and subsetting one font asks for three.
"""

from __future__ import annotations

import re
from typing import Any

import weasyprint.text.ffi

from cardgen.weasy.patches.switch import Function, shortcut_for


@shortcut_for(weasyprint.text.ffi.ffi, "new")
def _array_of_any_length(usual: Function, kind: Any, values: Any = None) -> Any:
    if isinstance(values, (list, tuple)) and (sized := re.fullmatch(rf"(\w+)\[{len(values)}\]", kind)):
        kind = f"{sized[1]}[]"
    return usual(kind, values)
