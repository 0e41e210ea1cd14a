"""Turns each link marked `data-page` into the number of the page that it leads to.

With `target-counter`, WeasyPrint lays every page out three times. Digits are all one width, so here they are
exchanged after one layout, and another is needed only where a number turns out longer or shorter.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote


def note_pages(source: Any, pages: Sequence[Any]) -> bool:
    """Writes the numbers into the parsed HTML. Says whether each was given the right room."""
    numbers: dict[str, int] = {}
    for number, page in reversed(list(enumerate(pages, 1))):
        numbers |= dict.fromkeys(page.anchors, number)
    fitting = True
    for link in source.etree_element.iterfind(".//a[@data-page]"):
        found = str(numbers.get(unquote(link.get("href", "")).removeprefix("#"), 0))
        fitting &= len(found) == len(link.get("data-page"))
        link.set("data-page", found)
    return fitting


def print_pages(pages: Sequence[Any]) -> None:
    """Puts the numbers that were last noted into the laid-out text."""
    for page in pages:
        for box in page._page_box.descendants():
            if box.element_tag == "a::after" and hasattr(box, "text") and "data-page" in box.element.attrib:
                box.text = box.pango_layout.text = re.sub(
                    r"\d+(?=\D*$)", box.element.get("data-page"), box.text
                )
