"""Turns an expression or selection into its first fault, without running it.

So a slip is found even where `when`, an empty `for_each` or an `or` keeps it from being reached.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from jinja2 import nodes

from cardgen.model.expressions.evaluator import Evaluator
from cardgen.model.expressions.expression import compiled, parse
from cardgen.model.expressions.functions import SUMMARIES
from cardgen.model.expressions.matching import compiled_pattern
from cardgen.model.typed import Value, shown
from cardgen.problems import Mistake, quoted, suggest

# For each function that takes a selection, which of its arguments that is.
SELECTION_AT = {"copies": 0, "pieces": 0, "distinct": 1, "total": 1} | dict.fromkeys(SUMMARIES, 1)


def check_expression(
    evaluator: Evaluator, text: str, on_card: bool = False, arguments: Iterable[str] = ()
) -> None:
    """Looks for a fault in an expression without running it. Raises Mistake."""
    evaluator.check_names(compiled(text), on_card, dict.fromkeys(arguments))
    tree = parse(text)
    for test in nodes.Output([tree]).find_all(nodes.Test):
        if test.name == "matching" and test.args and (pattern := constant(test.args[0])) is not None:
            compiled_pattern(pattern)
    for call in calls_in(tree):
        name, given = called(call), [constant(argument) for argument in call.args]
        if not evaluator.is_built_in(name or ""):
            continue
        for selection in selections_in(call):
            check_selection(evaluator, selection)
        if SELECTION_AT.get(name or "") and given and given[0] is not None:
            evaluator.vocabulary.field(shown(given[0]))
        elif name in ("lookup", "table") and given and isinstance(given[0], str):
            columns = evaluator.table_named(given[0]).columns
            if given[2:] and given[2] is not None and shown(given[2]) not in columns:
                message = f"the table {quoted(given[0])} has no column {quoted(given[2])}"
                raise Mistake(message, suggest(shown(given[2]), columns), "reference")


def check_selection(evaluator: Evaluator, selection: Value) -> None:
    """Looks for a fault in a selection without running it. Raises Mistake."""
    if isinstance(selection, Mapping):
        evaluator.select(selection)
    elif isinstance(selection, str):
        evaluator.refuse_bare_group(selection)
        check_expression(evaluator, selection, on_card=True)


def selections_in(call: nodes.Call) -> list[Value]:
    """The selections that a call of a built-in function holds, as far as they are literals."""
    given = [constant(argument) for argument in call.args]
    named = {pair.key: constant(pair.value) for pair in call.kwargs}
    if called(call) == "hand_odds":
        return [*(need[0] for need in given[1:] if isinstance(need, list) and need), named.get("among")]
    if (at := SELECTION_AT.get(called(call) or "")) is None:
        return []
    return [*({key: value} for key, value in named.items()), *given[at : at + 1]]


def calls_in(tree: nodes.Expr) -> list[nodes.Call]:
    return list(nodes.Output([tree]).find_all(nodes.Call))


def called(call: nodes.Call) -> str | None:
    return call.node.name if isinstance(call.node, nodes.Name) else None


def constant(node: nodes.Node) -> Value:
    """The value of a literal, or None."""
    if isinstance(node, nodes.List | nodes.Tuple):
        return [constant(item) for item in node.items]
    if isinstance(node, nodes.Dict):
        pairs = ((constant(pair.key), constant(pair.value)) for pair in node.items)
        return {key: value for key, value in pairs if isinstance(key, str)}
    return node.value if isinstance(node, nodes.Const) else None
