"""Turns a frame picture into layers to start from: the art, the frame, and a box for each field."""

from __future__ import annotations

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageStat

from cardgen.assets import colors
from cardgen.faces.layers.geometry import Frame, grown
from cardgen.faces.templates import FaceTemplates
from cardgen.faces.themed.design import Design, Rect
from cardgen.model.card import Card
from cardgen.model.colors import as_hex
from cardgen.preview.design.field_layers import Entry, box, expression_for, literal
from cardgen.preview.design.from_look import Look

_ACROSS = 210  # pixels, at which the frame is looked at
_SMALLEST_WINDOW = 0.05  # of the frame's area


def _small(data: bytes, is_drawing: bool, place: Rect) -> Image.Image:
    if is_drawing:
        import resvg_py

        data = bytes(
            resvg_py.svg_to_bytes(svg_string=data.decode(), width=_ACROSS, dpi=96, skip_system_fonts=True)
        )
    return (
        Image.open(io.BytesIO(data))
        .convert("RGBA")
        .resize((_ACROSS, round(_ACROSS * place.height / place.width)))
    )


def _window(picture: Image.Image, place: Rect) -> Rect | None:
    """The largest clear patch. Clear corners, as a rounded frame has, are too small to count."""
    clear = picture.getchannel("A").point(lambda alpha: 255 * (alpha < 128))
    patches = []
    for y in range(0, clear.height, 12):
        for x in range(0, clear.width, 12):
            if clear.getpixel((x, y)) == 255:
                ImageDraw.floodfill(clear, (x, y), 1)
                patch = clear.point(lambda value: 255 * (value == 1))
                patches.append((patch.histogram()[255], patch.getbbox()))
                clear.paste(0, mask=patch)
    area, bounds = max(patches, default=(0, None))
    if not bounds or area < _SMALLEST_WINDOW * clear.width * clear.height:
        return None
    scale = place.width / clear.width
    left, top, right, bottom = (side * scale for side in bounds)
    return Rect.between(place.left + left, place.top + top, place.left + right, place.top + bottom)


def _color_under(picture: Image.Image, place: Rect, rect: Sequence[float]) -> str | None:
    """None where the art would show through."""
    scale, (left, top, width, height) = picture.width / place.width, rect
    x, y = (left - place.left) * scale, (top - place.top) * scale
    *channels, alpha = ImageStat.Stat(
        picture.crop((int(x), int(y), int(x + width * scale) + 1, int(y + height * scale) + 1))
    ).median
    return as_hex(list(channels)) if alpha > 200 else None


def frame_layers(templates: FaceTemplates, cards: Sequence[Card], name: str, back: bool) -> list[Entry]:
    """Raises Mistake for a picture that cannot be read."""
    card, store = cards[0], templates.store
    size = card.size.turned() if card.landscape and not back else card.size
    frame, address = Frame.of(size, templates.options.bleed), store.picture(name, size)
    width, height = store.proportions(address) or frame.card[2:]
    has_bleed = (
        min((frame.card, frame.bleed), key=lambda r: abs(r.width / r.height - width / height)) is frame.bleed
    )
    place = frame.bleed if has_bleed else frame.card
    picture = _small(store.assets[address](), address.endswith(".svg"), place)
    edge = _color_under(picture, place, (place.left, place.top + place.height / 4, 0.5, place.height / 2))
    ground: Entry = {
        "name": "ground",
        "shape": "rectangle",
        "box": "bleed",
        "fill": edge if edge and not has_bleed else "card",
    }
    own: Entry = {"name": "frame", "image": literal(name), "box": "bleed" if has_bleed else "card"}
    if back:
        return [ground, own]
    look, window = Look(templates, cards, Design()), _window(picture, place)
    if window and window.bottom < frame.safe.bottom - 15:
        look.boxes = look.layout.boxes(max(window.bottom + 1 - look.layout.panel.top, 1), look.boxes.size)
    art: list[Entry] = []
    if look.art_field and (spot := grown(window, 0.6, 0.6) if window else look.boxes.art):
        art = [{"name": "art", "image": expression_for(look.deck, look.art_field), "box": box(spot)}]
    printed = look.printed()
    for entry in printed:
        if entry["name"] in ("title", "subtitle", "footer", "words") or entry["box"] == box(look.boxes.words):
            under = _color_under(picture, place, entry["box"])
            entry.pop("outline", None)
            entry |= {"color": colors.ink_on(under)} if under else {"color": "white", "outline": "black"}
    return [ground, *([*art, own] if window else [own, *art]), *printed]
