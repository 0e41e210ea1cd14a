"""Turns a deck's selections into a warning for each word that no card has, but that is one slip from one.

A type or pile that does not exist is an error elsewhere. A name, a tag or a value of the designer's own may
rightly match nothing, as in `copies(name='Joker') == 0`, so only a near miss is suspect.
"""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from jinja2 import nodes

from cardgen.checks.dealing import source
from cardgen.checks.expression_errors import SELECTION_AT, called, calls_in, constant, selections_in
from cardgen.model.deck import Deck
from cardgen.model.expressions.expression import compiled, parse, pieces
from cardgen.model.typed import Value, shown
from cardgen.problems import Mistake, Position, Problem, quoted
from cardgen.source.values import Map, Node, Scalar, Seq

# Each word is compared with every value of its field.
_COMPARISONS = 100_000
_COUNTS = re.compile("|".join([*SELECTION_AT, "hand_odds"]))


class _Sought(NamedTuple):
    field: str
    word: str
    within: bool = False  # as in `'Flying' in text`


def near_misses(deck: Deck) -> Iterator[Problem]:
    meant: dict[_Sought, str | None] = {}
    for position, sought in dict.fromkeys(_words(deck)):
        name, word, within = sought
        if sought not in meant and len(meant) * len(deck.cards) < _COMPARISONS:
            meant[sought] = (_in_other_case if within else _meant)(deck, name, word)
        if close := meant.get(sought):
            message = (
                f"no card has {quoted(word)} {'in' if within else 'as'} its `{name}`, so that selects nothing"
            )
            yield Problem("reference", message, position, f"did you mean {close}?", "warning")


def _in_other_case(deck: Deck, name: str, word: str) -> str | None:
    field = deck.evaluator.vocabulary.fields.get(name) or ""
    text = "\n".join(shown(card.fields.get(field)) for card in deck.cards)
    found = None if word in text else re.search(re.escape(word), text, re.IGNORECASE)
    return found[0] if found else None


def _meant(deck: Deck, name: str, word: str) -> str | None:
    vocabulary = deck.evaluator.vocabulary
    field = vocabulary.fields.get(name)
    if field is None or field in vocabulary.groups:
        return None
    values = (card.fields.get(field) for card in deck.cards_and_pieces)
    items = (item for value in values for item in (value if isinstance(value, tuple) else [value]))
    known = dict.fromkeys(str(item) for item in items if isinstance(item, str))
    if word in known:
        return None
    # `Tier 4` is no slip for `Tier 3`.
    digits = re.findall(r"\d+", word)
    spellings = {other.casefold()[:100]: other for other in known if re.findall(r"\d+", other) == digits}
    typed = word.casefold()[:100]
    close = difflib.get_close_matches(typed, spellings, n=1, cutoff=0.81)
    close += (other for other in spellings if sorted(other) == sorted(typed))
    return spellings[close[0]] if close else None


def _words(deck: Deck) -> Iterator[tuple[Position, _Sought]]:
    """Each word that is sought in a field, with the place that seeks it."""
    written: list[tuple[Position, Value, bool]] = []  # the flag says whether there is a card
    for index, step in enumerate(deck.spec.setup):
        drawn = source(step)
        parts = {drawn: step.selection, "deal": step.deal, "place": step.place, "when": step.when}
        written += [(deck.where("setup", index, key), part, key == drawn) for key, part in parts.items()]
    for index, check in enumerate(deck.spec.checks):
        parts = {"for_each": check.for_each, "that": check.that, "when": check.when}
        on_card = check.for_each is not None
        written += [(deck.where("checks", index, key), part, on_card) for key, part in parts.items()]
    written += [(deck.where("formulas", name, "is"), f.is_, False) for name, f in deck.spec.formulas.items()]
    for text in _counting_texts(deck.tree):
        with suppress(Mistake):
            written += [(text.at(at), piece, False) for at, piece, is_code in pieces(text) if is_code]
    sought: dict[tuple[str, bool], list[_Sought]] = {}
    for position, part, on_card in written:
        if (key := (repr(part), on_card)) not in sought:
            sought[key] = []
            with suppress(Mistake):  # which the rule that runs it reports
                sought[key] += _sought(deck, part, on_card)
        yield from ((position, word) for word in sought[key])


def _counting_texts(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Map | Seq):
        for item in node.values() if isinstance(node, Map) else node:
            yield from _counting_texts(item)
    elif isinstance(node, Scalar) and "{{" in node and _COUNTS.search(node):
        yield node


def _sought(deck: Deck, part: Value, on_card: bool) -> Iterator[_Sought]:
    if isinstance(part, Mapping):
        for name, wanted in part.items():
            words = wanted if isinstance(wanted, list | tuple) else [wanted]
            yield from (_Sought(str(name), word) for word in words if type(word) is str)
    elif isinstance(part, str):
        tree = parse(part)
        if on_card:
            yield from (_Sought(*pair) for pair in compiled(part).compared)
            yield from _items_sought(tree)
        for call in calls_in(tree):
            if deck.evaluator.is_built_in(called(call) or ""):
                for selection in selections_in(call):
                    yield from _sought(deck, selection, True)


def _items_sought(tree: nodes.Expr) -> Iterator[_Sought]:
    for node in nodes.Output([tree]).find_all(nodes.Compare):
        test, word = node.ops[0], constant(node.expr)
        name = getattr(test.expr, "attr" if isinstance(test.expr, nodes.Getattr) else "name", None)
        if test.op in ("in", "notin") and name and isinstance(word, str):
            yield _Sought(name, word, name != "tags")
