"""Writes a finished face as HTML: for the web pages, and for WeasyPrint where it has to draw the face."""

from __future__ import annotations

from html import escape

from cardgen.assets.drawings import data_address
from cardgen.assets.edges import Edge
from cardgen.assets.store import AssetStore
from cardgen.faces.face import FaceOptions
from cardgen.faces.finished.surround import FADED, Surround, on_white, surround_of
from cardgen.faces.finished_face import Finished
from cardgen.faces.markup import FaceMarkup
from cardgen.model.measures import INCH, MM, Size, outline
from cardgen.support.cache import digest


def _box(width: float, height: float, within: Size) -> str:
    lengths = ((within.width - width) / 2, (within.height - height) / 2, width, height)
    return "position:absolute;left:{:.3f}mm;top:{:.3f}mm;width:{:.3f}mm;height:{:.3f}mm".format(
        *(length / MM for length in lengths)
    )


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
    sides = (finished.height, finished.width) if finished.turn % 180 else (finished.width, finished.height)
    style = f"{_box(*sides, shown)};max-width:none" + f";transform:rotate({finished.turn}deg)" * bool(
        finished.turn
    )
    style += f";opacity:{FADED}" * (fade and options.low_ink)
    under = ""
    if surround.bleed:
        address = data_address("image/jpeg", surround.bleed)
        under = f'<img class="cg-bleed" style="object-fit:fill" src="{address}" alt="" data-decor>'
    box = _box(shown.width, shown.height, face)
    # An export can then draw the outermost pixels out, at its own resolution.
    is_trim = shown == face and surround.edge == Edge() and not (finished.has_bleed or options.low_ink)
    kind = "cg-finished cg-face" if is_trim else "cg-finished"
    paper = "" if finished.exported or options.low_ink else "background:#fff;"
    return (
        f'{under}<div class="{kind}" style="{box};overflow:hidden;{paper}{clip}">'
        f'<img style="{style}" src="{finished.asset}" alt="" aria-label="{escape(finished.label)}"></div>'
    )


def card_html(face: FaceMarkup, finished: Finished, surround: Surround, options: FaceOptions) -> str:
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in face.attributes)
    return f"<div{attributes}>{markup(finished, surround, face.size, options, True)}</div>"


def markup_for_layout(finished: Finished, face: FaceMarkup, store: AssetStore, options: FaceOptions) -> str:
    """For a drawing that stays vector, and for a deck whose CSS may add to its cards. Raises Mistake."""
    key = digest("finished", repr((finished, face.size, face.shape, options.bleed, options.low_ink)))
    if (known := store.cache.get(key)) is None:
        data = store.assets[finished.asset]()
        if finished.asset.endswith(".svg"):
            sides = (
                (finished.height, finished.width)
                if finished.turn % 180
                else (finished.width, finished.height)
            )
            data = store.drawings.pixels(data, *(side * 200 / INCH for side in sides))
        surround = surround_of(on_white(data, finished.file, finished.exported), finished, face, options)
        store.cache.put(key, known := markup(finished, surround, face.size, options, False).encode())
    return known.decode()
