"""Turns an expression or selection into its first fault, without running it.

So a slip is found even where `when`, an empty `for_each` or an `or` keeps it from being reached.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from jinja2 import nodes

from cardgen.model.expressions.evaluator import Evaluator
from cardgen.model.expressions.expression import compiled, parse
from cardgen.model.typed import Value, shown
from cardgen.problems import Mistake, quoted, suggest

SELECTION_AT = {"copies": 0, "pieces": 0, "distinct": 1, "total": 1}


def check_expression(
    evaluator: Evaluator, text: str, on_card: bool = False, arguments: Iterable[str] = ()
) -> None:
    """Looks for a fault in an expression without running it. Raises Mistake."""
    evaluator.check_names(compiled(text), on_card, dict.fromkeys(arguments))
    for call in calls_in(parse(text)):
        name, given = called(call), [constant(argument) for argument in call.args]
        if name in SELECTION_AT and name not in evaluator.spec.formulas:
            for keyword in call.kwargs:
                check_selection(evaluator, {keyword.key: constant(keyword.value)})
            if SELECTION_AT[name] and given and given[0] is not None:
                evaluator.vocabulary.field(shown(given[0]))
            for selection in given[SELECTION_AT[name] :][:1]:
                check_selection(evaluator, selection)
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


def calls_in(tree: nodes.Expr) -> list[nodes.Call]:
    return list(nodes.Output([tree]).find_all(nodes.Call))


def called(call: nodes.Call) -> str | None:
    return call.node.name if isinstance(call.node, nodes.Name) else None


def constant(node: nodes.Node) -> Value:
    """The value of a literal, or None."""
    if isinstance(node, nodes.List | nodes.Tuple):
        return [constant(item) for item in node.items]
    return node.value if isinstance(node, nodes.Const) else None
