"""Turns a deck's cards into a table, JSON or CSV."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cardgen.model.card import BUILT_IN, TABLE_START
from cardgen.model.deck import Deck
from cardgen.model.typed import shown
from cardgen.problems import plural
from cardgen.support.safe_csv import write_csv
from cardgen.support.safe_text import json_text, printable
from cardgen.support.safe_text import width as cells_of

Record = dict[str, Any]

_FIRST = ("id", "count", "name", "type", "pile", "value")
_LAST = ("text", "flavor")
_NARROWEST = 12  # that a column is cut to
_GAP = "  "


def listing(deck: Deck, form: str, width: int | None = None, pieces: bool = False) -> str:
    """Writes a deck's cards, or its `pieces`, as a table, CSV or JSON.

    With a `width`, the table is cut to fit a terminal of that many columns.
    """
    cards = deck.pieces if pieces else deck.cards
    records = [_plain(card.as_typed(), deck) for card in cards]
    if form == "json":
        order = {name: rank for rank, name in enumerate(BUILT_IN)}
        records = [dict(sorted(r.items(), key=lambda item: order.get(item[0], len(order)))) for r in records]
        return json_text(records, ascii_only=False)
    rows = list(map(_flat, records))
    present = dict.fromkeys(name for row in rows for name in row)
    names = [name for name in _FIRST if name in present]
    names += [name for name in present if name not in _FIRST + _LAST]
    names += [name for name in _LAST if name in present]
    if form == "csv":
        return write_csv([names, *([row.get(name, "") for name in names] for row in rows)])
    copies = plural(sum(card.count for card in cards), "copy", "copies")
    summary = f"{plural(len(cards), 'piece' if pieces else 'card')}, {copies}"
    return _table(names, rows, width, summary)


def _plain(value: Any, deck: Deck) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item, deck) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item, deck) for item in value]
    if isinstance(value, str) and TABLE_START in value:
        from cardgen.text.card_text import plain_text

        return plain_text(value, deck)
    return value


def _flat(record: Record) -> dict[str, str]:
    """Flattens a card into one row.

    The back's fields become columns such as `back.text`, which is how a list gives them.
    """
    flat = {name: shown(value) for name, value in record.items()}
    if isinstance(back := record.get("back"), dict):
        del flat["back"]
        flat.update((f"back.{name}", shown(value)) for name, value in back.items())
    return flat


def _table(names: list[str], rows: Sequence[dict[str, str]], width: int | None, summary: str) -> str:
    columns = {name: [_one_line(name), *(_one_line(row.get(name, "")) for row in rows)] for name in names}
    widths = {name: max(map(cells_of, column)) for name, column in columns.items()}
    # Without a terminal nothing is cut, but one long text does not widen its whole column.
    widths = _fitted(widths, width) if width else {name: min(cells, 60) for name, cells in widths.items()}
    lines = [
        _GAP.join(
            _cell(columns[name][n], cells, name == "count", bool(width)) for name, cells in widths.items()
        )
        for n in range(len(rows) + 1)
    ]
    lines.insert(1, _GAP.join("-" * cells for cells in widths.values()))
    lines += ["", summary]
    if hidden := [columns[name][0] for name in names if name not in widths]:
        lines.append(f"No room for: {', '.join(hidden)}. --format csv and --format json show everything.")
    return "".join(line.rstrip() + "\n" for line in lines)


def _fitted(wanted: dict[str, int], width: int) -> dict[str, int]:
    """Drops the least telling columns until the rest fit when cut short, then shares out what is left."""
    least = {
        name: min(cells, _NARROWEST * (2 if name in ("name", "text") else 1))
        for name, cells in wanted.items()
    }
    kept = ("count", "name", "type", "text", "id", "pile", "value")
    by_worth = [name for name in kept if name in wanted] + [name for name in wanted if name not in kept]
    spare = width + len(_GAP)
    widths: dict[str, int] = {}
    for name in by_worth:
        if least[name] + len(_GAP) <= spare or not widths:
            widths[name] = least[name]
            spare -= least[name] + len(_GAP)
    while spare > 0 and (short := [name for name in widths if widths[name] < wanted[name]]):
        widths[min(short, key=widths.__getitem__)] += 1
        spare -= 1
    return {name: widths[name] for name in wanted if name in widths}


def _one_line(text: str) -> str:
    """Joins a cell's lines, and makes it safe for a terminal or a CI log."""
    if not text.isprintable():
        text = " / ".join(line.strip() for line in text.splitlines() if line.strip())
    return printable(text)


def _cell(text: str, cells: int, right: bool, cut: bool) -> str:
    from rich.cells import set_cell_size

    if cut and cells_of(text) > cells:
        return set_cell_size(text, cells - 1) + "…"
    padding = " " * (cells - cells_of(text))
    return padding + text if right else text + padding
