"""Turns a deck into its statistics, and those into JSON."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from cardgen.model.deck import Deck
from cardgen.problems import plural
from cardgen.reports.cost_fit import Fit, cost_fits
from cardgen.reports.crosses import Cross, Curve, cost_curves, cross_named
from cardgen.reports.field_counts import (
    Breakdown,
    Spread,
    breakdown,
    categories,
    field_named,
    figure,
    spreads,
)
from cardgen.reports.hands import AT_LEAST, Hand, HandOdds
from cardgen.reports.mentions import Mention, icon_mentions, keyword_mentions
from cardgen.reports.turns import USUAL_TURNS, ByTurn, Turns, by_turn
from cardgen.support.safe_text import json_text


@dataclass(frozen=True)
class Stats:
    deck: Deck
    breakdowns: tuple[Breakdown, ...]
    spreads: tuple[Spread, ...]
    hands: tuple[Hand, ...]
    notes: tuple[str, ...]
    crosses: tuple[Cross, ...] = ()
    curves: tuple[Curve, ...] = ()
    keywords: tuple[Mention, ...] = ()
    icons: tuple[Mention, ...] = ()
    fits: tuple[Fit, ...] = ()
    turns: tuple[ByTurn, ...] = ()

    @property
    def provisional(self) -> int:
        return sum(card.count for card in self.deck.cards if card.provisional)


def deck_stats(
    deck: Deck,
    hand: int | None = None,
    by: Sequence[str] = (),
    cross: Sequence[str] = (),
    turns: Turns = USUAL_TURNS,
) -> Stats:
    """Works out a deck's statistics.

    `hand` takes the place of the set-up's deals, and `by` of the usual fields. Each of `cross` names two
    fields, as in `type,cost`. Raises UsageError.
    """
    named = list(dict.fromkeys(field_named(deck, name) for name in by))
    fields = named or categories(deck)
    odds = HandOdds(deck, fields, named)
    hands = odds.from_setup() if hand is None else odds.of_size(hand)
    counted = [breakdown(deck, field) for field in fields]
    if not counted and 1 < len((names := breakdown(deck, "name")).groups) <= 20:
        counted = [names]
    fitted, unfitted = cost_fits(deck)
    return Stats(
        deck,
        tuple(counted),
        spreads(deck),
        tuple(hands),
        (*odds.notes, *unfitted),
        crosses=tuple(cross_named(deck, pair) for pair in dict.fromkeys(cross)),
        curves=cost_curves(deck, named),
        keywords=keyword_mentions(deck),
        icons=icon_mentions(deck),
        fits=fitted,
        turns=by_turn(deck, hands, odds.pools, turns),
    )


def percent(share: float) -> str:
    """Writes a chance as a percentage. Only what is certain reads 100%, and only what is impossible 0%."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.0005 else ">99.9%" if share >= 0.9995 else f"{share:.1%}"


def hand_title(hand: Hand) -> str:
    return f"Opening hand: {hand.size:,} of {hand.among:,} from {hand.source}"


def hand_detail(hand: Hand) -> str:
    counts, parts = hand.players, [f"by {hand.field}"]
    if len(counts) == 1:
        parts.append(plural(counts[0], "player"))
    elif counts:
        unbroken = counts[-1] - counts[0] == len(counts) - 1
        parts.append((f"{counts[0]}-{counts[-1]}" if unbroken else ", ".join(map(str, counts))) + " players")
    if not hand.exact:
        parts.append("estimated, since earlier steps take an unknown mix of these cards")
    return ", ".join(parts)


def spread_detail(spread: Spread) -> str:
    others = f", and {spread.others:,} where it is not a number" if spread.others else ""
    return (
        f"{figure(spread.low)} to {figure(spread.high)}, mean {figure(spread.mean)}, "
        f"median {figure(spread.median)}, total {figure(spread.total)}, "
        f"on {plural(spread.copies, 'card')}{others}"
    )


def stats_json(stats: Stats) -> str:
    deck = stats.deck
    record = {
        "title": deck.title,
        "copies": deck.copies,
        "distinct": len(deck.printed),
        "provisional": stats.provisional,
        "breakdowns": {
            counted.field: [
                {
                    "value": group.value,
                    "label": group.label,
                    "copies": group.copies,
                    "distinct": len(group.cards),
                    "share": group.copies / deck.copies,
                }
                for group in counted.groups
            ]
            for counted in stats.breakdowns
        },
        "numbers": {spread.field: _spread_record(spread) for spread in stats.spreads},
        "hands": list(map(_hand_record, stats.hands)),
        "crosses": [cross.record() for cross in stats.crosses],
        "curves": [curve.record() for curve in stats.curves],
        "keywords": list(map(asdict, stats.keywords)),
        "icons": list(map(asdict, stats.icons)),
        "fits": [fit.record() for fit in stats.fits],
        "turns": [table.record() for table in stats.turns],
        "notes": stats.notes,
    }
    return json_text(record)


def _spread_record(spread: Spread) -> dict[str, Any]:
    return {
        "copies": spread.copies,
        "not_numbers": spread.others,
        "min": spread.low,
        "max": spread.high,
        "mean": spread.mean,
        "median": spread.median,
        "total": spread.total,
        "histogram": [{"from": step.low, "to": step.high, "copies": step.copies} for step in spread.bins],
    }


def _hand_record(hand: Hand) -> dict[str, Any]:
    return {
        "from": hand.source,
        "draw": hand.size,
        "among": hand.among,
        "players": hand.players,
        "field": hand.field,
        "exact": hand.exact,
        "odds": [
            {
                "value": chance.value,
                "label": chance.label,
                "copies": chance.copies,
                "expected": chance.expected,
                "at_least": dict(zip(map(str, AT_LEAST), chance.at_least, strict=True)),
            }
            for chance in hand.chances
        ],
    }
