"""Turns rows of items into HTML. Every length is a share of the figure's width, so it fits any column."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from cardgen.rulebook.figures.items import CARD, GAP, Item, Laid
from cardgen.rulebook.writer import Writer
from cardgen.text.labels import direction

_LARGEST_CARD, _SMALLEST_CARD = 7.6, 3.7  # rem; a figure whose cards would be smaller takes the page's width
_COLUMN, _PAGE = 23.0, 44.0  # rem, within a figure's padding
_LETTER = 0.44  # rem, in a label


@dataclass(frozen=True)
class Row:
    items: Sequence[Item]
    title: str = ""  # sets the row apart, as one player's place


@dataclass(frozen=True)
class Table:
    html: Markup
    wide: bool
    largest: float  # its width in rem, beyond which its cards would be too large


def table(writer: Writer, rows: Sequence[Row], largest_card: float = _LARGEST_CARD) -> Table:
    def widest(per_rem: float) -> float:
        return max(sum(_width(item, per_rem) for item in row.items) for row in rows)

    least = CARD / largest_card
    wide = widest(widest(0) / _COLUMN) / _COLUMN > CARD / _SMALLEST_CARD
    room = _PAGE if wide else _COLUMN
    per_rem = max(least, widest(max(least, widest(0) / room)) / room)
    across = widest(per_rem)
    html = Markup().join(_row(writer, row, across, per_rem) for row in rows)
    return Table(html, wide, across / least)


def _width(item: Item, per_rem: float) -> float:
    """An item's room: its own width, or what its label needs to break into about three lines."""
    words = item.label.striptags()
    letters = max(min(len(words) / 2.6, 22), min(max(map(len, words.split()), default=0), 16))
    return max(item.width, max(letters * _LETTER, item.sign_width) * per_rem) + 2 * GAP


def _widths(row: Row, across: float, per_rem: float) -> list[float]:
    """A row that is shorter than the figure gives its spare room to the labels that would break."""
    widths = [_width(item, per_rem) for item in row.items]
    lines = [min(len(item.label.striptags()), 26) * _LETTER * per_rem * 1.3 for item in row.items]
    wanted = [max(line - width, 0) for line, width in zip(lines, widths, strict=True)]
    share = min(1, (across - sum(widths)) / (sum(wanted) or 1))
    return [width + more * share for width, more in zip(widths, wanted, strict=True)]


def _row(writer: Writer, row: Row, across: float, per_rem: float) -> Markup:
    if direction(writer.deck.lang) == "rtl":  # WeasyPrint misplaces these boxes in a right-to-left line
        row = replace(row, items=row.items[::-1])
    height = max(item.height for item in row.items)
    cells = []
    for item, width in zip(row.items, _widths(row, across, per_rem), strict=True):
        parts = [_card(writer, card, width, height) for card in item.cards]
        for x, y, count in item.counts:
            place = f"left:{0.5 + x / width:.2%};top:{0.5 + y / height:.2%}"
            parts.append(Markup('<span class="amount" style="{}"><b>{}</b></span>').format(place, count))
        if item.sign:
            place = _box(0, 0, width if item.sign_width else item.width, item.height, width, height)
            parts.append(Markup('<span class="sign" style="{}">{}</span>').format(place, item.sign))
        # Labels share a line, unless that would leave one far below its small item.
        rise = (height - item.height) / 2 / width * (item.height < 0.6 * height)
        words = Markup('<span class="under" style="margin-top:{:.2%}"><span class="caption">{}</span></span>')
        label = words.format(-rise, item.label) if item.label else ""
        cell = Markup(
            '<span class="item" style="width:{:.2%}"><span class="spot" style="padding-top:{:.2%}">'
        )
        cells.append(cell.format(0.998 * width / across, height / width) + Markup().join(parts))
        cells.append(Markup("</span>{}</span>").format(label))
    title = Markup('<span class="seat-title">{}</span>').format(row.title) if row.title else ""
    return Markup('<div class="items{}">{}{}</div>').format(
        " seat" * bool(title), Markup().join(cells), title
    )


def _box(x: float, y: float, width: float, height: float, across: float, down: float) -> str:
    left, top = 0.5 + (x - width / 2) / across, 0.5 + (y - height / 2) / down
    return f"left:{left:.2%};top:{top:.2%};width:{width / across:.2%};height:{height / down:.2%}"


def _card(writer: Writer, laid: Laid, across: float, down: float) -> Markup:
    place = _box(laid.x, laid.y, laid.width, laid.height, across, down)
    place += f";transform:rotate({laid.turn:.1f}deg)" * bool(round(laid.turn, 1))
    picture = writer.face(laid.face, "" if laid.back else laid.card.name, place)
    if picture is None:
        return Markup('<span class="blank {}" style="{}"></span>').format(laid.card.shape, place)
    return picture if laid.back else writer.linked_picture(laid.card, picture)
