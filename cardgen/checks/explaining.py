"""Turns a check that is false into the values that made it so."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache

from jinja2 import nodes

from cardgen.checks.expression_text import as_text
from cardgen.checks.wording import one_line
from cardgen.model.expressions.budget import OverLimit
from cardgen.model.expressions.expression import parse
from cardgen.model.expressions.operations import compare, described
from cardgen.model.expressions.sandbox import Record
from cardgen.model.typed import Value
from cardgen.problems import Mistake

_EXPECTED = {"eq": "", "ne": "anything but ", "lt": "less than ", "lteq": "at most ", "gt": "more than "}
_EXPECTED |= {"gteq": "at least ", "in": "one of ", "notin": "none of "}
_MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "lteq": "gteq", "gt": "lt", "gteq": "lteq"}

_tree = lru_cache(maxsize=64)(parse)


def explained(that: str, evaluate: Callable[[str], Value]) -> str:
    """Says why a check is false. Such as `copies(type='attack') is 30; expected at least 34`."""
    try:
        return _Explainer(evaluate).why_false(_tree(that))
    except OverLimit:
        raise
    except (Mistake, RecursionError):
        return f"`{one_line(that)}` is false"


class _Explainer:
    def __init__(self, evaluate: Callable[[str], Value]) -> None:
        self.evaluate = evaluate

    def value(self, node: nodes.Node) -> Value:
        return self.evaluate(as_text(node))

    def why_false(self, node: nodes.Node) -> str:
        if isinstance(node, nodes.And):
            return self.why_false(node.right if self.value(node.left) else node.left)
        if isinstance(node, nodes.Or):
            return f"{self.why_false(node.left)}; or else {self.why_false(node.right)}"
        if isinstance(node, nodes.CondExpr) and node.expr2:
            return self.why_false(node.expr1 if self.value(node.test) else node.expr2)
        if isinstance(node, nodes.Compare):
            left = node.expr
            for test in node.ops:
                if not compare(self.value(left), test.op, self.value(test.expr)):
                    return self.comparison(left, test.op, test.expr)
                left = test.expr
        return f"{self.stated(node)}{self.parts(node)}"

    def comparison(self, left: nodes.Expr, sign: str, right: nodes.Expr) -> str:
        if _is_literal(left) and not _is_literal(right):
            if sign in _MIRRORED:
                left, sign, right = right, _MIRRORED[sign], left
            else:
                verb = "to hold" if sign == "in" else "not to hold"
                return f"{self.stated(right)}; expected it {verb} {as_text(left)}"
        wanted = _said(self.value(right))
        if not _is_literal(right):
            wanted += f" ({one_line(as_text(right))}{self.parts(right, ', where {}')})"
        found = as_text(left) if _is_literal(left) else self.stated(left) + self.parts(left)
        return f"{'found ' if _is_literal(left) else ''}{found}; expected {_EXPECTED[sign]}{wanted}"

    def stated(self, node: nodes.Node) -> str:
        return f"{one_line(as_text(node))} is {_said(self.value(node))}"

    def parts(self, node: nodes.Node, form: str = " ({})") -> str:
        stated = []
        for part in list({as_text(part): part for part in _parts(node)}.values())[:8]:
            try:
                if not isinstance(self.value(part), Record):
                    stated.append(self.stated(part))
            except OverLimit:
                raise
            except Mistake:
                continue  # a part in a branch that the check itself did not take
        return form.format(", ".join(stated)) if stated else ""


def _parts(node: nodes.Node) -> Iterator[nodes.Node]:
    """The names and calls within a node."""
    if isinstance(node, nodes.Getattr):
        return
    for child in node.iter_child_nodes(exclude=("node",) if isinstance(node, nodes.Call) else None):
        if isinstance(child, nodes.Name | nodes.Call | nodes.Getattr):
            yield child
        yield from _parts(child)


def _is_literal(node: nodes.Node) -> bool:
    if isinstance(node, nodes.List | nodes.Tuple | nodes.Neg | nodes.Pos):
        return all(map(_is_literal, node.iter_child_nodes()))
    return isinstance(node, nodes.Const)


def _said(value: Value) -> str:
    if isinstance(value, list | tuple | range):
        return one_line("[" + ", ".join(map(_said, value[:20])) + (", …]" if value[20:] else "]"))
    if type(value) is float:
        return f"{value:.6g}" if abs(value) < 1000 else described(value)
    return str(value).lower() if isinstance(value, bool) else described(value)
