"""Spares WeasyPrint work that faces do not need. Importing this loads WeasyPrint.

Each shortcut wraps one of its inner functions, acts only within `taking`, and must leave the PDF the same
to the byte, which a test holds. Where a function is not found, that shortcut is simply not taken.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import weasyprint.css
import weasyprint.document
import weasyprint.layout
import weasyprint.layout.page
import weasyprint.text.ffi
import weasyprint.text.line_break

from cardgen.support.pauses import pause

# Computed styles, by their parent and their declarations.
Styles = dict[Hashable, Any]
_FROM_ATTRIBUTES = ("lang", "anchor", "width", "height")  # these are parsed anew for each element
_FONT = [f"font_{part}" for part in ("family", "style", "stretch", "weight", "size", "variant_caps")]
_FONT += ["font_variation_settings"]
_styles: ContextVar[Styles | None] = ContextVar("styles", default=None)


@contextmanager
def taking(styles: Styles) -> Iterator[None]:
    """`styles` carries over from one document to the next, while they have the same sheets and fonts."""
    token = _styles.set(styles)
    try:
        yield
    finally:
        _styles.reset(token)


def _instead_of(owner: object, name: str) -> Callable[[Callable[..., Any]], None]:
    def wrap(shortcut: Callable[..., Any]) -> None:
        if (usual := getattr(owner, name, None)) is None:
            return

        @functools.wraps(usual)
        def either(*args: Any, **kwargs: Any) -> Any:
            styles = _styles.get()
            return usual(*args, **kwargs) if styles is None else shortcut(usual, styles, *args, **kwargs)

        setattr(owner, name, either)

    return wrap


@_instead_of(weasyprint.layout, "make_margin_boxes")
def _no_margin_boxes(*_: Any) -> tuple[()]:
    """Every page would get sixteen empty ones."""
    return ()


def _after_a_pause(usual: Callable[..., Any], _: Styles, *args: Any, **kwargs: Any) -> Any:
    """Work that nobody waits for any more ends at the next page."""
    pause()
    return usual(*args, **kwargs)


_instead_of(weasyprint.layout.page, "make_page")(_after_a_pause)
_instead_of(weasyprint.document.Page, "paint")(_after_a_pause)


@_instead_of(weasyprint.css.StyleFor, "set_computed_styles")
def _shared_style(
    usual: Callable[..., None],
    styles: Styles,
    style_for: Any,
    element: Any,
    parent: Any,
    root: Any = None,
    pseudo_type: str | None = None,
    **more: Any,
) -> None:
    """Cards are much alike, and working out a style's 150 values is half the cost of laying one out."""
    pause()
    computed = style_for.get_computed_styles()
    cascaded = style_for.get_cascaded_styles().get((element, pseudo_type), {})
    # A kept style holds on to its parent and its declarations, so their ids cannot be given to others.
    above = None if parent is None else id(computed[parent, None])
    values = (repr(value) if name in _FROM_ATTRIBUTES else id(value) for name, (value, _) in cascaded.items())
    key = (above, pseudo_type, *cascaded, *values)
    if key in styles:
        computed[element, pseudo_type] = styles[key]
    else:
        usual(style_for, element, parent, root, pseudo_type, **more)
        styles[key] = computed[element, pseudo_type]


@_instead_of(weasyprint.text.ffi.ffi, "new")
def _array_of_any_length(usual: Callable[..., Any], _: Styles, kind: Any, values: Any = None) -> Any:
    """cffi runs its C parser for each new `type[length]`, which subsetting a font asks for thrice."""
    if isinstance(values, list | tuple) and (sized := re.fullmatch(rf"(\w+)\[{len(values)}\]", kind)):
        kind = f"{sized[1]}[]"
    return usual(kind, values)


@_instead_of(weasyprint.text.line_break, "get_font_description")
def _shared_font_description(usual: Callable[..., Any], styles: Styles, style: Any) -> Any:
    """It is asked for twice a line. Pango copies it, so one can serve them all."""
    key = repr([style[name] for name in _FONT])
    if key not in styles:
        styles[key] = usual(style)
    return styles[key]
