"""Turns a deck's `score_pad` into a piece, which is then drawn and checked like any other."""

from __future__ import annotations

import re

from cardgen.assets.colors import deck_color
from cardgen.model.card import TABLE_END, TABLE_START, Card
from cardgen.model.deck import Deck
from cardgen.model.measures import MM, Size
from cardgen.model.spec.release import MOST_SCORE_COLUMNS, ScorePadSpec
from cardgen.model.typed import shown
from cardgen.source.values import Map
from cardgen.text.labels import label
from cardgen.text.widths import columns_of

_ROOM = Size(196, 254)  # mm, on both A4 and Letter
_AROUND_ROWS = 21  # the heading and the margins
_ROW, _TALLEST_ROW, _TABLE_ROW = 7.5, 11, 5
_COLUMN = 13
_USUAL_PLAYERS = 4
_SCORING = re.compile(r"scor|point|punkt|punt|wertung|\bvp\b", re.IGNORECASE)


def scoring_table(deck: Deck, pad: ScorePadSpec) -> str | None:
    """The one that the pad names, or else the only one whose name or headings speak of scores."""
    if pad.table is not None:
        return pad.table if pad.table in deck.spec.tables else None
    tables = (deck.original or deck).spec.tables
    scoring = [n for n, t in tables.items() if _SCORING.search(" ".join([n, t.title or "", *t.columns]))]
    return scoring[0] if scoring else None


def _columns(deck: Deck, pad: ScorePadSpec) -> int:
    players = pad.players or deck.players
    if players is None:
        return _USUAL_PLAYERS
    return min(int(players.high or max(players.low, 6)), MOST_SCORE_COLUMNS)


def score_pad(deck: Deck) -> Card | None:
    if (pad := deck.spec.score_pad) is None:
        return None
    rows, columns = [*pad.rows, *[label(deck, "total")] * pad.total], _columns(deck, pad)
    heading = min(max(22, 1.75 * max(map(columns_of, rows)) + 4), 52)
    name = scoring_table(deck, pad)
    beside, table_height = 0.0, 0.0
    if table := deck.spec.tables.get(name or ""):
        cells = zip(table.headings or table.columns, *table.rows, strict=False)
        beside = (
            min(sum(1.8 * max(columns_of(shown(cell)) for cell in column) + 4 for column in cells), 80) + 4
        )
        beside = min(max(beside, 44), _ROOM.width - 8 - heading - 8 * columns)
        table_height = (len(table.rows) + 3) * _TABLE_ROW
    is_narrow = heading + _COLUMN * columns + beside + 8 <= _ROOM.width / 2
    least = _AROUND_ROWS + max((len(rows) + 1) * _ROW, table_height)
    pads_down = max(int(_ROOM.height // least), 1)
    height = min(_ROOM.height // pads_down, max(least, _AROUND_ROWS + (len(rows) + 1) * _TALLEST_ROW))
    size = Size(_ROOM.width * MM // (2 if is_narrow else 1), round(height) * MM)
    fields = {
        "id": "score pad",
        "count": 1,
        "name": pad.title or deck.title,
        "template": "score-pad",
        "color": deck_color(deck),
        "text": f"{TABLE_START}{name}{TABLE_END}" if table else "",
        "pad": {
            "title": label(deck, "score_pad"),
            "rows": [label(deck, "names"), *rows],
            "total": pad.total,
            "columns": columns,
            "heading": round(heading, 1),
            "beside": round(beside, 1),
            "row_height": round((round(height) - _AROUND_ROWS) / (len(rows) + 1), 2),
        },
    }
    source = Map(deck.where("score_pad", key=True))
    return Card("score pad", 1, fields, size, "rectangle", None, (), source, source, piece=True)
