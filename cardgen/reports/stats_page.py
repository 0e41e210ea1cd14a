"""Turns a deck's statistics into one HTML page of charts, with no script and no other file."""

from __future__ import annotations

from cardgen.assets.colors import deck_color, luminance, on_white
from cardgen.model.deck import Deck
from cardgen.placement.placement import card_color
from cardgen.reports.field_counts import Breakdown, figure
from cardgen.reports.fit_plot import plot
from cardgen.reports.hands import AT_LEAST
from cardgen.reports.stats import Stats, deck_stats, hand_detail, percent
from cardgen.support.page_templates import page_templates

MARK = '<meta name="generator" content="cardgen stats">'

# Okabe and Ito's colours, which most colour-blind readers can tell apart, and then a few more.
_PALETTE: tuple[str, ...] = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_PALETTE += ("#7a5cc7", "#b8a614", "#1b8a94", "#a34a5e", "#6b8e23", "#8c6d46")
_GREY = "var(--none)"


def stats_html(deck: Deck) -> str:
    return page_of(deck_stats(deck))


def page_of(stats: Stats) -> str:
    environment = page_templates("stats")
    environment.filters |= {
        "percent": percent,
        "figure": figure,
        "number": "{:,}".format,
        "extent": "{:.2%}".format,
    }
    colors = {counted.field: _colors(stats.deck, counted) for counted in stats.breakdowns}
    for curve in stats.curves:
        colors.setdefault(curve.by.field, _colors(stats.deck, curve.by))
    return environment.get_template("page.html").render(
        mark=MARK,
        accent=on_white(deck_color(stats.deck)),
        stats=stats,
        deck=stats.deck,
        plot=plot,
        at_least=AT_LEAST,
        hand_detail=hand_detail,
        color_of=lambda field, value: colors.get(field, {}).get(value, _PALETTE[0] if value else _GREY),
    )


def _colors(deck: Deck, counted: Breakdown) -> dict[str | None, str]:
    """The cards' own colours, where those tell the groups apart."""
    groups = [group for group in counted.groups if group.value is not None]
    own = [{card_color(deck, card) for card in group.cards} for group in groups]
    if all(len(colors) == 1 for colors in own) and len(set().union(*own)) == len(own):
        colors = [on_white(color) if luminance(color) > 0.7 else color for (color,) in own]
    else:
        colors = [_PALETTE[place % len(_PALETTE)] for place in range(len(groups))]
    return {None: _GREY} | {group.value: color for group, color in zip(groups, colors, strict=True)}
