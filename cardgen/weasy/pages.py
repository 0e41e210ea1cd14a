"""Crops a face's page, and sets small pages of cardgen's own. Importing this loads WeasyPrint."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint import HTML

from cardgen.model.measures import MM, Size
from cardgen.weasy.fetcher import BASE_URL, Fetcher
from cardgen.weasy.inline_style import add_style
from cardgen.weasy.library import fonts_for, own_layout
from cardgen.weasy.measure import PX, card_box


def has_card(page: Any) -> bool:
    try:
        card_box(page)
    except (IndexError, AttributeError):
        return False
    return True


def crop(page: Any, card: Element, size: Size, bleed: int) -> None:
    """Cuts the very tall page that a face was laid out on down to the card and its bleed."""
    page.width, page.height = (size.width + 2 * bleed) / PX, (size.height + 2 * bleed) / PX
    page.bleed = dict.fromkeys(page.bleed, 0)
    page.anchors, page.links, page.bookmarks = {}, [], []
    background = card_box(page).background
    if background and background.color.alpha and tuple(background.color.coordinates) != (1, 1, 1):
        # A colour given to `.card` itself is meant to reach the cut, so it runs on into the bleed.
        red, green, blue = (round(255 * (c or 0)) for c in background.color.to("srgb").coordinates)
        color = f"rgb({red} {green} {blue} / {background.color.alpha:g})"
        add_style(card, f"box-shadow:0 0 0 {bleed / MM:g}mm {color}")
        page.paint = partial(_paint_on, background.color, page, page.paint)


def _paint_on(color: Any, page: Any, paint: Any, stream: Any, scale: float = 1) -> None:
    with stream.stacked():
        stream.set_color(color)
        stream.rectangle(0, 0, page.width * scale, page.height * scale)
        stream.fill()
    paint(stream, scale)


def one_page(html: str, assets: Mapping[str, Callable[[], bytes]], anchor: str) -> tuple[bytes, float]:
    """The PDF of a small page, and how many px from its left the element with the id `anchor` lies."""
    with own_layout():
        source = HTML(string=html, base_url=BASE_URL, url_fetcher=Fetcher(assets))
        document = source.render(font_config=fonts_for(source))
        return document.write_pdf(), document.pages[0].anchors[anchor][0]


def whole_document(html: str, assets: Mapping[str, Callable[[], bytes]]) -> tuple[bytes, int]:
    """The PDF of one of cardgen's own pages, and its number of pages."""
    with own_layout():
        source = HTML(string=html, base_url=BASE_URL, url_fetcher=Fetcher(assets))
        document = source.render(font_config=fonts_for(source))
        return document.write_pdf(pdf_identifier=False), len(document.pages)
