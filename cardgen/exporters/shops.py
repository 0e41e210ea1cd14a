"""Turns cards into an order at a print shop: `--to tgc` and `--to mpc`, and what `drivethru` shares."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

from cardgen.exporters.card_images import CardImage, bleed_to_fill, image_of, in_pixels, turns
from cardgen.exporters.names import back_stems, stems
from cardgen.exporters.preflight import Item, preflight
from cardgen.exporters.rendering import ImageRenderer
from cardgen.exporters.target import Delivery, Row
from cardgen.exporters.vendors import Product, by_product, vendor_for
from cardgen.faces.face import Faces
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.spec.vendors import SHOP_DPI
from cardgen.problems import plural

QUANTITIES = "quantities.csv"
Order = dict[Product, list[Item]]


class Shop:
    """An export to a print shop that takes a picture for each face.

    Each size is a product of its own, and so gets its own files.
    """

    id: str

    def __init__(self, deck: Deck, cards: Sequence[Card], dpi: int | None) -> None:
        self.deck, self.dpi, self.vendor = deck, dpi or SHOP_DPI, vendor_for(deck, self.id)
        self.cards = by_product(deck, cards, self.vendor)
        self.canvases = {product: in_pixels(product.canvas, self.dpi) for product in self.cards}
        self.bleed = max(
            bleed_to_fill(self.canvases[product], size, self.dpi)
            for product, alike in self.cards.items()
            for size in {card.size for card in alike}
        )

    def deliver(self, faces: Faces, renderer: ImageRenderer) -> Delivery:
        own = stems(card.id for card in self.deck.cards)
        order = {product: list(self._items(product, faces, own)) for product in self.cards}
        problems, proofs = preflight(self.deck, self.vendor, list(chain(*order.values())), renderer)
        delivery = self.fill(order, renderer)
        more = f", with {plural(len(proofs) - 1, 'more page')} beside it" if len(proofs) > 1 else ""
        delivery.about["proof.png"] = f"look at this first: every face with its cut and safe lines{more}"
        delivery.files = chain(delivery.files, proofs.items())
        delivery.problems += problems
        return delivery

    def fill(self, order: Order, renderer: ImageRenderer) -> Delivery:
        raise NotImplementedError

    def _items(self, product: Product, faces: Faces, own: dict[str, str]) -> Iterator[Item]:
        cards, canvas = self.cards[product], self.canvases[product]
        backs = back_stems(cards, faces.backs, own)
        for card in cards:
            front_turn, back_turn = turns(card, product.size)
            front = image_of(card, faces, False, self.dpi, canvas, front_turn)
            back = image_of(card, faces, True, self.dpi, canvas, back_turn)
            yield Item(card, product, own[card.id], front, back, backs[card.id])


class _PictureShop(Shop):
    advice: str

    def names(self, item: Item) -> tuple[str, str]:
        """The files of a card's front and back, within the product's folder."""
        raise NotImplementedError

    def fill(self, order: Order, renderer: ImageRenderer) -> Delivery:
        card_images: dict[str, CardImage] = {}
        about = {}
        rows: list[Row] = [("size", "id", "name", "count", "front", "back", "first_slot", "last_slot")]
        for product, items in order.items():
            slot = 0
            for item in items:
                card = item.card
                front, back = (f"{product.name}/{name}" for name in self.names(item))
                card_images |= {front: item.front, back: item.back}
                rows.append(
                    (product.name, card.id, card.name, card.count, front, back, slot + 1, slot + card.count)
                )
                slot += card.count
            about[f"{product.name}/"] = "{}, {} x {} px".format(plural(slot, "card"), *self.canvases[product])
        files = renderer.files("Drawing pictures", card_images)
        about[QUANTITIES] = "how many of each to order"
        return Delivery(files, about, {QUANTITIES: rows}, [self.advice])


class GameCrafter(_PictureShop):
    id = "tgc"
    advice = f"Upload each size's folder to a deck of that size, then set the counts from {QUANTITIES}."

    def names(self, item: Item) -> tuple[str, str]:
        # The shop pairs the two by name, so a shared back is written for every card.
        return f"{item.stem}[face].png", f"{item.stem}[back].png"


class MakePlayingCards(_PictureShop):
    id = "mpc"
    advice = f"Upload the fronts and the backs, then fill the slots as {QUANTITIES} lists them."

    def names(self, item: Item) -> tuple[str, str]:
        return f"fronts/{item.stem}.png", f"backs/{item.back_stem}.png"
