"""Turns cards into the PDF that DriveThruCards prints, a back and a front for each copy: `--to drivethru`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from cardgen.exporters.inks import Inks
from cardgen.exporters.pdfx import PdfX
from cardgen.exporters.profiles import find_profile
from cardgen.exporters.rendering import ImageRenderer
from cardgen.exporters.separations import Separation, layers
from cardgen.exporters.shops import QUANTITIES, Order, Shop
from cardgen.exporters.target import Delivery, Row
from cardgen.exporters.vendors import INK_LIMIT, Product
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.problems import plural


def _file_name(product: Product) -> str:
    return f"cards-{product.name}.pdf"


class DriveThru(Shop):
    id = "drivethru"

    def __init__(self, deck: Deck, cards: Sequence[Card], dpi: int | None, icc: Path | None) -> None:
        super().__init__(deck, cards, dpi)
        self.profile = find_profile(deck, icc)
        self.inks = Inks(self.profile.data, deck.spec.vendors.drivethru.ink_limit or INK_LIMIT)

    def fill(self, order: Order, renderer: ImageRenderer) -> Delivery:
        about = {}
        rows: list[Row] = [("size", "id", "name", "count", "file", "first_page", "last_page")]
        for product, items in order.items():
            name, pages = _file_name(product), 0
            for card in (item.card for item in items):
                rows.append(
                    (product.name, card.id, card.name, card.count, name, pages + 1, pages + 2 * card.count)
                )
                pages += 2 * card.count
            about[name] = f"{plural(pages // 2, 'card')} on {pages:,} pages, back then front"
        about[QUANTITIES] = "each card's pages"
        advice = (
            f"CMYK through {self.profile.description} ({self.profile.path}), ink within {self.inks.limit}%."
        )
        return Delivery(self._files(order, renderer), about, {QUANTITIES: rows}, [advice])

    def _files(self, order: Order, renderer: ImageRenderer) -> Iterator[tuple[str, bytes]]:
        for product, items in order.items():
            pdf = PdfX(self.deck.title or self.deck.name, product, self.profile)
            card_images = list(
                {
                    card_image.recipe: card_image for item in items for card_image in (item.back, item.front)
                }.values()
            )
            jobs = [Separation(card_image, self.inks) for card_image in card_images]
            drawings = {
                card_images[at].recipe: pdf.drawing(layers(data), card_images[at].turn)
                for at, data in renderer.render("Separating inks", jobs)
            }
            for item in items:
                for card_image in (item.back, item.front) * item.card.count:
                    pdf.add_page(drawings[card_image.recipe])
            yield _file_name(product), pdf.saved()
