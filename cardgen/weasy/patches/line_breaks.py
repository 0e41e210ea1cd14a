"""Mends one of WeasyPrint's line breaks. Importing this loads WeasyPrint.

Where the words before a change of style fit their line, but the space after them does not, it breaks the
line after the first of those words, and not the last.
"""

from __future__ import annotations

from typing import Any

from weasyprint.layout import inline


def install() -> None:
    usual = inline.split_first_line

    def split_first_line(text: str, *args: Any, **kwargs: Any) -> Any:
        line = usual(text, *args, **kwargs)
        if line[2] is None or not text.endswith(" ") or not (words := text.rstrip(" ")):
            return line
        layout, length, rest, *measures = usual(words, *args, **kwargs)
        # The line ends at the space, as at any other break.
        return (layout, length, len(text.encode()), *measures) if rest is None and length > line[1] else line

    inline.split_first_line = split_first_line
