"""Centres a box with automatic margins in right-to-left text.

WeasyPrint moves such a box to the right edge and then adds its left margin too.
"""

from __future__ import annotations

from typing import Any

from weasyprint.layout import block

from cardgen.weasy.patches.switch import Function, instead_of


def _placed(usual: Function, box: Any, containing_block: Any, *args: Any, **kwargs: Any) -> None:
    start = getattr(box, "position_x", None) if "auto" in (box.margin_left, box.margin_right) else None
    usual(box, containing_block, *args, **kwargs)
    if start is not None and box.position_x != start:
        box.position_x = start + containing_block.width - box.margin_width()


_for_pictures = block.block_level_width.without_min_max  # these are placed rightly, in another way
instead_of(block, "block_level_width")(_placed)
block.block_level_width.without_min_max = _for_pictures
