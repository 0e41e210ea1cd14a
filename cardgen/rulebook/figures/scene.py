"""Turns the `rows` of one of the deck's figures into items on a table."""

from __future__ import annotations

from dataclasses import replace

from markupsafe import Markup

from cardgen.assets.built_in_icons import built_in_path
from cardgen.model.card import Card
from cardgen.model.figures import Figure
from cardgen.model.spec.figures import ItemSpec
from cardgen.rulebook.figures.items import CARD, Arranger, Item
from cardgen.rulebook.figures.table import Row
from cardgen.rulebook.writer import Writer
from cardgen.text.labels import direction

_ARROWS = {way: f"arrow-{way}-bold" for way in ("right", "left", "up", "down")} | {
    "both": "arrow-left-right-bold"
}
_ICON = Markup(
    '<svg class="icon" data-icon="" aria-hidden="true" viewBox="0 0 24 24">'
    '<path fill="currentColor" d="{}"/></svg>'
)
_MIRRORED = {"right": "left", "left": "right"}
_SHORT_SIGN = 10  # letters; a longer text is set small, and may break
_PILE = 20  # cards, where a pile has no `count`


def scene(writer: Writer, figure: Figure) -> list[Row]:
    arranger = Arranger(writer.deck.cards, writer.faces)
    rows = []
    for down, specs in enumerate(figure.spec.rows, 1):
        items = []
        for across, spec in enumerate(specs, 1):
            texts = (figure.texts.get(("rows", str(down), str(across), key)) for key in (spec.kind, "label"))
            words, label = (writer.line(text) if text else Markup() for text in texts)
            item = _sign(writer, spec, words) or _cards(writer, arranger, spec)
            items += [replace(item, label=label)] if item else []
        rows += [Row(items)] if items else []
    return rows


def _sign(writer: Writer, spec: ItemSpec, words: Markup) -> Item | None:
    if spec.gap:
        return Item(0.2 * CARD, 0.2 * CARD)
    if spec.arrow:
        # Items run in the direction of the text, and a plain arrow leads from one to the next.
        way = _MIRRORED.get(spec.arrow, spec.arrow) if direction(writer.deck.lang) == "rtl" else spec.arrow
        arrow = Markup('<span class="large">{}</span>').format(_ICON.format(built_in_path(_ARROWS[way])))
        return Item(0.22 * CARD, 0.3 * CARD, sign=arrow, sign_width=1.3)
    if spec.text is not None:
        letters = len(words.striptags()) + 2 * words.count('class="icon')
        if letters > _SHORT_SIGN:
            return Item(CARD, CARD, sign=Markup('<span class="small">{}</span>').format(words), sign_width=6)
        sign = Markup('<span class="large">{}</span>').format(words)
        return Item(0.2 * CARD, 0.4 * CARD, sign=sign, sign_width=0.8 * letters)
    if spec.space is not None:
        outline = Markup('<span class="space"></span><span class="small">{}</span>').format(words)
        return (
            Item(CARD, 0.72 * CARD, sign=outline)
            if spec.turn % 180
            else Item(0.72 * CARD, CARD, sign=outline)
        )
    return None


def _cards(writer: Writer, arranger: Arranger, spec: ItemSpec) -> Item | None:
    """None where a name leads nowhere, which the checks report."""
    targets, back = writer.targets, spec.side == "back"
    if spec.pile is not None:
        top = top_of_pile(writer, spec.pile)
        item = arranger.pile(top, spec.side != "front", spec.count or _PILE) if top else None
    elif names := spec.fan or spec.stack:
        cards = [card for name in names if (card := targets.card(name))]
        item = (arranger.fan if spec.fan else arranger.stack)(cards, back) if cards else None
    else:
        card = targets.card(spec.card) if spec.card is not None else targets.piece(spec.piece or "")
        item = arranger.pile(card, back, spec.count or 1) if card else None
    return item and (item.counted(spec.count) if spec.count else item).turned(spec.turn)


def top_of_pile(writer: Writer, name: str) -> Card | None:
    """The card that stands for a pile: the one with the most copies."""
    pile = writer.targets.pile(name)
    cards = [card for card in writer.deck.cards if pile is not None and card.pile == pile]
    return max(cards, key=lambda card: (card.id in writer.faces.backs, card.count), default=None)
