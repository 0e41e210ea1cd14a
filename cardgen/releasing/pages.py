"""Draws a release's first page and its cover picture."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

import pypdfium2
from markupsafe import Markup
from PIL import Image, ImageFilter, ImageOps

from cardgen.assets import colors
from cardgen.assets.fonts import deck_fonts
from cardgen.assets.icons import ICON_CSS, Icons
from cardgen.assets.store import AssetStore
from cardgen.exporters.card_images import CardImage, in_pixels
from cardgen.faces.pictures import PDFIUM
from cardgen.model.card import Card
from cardgen.releasing.contents import WEB, Contents, Printable, paper_name
from cardgen.releasing.words import say
from cardgen.support.page_templates import page_templates
from cardgen.support.png import png
from cardgen.text.labels import counted, direction, label
from cardgen.text.rule_html import RuleHtml
from cardgen.weasy.library import weasyprint

CHANGES = "update/changes.txt"
COVER_WIDTH = 1260  # px; twice what itch.io asks for
_EDGE = 5  # px
_PARTS = ("cards", "pieces", "rulebook", "rulesheet", "scorepad", "box")
_SIZES = (11, 10, 9, 8.5, 7.5, 6.5)  # pt; the first that keeps it to one page is taken


def _outlined(picture: Image.Image) -> Image.Image:
    """A white edge sets a card off from a ground of its own colour."""
    padded = ImageOps.expand(picture, 2 * _EDGE, (255, 255, 255, 0))
    edged = Image.new("RGBA", padded.size, "white")
    edged.putalpha(
        padded.getchannel("A").filter(ImageFilter.BoxBlur(_EDGE)).point(lambda level: min(255, 8 * level))
    )
    return Image.alpha_composite(edged, padded)


class ReleasePages:
    def __init__(self, contents: Contents) -> None:
        self.contents, self.deck, self.store = contents, contents.deck, AssetStore(contents.deck)
        self.html = RuleHtml(self.deck, Icons(self.deck, self.store))
        self.templates = page_templates("release")
        self._fan = list(self._pictures())

    def _pictures(self) -> Iterator[str]:
        """Up to three cards that differ as much as may be. The last lies on top."""
        faces, groups = self.contents.faces, dict[object, list[Card]]()
        assert faces
        cards = [card for card in self.deck.printed if card.fields.get("template") != "rules"]
        for card in cards or self.deck.printed_pieces:
            groups.setdefault(card.type or card.pile, []).append(card)
        ranked = sorted(groups.values(), key=lambda held: -sum(card.count for card in held))
        chosen = [card for card in chain(*zip_longest(*ranked)) if card and card.id in faces.fronts][:3]
        for card in reversed(chosen):
            face = faces.fronts[card.id]
            dpi = 180 * 88_900 / max(face.size.width, face.size.height)
            picture = CardImage(face, dpi, in_pixels(face.size, dpi), cut=True).picture()
            yield self.store.add(png(_outlined(picture)), "png")

    def _pdf(self, template: str, **names: Any) -> tuple[bytes, int]:
        weasyprint()
        from cardgen.weasy.pages import whole_document

        deck, color = self.deck, colors.deck_color(self.deck)
        fonts = deck_fonts(deck, self.store)
        facts = [counted(deck, deck.players, "player")] if deck.players else []
        facts += [counted(deck, deck.copies, "card")] * bool(deck.copies)
        facts += [f"{label(deck, 'version')} {deck.version}"] * bool(deck.version)
        page = self.templates.get_template(template).render(
            deck=deck,
            direction=direction(deck.lang),
            css=Markup(f"{fonts.defaults}\n{fonts.chosen}\n{fonts.made_up}{ICON_CSS}"),
            color=color,
            ink=colors.ink_on(color),
            deep=colors.on_white(color),
            glow=colors.mix(color, "#ffffff", 0.1),
            facts=facts,
            fan=self._fan,
            **names,
        )
        return whole_document(page, self.store.assets)

    def cover(self) -> bytes:
        longest = max(map(len, self.deck.title.split() or [""]))
        size = min(74, 2_300 // max(len(self.deck.title), 1), 950 // max(longest, 1))
        pdf, _ = self._pdf("cover.html", title_size=max(size * 0.7, 16))
        with PDFIUM, pypdfium2.PdfDocument(pdf) as document:
            page = document[0]
            bitmap = page.render(scale=COVER_WIDTH / page.get_width())
            bitmap.to_pil().crop((0, 0, COVER_WIDTH, COVER_WIDTH * 50 // 63)).save(
                file := io.BytesIO(), "PNG"
            )
            bitmap.close()
            page.close()
        return file.getvalue()

    def first_page(self, others: Sequence[str]) -> bytes:
        """`others` are the folders of the other languages."""
        deck, contents = self.deck, self.contents
        whole = [each for each in contents.printables if not each.update]
        parts, layouts = (
            {each.part for each in whole},
            dict.fromkeys(each.layout for each in whole if each.layout),
        )
        needs = ["stock", "knife"]
        needs += ["glue"] * (
            "fold" in layouts or "box" in parts or contents.has_boards or contents.has_standees
        )
        steps = ["ruler", *layouts, *["cut"] * ("cards" in parts), *["cut_pieces"] * ("pieces" in parts)]
        steps += ["boards"] * contents.has_boards + ["standees"] * contents.has_standees
        remarks = [say(deck, "web", file=f"{WEB}/rulebook.html")] * (f"{WEB}/rulebook.html" in contents.files)
        remarks += [say(deck, "update", file=CHANGES)] * bool(contents.update)
        remarks += [say(deck, "others", folders=", ".join(others))] * bool(others)
        if provisional := sum(card.count for card in deck.cards if card.provisional):
            remarks.append(label(deck, "provisional_note", count=provisional, total=deck.copies))
        names = {
            "words": {key: say(deck, key) for key in ("start", "print", "choose", "need", "make", "or")},
            "low_ink": say(deck, "low_ink") if len({each.low_ink for each in whole}) > 1 else "",
            "papers": list(dict.fromkeys(paper_name(each.paper) for each in whole)),
            "rows": list(self._rows(whole)),
            "needs": [
                *map(self.html.line, deck.components),
                *(
                    say(deck, key)
                    for key in [*needs, *["pencil"] * ("scorepad" in parts and not deck.components)]
                ),
            ],
            "steps": [say(deck, step, edge=say(deck, contents.flip)) for step in steps],
            "remarks": remarks,
        }
        for size in _SIZES:
            pdf, pages = self._pdf("start.html", size=size, **names)
            if pages == 1:
                break
        return pdf

    def _rows(self, printables: Sequence[Printable]) -> Iterator[dict[str, Any]]:
        """For each part and paper, the files to choose from, in the first ink."""
        deck, ink = self.deck, printables[0].low_ink if printables else False
        headings = {"scorepad": label(deck, "score_pad"), "box": say(deck, "box")}
        for part in _PARTS:
            by_paper: dict[str, list[tuple[str, str]]] = {paper_name(each.paper): [] for each in printables}
            for each in (each for each in printables if each.part == part and each.low_ink == ink):
                unit = ("page" if part.startswith("rule") else "sheet") + "s" * (each.sheets != 1)
                amount = say(deck, unit, count=each.sheets)
                by_paper[paper_name(each.paper)].append((each.name.rpartition("/")[2], amount))
            if any(by_paper.values()):
                heading = headings.get(part) or label(deck, part)
                yield {"heading": heading[:1].upper() + heading[1:], "cells": list(by_paper.values())}
