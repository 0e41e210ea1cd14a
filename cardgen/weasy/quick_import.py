"""Halves the time that importing WeasyPrint takes, which every build and every worker pays.

It swaps things that all threads share, so only cardgen's own processes use it.
"""

from __future__ import annotations

import ctypes.util
import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

_SUBSET, _INSTANCER = "fontTools.subset", "fontTools.varLib.instancer"


class _Later(ModuleType):
    """Stands in for a module until something in it is called."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *args, **kwargs: getattr(importlib.import_module(self.__name__), name)(*args, **kwargs)


@contextmanager
def quick_import() -> Iterator[None]:
    # WeasyPrint tries each library's Windows name first, and on Linux Python runs gcc and ld to look for it.
    # The names that follow are the ones that Linux opens directly.
    search = ctypes.util.find_library
    if sys.platform == "linux":
        ctypes.util.find_library = lambda name: None
    # These are used only for variable fonts, and where HarfBuzz cannot subset.
    put_off = {name: _Later(name) for name in (_SUBSET, _INSTANCER) if name not in sys.modules}
    sys.modules.update(put_off)
    try:
        yield
    finally:
        ctypes.util.find_library = search
        for name in put_off:
            del sys.modules[name]
