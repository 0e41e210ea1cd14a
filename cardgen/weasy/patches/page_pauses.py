"""Lets the preview stop a layout at the next page. WeasyPrint has no way to interrupt one."""

from __future__ import annotations

from typing import Any

import weasyprint.document
import weasyprint.layout.page

from cardgen.support.pauses import pause
from cardgen.weasy.patches.switch import Function, instead_of


def _after_a_pause(usual: Function, *args: Any, **kwargs: Any) -> Any:
    pause()
    return usual(*args, **kwargs)


instead_of(weasyprint.layout.page, "make_page")(_after_a_pause)
instead_of(weasyprint.document.Page, "paint")(_after_a_pause)
