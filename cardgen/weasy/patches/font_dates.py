"""Keeps the time of day out of embedded fonts, so that two builds give the same bytes.

WeasyPrint saves emoji and variable fonts with fontTools, which stamps them unless it is told not to.
"""

from typing import Any

import weasyprint.pdf.fonts

from cardgen.weasy.patches.switch import Function, instead_of


@instead_of(weasyprint.pdf.fonts, "TTFont")
def _undated(usual: Function, *args: Any, **kwargs: Any) -> Any:
    return usual(*args, **{"recalcTimestamp": False, **kwargs})
