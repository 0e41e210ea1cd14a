"""The arithmetic behind the built-in functions: figures of given cards, odds and table look-ups."""

from __future__ import annotations

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from cardgen import limits
from cardgen.model.card import Card
from cardgen.model.expressions.budget import OverLimit, allow, spend
from cardgen.model.expressions.operations import described
from cardgen.model.measures import Span, parse_span
from cardgen.model.spec.deck import TableSpec
from cardgen.model.typed import Value, is_number, meaning, shown
from cardgen.problems import Mistake, quoted, suggest

NO_DEFAULT = object()
SUMMARIES: dict[str, Callable[[list[Value]], Value]] = {
    "mean": lambda numbers: math.fsum(numbers) / len(numbers),
    "median": statistics.median,
    "lowest": min,
    "highest": max,
}


def copies(cards: Sequence[Card]) -> int:
    return sum(card.count for card in cards)


def distinct(field: str, cards: Sequence[Card]) -> int:
    values = (card.fields.get(field) for card in cards)
    items = (item for value in values for item in (value if isinstance(value, tuple) else [value]))
    return len({meaning(item) for item in items if item is not None})


def total(field: str, cards: Sequence[Card]) -> Value:
    result = 0
    for value, count in _numbers("total", field, cards):
        result += value * count
    return result


def summary(name: str, field: str, cards: Sequence[Card]) -> Value:
    """One of SUMMARIES, over copies. It is none where no card has the field, and so fails any comparison."""
    numbers = [value for value, count in _numbers(name, field, cards) for _ in range(count)]
    spend(len(numbers) / 50)
    return SUMMARIES[name](numbers) + 0 if numbers else None


def _numbers(name: str, field: str, cards: Sequence[Card]) -> Iterator[tuple[Value, int]]:
    for card in cards:
        if is_number(value := card.fields.get(field)):
            yield value, card.count
        elif value is not None:
            task = "add up" if name == "total" else f"find the {name} of"
            message = f"cannot {task} `{field}`: on {card.label} it is {described(value)}"
            raise Mistake(message, f"leave such cards out, as in {name}('{field}', '{field} is number')")


def odds(hits: int, among: int, draw: int, at_least: int = 1) -> float:
    """The exact (hypergeometric) chance of `at_least` hits in `draw` cards."""
    for name, number in (("hits", hits), ("among", among), ("draw", draw), ("at_least", at_least)):
        if not is_number(number) or number < 0 or number % 1:
            message = f"odds() needs a whole number from 0 for `{name}`, not {described(number)}"
            raise Mistake(message, "count cards with copies(), as in odds(copies(type='attack'), draw=5)")
    hits, among, draw, at_least = int(hits), int(among), int(draw), int(at_least)
    if among > limits.COPIES:
        raise OverLimit(f"odds() among {among:,} cards is over the limit of {limits.COPIES:,} copies")
    if hits > among or draw > among:
        what = f"find {hits} hits" if hits > among else f"draw {draw} cards"
        raise Mistake(f"odds() cannot {what} among {among} cards", "raise `among`, or lower the other")
    fewest, most = max(0, draw - (among - hits)), min(hits, draw)
    if not fewest < at_least <= most:
        return float(at_least <= fewest)
    spend((at_least - fewest) * (1 + draw / 500) + min(draw, among - draw) ** 2 / 5000)
    # Each term follows from the one before, which is far cheaper than two binomials apiece.
    ways, misses = math.comb(hits, fewest) * math.comb(among - hits, draw - fewest), 0
    for found in range(fewest, at_least):
        misses += ways
        ways = ways * (hits - found) * (draw - found) // ((found + 1) * (among - hits - draw + found + 1))
    return float(1 - Fraction(misses, math.comb(among, draw)))


def key_span(key: Value) -> Span | None:
    """A row's key as a number or range, where it is one."""
    return _span(shown(key))


@lru_cache(maxsize=4096)
def _span(text: str) -> Span | None:
    try:
        return parse_span(text)
    except Mistake:
        return None


def lookup(name: str, table: TableSpec, key: Value, column: Value, default: Value = NO_DEFAULT) -> Value:
    if column is None and len(table.columns) == 2:
        column = table.columns[1]
    if column is None:
        raise Mistake(f"lookup() needs a column of {quoted(name)}", suggest("", table.columns[1:]))
    if shown(column) not in table.columns:
        message = f"the table {quoted(name)} has no column {quoted(shown(column))}"
        raise Mistake(message, suggest(shown(column), table.columns), "reference")
    index = table.columns.index(shown(column))
    wanted = meaning(key)
    for row in filter(None, table.rows):
        spend()
        span = key_span(row[0]) if is_number(key) else None
        if meaning(row[0]) == wanted or (span and key in span):
            if index >= len(row):
                message = f"the row for {described(key)} in {quoted(name)} has no {quoted(column)} cell"
                raise Mistake(message, "give every row one cell for each column", "table")
            return row[index]
    if default is NO_DEFAULT:
        message = f"the table {quoted(name)} has no row for {described(key)}"
        raise Mistake(message, "add the row, or give lookup() a `default=`", "table")
    return default


USAGE = {
    "copies": "copies(type='attack')",
    "distinct": "distinct('name', type='food')",
    "total": "total('value', type='attack')",
    "odds": "odds(hits, among=58, draw=5, at_least=1)",
    "lookup": "lookup('table', key, 'column', default=0)",
    "table": "table('name')",
    "pieces": "pieces(name='Coin')",
    "hand_odds": "hand_odds(7, [{'type': 'land'}, '2-4'], [{'cost': 1}, 1])",
    **{name: f"{name}('cost', type='attack')" for name in SUMMARIES},
}


def call(name: str, function: Callable[..., Value], /, *given: Value, **named: Value) -> Value:
    """Calls one of the built-in functions. Reports a wrong call in the designer's terms, not Python's."""
    try:
        return function(*given, **named)
    except TypeError:
        raise Mistake(f"{name}() cannot take these arguments", f"call it as {USAGE[name]}") from None


def extreme(pick: Callable[..., Value], *values: Value) -> Value:
    items = values[0] if len(values) == 1 and isinstance(values[0], list | tuple | range) else values
    allow(min(len(items) * 10, limits.TEXT))
    try:
        return pick((item for item in items if item is not None), default=None)
    except TypeError:
        message = f"{pick.__name__}() cannot compare {described(items)}"
        raise Mistake(message, "give it numbers alone, or text alone") from None
