"""Turns an order into what a print shop would send back, or print badly: problems, and a proof."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cardgen.assets.fonts import font_file
from cardgen.assets.system_fonts import font_with
from cardgen.checks.levels import apply_levels
from cardgen.checks.measurements import Measured, Side
from cardgen.exporters import proof
from cardgen.exporters.card_images import CardImage
from cardgen.exporters.rendering import ImageRenderer
from cardgen.exporters.vendors import Product, Vendor
from cardgen.model.card import Card
from cardgen.model.deck import Deck
from cardgen.problems import Position, Problem, plural, quoted

# Preflight says all that the warnings and notes of these rules would, by the shop's own figures.
REPLACED_RULES = ("safe-zone", "low-resolution", "provisional")


@dataclass(frozen=True)
class Item:
    """One line of an order."""

    card: Card
    product: Product
    stem: str
    front: CardImage
    back: CardImage
    back_stem: str


def preflight(
    deck: Deck, vendor: Vendor, items: Sequence[Item], renderer: ImageRenderer
) -> tuple[list[Problem], dict[str, bytes]]:
    """Checks an order as the shop would. Gives the problems, at the deck's levels, and the proof's files."""
    seen: dict[str, tuple[Side, CardImage, str]] = {}  # a face that many cards share is judged for the first
    for back in (False, True):
        for item in items:
            card_image, stem = (item.back, f"back: {item.back_stem}") if back else (item.front, item.stem)
            measured = card_image.face.measured if card_image.face else Measured()
            seen.setdefault(card_image.recipe, (Side(item.card, back, "", measured), card_image, stem))
    shown = list(seen.values())
    found = []
    for side, _, _ in shown:
        faults = [*_unsafe(side), *_blurred(side, vendor)]
        found.append(faults and apply_levels(deck, faults))

    cards = [item.card for item in items]
    provisional = [_provisional(card) for card in cards if card.provisional]
    marked = {problem.card for problem in apply_levels(deck, provisional)}
    fonts = _Fonts(deck)
    exhibits = [
        proof.Exhibit(
            card_image,
            stem,
            fonts.of(stem),
            bool(faults) or not card_image.face or (side.card.id in marked and not side.back),
        )
        for (side, card_image, stem), faults in zip(shown, found, strict=True)
    ]
    files, bare = _proof(f"{deck.title}: proof for {vendor.title}", exhibits, fonts, renderer)
    return [
        *(problem for faults in found for problem in faults),
        *_as_one(deck, (_no_bleed(shown[at][0]) for at in bare), "face"),
        *_as_one(deck, (_no_back(deck, item.card) for item in items if not item.back.face), "card"),
        *_as_one(deck, provisional, "card"),
        *apply_levels(deck, _too_many(deck, vendor, items)),
    ], files


def _warning(card: Card, message: str, position: Position, hint: str) -> Problem:
    return Problem("preflight", message, position, hint, "warning", card.id)


def _as_one(deck: Deck, problems: Iterable[Problem], noun: str) -> Iterator[Problem]:
    """Merges problems that differ only in their card.

    One slip in a template or a default would otherwise be reported once a card.
    """
    levelled = apply_levels(deck, problems)
    for level in ("error", "warning"):
        if alike := [problem for problem in levelled if problem.level == level]:
            more = f" (and {plural(len(alike) - 1, f'other {noun}')})" if alike[1:] else ""
            yield replace(alike[0], message=alike[0].message + more)


def _unsafe(side: Side) -> Iterator[Problem]:
    for spill in side.measured.spills:
        if spill.edge == "safe":
            words = quoted(spill.words, 30)
            message = f"{side.label}: the text {words} is {spill.beyond:.1f} mm outside the safe zone"
            hint = "a cut that drifts may take it; keep text `var(--safe)` inside the edge"
            yield _warning(side.card, message, side.where(holding=spill.words[:12]), hint)


def _blurred(side: Side, vendor: Vendor) -> Iterator[Problem]:
    for name, dpi in ((art.name, art.dpi) for art in side.measured.art):
        if round(dpi) < vendor.min_dpi:
            message = f"{side.label}: {quoted(name)} prints at {dpi:.0f} dpi, below {vendor.min_dpi}"
            hint = f"it may look blurred; use a picture {vendor.min_dpi / dpi:.2f} times as wide"
            yield _warning(side.card, message, side.where("image", "face", holding=name), hint)


def _no_bleed(side: Side) -> Problem:
    message = f"{side.label} stops at the cut line, and may show a white edge"
    hint = "draw the background `var(--bleed)` past the card, as the class `cg-bleed` does"
    return _warning(side.card, message, side.where("template"), hint)


def _no_back(deck: Deck, card: Card) -> Problem:
    places = [("piles", card.pile or "", "back"), ("back",)]
    pile = deck.spec.piles.get(card.pile or "")
    position = card.where("back") if "back" in card.source else deck.where(*places[not (pile and pile.back)])
    return _warning(card, f"{card.label} has no back, and gets a white one", position, "remove `back: none`")


def _provisional(card: Card) -> Problem:
    hint = "settle it and remove `provisional`, or leave it out with --select"
    return _warning(card, f"{card.label} is provisional", card.where("provisional"), hint)


def _too_many(deck: Deck, vendor: Vendor, items: Sequence[Item]) -> Iterator[Problem]:
    for product in dict.fromkeys(item.product for item in items):
        copies = sum(item.card.count for item in items if item.product == product)
        if vendor.max_cards and copies > vendor.max_cards:
            message = f"{copies:,} {product.name} cards are over the {vendor.max_cards:,} of one order"
            hint = f"place several orders at {vendor.title}, each exported with --select and its own -o"
            yield Problem("preflight", message, deck.where("cards", key=True), hint, "warning")


class _Fonts:
    """Chooses the font of each caption.

    Pillow falls back on no other font, so each caption gets one that knows its script.
    """

    def __init__(self, deck: Deck) -> None:
        self.usual = font_file(deck, "body")
        self._by_script: dict[str, Path] = {}

    def of(self, text: str) -> Path:
        if (letter := next((c for c in text if c > "\u052f" and c.isalpha()), None)) is None:
            return self.usual
        script = unicodedata.name(letter, "?").split()[0]
        if script not in self._by_script:
            self._by_script[script] = font_with(letter) or self.usual
        return self._by_script[script]


def _proof(
    title: str, exhibits: Sequence[proof.Exhibit], fonts: _Fonts, renderer: ImageRenderer
) -> tuple[dict[str, bytes], list[int]]:
    starts = range(0, len(exhibits), proof.FACES_A_PAGE)
    pages = [
        proof.ProofPage(
            f"{title}, {number} of {len(starts)}" if len(starts) > 1 else title,
            fonts.usual,
            fonts.of(title),
            tuple(exhibits[start : start + proof.FACES_A_PAGE]),
        )
        for number, start in enumerate(starts, 1)
    ]
    files, bare = {}, []
    for at, data in sorted(renderer.render("Drawing the proof", pages)):
        places, files[f"proof-{at + 1}.png" if at else "proof.png"] = proof.unpacked(data)
        bare += [starts[at] + place for place in places]
    return files, bare
