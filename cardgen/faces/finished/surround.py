"""Works out what is drawn round a finished picture, and how much of its own edge gives way to that."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from cardgen.assets.edges import Edge, find_edge, made_bleed
from cardgen.faces.face import FaceOptions
from cardgen.faces.finished_face import Finished
from cardgen.faces.markup import FaceMarkup
from cardgen.model.measures import INCH, Shape, Size
from cardgen.source.pictures.opening import opened

FADED = 0.22  # with low ink, as any other picture
_EDGE_DPI = 140
_CUT_LINE = 300  # along the edge of a PDF's card lie half a cut line, or a sliver of its neighbour


@dataclass(frozen=True)
class Surround:
    bleed: bytes = b""  # a JPEG of the whole page, to lie under the picture
    edge: Edge = Edge()  # noqa: RUF009 (frozen)
    shape: Shape = "rectangle"  # to which the picture is clipped


def on_white(data: bytes, finished: Finished) -> Image.Image:
    """Decodes a PNG, or a JPEG only as finely as its edge needs, to RGB. Raises Mistake."""
    with opened(Path(finished.file), data) as image:
        least = max(1, min(finished.width, finished.height) * _EDGE_DPI // INCH)
        image.draft(None, (least, least))
        image.load()
        if not image.has_transparency_data or finished.exported:
            return image if image.mode == "RGB" else image.convert("RGB")
        image = image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
        return paper


def surround_of(picture: Image.Image, finished: Finished, face: FaceMarkup, options: FaceOptions) -> Surround:
    drawn = Size(finished.width, finished.height)
    page = Size(face.size.width + 2 * options.bleed, face.size.height + 2 * options.bleed)
    if options.low_ink or (
        finished.has_bleed and drawn.width >= page.width - 2 and drawn.height >= page.height - 2
    ):
        return Surround()
    picture = picture.rotate(-finished.turn, expand=True) if finished.turn else picture
    shape: Shape = "rectangle"
    if finished.exported:
        edge = Edge()
    elif finished.has_bleed:
        edge = Edge(_CUT_LINE if finished.area else 0)
    elif face.shape == "rectangle":
        edge = find_edge(picture, drawn, _CUT_LINE if finished.area else 0)
    else:
        edge, shape = Edge(_CUT_LINE), face.shape
    return Surround(made_bleed(picture, drawn, page, edge, shape), edge, shape)
