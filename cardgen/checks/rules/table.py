"""Every row of a table needs one cell for each column, and no two rows may have the same key.

A row's key is its first cell, by which `lookup()` finds it. A key may be a range such as `4-6`, but two
ranges may not overlap. If the first column is called `players`, the table needs a row for every number of
players, unless `lookup()` is given a `default`. This rule also reports a `lookup()` that finds no row.

```yaml
players: 3-8
cards: [{name: Donut}]
tables:
  goal:  # error: the table 'goal' has no row for 7 and 8 players
    columns: [players, foods]
    rows:
      - [3-4, 6]
      - [4-6, 5]  # error: the key 4-6 overlaps 3-4 (line 7)
      - [9]  # error: this row has 1 cell, but the table 'goal' has 2 columns
```
"""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Iterator

from cardgen.checks.dealing import player_counts
from cardgen.checks.deck_to_check import DeckToCheck, expressions
from cardgen.checks.wording import line_of, player_words
from cardgen.model.deck import Deck
from cardgen.model.expressions.functions import key_span
from cardgen.model.spec.deck import TableSpec
from cardgen.model.typed import meaning, shown
from cardgen.problems import Problem, plural, quoted
from cardgen.source.values import snake_case

_PLAYERS = {"players", "player_count", "number_of_players"}


def check(subject: DeckToCheck) -> Iterator[Problem]:
    deck = subject.deck
    lookups = " ".join(text for text in expressions(deck) if "lookup" in text)
    for name, table in deck.spec.tables.items():
        call = rf"""lookup\(\s*['"]{re.escape(name)}['"]"""
        problems = [*_shape(deck, name, table), *_keys(deck, name, table, bool(re.search(call, lookups)))]
        if deck.complete and not re.search(rf"{call}(?:[^()]|\([^()]*\))*default\s*=", lookups):
            problems += _players(deck, name, table)
        if problems and deck.spec.lint.get("table", "error") == "error":
            subject.broken.add(name)
        yield from problems


def _shape(deck: Deck, name: str, table: TableSpec) -> Iterator[Problem]:
    columns = f"the table {quoted(name)} has {plural(len(table.columns), 'column')}"
    firsts: dict[str, int] = {}
    for index, column in enumerate(table.columns):
        if firsts.setdefault(column, index) != index:
            message = f"the table {quoted(name)} has two columns called {quoted(column)}"
            yield Problem("table", message, deck.where("tables", name, "columns", index), "rename one")
    if table.headings is not None and len(table.headings) != len(table.columns):
        message = f"{columns}, but {plural(len(table.headings), 'heading')}"
        yield Problem("table", message, deck.where("tables", name, "headings"), "give one for each column")
    for index, row in enumerate(table.rows):
        if len(row) != len(table.columns):
            message = f"this row has {plural(len(row), 'cell')}, but {columns}"
            short = len(row) < len(table.columns)
            hint = "write '' for an empty cell" if short else "put quotes round a cell that holds a comma"
            yield Problem("table", message, deck.where("tables", name, "rows", index), hint)


def _keys(deck: Deck, name: str, table: TableSpec, looked_up: bool) -> Iterator[Problem]:
    def clash(one: int, other: int) -> Problem:
        first, second = sorted((one, other))
        key, earlier = shown(table.rows[second][0]), shown(table.rows[first][0])
        position, earlier_at = (deck.where("tables", name, "rows", index, 0) for index in (second, first))
        fault = "is given twice" if key == earlier else f"overlaps {earlier}"
        message = f"the key {key} {fault} ({line_of(earlier_at, position)})"
        return Problem("table", message, position, "lookup() finds only the first row, so change one key")

    spans: list[tuple[float, float, int]] = []
    firsts: dict[Hashable, int] = {}
    for index, row in enumerate(table.rows):
        if row and (span := key_span(row[0])):
            spans.append((span.low, math.inf if span.high is None else span.high, index))
        # A table that is only printed may well repeat a word in its first column.
        elif row and looked_up and firsts.setdefault(meaning(row[0]), index) != index:
            yield clash(index, firsts[meaning(row[0])])
    reach, reached_by = -math.inf, 0
    for low, high, index in sorted(spans):
        if low <= reach:
            yield clash(index, reached_by)
        if high > reach:
            reach, reached_by = high, index


def _players(deck: Deck, name: str, table: TableSpec) -> Iterator[Problem]:
    if not table.columns or snake_case(table.columns[0]) not in _PLAYERS:
        return
    spans = [span for row in table.rows if row and (span := key_span(row[0]))]
    if spans and (missing := [n for n in player_counts(deck) if not any(n in span for span in spans)]):
        message = f"the table {quoted(name)} has no row for {player_words(missing)}"
        hint = f"the deck is for {deck.players} players: add a row, or widen a key, as in 5-6 or 5+"
        yield Problem("table", message, deck.where("tables", name, key=True), hint)
