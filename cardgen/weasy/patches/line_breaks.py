"""Keeps a line full where only the space before a change of style overflows it.

Where the words before a change of style fit their line, but the space after them does not, WeasyPrint breaks
the line after the first of those words, and not the last.
"""

from __future__ import annotations

from typing import Any

from weasyprint.layout import inline

from cardgen.weasy.patches.switch import Function, instead_of


@instead_of(inline, "split_first_line")
def _full_line(usual: Function, text: str, *args: Any, **kwargs: Any) -> Any:
    line = usual(text, *args, **kwargs)
    if line[2] is None or not text.endswith(" ") or not (words := text.rstrip(" ")):
        return line
    layout, length, rest, *measures = usual(words, *args, **kwargs)
    # The line ends at the space, as at any other break.
    return (layout, length, len(text.encode()), *measures) if rest is None and length > line[1] else line
