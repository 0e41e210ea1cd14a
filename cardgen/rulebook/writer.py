"""Turns rule text into the rulebook's HTML, where links lead somewhere and cards and images are pictured."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest

from markupsafe import Markup

from cardgen.assets.icons import Icons
from cardgen.assets.store import AssetStore
from cardgen.faces.face import Face, Faces
from cardgen.model.card import Card
from cardgen.model.deck import Section
from cardgen.model.measures import CORNER, MM, Size, outline
from cardgen.problems import Mistake, Position
from cardgen.rulebook.outline import Outline, kind_of
from cardgen.source.values import Scalar
from cardgen.text.labels import label
from cardgen.text.links import Target, title_of
from cardgen.text.rule_html import RuleHtml

# Gives the address that shows a face, or None where this form has no picture of it.
FaceSource = Callable[[Face], str | None]

_IMAGE_SIZE = Size(180 * MM, 120 * MM)
_ONE_CARD = '<div class="figures of-1"><span class="figure card-figure">'
_CELL = re.compile(r"<(t[hd])\b[^>]*>(.*?)</t[hd]>", re.DOTALL)
_NUMBER = re.compile(r"[-−–+×%.,/ \d]*")
_LONG_WORD = re.compile(r"<[^>]*>|((?:&#?\w+;|[^\s<&\u0e00-\U0010ffff]){26,})")
_BESIDE = 650  # characters that may share a card's box, which never breaks across columns
_LEAD_IN = 120  # characters; so short a paragraph stays with the picture below it
_COLUMN = 43  # characters of table that fit across one column


@lru_cache(maxsize=2048)
def length_of(html: str) -> int:
    return len(re.sub(r"<[^>]*>", "", html))


def breakable(html: Markup) -> Markup:
    """Lets a very long word break. Set on all text, `overflow-wrap` makes WeasyPrint break short ones too."""
    return Markup(_LONG_WORD.sub(lambda m: f'<span class="unbroken">{m[1]}</span>' if m[1] else m[0], html))


class Writer(RuleHtml):
    def __init__(
        self, outline: Outline, faces: Faces, store: AssetStore, source: FaceSource, medium: str
    ) -> None:
        """`medium` is `book`, where a link gives its page; `sheet`, where it is just words; or `web`."""
        super().__init__(outline.deck, Icons(outline.deck, store), outline.targets)
        self.outline, self.faces, self.store, self.source, self.medium = outline, faces, store, source, medium
        self.mentioned: dict[Target, None] = {}
        self.shows_cards = True  # a crowded rule sheet does without the pictures that stand alone
        self.shows_figures = True
        self._here: Target | None = None
        self._plain = RuleHtml(self.deck, self.icons, self.targets)
        self._plain.problems = self.problems

    def start(self, here: Target | None = None) -> None:
        """Begins a passage. Only its first link to each target gives the page."""
        self._here, self.mentioned = here, {}

    def text(self, text: str) -> Markup:
        return breakable(super().text(text))

    def unlinked(self, text: Scalar) -> Markup:
        """A line that may itself stand within a link, as a heading does in the contents."""
        return self._plain.line(text)

    def title(self, target: Target) -> Markup:
        return self.unlinked(target.title) if isinstance(target, Section) else self.text(title_of(target))

    def link(self, target: Target, words: Markup) -> Markup:
        anchor, kind = self.outline.anchors.get(target), kind_of(target)
        first, self.mentioned[target] = target not in self.mentioned, None
        if anchor is None or self.medium == "sheet" or target is self._here:
            return Markup('<span class="{}-link">{}</span>').format(kind, words)
        link = Markup('<a class="{}-link" href="#{}">{}</a>').format(kind, anchor, words)
        return link + self.page_of(anchor) if first else link

    def page_of(self, anchor: str) -> Markup:
        reference = Markup('<a class="page" href="#{}" data-word="{}" data-page="0"></a>')
        return reference.format(anchor, label(self.deck, "page")) if self.medium == "book" else Markup()

    def address(self, url: str, words: Markup) -> Markup:
        link = Markup('<a class="address" href="{}" rel="noreferrer">{}</a>').format(url, words)
        plain = url.removeprefix("mailto:")
        if self.medium == "web" or plain in words.unescape():
            return link
        return link + Markup(' <span class="url">({})</span>').format(plain)

    def face(self, face: Face | None, description: str = "", place: str = "") -> Markup | None:
        """Pictures one side of a card. Its longer side is 1em, so `font-size` scales a card of any shape.

        A figure gives its `place` instead, as a style.
        """
        source = face and self.source(face)
        if not face or not source:
            return None
        longer = max(face.size.width, face.size.height)
        size = f"width:{face.size.width / longer:.4f}em;height:{face.size.height / longer:.4f}em"
        if place:
            corner = f"{CORNER / face.size.width:.1%}/{CORNER / face.size.height:.1%}"
            size = place + f";--corner:{corner}" * (self.medium == "web")
        if face.shape == "hex" and self.medium == "web":
            corners = outline(face.shape, face.size)
            points = ",".join(f"{x / face.size.width:.1%} {y / face.size.height:.1%}" for x, y in corners)
            size += f";--outline:polygon({points})"
        kind = face.shape + (" wide" if face.size.width > face.size.height * 0.8 else "")
        # Not `loading="lazy"`: a browser prints such a picture as a gap unless it was scrolled to.
        hurry = Markup(' fetchpriority="low"') if self.medium == "web" else ""
        image = Markup('<img class="face {}" style="{}" src="{}" alt="{}"{}>')
        return image.format(kind, size, source, description, hurry)

    def card_picture(self, card: Card, words: Markup, width: str | None = None) -> Markup | None:
        self.mentioned.setdefault(card)
        picture = self.sized(self.faces.fronts.get(card.id), words, width)
        return picture and self.linked_picture(card, picture)

    def card_caption(self, card: Card, words: Markup) -> Markup:
        return self.linked_picture(card, words, "card-caption")

    def sized(self, face: Face | None, words: Markup, width: str | None) -> Markup | None:
        """With a `width`, the face fills the box that it is put in."""
        picture = self.face(face, words.striptags(), "left:0;top:0;width:100%;height:100%" if width else "")
        if not (face and picture and width):
            return picture
        box = Markup('<span class="spot" style="padding-top:{:.2%}">{}</span>')
        return box.format(face.size.height / face.size.width, picture)

    def linked_picture(self, card: Card, html: Markup, kind: str = "card-picture") -> Markup:
        """On the web page, a click on it opens the card."""
        if self.medium != "web" or card not in self.outline.anchors:
            return html
        return Markup('<a class="{}" href="#{}">{}</a>').format(kind, self.outline.anchors[card], html)

    def print_break(self, kind: str) -> Markup:
        return Markup('<div class="{}-break"></div>').format(kind) if self.medium == "book" else Markup()

    def image(self, name: str, description: str, position: Position) -> Markup:
        try:
            source = self.store.picture(name, _IMAGE_SIZE)
        except Mistake as mistake:
            self.problems.append(mistake.at(position, "missing-file"))
            return Markup('<span class="missing">{}</span>').format(description or name[:120])
        return Markup('<img class="image" src="{}" alt="{}">').format(source, description)

    def table(self, html: Markup) -> Markup:
        """Wraps a table's HTML for the page, with its columns of numbers centred.

        A table takes the whole page's width where even its longest words would not fit a column.
        """
        start, *rows = str(html).split("<tr>")
        cells = [[Markup(cell).striptags() for _, cell in _CELL.findall(row)] for row in rows]
        columns = list(zip_longest(*cells, fillvalue=""))
        width = sum(2 + max(map(len, " ".join(column).split()), default=1) for column in columns)
        numeric = [all(_NUMBER.fullmatch(cell) for cell in column[1:]) for column in columns]
        html = Markup("<tr>".join([start, *(_centred(row, numeric) for row in rows)]))
        kinds = ["table", *["wide"] * (width > _COLUMN), *["dense"] * (width > 2 * _COLUMN)]
        kinds += ["short"] * (len(rows) <= 8 and length_of(html) < 280)
        focus = Markup(' tabindex="0"') if self.medium == "web" and "wide" in kinds else ""
        return Markup('<div class="{}"{}>{}</div>').format(" ".join(kinds), focus, html)

    def arranged(self, blocks: list[str]) -> Markup:
        """Arranges a section's paragraphs and cards.

        A card on its own stands beside the text that follows it, or else the text before it.
        """
        done: list[str] = []
        waiting = [block for block in blocks[::-1] if self.shows_cards or not _only_cards(block)]
        while waiting:
            block = waiting.pop()
            if block.startswith(_ONE_CARD) and (beside := _taken(waiting) or _taken(done)[::-1]):
                block = f'<div class="beside">{block}{"".join(beside)}</div>'
            elif block.startswith("<aside") and length_of(block) < _BESIDE:
                block = str(block).replace('class="callout ', 'class="callout short ', 1)
            elif block.startswith("<p>") and waiting and _leads_in(block, waiting[-1]):
                block = '<p class="lead-in">' + block[3:]
            done.append(block)
        return Markup("".join(done))


def _leads_in(paragraph: str, following: str) -> bool:
    pictured = following.startswith(('<div class="figures', '<div class="diagram"'))
    return paragraph.endswith(":</p>") or (pictured and length_of(paragraph) < _LEAD_IN)


def _only_cards(block: str) -> bool:
    return block.startswith('<div class="figures') and "image-figure" not in block


def _taken(blocks: list[str]) -> list[str]:
    """Takes paragraphs and lists from the end, for as long as they are few enough to stand beside a card."""
    taken: list[str] = []
    while blocks and blocks[-1].startswith(("<p>", '<p class="lead-in">', "<ul", "<ol")):
        if "<div" in blocks[-1] or length_of("".join([*taken, blocks[-1]])) > _BESIDE:
            break
        taken.append(blocks.pop())
    return taken


def _centred(row: str, numeric: list[bool]) -> str:
    flags = iter(numeric)
    return _CELL.sub(
        lambda cell: f'{cell[0][:3]} class="number"{cell[0][3:]}' if next(flags) else cell[0], row
    )
