"""Runs the proofreading rules that were asked for."""

from __future__ import annotations

from cardgen.checks.catalog import RULES
from cardgen.checks.levels import PROOFREAD
from cardgen.model.deck import Deck
from cardgen.problems import Problem


def proofreading_problems(deck: Deck, everything: bool) -> list[Problem]:
    """Without `everything`, only the rules that the `lint` of the deck or of a card switches on."""
    lints = [deck.spec.lint, *(card.lint for card in deck.cards_and_pieces if "lint" in card.fields)]
    asked = {name for lint in lints for name, level in lint.items() if level != "off"}
    rules = [rule for rule in RULES.values() if rule.package == "proofreading"]
    rules = [rule for rule in rules if everything or rule.id in asked or PROOFREAD in asked]
    if not rules:
        return []
    from cardgen.checks.proofreading.proof import Proof

    proof = Proof(deck, everything)
    return [problem for rule in rules for problem in rule.module.check(proof)]
