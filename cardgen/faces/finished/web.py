"""Writes a finished face as HTML: for the web pages, and for WeasyPrint where it has to draw the face."""

from __future__ import annotations

import base64
from html import escape
from typing import TYPE_CHECKING

from cardgen.assets.edges import Edge
from cardgen.faces.face import FaceOptions
from cardgen.faces.finished.surround import FADED, Surround, on_white, surround_of
from cardgen.faces.finished_face import Finished
from cardgen.faces.markup import FaceMarkup
from cardgen.model.measures import INCH, MM, Size, outline
from cardgen.support.cache import digest

if TYPE_CHECKING:  # a worker need not load the whole model
    from cardgen.assets.store import AssetStore


def _box(width: float, height: float, within: Size) -> str:
    lengths = ((within.width - width) / 2, (within.height - height) / 2, width, height)
    return "position:absolute;left:{:.3f}mm;top:{:.3f}mm;width:{:.3f}mm;height:{:.3f}mm".format(
        *(length / MM for length in lengths)
    )


def _unturned(finished: Finished) -> tuple[int, int]:
    """The picture's width and height before its turn."""
    return (finished.height, finished.width) if finished.turn % 180 else (finished.width, finished.height)


def shown_size(finished: Finished, surround: Surround, face: Size, options: FaceOptions) -> Size:
    """How much of the picture shows, in the middle of the face."""
    bleed, rim = 0 if options.low_ink else options.bleed, surround.edge.rim
    return Size(
        min(finished.width - 2 * rim, face.width + 2 * bleed),
        min(finished.height - 2 * rim, face.height + 2 * bleed),
    )


def markup(finished: Finished, surround: Surround, face: Size, options: FaceOptions, fade: bool) -> str:
    shown = shown_size(finished, surround, face, options)
    clip = (
        f"border-radius:{surround.edge.radius / MM:g}mm"
        if surround.shape == "rectangle"
        else "border-radius:50%"
    )
    if surround.shape == "hex" and fade:  # only a browser knows `clip-path`
        corners = ",".join(f"{x / MM:.2f}mm {y / MM:.2f}mm" for x, y in outline("hex", shown))
        clip = f"clip-path:polygon({corners})"
    elif surround.shape == "hex":
        clip = ""
    style = f"{_box(*_unturned(finished), shown)};max-width:none"
    style += f";transform:rotate({finished.turn}deg)" * bool(finished.turn)
    style += f";opacity:{FADED}" * (fade and options.low_ink)
    under = ""
    if surround.bleed:
        address = f"data:image/jpeg;base64,{base64.b64encode(surround.bleed).decode()}"
        under = f'<img class="cg-bleed" style="object-fit:fill" src="{address}" alt="" data-decor>'
    box = _box(shown.width, shown.height, face)
    # An export can then draw the outermost pixels out, at its own resolution.
    is_trim = shown == face and surround.edge == Edge() and not (finished.has_bleed or options.low_ink)
    kind = "cg-finished cg-face" if is_trim else "cg-finished"
    # Paper under a transparent picture. It stops short of the edge, where it would show as a fringe.
    if surround.bleed and not finished.exported and not finished.asset.endswith(".jpg"):
        under += (
            f'<div style="{_box(shown.width - 400, shown.height - 400, face)};background:#fff;{clip}"></div>'
        )
    return (
        f'{under}<div class="{kind}" style="{box};overflow:hidden;{clip}">'
        f'<img style="{style}" src="{finished.asset}" alt="" aria-label="{escape(finished.label)}"></div>'
    )


def card_html(face: FaceMarkup, inside: str) -> str:
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in face.attributes)
    return f"<div{attributes}>{inside}</div>"


def markup_for_layout(finished: Finished, face: FaceMarkup, store: AssetStore, options: FaceOptions) -> str:
    """The markup by which WeasyPrint draws a finished face. Raises Mistake.

    That is needed for a drawing that stays vector, and for a deck whose CSS may add to its cards.
    """
    key = digest("finished", repr((finished, face.size, face.shape, options.bleed, options.low_ink)))
    if (known := store.cache.get(key)) is None:
        data = store.assets[finished.asset]()
        if finished.asset.endswith(".svg"):
            data = store.drawings.pixels(data, *(side * 200 / INCH for side in _unturned(finished)))
        surround = surround_of(on_white(data, finished), finished, face, options)
        store.cache.put(key, known := markup(finished, surround, face.size, options, False).encode())
    return known.decode()
