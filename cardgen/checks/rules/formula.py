"""A formula must be a valid expression, and every name in it must be defined.

A formula may use its own `args`, the deck's `values`, other formulas and the built-in functions. cardgen
checks every formula, even one that nothing uses yet.

```yaml
cards: [{name: Taco}]
formulas:
  score: {args: [cards, bonus], is: cards * 2 + bouns}  # error: 'bouns' is not defined
```
"""

from __future__ import annotations

from collections.abc import Iterator

from cardgen.checks.deck_to_check import DeckToCheck
from cardgen.checks.expression_errors import check_expression
from cardgen.problems import Mistake, Problem, quoted


def check(subject: DeckToCheck) -> Iterator[Problem]:
    deck = subject.deck
    for name, formula in deck.spec.formulas.items():
        for index, argument in enumerate(formula.args):
            if not argument.isidentifier() or argument in formula.args[:index]:
                subject.broken.add(name)
                message = f"{name}() cannot have the argument {quoted(argument)}"
                hint = "give each a different name, of letters, digits and _, as in `args: [cards, bonus]`"
                yield Problem("formula", message, deck.where("formulas", name, "args", index), hint)
        if name in subject.broken or not subject.can_count(formula.is_):
            continue
        try:
            check_expression(deck.evaluator, formula.is_, arguments=formula.args)
        except Mistake as mistake:
            subject.broken.add(name)
            rule = "limit" if mistake.rule == "limit" else "formula"
            yield Problem(rule, mistake.message, deck.where("formulas", name, "is"), mistake.hint)
