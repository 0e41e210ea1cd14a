"""The one switch for all patches, which keeps them from any other user of WeasyPrint in the process."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

# Computed styles, by their parent and their declarations.
Styles = dict[Hashable, Any]
Function = Callable[..., Any]

TAKE_SHORTCUTS = True  # the tests compare the PDF with and without


@dataclass(frozen=True)
class _Layout:
    styles: Styles | None  # None unless faces are being laid out


_layout: ContextVar[_Layout | None] = ContextVar("cardgen_layout", default=None)


@contextmanager
def patches_on(styles: Styles | None = None) -> Iterator[None]:
    """Switches the patches on for this thread, and with `styles` the shortcuts for faces too.

    `styles` carries over from one document to the next, while they have the same sheets and fonts.
    """
    token = _layout.set(_Layout(styles))
    try:
        yield
    finally:
        _layout.reset(token)


def patched(usual: Function, patch: Function) -> Function:
    """A function that calls `patch(usual, ...)` while the patches are on, and `usual(...)` otherwise."""

    @functools.wraps(usual, updated=())
    def either(*args: Any, **kwargs: Any) -> Any:
        return usual(*args, **kwargs) if _layout.get() is None else patch(usual, *args, **kwargs)

    return either


def instead_of(owner: object, name: str) -> Callable[[Function], None]:
    """Decorates a patch of `owner.name`, which is given the usual function and then its arguments."""
    return lambda patch: setattr(owner, name, patched(getattr(owner, name), patch))


def shortcut_for(owner: object, name: str) -> Callable[[Function], None]:
    """Decorates a patch that only saves time. One whose function is gone is simply not taken."""

    def install(shortcut: Function) -> None:
        if (usual := getattr(owner, name, None)) is None:
            return

        @functools.wraps(usual, updated=())
        def either(*args: Any, **kwargs: Any) -> Any:
            if _layout.get() is None or not TAKE_SHORTCUTS:
                return usual(*args, **kwargs)
            return shortcut(usual, *args, **kwargs)

        setattr(owner, name, either)

    return install


def kept_styles() -> Styles | None:
    """The styles of the faces that are being laid out, or None in any other layout."""
    layout = _layout.get()
    return layout.styles if layout else None
