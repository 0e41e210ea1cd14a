"""Keeps an SVG drawing as it is where WeasyPrint draws it right, and else has resvg turn it into pixels."""

from __future__ import annotations

import math
import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cardgen.assets import system_fonts
from cardgen.assets.drawings import data_address, with_even_corners
from cardgen.assets.svg_features import drawn_elements, unknown_features
from cardgen.assets.svg_fonts import DrawingFonts, drawing_fonts
from cardgen.model.deck import Deck
from cardgen.problems import Mistake, Position, Problem, quoted
from cardgen.source.pictures.header import Header, svg_size
from cardgen.support.bounded_process import Stopped, call_bounded
from cardgen.support.cache import Cache, digest

SECONDS = 30
_MOST_PIXELS = 30_000_000
_UNSIZED = Header(300, 150)  # as in a browser


def _address(element: Element) -> str:
    return next((value for name, value in element.attrib.items() if name.endswith("href")), "")


class Drawings:
    """Makes a deck's SVG drawings printable. Each must stand alone, as `standalone_svg` leaves it."""

    def __init__(self, deck: Deck, cache: Cache, problems: list[Problem]) -> None:
        self.deck, self.cache, self.problems = deck, cache, problems
        self._drawn: dict[str, bytes] = {}

    def warn(self, path: Path, what: str, hint: str) -> None:
        problem = Problem("picture", f"{quoted(path.name)} {what}", Position(str(path)), hint, "warning")
        self.problems += [problem] * (problem not in self.problems)

    def printable(self, path: Path, data: bytes, width: float, height: float) -> tuple[bytes, bytes]:
        """An SVG of the same size and look, and the bytes by which it is named.

        Its pixels, if it needs any, cover `width` by `height`. One that stays vector keeps its name.
        """
        svg = ElementTree.fromstring(data)
        unknown = next(unknown_features(svg), None)
        fonts = drawing_fonts(svg, self.deck)
        if unknown is None and not fonts.beyond_weasyprint:
            return with_even_corners(data), data
        if any(tag == "use" and _address(each).startswith("data:") for tag, each in drawn_elements(svg)):
            if others := set(unknown_features(svg)) - {"href", "<use> of that kind"}:
                what = f"uses a part of another file together with {min(others)}, and may print wrong"
                self.warn(path, what, "copy that part into the drawing, or save it as a PNG")
            return data, data  # only WeasyPrint follows such a link
        size = svg_size(svg.attrib) or _UNSIZED
        sides = "".join(f' {name}="{svg.get(name)}"' for name in ("width", "height") if _is_length(svg, name))
        try:
            picture = data_address("image/png", self._pixels(svg, fonts, width, height))
        except Mistake as mistake:
            self.warn(path, f"may print wrong, since {mistake}", mistake.hint)
            return data, data
        box = f'width="{size.width:g}" height="{size.height:g}"'
        wrapped = (
            f'<svg xmlns="http://www.w3.org/2000/svg"{sides} viewBox="0 0 {size.width:g} {size.height:g}">'
            f'<image {box} preserveAspectRatio="none" href="{picture}"/></svg>'
        ).encode()
        return wrapped, wrapped

    def pixels(self, data: bytes, width: float, height: float) -> bytes:
        """A PNG that covers `width` by `height`. Raises Mistake."""
        svg = ElementTree.fromstring(data)
        return self._pixels(svg, drawing_fonts(svg, self.deck), width, height)

    def _pixels(self, svg: Element, fonts: DrawingFonts, width: float, height: float) -> bytes:
        size = svg_size(svg.attrib) or _UNSIZED
        zoom = max(width / size.width, height / size.height)
        zoom = min(zoom, math.sqrt(_MOST_PIXELS / (size.width * size.height)))
        across, down = (max(1, round(side * zoom)) for side in (size.width, size.height))
        svg.set("viewBox", svg.get("viewBox") or f"0 0 {size.width} {size.height}")
        svg.attrib |= {"width": str(across), "height": str(down)}
        for tag, element in drawn_elements(svg):
            # resvg would take anything but a whole data: address for the name of a file.
            if tag == "image" and not re.match(r"data:[\w/+;=.-]*,", _address(element)):
                element.attrib = {k: v for k, v in element.attrib.items() if not k.endswith("href")}
        text = ElementTree.tostring(svg, encoding="unicode")
        machine = system_fonts.fingerprint() if fonts.files else ""
        key = digest(
            "resvg",
            text,
            machine,
            repr(fonts.generic),
            *(part or "" for file in fonts.files for part in file),
        )
        if (known := self._drawn.get(key) or self.cache.get(key)) is None:
            try:
                known = call_bounded(
                    "cardgen.assets.resvg_call:draw", SECONDS, text, fonts.files, dict(fonts.generic)
                )
            except (Stopped, ValueError) as error:
                why = error if isinstance(error, Stopped) else f"fails ({error})"
                raise Mistake(f"drawing it {why}", "simplify it, or save it as a PNG") from None
            self.cache.put(key, known)
        self._drawn[key] = known
        return known


def _is_length(svg: Element, name: str) -> bool:
    return bool(re.fullmatch(r"[\d.]+[a-z]*", svg.get(name, "")))
