"""The `vendors` key of a deck: a print shop's figures, where they differ from the built-in ones."""

from __future__ import annotations

import re
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema, model_validator

from cardgen import limits
from cardgen.model.measures import INCH, MM, Size, parse_size
from cardgen.model.spec.kinds import CardShape, CardSize, Part, Text, parsed
from cardgen.model.spec.printing import MOST_BLEED
from cardgen.problems import Mistake, quoted

SHOP_DPI = 300  # shops give their canvases in pixels at this


def parse_canvas(text: str) -> Size:
    hint = f"write pixels at {SHOP_DPI} dpi, as in 825x1125px, or a size, as in 2.75x3.75in"
    word = text.strip().lower()
    if found := re.fullmatch(r"(\d{1,5})\s*(?:px)?\s*[x×]\s*(\d{1,5})\s*px", word):
        return Size(round(int(found[1]) * INCH / SHOP_DPI), round(int(found[2]) * INCH / SHOP_DPI))
    if not word.endswith(("mm", "cm", "in", "pt")):
        raise Mistake(f"{quoted(text)} is not a canvas with a unit", hint)
    return parse_size(text, {}, "canvas")


def parse_base_url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", text.strip(), re.IGNORECASE):
        hint = "write it as https://example.com/my-game/, with %20 for a space and no ? or #"
        raise Mistake(f"{quoted(text)} is not the web address of a folder", hint)
    return text.strip().rstrip("/") + "/"


def _whole(least: int, most: int, unit: str = "") -> Any:
    def parse(text: str) -> int:
        digits = text.strip().removesuffix(unit).strip()
        if not (re.fullmatch(r"[0-9]{1,9}", digits) and least <= int(digits) <= most):
            raise Mistake(
                f"{quoted(text)} is out of place here", f"use a whole number from {least} to {most}"
            )
        return int(digits)

    return parsed(parse)


_NUMBER = WithJsonSchema({"type": ["integer", "string"]})
_Canvas = Annotated[
    Size, parsed(parse_canvas), WithJsonSchema({"type": "string", "examples": ["825x1125px", "2.75x3.75in"]})
]


class ProductSpec(Part):
    size: CardSize = Field(description="The card's size when cut: a name, or width x height.")
    canvas: _Canvas = Field(description="The picture or page that the shop wants, with the card centred.")
    shape: CardShape = Field("rectangle", description="The card's outline.")

    @model_validator(mode="after")
    def _holds_the_card(self) -> ProductSpec:
        spare = (self.canvas.width - self.size.width, self.canvas.height - self.size.height)
        hint = "give the card's size plus its bleed, the same way up"
        if min(spare) < -INCH / SHOP_DPI:
            raise Mistake(f"a canvas of {self.canvas} cannot hold a card of {self.size}", hint)
        if max(spare) > 2 * MOST_BLEED:
            message = (
                f"a canvas of {self.canvas} leaves over {MOST_BLEED // MM} mm round a card of {self.size}"
            )
            raise Mistake(message, hint)
        return self


class ShopSpec(Part):
    sizes: tuple[ProductSpec, ...] = Field(
        (), description="Sizes to add, or to put in place of built-in ones."
    )
    min_dpi: Annotated[int, _whole(1, 2400, "dpi"), _NUMBER] | None = Field(
        None, description="Preflight warns of art below this. 300 by default."
    )
    max_cards: Annotated[int, _whole(1, limits.COPIES), _NUMBER] | None = Field(
        None, description="Preflight warns of more cards of one size than this."
    )


class PressSpec(ShopSpec):
    ink_limit: Annotated[int, _whole(100, 400, "%"), _NUMBER] | None = Field(
        None, description="The most that the four inks may add up to, in per cent. 240 by default."
    )
    icc: Text | None = Field(None, description="A CMYK profile in the deck's folder.")


class TableSimulatorSpec(Part):
    base_url: Annotated[str, parsed(parse_base_url), WithJsonSchema({"type": "string"})] | None = Field(
        None, description="The web folder that will hold the sheets."
    )
    max_pixels: Annotated[int, _whole(512, 8192, "px"), _NUMBER] | None = Field(
        None, description="The longest side of a sheet. 4096 by default."
    )


class VendorsSpec(Part):
    tgc: ShopSpec = Field(default_factory=ShopSpec, description="The Game Crafter.")
    mpc: ShopSpec = Field(default_factory=ShopSpec, description="MakePlayingCards.")
    drivethru: PressSpec = Field(default_factory=PressSpec, description="DriveThruCards.")
    tts: TableSimulatorSpec = Field(default_factory=TableSimulatorSpec, description="Tabletop Simulator.")
