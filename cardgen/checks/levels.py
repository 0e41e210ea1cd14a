"""Turns problems at their default levels into those that a deck's `lint` and `--draft` ask for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from cardgen.checks.catalog import RULES
from cardgen.model.deck import Deck
from cardgen.problems import Level, Position, Problem, nearest, quoted
from cardgen.source.values import Map, Node, Seq

PROOFREAD = "proofread"  # under `lint`, it stands for every proofreading rule
_DRAFT = {"overflow", "missing-glyph", "missing-file"}
# A placeholder can stand in for a picture, but for none of the files under these keys.
_NOT_ART = {"template", "css", "fonts", "theme", "extends", "from", "file"}


def apply_levels(deck: Deck, problems: Iterable[Problem], draft: bool = False) -> list[Problem]:
    """Gives each problem the level that `lint` sets for its rule.

    A card's `lint` wins over the deck's. Problems that are switched off are left out.
    """
    levels = _Levels(deck, draft)
    judged = ((problem, levels.of(problem)) for problem in problems)
    return [p if level == p.level else replace(p, level=level) for p, level in judged if level]


def level_asked(deck: Deck, card_lint: Mapping[str, str], rule: str) -> str | None:
    names = (rule, PROOFREAD) if RULES[rule].package == "proofreading" else (rule,)
    return next((lint[name] for lint in (card_lint, deck.spec.lint) for name in names if name in lint), None)


class _Levels:
    def __init__(self, deck: Deck, draft: bool) -> None:
        self.deck, self.draft = deck, draft
        self.cards = {card.id: card.lint for card in deck.cards_and_pieces if "lint" in card.fields}

    def of(self, problem: Problem) -> Level | None:
        rule = RULES.get(problem.rule)
        if rule is None or (problem.level == "error" and (rule.firm or self._needs_file(problem))):
            return problem.level
        card = self._key_owners.get(problem.position) if rule.id == "misspelt-field" else problem.card
        wanted = level_asked(self.deck, self.cards.get(card or "", {}), rule.id)
        if wanted == "off":
            return None
        if problem.level == "note" and (wanted is None or rule.levels[0] != "note"):
            return "note"
        is_error = (wanted or problem.level) == "error"
        return "error" if is_error and not (self.draft and rule.id in _DRAFT) else "warning"

    def _needs_file(self, problem: Problem) -> bool:
        # A file that is there, but cannot be opened, is reported at its own start.
        unreadable = problem.position == Position(problem.file) and problem.card is None
        return problem.rule == "missing-file" and (unreadable or problem.position in self._not_art)

    @cached_property
    def _key_owners(self) -> dict[Position, str]:
        """Finds the card that each key was written in.

        A misspelt field is found before its card has an id, so only its place tells whose it is.
        """
        sources = (
            (card.id, source)
            for card in self.deck.cards_and_pieces
            if card.id in self.cards
            for source in (card.source, card.back_source)
        )
        return {source.key_position(key): card for card, source in sources for key in source}

    @cached_property
    def _not_art(self) -> set[Position]:
        sources = [
            source for card in self.deck.cards_and_pieces for source in (card.source, card.back_source)
        ]
        templates = {source.value_position("template") for source in sources if "template" in source}
        return templates | set(_files_named(self.deck.tree))


def _files_named(node: Node, named: bool = False) -> Iterator[Position]:
    if isinstance(node, Map):
        for key, value in node.items():
            if here := named or key.lower() in _NOT_ART:
                yield node.key_position(key)
            yield from _files_named(value, here)
    elif isinstance(node, Seq):
        for item in node:
            yield from _files_named(item, named)
    if named and node is not None:
        yield node.position


def lint_problems(deck: Deck) -> Iterator[Problem]:
    """The entries of any `lint` that name no rule, or that would lower a rule that must stay an error."""
    written = [deck.tree.get("lint"), *(card.source.get("lint") for card in deck.cards_and_pieces)]
    for lint in {id(lint): lint for lint in written if isinstance(lint, Map)}.values():
        for name, level in lint.items():
            if name == PROOFREAD:
                continue
            if name not in RULES:
                close = nearest(name, [*RULES, PROOFREAD])
                hint = f"did you mean {close}?" if close else "a rule's id is in [brackets] after its message"
                yield Problem("schema", f"there is no rule {quoted(name)}", lint.key_position(name), hint)
            elif not RULES[name].adjustable and str(level).strip().lower() in ("warning", "off"):
                message = f"the rule {quoted(name)} cannot be lowered"
                hint = "remove this entry: a deck that breaks the rule cannot be printed safely"
                yield Problem("schema", message, lint.value_position(name), hint)
