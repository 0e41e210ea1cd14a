"""Turns a deck and a page into the words at the foot of that page."""

from __future__ import annotations

from cardgen.model.deck import Deck
from cardgen.model.measures import MM
from cardgen.sheets.marks import TYPE_SIZE
from cardgen.sheets.plan import Page, Plan
from cardgen.sheets.text_line import plain_font, text_line
from cardgen.text.labels import label


class Footer:
    def __init__(self, deck: Deck, plan: Plan) -> None:
        self.deck, self.plan = deck, plan
        self._sheet, self._back = label(deck, "sheet"), label(deck, "back")
        self._typeset = bool(text_line(self._sheet + self._back, plain_font(), lang=deck.lang).pdf)
        self._titles: dict[int, str] = {}

    def number(self, page: Page) -> list[str]:
        """The words of the sheet's number.

        They come in pieces where a word is in another script, so that it is typeset once and not for each
        page.
        """
        pieces = [self._sheet[:1].upper() + self._sheet[1:], f"{page.sheet} / {self.plan.sheets}"]
        if page.side == "back":
            pieces.append(f"({self._back})")
        return pieces if self._typeset else [" ".join(pieces)]

    def title(self, length: int) -> str:
        """The title and version, with the title cut short if the sheet number needs its room."""
        if length not in self._titles:
            widest = sum(map(self._width, self.number(self.plan.pages[-1])))
            self._titles[length] = self._fitted(length - widest - 4 * MM)
        return self._titles[length]

    def _fitted(self, room: float) -> str:
        title, version = self.deck.title, self.deck.version
        ending = f" · {label(self.deck, 'version')} {version}" if version else ""
        text, keep = title + ending, len(title)
        while (width := self._width(text)) > room:
            if keep == 0:
                return ""
            keep = max(0, min(keep - 1, int(len(text) * room / width) - len(ending)))
            text = f"{title[:keep].rstrip()}…{ending}"
        return text

    def _width(self, text: str) -> float:
        return text_line(text, plain_font(), lang=self.deck.lang).width * TYPE_SIZE
