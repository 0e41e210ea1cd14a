"""Draws a PDF's pages small, with the cuts on them, so that a wrong grid is seen before any paper is used."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from cardgen.source.pdf.cutting import Copy
from cardgen.source.pdf.rendering import POINT, render

_FRONT, _BACK, _GROUND = "#e6007e", "#0077e6", "#e7e5e4"
_MOST_PAGES, _GAP, _CAPTION = 120, 16, 24


def proof_picture(
    document: Any, numbers: Sequence[int], copies: Sequence[Copy], tilts: dict[int, float]
) -> bytes:
    shown = numbers[:_MOST_PAGES]
    columns = min(len(shown), max(4, math.ceil(math.sqrt(len(shown)))))
    sizes = {number: [side * POINT for side in document.get_page_size(number - 1)] for number in shown}
    widest, tallest = (max(sides) for sides in zip(*sizes.values(), strict=True))
    scale = min(4, max(240, 2_000 / columns) / max(widest, tallest * 0.75), 640 / widest)
    step = math.ceil(widest * scale) + _GAP, math.ceil(tallest * scale) + _GAP + _CAPTION
    proof = Image.new(
        "RGB", (max(560, columns * step[0] + _GAP), math.ceil(len(shown) / columns) * step[1] + 50), _GROUND
    )
    draw, font = ImageDraw.Draw(proof), ImageFont.load_default(15)
    more = f" Only the first {_MOST_PAGES} pages are shown." * (len(numbers) > len(shown))
    draw.text(
        (_GAP, 12), f"Fronts are cut along the pink lines, and backs along the blue.{more}", "black", font
    )
    for index, number in enumerate(shown):
        left, top = _GAP + index % columns * step[0], 42 + index // columns * step[1] + _CAPTION
        width, height = sizes[number]
        pixels = max(1, round(width * scale)), max(1, round(height * scale))
        picture = render(document[number - 1], (0, 0, width, height), pixels, tilts.get(number, 0))
        fronts = {copy.front.box for copy in copies if copy.front.area.page == number}
        backs = {copy.back.box for copy in copies if copy.back and copy.back.area.page == number}
        proof.paste(
            picture if fronts or backs else Image.blend(picture, Image.new("RGB", pixels, _GROUND), 0.6),
            (left, top),
        )
        for boxes, color in ((fronts, _FRONT), (backs, _BACK)):
            for x, y, across, down in sorted(boxes):
                box = (
                    left + x * scale,
                    top + y * scale,
                    left + (x + across) * scale,
                    top + (y + down) * scale,
                )
                draw.rectangle((box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1), outline="white", width=4)
                draw.rectangle(box, outline=color, width=2)
        words = (
            f"{len(fronts)} front{'s' * (len(fronts) > 1)}" if fronts else "backs" if backs else "passed over"
        )
        draw.text((left, top - 20), f"Page {number}: {words}", "black", font)
    proof.save(file := io.BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
