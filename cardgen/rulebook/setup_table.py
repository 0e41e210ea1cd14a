"""Turns a deck's set-up steps into a table of what each takes at every player count."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby, takewhile

from markupsafe import Markup

from cardgen.checks.dealing import Draw, SetUp, set_up, set_ups
from cardgen.model.deck import Deck
from cardgen.model.typed import shown
from cardgen.rulebook.writer import Writer
from cardgen.text.labels import label

_MOST_COLUMNS = 8  # beyond this, the player counts run down the page


def setup_table(writer: Writer) -> Markup:
    deck = writer.deck
    plans = _plans(deck)
    steps = {draw.index: draw for plan in plans for draw in plan.all_draws}
    if not steps:
        return Markup()
    order = sorted(steps)
    # Neighbouring counts that set up alike share a column.
    runs = [(amounts, list(run)) for amounts, run in groupby(plans, lambda plan: _amounts(plan, order))]
    corner = label(deck, "players") if deck.players else ""
    grid = [[Markup.escape(corner[:1].upper() + corner[1:]), *(_counts(deck, run) for _, run in runs)]]
    for row, index in enumerate(order):
        grid.append([step_name(writer, steps[index]), *(amounts[row] for amounts, _ in runs)])
    if len(runs) > _MOST_COLUMNS:
        grid = [list(column) for column in zip(*grid, strict=True)]
    head = Markup().join(Markup('<th scope="col">{}</th>').format(cell) for cell in grid[0])
    body = Markup().join(
        Markup('<tr><th scope="row">{}</th>{}</tr>').format(
            name, Markup().join(Markup("<td>{}</td>").format(cell) for cell in cells)
        )
        for name, *cells in grid[1:]
    )
    table = Markup('<table class="setup"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>')
    return writer.table(table.format(head, body))


def _plans(deck: Deck) -> list[SetUp]:
    """Works out the set-up for each player count.

    An open range such as `2+` goes on for as long as the cards last, or the table has room.
    """
    plans = set_ups(deck)
    if deck.players and deck.players.high is None:
        low = int(deck.players.low)
        more = (set_up(deck, players) for players in range(low + 1, low + _MOST_COLUMNS))
        plans += takewhile(lambda plan: plan.problem is None, more)
    return plans


def _amounts(plan: SetUp, order: list[int]) -> list[str]:
    drawn = {draw.index: f"{draw.amount}{'' if draw.exact else '+'}" for draw in plan.all_draws}
    return [drawn.get(index, "–") for index in order]


def _counts(deck: Deck, run: list[SetUp]) -> str:
    low, high = run[0].players, run[-1].players
    if deck.players is None:
        return label(deck, "cards")
    if deck.players.high is None and low != high == deck.players.low + _MOST_COLUMNS - 1:
        return f"{low}+"
    return str(low) if low == high else f"{low}–{high}"


def step_name(writer: Writer, draw: Draw, bare: bool = False) -> Markup:
    deck, step = writer.deck, draw.step
    if step.label:
        return writer.text(step.label)
    if bare:
        return Markup.escape(_source(deck, draw))
    where = label(deck, "place" if step.deal is None else "deal")
    return Markup('{} <span class="aside">{}</span>').format(_source(deck, draw), where)


def _source(deck: Deck, draw: Draw) -> str:
    """The cards that a step draws on, in the deck's own words."""
    cards, selection = draw.cards, draw.step.selection
    if isinstance(selection, Mapping) and selection:
        names = {"type": deck.types, "pile": deck.piles}
        if selection.keys() <= {"type", "pile", "name", "tags"}:
            return " · ".join(
                ", ".join(names.get(field, {}).get(shown(word), shown(word)) for word in _listed(words))
                for field, words in selection.items()
            )
    if draw.step.takes_pieces:
        named = dict.fromkeys(piece.name or deck.types.get(piece.type or "", piece.id) for piece in cards)
        return ", ".join(named) if len(named) <= 3 else label(deck, "pieces")
    if selection is not None and 0 < len(cards) < len(deck.printed):
        chosen = set(cards)
        for field, labels in (("pile", deck.piles), ("type", deck.types)):
            groups = dict.fromkeys(card.fields.get(field) for card in cards)
            if None not in groups and chosen == {c for c in deck.printed if c.fields.get(field) in groups}:
                return ", ".join(labels.get(shown(group), shown(group)) for group in groups)
        if len(named := dict.fromkeys(card.name or card.id for card in cards)) <= 3:
            return ", ".join(named)
        if isinstance(selection, Mapping):
            return shown(selection)
    word = label(deck, "cards")
    return word[:1].upper() + word[1:]


def _listed(words: object) -> tuple[object, ...]:
    return words if isinstance(words, tuple) else (words,)
