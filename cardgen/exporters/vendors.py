"""The print shops' figures, and which of a shop's products each card is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.model.measures import CARD_SIZES, MM, Shape, Size
from cardgen.model.spec.vendors import ShopSpec, parse_canvas
from cardgen.model.typed import shown
from cardgen.problems import DeckError, Position, Problem, plural

_SAME_SIZE = 150  # micrometres: 63.5 x 89 mm is a poker card, and 63 x 88 mm is not


@dataclass(frozen=True)
class Product:
    size: Size
    canvas: Size  # the card is centred in it, so the bleed may differ by axis
    shape: Shape = "rectangle"

    @property
    def name(self) -> str:
        size = self.size.name or f"{self.size.width / MM:g}x{self.size.height / MM:g}mm"
        return size if self.shape == "rectangle" else f"{size}-{self.shape}"

    def misses(self, size: Size) -> int:
        """By how many micrometres a size differs from this product's, whichever way up is nearer."""
        ways = (size, size.turned())
        return min(max(abs(s.width - self.size.width), abs(s.height - self.size.height)) for s in ways)

    def fits(self, size: Size, shape: Shape) -> bool:
        return shape == self.shape and self.misses(size) <= _SAME_SIZE


@dataclass(frozen=True)
class Vendor:
    id: str
    title: str
    products: tuple[Product, ...]
    min_dpi: int = 300
    max_cards: int | None = None  # in one order


def _products(**canvases: str) -> tuple[Product, ...]:
    return tuple(Product(CARD_SIZES[name], parse_canvas(canvas)) for name, canvas in canvases.items())


VENDORS = {
    vendor.id: vendor
    for vendor in [
        Vendor(
            "tgc",
            "The Game Crafter",
            _products(
                poker="825x1125px",
                standard="825x1125px",
                bridge="750x1125px",
                mini="600x825px",
                micro="450x600px",
                tarot="900x1500px",
                jumbo="1125x1725px",
                domino="600x1125px",
                business="675x1125px",
                square="825x825px",
            ),
        ),
        Vendor(
            "mpc",
            "MakePlayingCards",
            _products(
                poker="822x1122px",
                standard="816x1110px",
                bridge="747x1122px",
                mini="597x822px",
                micro="447x597px",
                tarot="897x1497px",
                domino="597x1122px",
                business="672x1122px",
            ),
            max_cards=612,
        ),
        Vendor(
            "drivethru",
            "DriveThruCards",
            _products(poker="2.75x3.75in", standard="69.35x94.35mm", bridge="2.5x3.75in", tarot="3x5in"),
        ),
    ]
}
INK_LIMIT = 240  # per cent, at DriveThruCards


def vendor_for(deck: Deck, target: str) -> Vendor:
    """A shop's products and limits, with the deck's own figures laid over the built-in ones."""
    vendor = VENDORS[target]
    spec: ShopSpec = getattr(deck.spec.vendors, target)
    products = list(vendor.products)
    for own in spec.sizes:
        products = [product for product in products if not product.fits(own.size, own.shape)]
        products.append(Product(own.size, own.canvas, own.shape))
    return replace(
        vendor,
        products=tuple(products),
        min_dpi=spec.min_dpi or vendor.min_dpi,
        max_cards=spec.max_cards or vendor.max_cards,
    )


def by_product(deck: Deck, cards: Sequence[Card], vendor: Vendor) -> dict[Product, list[Card]]:
    """Groups the cards by the shop's product that fits them.

    Raises DeckError, with one problem for each size that the shop lacks.
    """
    kinds: dict[tuple[Size, Shape], list[Card]] = {}
    for card in cards:
        kinds.setdefault((card.size, card.shape), []).append(card)
    sold = {kind: next((p for p in vendor.products if p.fits(*kind)), None) for kind in kinds}
    if lacking := [alike for kind, alike in kinds.items() if not sold[kind]]:
        others = [card for card in cards if sold[card.size, card.shape]]
        select = _selecting(deck, others, [card for alike in lacking for card in alike])
        raise DeckError(*(_lacking(deck, alike, vendor, select) for alike in lacking))
    orders: dict[Product, list[Card]] = {}
    for card in cards:
        if product := sold[card.size, card.shape]:
            orders.setdefault(product, []).append(card)
    return orders


def _selecting(deck: Deck, wanted: Sequence[Card], unwanted: Sequence[Card]) -> str:
    """A --select for the hint, with its expression where a short one does the job."""
    for field in ("shape", "size", "type", "id"):
        values = sorted({shown(card.fields.get(field)) for card in unwanted})
        if wanted and len(values) <= 6 and all(re.fullmatch(r"[\w. -]+", value) for value in values):
            expression = f"{field} not in {values}" if values[1:] else f"{field} != '{values[0]}'"
            chosen = set(deck.evaluator.select(expression))
            if chosen.issuperset(wanted) and chosen.isdisjoint(unwanted):
                return f'--select "{expression}"'
    return "--select"


def _lacking(deck: Deck, cards: Sequence[Card], vendor: Vendor, select: str) -> Problem:
    card = cards[0]
    close = min(vendor.products, key=lambda p: (p.shape != card.shape, p.misses(card.size)))
    kind = {"rectangle": "", "round": "round ", "hex": "hexagonal "}[card.shape]
    others = f" and {plural(len(cards) - 1, 'other')}" if cards[1:] else ""
    message = (
        f"{card.label}{others}: cardgen knows no {kind}card of {card.size} at {vendor.title}; "
        f"the nearest is {close.name}, {close.size}"
    )
    hint = f"leave it out with {select}, change it, or add its canvas under `vendors: {vendor.id}: sizes`"
    field = "size" if close.shape == card.shape else "shape"
    where: Position = (
        card.where(field) if field in card.source or field not in deck.tree else deck.where(field)
    )
    return Problem("preflight", message, where, hint)
