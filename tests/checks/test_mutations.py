"""Every slip of one card that breaks a figure declared by an example deck is caught.

The figures are judged here by plain counting, which shares nothing with the rule.
"""

import dataclasses
import shutil
from pathlib import Path

import pytest
import yaml

from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.levels import apply_levels
from cardgen.checks.rules import composition
from cardgen.model.loader import load_deck
from cardgen.pipeline.checking import check_deck
from cardgen.pipeline.paths import find_decks

DECKS = Path(__file__).parents[2] / "decks"
# The small examples of one template declare no counts.
GAMES = [path for path in find_decks([DECKS]) if "\ncomposition:" in path.read_text(encoding="utf-8")]
every_deck = pytest.mark.parametrize("path", GAMES, ids=lambda p: p.relative_to(DECKS).as_posix())


def breaks_a_figure(deck, cards):
    def holds(card, field, word):
        value = card.fields.get(field)
        return word.lower() in [
            str(item).lower() for item in (value if isinstance(value, tuple) else [value])
        ]

    def copies(chosen):
        return sum(card.count for card in chosen)

    def breaks(spec, chosen, among):
        is_share = spec.total and "%" in spec.total.text
        if spec.total and (100 * copies(chosen) / among if is_share else copies(chosen)) not in spec.total:
            return True
        for field, values in spec.by_field.items():
            if values == "equal":
                words = {str(card.fields[field]) for card in chosen if card.count and field in card.fields}
                if len({copies(c for c in chosen if holds(c, field, word)) for word in words}) > 1:
                    return True
            elif any(
                breaks(inner, [card for card in chosen if holds(card, field, word)], copies(chosen))
                for word, inner in values.items()
            ):
                return True
        return False

    return breaks(deck.spec.composition, cards, None)


def slips(deck, card):
    """What could stand in the card's place."""
    yield []
    for count in (card.count + 1, card.count - 1):
        if count >= 0:
            yield [dataclasses.replace(card, count=count, fields={**card.fields, "count": count})]
    for other in deck.types.keys() - {card.type}:
        yield [dataclasses.replace(card, fields={**card.fields, "type": other})]


@every_deck
def test_a_slip_is_caught_exactly_where_it_breaks_a_figure(path):
    deck = load_deck(path).deck
    caught = 0
    for index, card in enumerate(deck.cards):
        for replacement in slips(deck, card):
            cards = (*deck.cards[:index], *replacement, *deck.cards[index + 1 :])
            mutant = dataclasses.replace(deck, cards=cards)
            problems = apply_levels(mutant, composition.check(DeckToCheck(mutant)))
            failed = any(problem.level == "error" for problem in problems)
            assert failed == breaks_a_figure(deck, cards), f"{card.id}: {[c.fields for c in replacement]}"
            caught += failed
    assert caught >= len(deck.printed)


@every_deck
def test_a_slip_in_the_file_fails_the_whole_check(path, tmp_path):
    assert check_deck(path).passes(strict=True)
    for card in load_deck(path).deck.printed[::20]:
        changed = {"extends": "game/" + path.name, "cards": [{"id": card.id, "count": card.count + 1}]}
        if not (tmp_path / "game").exists():
            shutil.copytree(path.parent, tmp_path / "game")
        (tmp_path / "slip.yaml").write_text(yaml.safe_dump(changed), encoding="utf-8")
        assert "composition" in [problem.rule for problem in check_deck(tmp_path / "slip.yaml").faults]
